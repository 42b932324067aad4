#include "queries/cast_state.hpp"
#include "queries/tile_junction.hpp"

namespace choque::detail {
namespace {

/// An interval of a ray that is collinear with a tile edge. `start` and `end` are distances
/// multiplied by the ray length.
struct CollinearInterval {
    std::int64_t start;
    std::int64_t end;
    bool is_on_left;
    FixedShapeView obstacle;
    Target target;
};

/// Tests the tiles one strip of cells at a time, in the order in which the cast reaches the strips.
class StripCaster {
public:
    StripCaster(CastState& cast_state, std::uint16_t map_index)
        : cast_state_(cast_state), map_index_(map_index),
          store_(get_tile_store(cast_state.query_filter.world.maps[map_index])),
          are_strips_columns_(std::abs(cast_state.displacement.x) * store_.rows.get_cell_size() >=
                              std::abs(cast_state.displacement.y) *
                                  store_.columns.get_cell_size()) {}

    void cast_all_strips() {
        const CellRange cells = store_.get_cell_range(
            cast_state_.mover.bounds.compute_swept_bounds(cast_state_.displacement).expand_by(1));
        const std::int32_t first_strip =
            std::max(get_strip_index(cells.first), get_strip_index(store_.bounds.first));
        const std::int32_t last_strip =
            std::min(get_strip_index(cells.last), get_strip_index(store_.bounds.last));
        const bool is_reversed =
            (are_strips_columns_ ? cast_state_.displacement.x : cast_state_.displacement.y) < 0;
        for (std::int32_t strip_offset = 0; strip_offset <= last_strip - first_strip;
             ++strip_offset) {
            if (!cast_against_strip(is_reversed ? last_strip - strip_offset
                                                : first_strip + strip_offset)) {
                return;
            }
        }
    }

private:
    [[nodiscard]] std::int32_t get_strip_index(Cell cell) const {
        return are_strips_columns_ ? cell.column : cell.row;
    }

    /// Returns the fractions of the displacement between which the mover touches a strip.
    [[nodiscard]] std::pair<double, double> compute_strip_interval(std::int32_t strip_index) const {
        const Rect& box = cast_state_.mover.bounds;
        const TileAxis& axis = are_strips_columns_ ? store_.columns : store_.rows;
        const auto axis_displacement = static_cast<double>(
            are_strips_columns_ ? cast_state_.displacement.x : cast_state_.displacement.y);
        if (axis_displacement == 0) {
            return {0, 1};
        }
        const auto a = static_cast<double>(axis.get_cell_start(strip_index) -
                                           (are_strips_columns_ ? box.right : box.bottom));
        const auto b = static_cast<double>(axis.get_cell_start(strip_index + 1) -
                                           (are_strips_columns_ ? box.left : box.top));
        return {std::clamp((axis_displacement > 0 ? a : b) / axis_displacement, 0.0, 1.0),
                std::clamp((axis_displacement > 0 ? b : a) / axis_displacement, 0.0, 1.0)};
    }

    bool cast_against_strip(std::int32_t strip_index) {
        const auto [entry_time, exit_time] = compute_strip_interval(strip_index);
        if (entry_time > cast_state_.max_fraction) {
            return false;
        }
        CellRange cells = store_.get_cell_range(
            compute_swept_bounds(cast_state_.mover.bounds, cast_state_.displacement, entry_time,
                                 std::min(exit_time, cast_state_.max_fraction)));
        (are_strips_columns_ ? cells.first.column : cells.first.row) = strip_index;
        (are_strips_columns_ ? cells.last.column : cells.last.row) = strip_index;
        collinear_intervals_.clear();
        cast_state_.query_filter.for_each_tile_shape(
            map_index_, cells,
            [this](const FixedShapeView& obstacle, const Target& target, const TileKind& kind) {
                Impact impact;
                if (cast_state_.is_blocked_by(obstacle, kind.one_way, impact)) {
                    if (cast_state_.query_filter.options.filter(target)) {
                        record_tile_hit({impact, obstacle, target}, kind.one_way == OneWay::none);
                    }
                } else {
                    detect_seam_hit(obstacle, target, kind.one_way);
                }
            });
        return true;
    }

    /// At a vertex, and at time 0, a ray's normal depends on the neighboring tiles.
    void record_tile_hit(HitCandidate candidate, bool is_two_way) {
        Impact& impact = candidate.impact;
        const bool is_at_start = impact.time.numerator == 0;
        if (is_two_way && impact.normal != Vec2{} &&
            (is_at_start || impact.feature == ContactFeature::vertex)) {
            const Point hit_point = cast_state_.mover.get_position() +
                                    compute_vertex_offset(cast_state_.displacement, impact.time);
            const TileJunction tile_junction(cast_state_.query_filter, map_index_, hit_point,
                                             false);
            impact.normal =
                tile_junction.select_hit_normal(cast_state_.displacement).value_or(impact.normal);
            impact = is_at_start && tile_junction.is_enclosed() ? initial_overlap_impact : impact;
        }
        cast_state_.record_hit(candidate);
    }

    /// A ray that touches tiles on both sides at once is inside their combined surface.
    void detect_seam_hit(const FixedShapeView& obstacle, const Target& target, OneWay one_way) {
        const std::optional<CollinearInterval> interval = find_collinear_interval(obstacle, target);
        if (!interval || !(one_way == OneWay::none || is_from_open_side(*interval, one_way)) ||
            !cast_state_.query_filter.options.filter(target)) {
            return;
        }
        const std::int64_t squared_length = dot(cast_state_.displacement, cast_state_.displacement);
        for (const CollinearInterval& other_interval : collinear_intervals_) {
            const std::int64_t start =
                std::max({interval->start, other_interval.start, std::int64_t{0}});
            if (other_interval.is_on_left != interval->is_on_left &&
                start < std::min({interval->end, other_interval.end, squared_length})) {
                const CollinearInterval& later_interval =
                    interval->start > std::max(other_interval.start, std::int64_t{0})
                        ? *interval
                        : other_interval;
                record_tile_hit(
                    {make_impact_at(start), later_interval.obstacle, later_interval.target}, true);
            }
        }
        collinear_intervals_.push_back(*interval);
    }

    [[nodiscard]] Impact make_impact_at(std::int64_t start) const {
        return {{start, dot(cast_state_.displacement, cast_state_.displacement)},
                normalize_vector(to_vec2(-cast_state_.displacement)),
                ContactFeature::vertex};
    }

    [[nodiscard]] bool is_from_open_side(const CollinearInterval& interval, OneWay side) const {
        Impact impact = make_impact_at(interval.start);
        return interval.start >= 0 &&
               compute_dot(to_vec2(cast_state_.displacement), get_one_way_normal(side)) < 0 &&
               is_blocked_by_one_way(cast_state_.mover, cast_state_.displacement, interval.obstacle,
                                     side, impact);
    }

    [[nodiscard]] std::optional<CollinearInterval>
    find_collinear_interval(const FixedShapeView& obstacle, const Target& target) const {
        const Point displacement = cast_state_.displacement;
        if (is_zero(displacement) ||
            (obstacle.type == ShapeType::box && displacement.x != 0 && displacement.y != 0)) {
            return std::nullopt;
        }
        const MinkowskiDifference shape(cast_state_.mover, obstacle);
        for (std::size_t index = 0; shape.vertex_count > 2 && index < shape.vertex_count; ++index) {
            const Point a = shape.vertices[index];
            const Point b = shape.get_next_vertex(index);
            if (cross(displacement, a) == 0 && cross(displacement, b) == 0) {
                return CollinearInterval{std::min(dot(a, displacement), dot(b, displacement)),
                                         std::max(dot(a, displacement), dot(b, displacement)),
                                         dot(b - a, displacement) < 0, obstacle, target};
            }
        }
        return std::nullopt;
    }

    CastState& cast_state_;
    std::uint16_t map_index_;
    const TileStore& store_;
    bool are_strips_columns_;
    SmallVector<CollinearInterval, 8> collinear_intervals_;
};

} // namespace

[[gnu::noinline]] void cast_against_tiles(CastState& cast_state, std::uint16_t map_index) {
    if (!is_zero(cast_state.displacement)) {
        StripCaster(cast_state, map_index).cast_all_strips();
    } else if (const TileJunction tile_junction(cast_state.query_filter, map_index,
                                                cast_state.mover.get_position(), false);
               tile_junction.is_enclosed()) {
        cast_state.record_hit({initial_overlap_impact, tile_junction.get_shapes().front().shape,
                               tile_junction.get_shapes().front().target});
    }
}

} // namespace choque::detail
