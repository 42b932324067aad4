#include "trace_csv/row_validation.hpp"

#include <limits>
#include <ranges>

namespace choque::io::table {
namespace {

constexpr std::size_t changed_tiles_index = std::numeric_limits<std::size_t>::max();

Box compute_swept_bounds(const TrackedBody& body, const TraceRow& row) {
    const Box bounds = get_shape_bounds(row.get_shape());
    return body.previous_row && !row.is_teleport
               ? merge_boxes(bounds, get_shape_bounds(body.previous_row->get_shape()))
               : bounds;
}

// Whether `fault` compares the move with its displacement, as opposed to with the solids.
bool is_deviation(const Fault& fault) {
    return fault.kind != FaultKind::inside && fault.kind != FaultKind::through;
}

} // namespace

bool has_same_shape(const TraceRow& a, const TraceRow& b, double tolerance) {
    return (a.size.y == 0) == (b.size.y == 0) && length(a.size - b.size) <= tolerance;
}

void RowValidator::add_dynamic_body(const TraceRow& row) {
    dynamic_bounds_.add_bounds(compute_swept_bounds(world_.get_body(row.body_index), row),
                               row.body_index);
}

void RowValidator::add_changed_tiles(const TraceRow& row) {
    const Box bounds = get_shape_bounds(row.get_shape());
    const TileMap& map = world_.get_world().tiles();
    const Box center_cell = map.cell_box(map.cell_at(get_shape_center(bounds)));
    dynamic_bounds_.add_bounds(merge_boxes(bounds, center_cell), changed_tiles_index);
}

std::optional<Fault> RowValidator::find_overlap(const TrackedBody& body,
                                                const TraceRow& row) const {
    return validate_position(world_.get_world(), row.get_shape(), body.options.mask,
                             options_.tolerance, body.id);
}

std::optional<Fault> RowValidator::find_static_fault(ObservedMove move) const {
    const auto is_static = [&](const Target& target) {
        const TrackedBody* body = target.body ? world_.find_tracked_body(target.body) : nullptr;
        return body == nullptr || body->translation == Vec2{};
    };
    move.filter = is_static;
    const auto fault = choque::validate_move(world_.get_world(), move, options_.tolerance);
    if (fault && is_deviation(*fault) && options_.skin > 0) {
        return choque::validate_move(world_.get_world(), move, options_.tolerance + options_.skin);
    }
    return fault;
}

// In the collider's frame of reference, the result does not depend on which of the two moved first.
std::optional<Fault> RowValidator::find_relative_fault(ObservedMove move,
                                                       const TrackedBody& collider) const {
    const auto is_collider = [&](const Target& target) { return target.body == collider.id; };
    move.filter = is_collider;
    move.displacement.reset();
    move.shape = placed_at(move.shape, get_shape_position(move.shape) + *collider.translation);
    if (problem_with(move.shape) != nullptr) {
        return std::nullopt;
    }
    return choque::validate_move(world_.get_world(), move,
                                 options_.tolerance + move.rounding_tolerance);
}

std::optional<Fault> RowValidator::find_fault(const ObservedMove& move) const {
    const auto static_fault = find_static_fault(move);
    if (static_fault && !is_deviation(*static_fault)) {
        return static_fault;
    }
    const bool is_resting_collider = move.body && move.to == get_shape_position(move.shape);
    for (const TrackedBody* neighbor : neighbors_) {
        // Of two solids, the one that moved has the fault.
        if (neighbor != nullptr && neighbor->id && neighbor->translation &&
            (!is_resting_collider || neighbor->options.kind == Kind::platform)) {
            if (const auto fault = find_relative_fault(move, *neighbor)) {
                return fault;
            }
        }
    }
    return static_fault;
}

// The trace does not say which point a resize kept, so the move has a fault only if the part that
// both shapes share has one for every such point.
std::optional<Fault> RowValidator::find_resized_fault(ObservedMove move, const TraceRow& start,
                                                      const TraceRow& end) const {
    TraceRow common = end;
    common.size = {std::min(start.size.x, end.size.x), std::min(start.size.y, end.size.y)};
    constexpr std::array fractions{0.5, 1.0, 0.0};
    std::optional<Fault> first_fault;
    for (const auto [x_fraction, y_fraction] :
         std::views::cartesian_product(fractions, fractions)) {
        const auto get_common_position = [&](const TraceRow& row) {
            const Vec2 slack = row.size - common.size;
            return row.position + (row.size.y == 0
                                       ? Vec2{2 * x_fraction - 1, 2 * y_fraction - 1} * slack.x
                                       : Vec2{slack.x * x_fraction, slack.y * y_fraction});
        };
        move.shape = placed_at(common.get_shape(), get_common_position(start));
        move.to = get_common_position(end);
        const auto fault = find_fault(move);
        if (!fault) {
            return std::nullopt;
        }
        first_fault = first_fault ? first_fault : fault;
    }
    return first_fault;
}

// A logged collider explains an overshoot only up to its own translation.
bool RowValidator::is_explained_by_neighbors(const Fault& fault) const {
    double carried_distance = 2 * options_.tolerance + options_.skin + 1;
    for (const TrackedBody* neighbor : neighbors_) {
        if (fault.kind != FaultKind::overshoot || neighbor == nullptr || !neighbor->is_collider ||
            !neighbor->translation) {
            return true;
        }
        carried_distance += length(*neighbor->translation);
    }
    return !neighbors_.empty() && fault.depth <= carried_distance;
}

void RowValidator::validate_move(const TrackedBody& body, ValidatedRow& result) {
    const TraceRow& row = result.row;
    const TraceRow& previous_row = *body.previous_row;
    const ObservedMove move{
        .shape = placed_at(row.get_shape(), previous_row.position),
        .to = row.position,
        .displacement = row.displacement,
        .body = body.id,
        .options = body.options,
        .drop_through = row.should_drop_through,
        .rounding_tolerance = body.has_integer_positions && body.has_fractional_requests ? 1.0 : 0};
    const Box bounds =
        merge_boxes(compute_swept_bounds(body, row),
                    translate_box(get_shape_bounds(move.shape), row.displacement.value_or(Vec2{})));
    const double margin = options_.tolerance + options_.skin;

    neighbors_.clear();
    dynamic_bounds_.for_each_near(bounds, margin, [&](std::size_t index) {
        if (index != row.body_index) {
            neighbors_.push_back(index == changed_tiles_index
                                     ? nullptr
                                     : &world_.get_body(static_cast<std::uint32_t>(index)));
        }
    });
    if (result.is_move) {
        result.fault = find_fault(move);
    } else {
        result.fault = find_overlap(body, row).or_else(
            [&] { return find_resized_fault(move, previous_row, row); });
    }
    if (result.fault && is_deviation(*result.fault) &&
        (is_explained_by_neighbors(*result.fault) ||
         world_.is_near_unlogged_body(bounds, margin))) {
        result.fault.reset();
        result.skip_reason = SkipReason::near_moving_body;
    }
}

} // namespace choque::io::table
