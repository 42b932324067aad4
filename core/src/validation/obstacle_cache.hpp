#pragma once

#include "validation/obstacle.hpp"

#include <choque/validation.hpp>

#include <vector>

namespace choque::validation {

/// The obstacles that one move could have hit, fetched from the world on demand.
class ObstacleCache {
public:
    ObstacleCache(const World& world, const ObservedMove& move, double tolerance);

    /// Returns a superset of the obstacles that intersect `region`. Valid until the next call.
    const std::vector<Obstacle>& query_obstacles(const Region& region);
    /// Returns the `inside` fault at `position` for the solid with the greatest depth.
    std::optional<Fault> find_penetration_fault(Vec2 position);
    /// Returns the `through` fault of a straight path for the first solid that must block it.
    std::optional<Fault> find_tunneling_fault(Vec2 start_point, Vec2 end_point);
    /// Returns true if no solid must block the straight path.
    bool is_path_clear(Vec2 start_point, Vec2 end_point) {
        return find_first_blocker(start_point, end_point) == nullptr;
    }

    const ObservedMove& move;
    const Vec2 start; ///< The start position of the move.
    const double tolerance;

private:
    const Obstacle* find_first_blocker(Vec2 start_point, Vec2 end_point);
    [[nodiscard]] bool must_block(const Obstacle& obstacle, Vec2 start_point,
                                  const PathIntersection& intersection) const;
    void add_obstacles(const Target& target);

    const World& world_;
    std::optional<Region> cached_region_;
    std::vector<Obstacle> obstacles_;
    std::vector<Target> query_results_;
};

/// Creates a fault whose target is `obstacle`.
inline Fault make_fault(FaultKind kind, const Obstacle& obstacle, double depth, Vec2 position) {
    return {kind, obstacle.target, obstacle.solid_bounds, depth, position};
}

/// Returns true if a correct resolver could have moved the body from the start position to the end
/// position.
bool has_valid_path(ObstacleCache& obstacle_cache);
/// Returns the `overshoot` fault of a move that ended where its displacement cannot have taken it.
std::optional<Fault> find_overshoot_fault(ObstacleCache& obstacle_cache);
/// Returns the `snag` or `gap` fault of a move that ended short of its requested displacement with
/// no obstacle to account for it.
std::optional<Fault> find_stop_fault(ObstacleCache& obstacle_cache);

} // namespace choque::validation
