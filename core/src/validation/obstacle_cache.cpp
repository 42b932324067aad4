#include "validation/obstacle_cache.hpp"

#include <choque/limits.hpp>

namespace choque::validation {
namespace {

// Pixels. A long path is queried in intervals of this length, so that its cost is linear in its
// length.
constexpr double query_interval_length = 96;
// Pixels. A body this far past a one-way face may correctly keep falling, so `tolerance` does not
// apply.
constexpr double one_way_tolerance = 0.002;

} // namespace

ObstacleCache::ObstacleCache(const World& world, const ObservedMove& observed_move,
                             double requested_tolerance)
    : move(observed_move), start(get_shape_position(observed_move.shape)),
      tolerance(std::max(requested_tolerance, distance_epsilon)), world_(world) {}

const std::vector<Obstacle>& ObstacleCache::query_obstacles(const Region& region) {
    if (cached_region_ && cached_region_->contains_point(region.min_corner) &&
        cached_region_->contains_point(region.max_corner)) {
        return obstacles_;
    }
    cached_region_ = region.expand_by(2 * tolerance);
    const Box body_bounds = get_shape_bounds(move.shape);
    const Vec2 corner_offset = Vec2{body_bounds.x, body_bounds.y} - start;
    constexpr double coordinate_limit = limits::max_coordinate;
    constexpr Region world_limits{{-coordinate_limit, -coordinate_limit},
                                  {coordinate_limit, coordinate_limit}};
    constexpr double rounding_margin = 2.0 / limits::subpixels_per_pixel;
    const Region query_region = Region{
        cached_region_->min_corner + corner_offset,
        cached_region_->max_corner + corner_offset +
            Vec2{body_bounds.w,
                 body_bounds.h}}.expand_by(rounding_margin);
    const auto snap_to_grid = [&](Vec2 point) {
        point = world_limits.clamp_point(point);
        return Vec2{round_to_subpixel(point.x), round_to_subpixel(point.y)};
    };
    const Vec2 min_corner = snap_to_grid(query_region.min_corner);
    const Vec2 size = snap_to_grid(query_region.max_corner) - min_corner;
    obstacles_.clear();
    if (size.x > 0 && size.y > 0) {
        world_.query(Box{min_corner.x, min_corner.y, size.x, size.y}, query_results_,
                     {.mask = move.options.mask, .ignore = move.body, .filter = move.filter});
        obstacles_.reserve(query_results_.size());
        for (const Target& target : query_results_) {
            add_obstacles(target);
        }
    }
    return obstacles_;
}

void ObstacleCache::add_obstacles(const Target& target) {
    const auto add_shape = [&](const Shape& solid_shape, OneWay one_way) {
        if (one_way == OneWay::none || !move.drop_through) {
            obstacles_.emplace_back(solid_shape, move.shape, target, one_way);
        }
    };
    if (!target.is_tile()) {
        if (const BodyOptions options = world_.options(target.body);
            (options.layers & move.options.overlap_mask) == 0) {
            add_shape(world_.shape(target.body), options.one_way);
        }
        return;
    }
    const TileMap& map = world_.tiles(target.map);
    const TileKind& kind = map.kinds()[target.tile];
    if (kind.polygons.empty()) {
        add_shape(map.cell_box(target.cell), kind.one_way);
        return;
    }
    for (const Shape& solid_shape : map.shapes_at(target.cell)) {
        add_shape(solid_shape, kind.one_way);
    }
}

std::optional<Fault> ObstacleCache::find_penetration_fault(Vec2 position) {
    std::optional<Fault> deepest_fault;
    for (const Obstacle& obstacle : query_obstacles({position, position})) {
        if (obstacle.open_direction == Vec2{} &&
            obstacle.bounds.expand_by(-tolerance).contains_point(position)) {
            const double depth = obstacle.compute_depth(position);
            if (depth > (deepest_fault ? deepest_fault->depth : tolerance)) {
                deepest_fault = make_fault(FaultKind::inside, obstacle, depth, position);
            }
        }
    }
    return deepest_fault;
}

// Resolvers differ on the sides and corners of a one-way solid, so only its open face must block.
bool ObstacleCache::must_block(const Obstacle& obstacle, Vec2 start_point,
                               const PathIntersection& intersection) const {
    const double side_tolerance = std::min(tolerance, one_way_tolerance);
    return obstacle.open_direction == Vec2{} ||
           (intersection.is_face_hit &&
            dot_product(intersection.normal, obstacle.open_direction) > 0 &&
            obstacle.is_on_open_side(start_point, side_tolerance) &&
            obstacle.is_on_open_side(start, side_tolerance));
}

const Obstacle* ObstacleCache::find_first_blocker(Vec2 start_point, Vec2 end_point) {
    const double interval_count =
        std::max(1.0, std::ceil(compute_length(end_point - start_point) / query_interval_length));
    const Vec2 interval_displacement = (end_point - start_point) * (1 / interval_count);
    for (int interval_index = 0; interval_index < interval_count; ++interval_index) {
        const Obstacle* first_blocker = nullptr;
        double earliest_time = 1;
        for (const Obstacle& obstacle : query_obstacles(
                 Region::from_points(start_point + interval_displacement * interval_index,
                                     start_point + interval_displacement * (interval_index + 1)))) {
            const auto intersection = obstacle.intersect_path(start_point, end_point, tolerance);
            if (intersection && intersection->time < earliest_time &&
                must_block(obstacle, start_point, *intersection)) {
                first_blocker = &obstacle;
                earliest_time = intersection->time;
            }
        }
        if (first_blocker != nullptr) {
            return first_blocker;
        }
    }
    return nullptr;
}

std::optional<Fault> ObstacleCache::find_tunneling_fault(Vec2 start_point, Vec2 end_point) {
    const Obstacle* blocker = find_first_blocker(start_point, end_point);
    if (blocker == nullptr) {
        return std::nullopt;
    }
    const Vec2 deepest_point = blocker->find_deepest_point(start_point, end_point);
    return make_fault(FaultKind::through, *blocker, blocker->compute_depth(deepest_point),
                      deepest_point);
}

} // namespace choque::validation
