#pragma once

#include <choque/reachability.hpp>

namespace choque::reachability {

/// The result of playing a route with real moves.
struct RouteReplay {
    std::vector<RouteFrame> frames;
    std::vector<BodyId> entered_triggers; ///< Before any hazard.
};

/// Plays `route` of `routes` in a copy of the problem's world.
[[nodiscard]] RouteReplay play_route(const ReachProblem& problem,
                                     const std::vector<RouteEdge>& routes, RouteId route);

} // namespace choque::reachability
