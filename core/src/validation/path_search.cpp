// Searches for a path from a move's start to its end that a correct resolver could have produced.
#include "validation/obstacle_cache.hpp"

#include <limits>

namespace choque::validation {
namespace {

// Pixels. A longer move is tested only along the straight path and the two axis-by-axis paths.
constexpr double max_search_distance = 1024;
// The search stops after this many obstacle tests.
constexpr std::size_t max_obstacle_test_count = 4'000'000;
// An arc is approximated by this many chords, slightly outside it.
constexpr int chords_per_corner = 8;
constexpr double chord_radius_factor = 1.005;
// Maximum ratio of path length to Manhattan distance, around an arc and over a peak with 50-degree
// slopes.
constexpr double curve_length_factor = 1.15;
constexpr double slope_length_factor = 1.6;

double compute_manhattan_length(Vec2 a) { return std::abs(a.x) + std::abs(a.y); }

bool is_reported_path_clear(ObstacleCache& obstacle_cache) {
    const std::span<const Vec2> path = obstacle_cache.move.path;
    const auto is_blocked = [&](Vec2 start_point, Vec2 end_point) {
        return !obstacle_cache.is_path_clear(start_point, end_point);
    };
    return path.size() > 2 && path.front() == obstacle_cache.start &&
           path.back() == obstacle_cache.move.to &&
           std::adjacent_find(path.begin(), path.end(), is_blocked) == path.end();
}

/// Limits on how far the path of a correct resolver may deviate.
struct Tolerance {
    double max_length; ///< Pixels.
    Region region;
};

// Among boxes a correct path is monotonic on each axis, so its length is at most |dx| + |dy|.
Tolerance compute_route_tolerance(ObstacleCache& obstacle_cache) {
    const ObservedMove& move = obstacle_cache.move;
    const double direct_length = compute_manhattan_length(move.to - obstacle_cache.start);
    const double requested_length =
        move.displacement ? compute_manhattan_length(*move.displacement) : 0;
    double max_length = move.options.response == Response::bounce
                            ? std::max(direct_length, requested_length)
                            : direct_length;
    bool has_curved_obstacle = false;
    for (const Obstacle& obstacle :
         obstacle_cache.query_obstacles(Region::from_points(obstacle_cache.start, move.to))) {
        if (!obstacle.intersect_path(obstacle_cache.start, move.to, obstacle_cache.tolerance)) {
            continue;
        }
        if (obstacle.radius > 0) {
            has_curved_obstacle = true;
            max_length = std::max({max_length, requested_length,
                                   move.displacement ? 0 : direct_length * curve_length_factor});
        }
        for (const Edge& edge : obstacle.edges) {
            if (edge.normal.x != 0 && edge.normal.y != 0) {
                max_length =
                    std::max({max_length, requested_length, direct_length * slope_length_factor});
            }
        }
    }
    if (const auto& walker = move.options.walker) {
        max_length += 2 * (walker->step_up + walker->corner);
    }
    const double max_deviation = has_curved_obstacle || max_length > direct_length
                                     ? max_length / 2
                                     : 2 * obstacle_cache.tolerance;
    return {std::min(max_length + 4 * obstacle_cache.tolerance, 2 * max_search_distance),
            Region::from_points(obstacle_cache.start, move.to).expand_by(max_deviation)};
}

// A shortest path changes direction only at obstacle corners.
std::vector<Vec2> collect_waypoints(ObstacleCache& obstacle_cache,
                                    const std::vector<Obstacle>& obstacles,
                                    const Tolerance& route_tolerance) {
    std::vector<Vec2> points;
    const auto add_waypoint = [&](Vec2 point) {
        if (compute_length(point - obstacle_cache.start) +
                    compute_length(obstacle_cache.move.to - point) <=
                route_tolerance.max_length &&
            route_tolerance.region.contains_point(point) &&
            !obstacle_cache.find_penetration_fault(point)) {
            points.push_back(point);
        }
    };
    for (const Obstacle& obstacle : obstacles) {
        for (const Edge& edge : obstacle.edges) {
            add_waypoint(edge.start + edge.normal * obstacle.radius);
            if (obstacle.radius > 0) {
                add_waypoint(edge.end + edge.normal * obstacle.radius);
            }
        }
        obstacle.for_each_arc_sample(chords_per_corner, [&](Vec2 corner, Vec2 outward_normal) {
            add_waypoint(corner + outward_normal * (obstacle.radius * chord_radius_factor));
        });
    }
    return points;
}

// A* search over the waypoints.
bool search_path(ObstacleCache& obstacle_cache, const Tolerance& route_tolerance) {
    const double max_length = route_tolerance.max_length;
    const Vec2 goal = obstacle_cache.move.to;
    const auto& obstacles = obstacle_cache.query_obstacles(route_tolerance.region);
    struct Node {
        Vec2 point;
        double heuristic; // Euclidean distance to the goal.
        double path_cost = std::numeric_limits<double>::infinity();
    };
    std::vector<Node> open_nodes{
        {obstacle_cache.start, compute_length(goal - obstacle_cache.start), 0}};
    for (const Vec2 point : collect_waypoints(obstacle_cache, obstacles, route_tolerance)) {
        open_nodes.push_back({point, compute_length(goal - point)});
    }
    for (std::size_t obstacle_test_count = 0;
         !open_nodes.empty() && obstacle_test_count < max_obstacle_test_count;) {
        const auto best_node = std::min_element(
            open_nodes.begin(), open_nodes.end(), [](const Node& a, const Node& b) {
                return a.path_cost + a.heuristic < b.path_cost + b.heuristic;
            });
        const Node current_node = *best_node;
        open_nodes.erase(best_node);
        if (current_node.path_cost + current_node.heuristic > max_length) {
            return false;
        }
        if (obstacle_cache.is_path_clear(current_node.point, goal)) {
            return true;
        }
        for (Node& neighbor : open_nodes) {
            const double new_cost =
                current_node.path_cost + compute_length(neighbor.point - current_node.point);
            if (new_cost < neighbor.path_cost && new_cost + neighbor.heuristic <= max_length) {
                obstacle_test_count += obstacles.size();
                neighbor.path_cost =
                    obstacle_cache.is_path_clear(current_node.point, neighbor.point)
                        ? new_cost
                        : neighbor.path_cost;
            }
        }
    }
    return false;
}

} // namespace

bool has_valid_path(ObstacleCache& obstacle_cache) {
    const Vec2 start_point = obstacle_cache.start;
    const Vec2 end_point = obstacle_cache.move.to;
    const auto is_clear_via = [&](Vec2 waypoint) {
        return obstacle_cache.is_path_clear(start_point, waypoint) &&
               obstacle_cache.is_path_clear(waypoint, end_point);
    };
    if (obstacle_cache.is_path_clear(start_point, end_point) ||
        is_reported_path_clear(obstacle_cache) || is_clear_via({end_point.x, start_point.y}) ||
        is_clear_via({start_point.x, end_point.y})) {
        return true;
    }
    return compute_length(end_point - start_point) <= max_search_distance &&
           search_path(obstacle_cache, compute_route_tolerance(obstacle_cache));
}

} // namespace choque::validation
