#pragma once

#include "simulation/input.hpp"

#include <set>

namespace choque::ui {

/// Tracks the pressed game keys by Event::layout_key, so that they never hide a letter shortcut.
class KeyboardState {
public:
    /// True if the GLFW `key` controls the game.
    [[nodiscard]] static bool is_game_key(int key);

    /// Records a key press.
    void press_key(int key) { pressed_keys_.insert(key); }
    /// Records a key release.
    void release_key(int key) { pressed_keys_.erase(key); }
    /// Releases all keys, for example when the window loses focus.
    void clear() { pressed_keys_.clear(); }
    /// True if `key` is pressed.
    [[nodiscard]] bool is_key_down(int key) const { return pressed_keys_.contains(key); }
    /// Maps the pressed keys to game input.
    [[nodiscard]] simulation::Input get_input() const;

private:
    std::set<int> pressed_keys_;
};

} // namespace choque::ui
