#pragma once

#include <choque/world.hpp>

namespace choque::detail {

/// Validates, resolves and commits a move by (`x`, `y`) pixels. A Vec2 argument would be copied
/// through integer registers.
MoveResult execute_move(World& world, BodyId body, const MoveOptions& options, double x, double y);

} // namespace choque::detail
