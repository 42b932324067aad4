// Dispatches each event to a dialog, a text field, the game, a command or the canvas.
#include "ui/app/app.hpp"

#include "platform/gui.hpp"

#include <choque/io/file.hpp>

#include <GLFW/glfw3.h>

namespace choque::ui {

void App::handle_event(const platform::Event& event) {
    mouse.handle_event(event);
    if (event.type == platform::Event::Type::key) {
        event.is_down ? handle_key_press(event) : handle_key_release(event.layout_key);
    } else if (event.type == platform::Event::Type::character) {
        const Command* command = find_command(commands, workspace_type_, event);
        if (command != nullptr && !is_keyboard_captured_ && !ImGui::GetIO().WantTextInput) {
            run_command(*command);
        }
    } else if (event.type == platform::Event::Type::focus_loss) {
        keyboard_state_.clear();
    } else if (event.type == platform::Event::Type::drop && !has_dialog()) {
        file_controller.request_open_file(io::utf8_to_path(event.path));
    } else if (event.type == platform::Event::Type::close) {
        request_quit();
    }
}

void App::handle_key_press(const platform::Event& event) {
    if (is_keyboard_captured_) {
        if (event.code == GLFW_KEY_ESCAPE) {
            platform::close_menus();
        }
        return;
    }
    if (ImGui::GetIO().WantTextInput && ImGui::IsAnyItemActive()) {
        // File commands must work during text input and must include the typed value.
        const Command* command = find_command(commands, workspace_type_, event);
        if (command != nullptr && command->menu == Menu::file) {
            platform::unfocus_text_field();
            deferred_key_event_ = event;
        }
        return;
    }
    if (ImGui::GetIO().WantTextInput &&
        (is_enter_key(event.code) || event.code == GLFW_KEY_ESCAPE)) {
        return; // The key has just ended text input.
    }
    if (KeyboardState::is_game_key(event.layout_key) &&
        (event.modifiers & (platform::command_modifier | GLFW_MOD_ALT)) == 0) {
        // Ignore repeats: one may be the S of Ctrl+S after Ctrl was released.
        if (!event.is_repeat) {
            handle_game_key_press(event.layout_key);
        }
        return;
    }
    messages.run_or_notify([&] {
        if (event.code == GLFW_KEY_ESCAPE && editor.cancel_gesture()) {
            return;
        }
        if (is_enter_key(event.code) && !editor.get_polygon_vertices().empty()) {
            editor.finish_polygon();
            return;
        }
        // Commit an active drag so that undo applies to it.
        if ((event.modifiers & platform::command_modifier) != 0 && event.layout_key == 'Z') {
            editor.handle_release();
        }
        if (const Command* command = find_command(commands, workspace_type_, event)) {
            run_command(*command);
        }
    });
}

void App::handle_game_key_press(int key) {
    keyboard_state_.press_key(key);
    has_unprocessed_key_press_ = true;
    if (workspace.clock.is_paused()) {
        messages.show_status(
            "Paused. P plays, and the . key advances one frame with the keys held.");
    }
}

void App::handle_key_release(int key) {
    // Run one tick so that a press and release between two ticks still moves the player.
    if (keyboard_state_.is_key_down(key) && std::exchange(has_unprocessed_key_press_, false) &&
        !editor.blocks_simulation()) {
        advance_simulation(1 / (simulation::ticks_per_second * workspace.clock.get_time_scale()));
    }
    keyboard_state_.release_key(key);
}

} // namespace choque::ui
