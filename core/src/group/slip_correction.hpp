#pragma once

#include "group/body_group.hpp"

namespace choque::detail {

/// Returns the riders near a platform that has moved to their positions on their carriers, wherever
/// there is room. They move simultaneously, since in a pile each can occupy the target of another.
void correct_slip(BodyGroup& group);

} // namespace choque::detail
