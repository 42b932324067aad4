#pragma once

#include "simulation/workspace.hpp"

#include <optional>
#include <string>
#include <vector>

// Functions that find, add and copy the bodies of a workspace. Indices refer to Scene::bodies.
namespace choque::model {

/// Returns the smallest body that contains `point`, or else one within `max_distance` of it. Both
/// are in pixels.
[[nodiscard]] std::optional<std::size_t> find_body_at(const Workspace& workspace, Vec2 point,
                                                      double max_distance);
/// As find_body_at, among all bodies of the current world, those that the scene lacks included.
/// Returns a null ID if there is none.
[[nodiscard]] BodyId find_world_body_at(const Workspace& workspace, Vec2 point,
                                        double max_distance);
/// Returns the indices of the bodies that overlap `area`, which is in pixels.
[[nodiscard]] std::vector<std::size_t> find_bodies_in_area(const Workspace& workspace,
                                                           const Box& area);

/// Adds `bodies` and selects them. A duplicate name gets a numeric suffix.
void add_bodies_with_unique_names(Workspace& workspace, std::vector<io::SceneBody> bodies);
/// Returns copies of the selected bodies at their current simulated positions.
[[nodiscard]] std::vector<io::SceneBody> copy_selected_bodies(const Workspace& workspace);
/// Adds copies of `bodies` translated by `offset` pixels, with the `player` flag cleared.
void paste_bodies(Workspace& workspace, std::vector<io::SceneBody> bodies, Vec2 offset);
/// Removes the selected bodies.
void delete_selected_bodies(Workspace& workspace);
/// Selects every body.
void select_all_bodies(Workspace& workspace);

} // namespace choque::model
