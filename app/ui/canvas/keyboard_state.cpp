#include "ui/canvas/keyboard_state.hpp"

#include <GLFW/glfw3.h>

namespace choque::ui {

bool KeyboardState::is_game_key(int key) {
    KeyboardState single_key_state;
    single_key_state.press_key(key);
    return single_key_state.get_input().is_any_key_pressed();
}

simulation::Input KeyboardState::get_input() const {
    return {.is_left_pressed = is_key_down(GLFW_KEY_LEFT) || is_key_down(GLFW_KEY_A),
            .is_right_pressed = is_key_down(GLFW_KEY_RIGHT) || is_key_down(GLFW_KEY_D),
            .is_up_pressed = is_key_down(GLFW_KEY_UP) || is_key_down(GLFW_KEY_W),
            .is_down_pressed = is_key_down(GLFW_KEY_DOWN) || is_key_down(GLFW_KEY_S),
            .is_jump_pressed = is_key_down(GLFW_KEY_SPACE),
            .is_drop_pressed = is_key_down(GLFW_KEY_Z)};
}

} // namespace choque::ui
