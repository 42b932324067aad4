#pragma once

#include <choque/body.hpp>
#include <choque/character.hpp>
#include <choque/shapes.hpp>

#include <optional>

namespace choque::simulation {

/// The user input during one tick.
struct Input {
    bool is_left_pressed = false;
    bool is_right_pressed = false;
    bool is_up_pressed = false;
    bool is_down_pressed = false;
    bool is_jump_pressed = false;
    bool is_drop_pressed = false; ///< Drops through one-way surfaces.
    std::optional<Vec2> pointer_position =
        {}; ///< In world pixels; empty while the pointer is outside the canvas.
    BodyId controlled_body = {}; ///< The keyboard-controlled body in a scene without a player. Set
                                 ///< by Clock.
    /// Replaces the keys in a frame of a route that the reachability search found.
    std::optional<CharacterInput> route_input = {};

    /// Returns whether any key is pressed.
    [[nodiscard]] bool is_any_key_pressed() const {
        return is_left_pressed || is_right_pressed || is_up_pressed || is_down_pressed ||
               is_jump_pressed || is_drop_pressed;
    }
    /// Returns -1, 0 or 1 on each axis. Right takes precedence over left, and down over up.
    [[nodiscard]] Vec2 get_direction() const {
        return {is_right_pressed ? 1.0 : (is_left_pressed ? -1.0 : 0.0),
                is_down_pressed ? 1.0 : (is_up_pressed ? -1.0 : 0.0)};
    }

    bool operator==(const Input&) const = default;
};

} // namespace choque::simulation
