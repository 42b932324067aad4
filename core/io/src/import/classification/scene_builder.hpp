#pragma once

#include "import/classification/role_classifier.hpp"
#include "import/model/imported_world.hpp"

namespace choque::io {

/// Builds tile maps, bodies and level data from the rooms of `world`, and adds a warning to a room
/// for each approximation.
[[nodiscard]] Scene build_scene(ImportedWorld& world, std::span<const RoleClassifier> classifiers);
/// Adds a player at the spawn point, or at the free position nearest to it or to the level center.
/// Returns a report line that describes the position.
std::string add_player(const ImportedWorld& world, Scene& scene);

} // namespace choque::io
