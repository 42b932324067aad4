#pragma once

#include <choque/character.hpp>

#include <vector>

namespace choque::model {

/// The trajectory of one jump at full running speed.
struct JumpArc {
    std::vector<Vec2> positions; ///< The player's, at takeoff and after each frame.
    bool is_full_jump = false;   ///< The button is held throughout, and not for one frame.
    bool has_landed = false;     ///< The last position is on a floor.
};

/// Plays a full and a short jump to each side with the controller, in a copy of `world`. They start
/// on the floor below `position`. Returns nothing if the player does not fit at `position`, if
/// there is no such floor, or if it is top-down.
[[nodiscard]] std::vector<JumpArc>
predict_jump_arcs(World world, BodyId player, const CharacterSettings& settings, Vec2 position);

} // namespace choque::model
