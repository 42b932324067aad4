// Searches for the conventions under which a trace table has the fewest faults.
#include <choque/io/trace_validation.hpp>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

namespace choque::io {
namespace {

constexpr std::size_t max_sample_row_count = 2000;
// A suggestion must remove all but this fraction of the unexplained rows.
constexpr double max_remaining_fraction = 0.3;
// Pixels. A wider gap is more likely a fault than a skin.
constexpr double max_suggested_skin = 1;

struct Evaluation {
    TraceOptions options;
    std::size_t unexplained_count = 0; // Rows with a fault, inside a solid or outside the level.
    std::size_t contact_count = 0;     // Valid rows that touch a solid.
    std::vector<double> gaps = {};
};

class OptionSearch {
public:
    OptionSearch(const Scene& level, const TraceTable& table)
        : level_(level), world_(make_world(level)),
          sample_{table.body_names, table.rows | std::views::take(max_sample_row_count) |
                                        std::ranges::to<std::vector>()} {
        for (const BodyId body : world_.bodies()) {
            if (level.bodies[body.index].player) {
                world_.remove(body);
            }
        }
    }

    std::optional<TraceOptions> find_better_options(const TraceOptions& options) {
        const auto row_count = static_cast<double>(sample_.rows.size());
        const auto unexplained_count =
            static_cast<double>(evaluate_options(options).unexplained_count);
        if (unexplained_count < std::max(4.0, row_count / 50)) {
            return std::nullopt;
        }
        std::optional<Evaluation> best;
        for (const TraceOptions& candidate : list_candidates(options)) {
            Evaluation evaluation = evaluate_options(candidate);
            if (const auto skin = estimate_skin(std::move(evaluation.gaps))) {
                evaluation.options.skin = *skin;
                evaluation = evaluate_options(evaluation.options);
            }
            // Without contacts, any convention that moves the body into empty space would win.
            if (static_cast<double>(evaluation.unexplained_count) <=
                    unexplained_count * max_remaining_fraction &&
                static_cast<double>(evaluation.contact_count) >= std::max(3.0, row_count / 20) &&
                (!best || evaluation.contact_count + best->unexplained_count >
                              best->contact_count + evaluation.unexplained_count)) {
                best = std::move(evaluation);
            }
        }
        return best ? std::optional(best->options) : std::nullopt;
    }

private:
    // Returns the scales that give the first body a plausible size.
    [[nodiscard]] std::vector<double> list_scales(const TraceOptions& options) const {
        const Vec2 tile_size = level_.tile_maps.front().tile_size();
        const double width = sample_.rows.front().size.x;
        std::vector<double> scales{options.pixels_per_unit};
        for (const double scale :
             {1.0, tile_size.x, 100.0, 64.0, 50.0, 32.0, 30.0, 20.0, 16.0, 10.0, 8.0, 0.5, 0.25}) {
            if (width * scale >= tile_size.x / 8 && width * scale <= tile_size.x * 4 &&
                !std::ranges::contains(scales, scale)) {
                scales.push_back(scale);
            }
        }
        return scales;
    }

    // In order of preference, which decides a tie.
    [[nodiscard]] std::vector<TraceOptions> list_candidates(const TraceOptions& options) const {
        const std::array<std::pair<bool, std::optional<Vec2>>, 3> axes{
            {{false, options.origin}, {true, options.origin}, {true, Vec2{}}}};
        std::vector<TraceOptions> candidates;
        for (const double scale : list_scales(options)) {
            for (const auto& [is_y_up, origin] : axes) {
                for (const TraceAnchor anchor :
                     {TraceAnchor::top_left, TraceAnchor::center, TraceAnchor::bottom_center,
                      TraceAnchor::bottom_left}) {
                    candidates.push_back(
                        {anchor, is_y_up, origin, scale, options.skin, options.tolerance});
                }
            }
        }
        return candidates;
    }

    // Returns the width of the gaps if most are about equal.
    static std::optional<double> estimate_skin(std::vector<double> gaps) {
        if (gaps.size() < 3) {
            return std::nullopt;
        }
        std::ranges::sort(gaps);
        const double skin = std::ceil(gaps[gaps.size() * 9 / 10] * 100 - 0.1) / 100;
        return skin <= max_suggested_skin && gaps[gaps.size() / 4] >= skin * 0.75
                   ? std::optional(skin)
                   : std::nullopt;
    }

    bool is_touching_solid(const TraceRow& row, const TraceOptions& options) {
        const double margin = options.skin + 2 * options.tolerance;
        const Box bounds = get_shape_bounds(row.get_shape());
        const Box area{bounds.x - margin, bounds.y - margin, bounds.w + 2 * margin,
                       bounds.h + 2 * margin};
        if (problem_with(area) != nullptr) {
            return false;
        }
        world_.query(area, targets_);
        return !targets_.empty();
    }

    Evaluation evaluate_options(const TraceOptions& options) {
        Evaluation evaluation{options};
        TraceValidator validator(level_, options, [&](std::span<const ValidatedRow> frame) {
            for (const ValidatedRow& result : frame) {
                if (result.fault && result.fault->kind == FaultKind::gap) {
                    evaluation.gaps.push_back(result.fault->depth);
                }
                if (result.fault || result.skip_reason == SkipReason::inside_solid ||
                    result.skip_reason == SkipReason::outside_level) {
                    ++evaluation.unexplained_count;
                } else if (result.is_move && is_touching_solid(result.row, options)) {
                    ++evaluation.contact_count;
                }
            }
        });
        validator.add_rows(sample_);
        validator.flush_frame();
        return evaluation;
    }

    const Scene& level_;
    World world_;
    TraceTable sample_;
    std::vector<Target> targets_;
};

} // namespace

std::optional<TraceOptions> suggest_trace_options(const Scene& level, const TraceTable& table,
                                                  const TraceOptions& options) {
    return OptionSearch(level, table).find_better_options(options);
}

} // namespace choque::io
