#pragma once

#include "simulation/workspace.hpp"
#include "tools/character/reach_analysis.hpp"

namespace choque::model {

/// Returns the route to the reached target or floor within `radius` pixels of `point`, if any.
[[nodiscard]] std::optional<RouteId> find_route_at(const ReachReport& report, Vec2 point,
                                                   double radius);
/// Replaces the history with the inputs of `route`, and plays them from frame 0. `report` must be
/// of the document's current revision. Returns the first frame in which a rule of the game that the
/// search does not model takes the player off the route, if there is one.
std::optional<int> play_route(Workspace& workspace, const ReachReport& report, RouteId route);

} // namespace choque::model
