#pragma once

#include <choque/world.hpp>

#include <span>

namespace choque::io::recording {

/// Returns the state that `delta` leads to from `world`, whose handle for each recorded index is in
/// `body_ids`. If the user edited `world` during the replay, the bodies that they added are
/// dropped, and those that they deleted stay deleted unless `delta` has them. Throws Error if
/// `delta` is inconsistent.
[[nodiscard]] WorldState apply_delta(const World& world, std::span<const BodyId> body_ids,
                                     const WorldDelta& delta);

} // namespace choque::io::recording
