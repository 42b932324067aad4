#include <choque/io/trace_validation.hpp>

#include "parsing/text.hpp"
#include "trace_csv/frame_stride_evidence.hpp"
#include "trace_csv/row_validation.hpp"

#include <choque/format.hpp>

#include <cmath>
#include <format>
#include <utility>

namespace choque::io {
namespace {

using table::TrackedBody;

bool is_integral_vector(Vec2 vector) {
    return vector == Vec2{std::round(vector.x), std::round(vector.y)};
}

// Returns what is out of range in `row`, or an empty string.
std::string describe_range_error(const TraceRow& row) {
    const auto format_vector = [](Vec2 vector) {
        return std::format("({}, {})", format_decimal(vector.x), format_decimal(vector.y));
    };
    if (problem_with(row.get_shape()) != nullptr) {
        return std::format("has the position {} and the size {}; expected numbers within {} px",
                           format_vector(row.position), format_vector(row.size),
                           limits::max_coordinate);
    }
    if (const Vec2 displacement = row.displacement.value_or(Vec2{});
        !(std::abs(displacement.x) <= limits::max_displacement &&
          std::abs(displacement.y) <= limits::max_displacement)) {
        return std::format("has the displacement {}; expected numbers within {} px",
                           format_vector(displacement), limits::max_displacement);
    }
    return {};
}

} // namespace

class TraceValidator::Implementation {
public:
    Implementation(const Scene& level, const TraceOptions& options, FrameCallback on_frame)
        : level_(level), options_(options), converter_(level, options),
          on_frame_(std::move(on_frame)), level_bounds_(compute_level_bounds(level)),
          run_(std::make_unique<TraceRun>(level, options)) {}

    void add_row(const TraceRow& logged_row, const std::string& name) {
        if (frame_index_ < 0 || logged_row.frame != frame_number_) {
            flush_frame();
            if (frame_index_ >= 0 && logged_row.frame < frame_number_) {
                run_ = std::make_unique<TraceRun>(level_, options_);
            }
            previous_body_count_ = std::exchange(body_count_, 0);
            frame_number_ = logged_row.frame;
            ++frame_index_;
        }
        const TraceRow& row = frame_.emplace_back(converter_.convert_row(logged_row)).row;
        if (row.is_tile_change()) {
            return;
        }
        ++body_count_;
        std::vector<bool>& is_tracked = run_->is_tracked;
        is_tracked.resize(std::max<std::size_t>(is_tracked.size(), row.body_index + 1));
        if (!is_tracked[row.body_index] || run_->world.get_body(row.body_index).name != name) {
            run_->world.add_body(row, name);
            is_tracked[row.body_index] = true;
        }
    }

    [[nodiscard]] bool is_frame_complete() const { return body_count_ >= previous_body_count_; }

    void flush_frame() {
        if (frame_.empty()) {
            return;
        }
        run_->row_validator.begin_frame();
        for (ValidatedRow& result : frame_) {
            result.row.is_tile_change() ? register_tile_change(result.row) : place_body(result);
        }
        run_->world.remove_missing_colliders(frame_index_);
        // The order within a frame is unknown, so the moves see only tiles that exist throughout.
        change_tiles(RowKind::clear_tile);
        for (ValidatedRow& result : frame_) {
            if (!result.row.is_tile_change()) {
                validate_row(result);
            }
        }
        change_tiles(RowKind::set_tile);
        on_frame_(frame_);
        frame_.clear();
    }

    [[nodiscard]] std::vector<std::string> get_warnings() const {
        std::vector<std::string> warnings;
        for (const std::string& name : run_->world.get_unlogged_names()) {
            warnings.push_back(std::format(
                "{} moves in the level but is not in the trace, so no move is judged against it",
                quote_excerpt(name)));
        }
        return warnings;
    }

    TraceSummary summary;

private:
    /// The state that a new run of the game resets.
    struct TraceRun {
        TraceRun(const Scene& level, const TraceOptions& options)
            : world(level), row_validator(world, options) {}

        table::TraceWorld world;
        table::RowValidator row_validator;
        std::vector<bool> is_tracked; // Indexed by TraceRow::body_index.
    };

    void register_tile_change(const TraceRow& row) {
        if (const std::string error = describe_range_error(row); !error.empty()) {
            throw Error(std::format("line {}: the tile change {}", row.line_number, error),
                        ErrorCode::invalid_file);
        }
        run_->row_validator.add_changed_tiles(row);
    }

    void change_tiles(RowKind kind) {
        for (const ValidatedRow& result : frame_) {
            try {
                if (result.row.kind == kind) {
                    run_->world.change_tiles(result.row);
                }
            } catch (const Error& error) {
                throw Error(std::format("line {}: {}", result.row.line_number, error.what()),
                            error.get_code());
            }
        }
    }

    // Replaces an out-of-range row with a valid one, and reports the first of a sequence.
    void reject_row(TrackedBody& body, ValidatedRow& result, std::string error) {
        TraceRow& row = result.row;
        row.position = body.previous_row ? body.previous_row->position : Vec2{};
        row.size = body.previous_row ? body.previous_row->size : Vec2{1, 1};
        row.displacement.reset();
        body.translation = Vec2{};
        result.skip_reason = SkipReason::invalid_start;
        if (!std::exchange(body.is_out_of_range, true)) {
            result.fault = Fault{.kind = FaultKind::overshoot, .position = row.position};
            result.message = std::move(error);
        }
    }

    // Returns why `row` does not continue the body's previous row, if it does not.
    std::optional<SkipReason> find_discontinuity(const TrackedBody& body, const TraceRow& row) {
        const TraceRow& previous_row = *body.previous_row;
        if (row.is_teleport) {
            return SkipReason::teleport;
        }
        if (body.is_out_of_range || (row.size.y == 0) != (previous_row.size.y == 0) ||
            problem_with(placed_at(row.get_shape(), previous_row.position)) != nullptr) {
            return SkipReason::invalid_start;
        }
        if (row.frame == previous_row.frame + 1) {
            return std::nullopt;
        }
        const bool is_next_frame = body.previous_frame_index == frame_index_ - 1;
        const double tolerance = 2 * options_.tolerance;
        return is_next_frame && (body.options.kind == Kind::platform ||
                                 (row.displacement && stride_evidence_.is_single_move(
                                                          row.position - previous_row.position,
                                                          *row.displacement, tolerance)))
                   ? std::nullopt
                   : std::optional(SkipReason::missing_frames);
    }

    void place_body(ValidatedRow& result) {
        const TraceRow& row = result.row;
        TrackedBody& body = run_->world.get_body(row.body_index);
        body.is_logged_each_frame =
            body.is_logged_each_frame ||
            (body.previous_row && body.last_frame_index == frame_index_ - 1);
        body.last_frame_index = frame_index_;
        if (std::string error = describe_range_error(row); !error.empty()) {
            reject_row(body, result, std::move(error));
            return;
        }
        body.translation.reset();
        if (body.previous_row) {
            result.skip_reason = find_discontinuity(body, row);
            const bool is_same_shape =
                table::has_same_shape(*body.previous_row, row, options_.tolerance);
            result.is_move = !result.skip_reason && is_same_shape;
            if (result.is_move || (is_same_shape && row.position == body.previous_row->position)) {
                body.translation = row.position - body.previous_row->position;
            }
        }
        body.is_out_of_range = false;
        body.has_integer_positions = body.has_integer_positions && is_integral_vector(row.position);
        body.has_fractional_requests =
            body.has_fractional_requests || !is_integral_vector(row.displacement.value_or(Vec2{}));
        run_->world.update_body(row);
        if (body.options.kind != Kind::trigger &&
            (!body.is_collider || body.translation != Vec2{})) {
            run_->row_validator.add_dynamic_body(row);
        }
        has_entered_level_ =
            has_entered_level_ || !level_bounds_ ||
            are_boxes_near(*level_bounds_, get_shape_bounds(row.get_shape()), options_.skin + 1);
    }

    void validate_solid(TrackedBody& body, ValidatedRow& result) {
        table::RowValidator& row_validator = run_->row_validator;
        if (body.previous_row && !result.skip_reason) {
            if (!has_entered_level_) {
                result.skip_reason = SkipReason::outside_level;
            } else if (body.is_inside && row_validator.find_overlap(body, *body.previous_row)) {
                result.skip_reason = SkipReason::inside_solid;
            } else {
                row_validator.validate_move(body, result);
                body.is_inside = result.fault && result.fault->kind == FaultKind::inside;
                if (!result.skip_reason) {
                    ++summary.validated_move_count;
                    summary.partial_move_count += result.row.displacement ? 0 : 1;
                }
                return;
            }
        }
        // Scenery may overlap other scenery from the start.
        const bool is_reportable =
            body.previous_row ? !body.is_inside || result.row.is_teleport : !body.is_collider;
        const auto overlap = row_validator.find_overlap(body, result.row);
        body.is_inside = overlap.has_value();
        result.fault = is_reportable ? overlap : std::nullopt;
    }

    void validate_row(ValidatedRow& result) {
        TrackedBody& body = run_->world.get_body(result.row.body_index);
        result.options = body.options;
        result.level_body_index = body.level_body_index;
        result.is_collider = body.is_collider;
        if (!body.is_out_of_range) {
            if (body.options.kind == Kind::solid) {
                validate_solid(body, result);
            } else {
                result.skip_reason.reset();
            }
            body.previous_row = result.row;
            body.previous_frame_index = frame_index_;
        }
        if (result.fault) {
            ++summary.fault_counts[std::to_underlying(result.fault->kind)];
            if (result.message.empty()) {
                const BodyId collider = result.fault->target.body;
                result.message =
                    describe(*result.fault, collider ? run_->world.get_name(collider) : "");
                result.fault->target.body = {};
            }
        }
        if (result.skip_reason) {
            ++summary.skip_counts[std::to_underlying(*result.skip_reason)];
        }
    }

    const Scene& level_;
    TraceOptions options_;
    TraceConverter converter_;
    FrameCallback on_frame_;
    std::optional<Box> level_bounds_;
    std::unique_ptr<TraceRun> run_;
    table::FrameStrideEvidence stride_evidence_;
    std::vector<ValidatedRow> frame_; // The rows that await validation.
    std::int64_t frame_number_ = 0;
    std::int64_t frame_index_ = -1; // Counts distinct frames.
    std::size_t body_count_ = 0;
    std::size_t previous_body_count_ = 0;
    bool has_entered_level_ = false;
};

TraceValidator::TraceValidator(const Scene& level, const TraceOptions& options,
                               FrameCallback on_frame)
    : implementation_(std::make_unique<Implementation>(level, options, std::move(on_frame))) {}

TraceValidator::~TraceValidator() = default;

void TraceValidator::add_rows(const TraceTable& table) {
    for (const TraceRow& row : table.rows) {
        implementation_->add_row(row, table.body_names[row.body_index]);
    }
}

bool TraceValidator::is_frame_complete() const { return implementation_->is_frame_complete(); }

void TraceValidator::flush_frame() { implementation_->flush_frame(); }

const TraceSummary& TraceValidator::get_summary() const { return implementation_->summary; }

std::vector<std::string> TraceValidator::get_warnings() const {
    return implementation_->get_warnings();
}

} // namespace choque::io
