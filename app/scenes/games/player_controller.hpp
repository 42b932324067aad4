#pragma once

#include "simulation/game.hpp"

namespace choque::scenes {

/// Moves a player with the character controller, from the keys.
class PlayerController {
public:
    CharacterState state; ///< Games change it for rules of their own, such as swimming.

    /// Makes the move of one frame. `floor_velocity` is added to its displacement.
    MoveResult move_player(simulation::SceneInstance& scene_instance, BodyId player,
                           const CharacterSettings& settings, const simulation::Input& input,
                           Vec2 floor_velocity = {});
    /// Returns whether the last move ended at a ladder.
    [[nodiscard]] bool can_climb() const { return can_climb_; }
    /// Returns whether the last move touched a hazard.
    [[nodiscard]] bool has_touched_hazard() const { return has_touched_hazard_; }

private:
    [[nodiscard]] CharacterInput make_character_input(const CharacterSettings& settings,
                                                      const simulation::Input& input);

    bool can_climb_ = false;
    bool has_touched_hazard_ = false;
    bool is_up_climbing_ = false; // The current press of Up has been used on a ladder.
};

} // namespace choque::scenes
