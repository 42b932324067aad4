#pragma once

#include "group/body_group.hpp"
#include "movement/move_state.hpp"

namespace choque::detail {

/// Moves the root of `group`, a platform, and the members that it carries and pushes. Returns the
/// indices of the bodies that it crushed.
SmallVector<std::uint32_t, 8> move_platform(BodyGroup& group, MoveState& state);

} // namespace choque::detail
