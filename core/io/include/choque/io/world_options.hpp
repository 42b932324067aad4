#pragma once

#include <choque/io/scene.hpp>

namespace choque::io {

/// Returns the options with which make_world adds `body`: a player or a scripted body is `movable`.
[[nodiscard]] BodyOptions make_world_options(const SceneBody& body);

} // namespace choque::io
