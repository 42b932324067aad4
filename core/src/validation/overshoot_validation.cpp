// Checks that the requested displacement accounts for the distance that a body traveled.
#include "validation/obstacle_cache.hpp"

#include <numbers>
#include <set>

namespace choque::validation {
namespace {

// An engine that follows slopes may move this many pixels along one axis per pixel along the other.
constexpr double min_slope_gradient = 2;
// Pixels. Obstacles are not examined for a longer move, which bounds the cost.
constexpr double max_examined_length = 2048;

// Returns how far `actual` lies outside the interval from 0 to `requested`.
double compute_excess(double actual, double requested) {
    return std::max({0.0, actual - std::max(requested, 0.0), std::min(requested, 0.0) - actual});
}

bool has_slope(const Obstacle& obstacle) {
    return std::ranges::any_of(
        obstacle.edges, [](const Edge& edge) { return edge.normal.x != 0 && edge.normal.y != 0; });
}

// Returns how far a walker's corrections can move it along `axis`: once for each surface that lies
// between the start and the end, as on stairs.
double compute_correction_distance(const ObstacleCache& obstacle_cache,
                                   const std::vector<Obstacle>& obstacles, double Vec2::* axis) {
    const auto& walker = obstacle_cache.move.options.walker;
    if (!walker) {
        return 0;
    }
    const Region traveled = Region::from_points(obstacle_cache.start, obstacle_cache.move.to)
                                .expand_by(obstacle_cache.tolerance);
    std::set<double> surfaces;
    for (const Obstacle& obstacle : obstacles) {
        for (const double surface :
             {obstacle.bounds.min_corner.*axis, obstacle.bounds.max_corner.*axis}) {
            if (surface >= traveled.min_corner.*axis && surface <= traveled.max_corner.*axis &&
                std::abs(surface - obstacle_cache.start.*axis) > obstacle_cache.tolerance) {
                surfaces.insert(surface);
            }
        }
    }
    const bool is_vertical = walker->up_direction.*axis != 0 && !walker->top_down;
    return (walker->corner + (is_vertical ? std::max(walker->snap, walker->step_up) : 0)) *
           static_cast<double>(std::max<std::size_t>(surfaces.size(), 1));
}

// Returns true if nearby surfaces can have redirected the move to its end position.
bool is_redirected(ObstacleCache& obstacle_cache, Vec2 excess, double tolerance) {
    const ObservedMove& move = obstacle_cache.move;
    const Vec2 requested = *move.displacement;
    const Vec2 actual = move.to - obstacle_cache.start;
    const auto& obstacles =
        obstacle_cache.query_obstacles(Region::from_points(obstacle_cache.start, move.to)
                                           .expand_to_point(obstacle_cache.start + requested)
                                           .expand_by(tolerance));
    if (obstacles.empty()) {
        return false;
    }
    const Vec2 slack{tolerance + compute_correction_distance(obstacle_cache, obstacles, &Vec2::x),
                     tolerance + compute_correction_distance(obstacle_cache, obstacles, &Vec2::y)};
    const bool is_near_slope = std::ranges::any_of(obstacles, has_slope);
    const bool is_near_arc = std::ranges::any_of(obstacles, &Obstacle::radius);

    // Sliding and bouncing change the direction of a move, and never lengthen it.
    if ((is_near_slope || is_near_arc || move.options.response == Response::bounce) &&
        compute_length(actual) <= compute_length(requested) + std::max(slack.x, slack.y)) {
        return true;
    }
    // A character keeps its speed along one axis and follows the floor along the other.
    double gradient = is_near_slope ? min_slope_gradient : 0;
    if (move.options.walker && (is_near_slope || is_near_arc)) {
        gradient = std::max(min_slope_gradient,
                            std::tan(move.options.walker->max_slope * std::numbers::pi / 180));
    }
    const Vec2 run{std::abs(requested.x), std::abs(requested.y)};
    const bool can_slide_off = move.options.walker && gradient > 0;
    return (excess.x <= slack.x + (can_slide_off ? run.y : 0) &&
            excess.y <= slack.y + gradient * run.x) ||
           (excess.y <= slack.y + (can_slide_off ? run.x : 0) &&
            excess.x <= slack.x + gradient * run.y);
}

} // namespace

std::optional<Fault> find_overshoot_fault(ObstacleCache& obstacle_cache) {
    const ObservedMove& move = obstacle_cache.move;
    if (!move.displacement) {
        return std::nullopt;
    }
    const Vec2 actual = move.to - obstacle_cache.start;
    const Vec2 excess{compute_excess(actual.x, move.displacement->x),
                      compute_excess(actual.y, move.displacement->y)};
    const double tolerance = 2 * obstacle_cache.tolerance + move.rounding_tolerance;
    if (std::max(excess.x, excess.y) <= tolerance) {
        return std::nullopt;
    }
    const double requested_length = compute_length(*move.displacement);
    const bool is_explained =
        std::max(requested_length, compute_length(actual)) <= max_examined_length
            ? is_redirected(obstacle_cache, excess, tolerance)
            : compute_length(actual) <= requested_length * min_slope_gradient;
    if (is_explained) {
        return std::nullopt;
    }
    return Fault{
        .kind = FaultKind::overshoot, .depth = compute_length(excess), .position = move.to};
}

} // namespace choque::validation
