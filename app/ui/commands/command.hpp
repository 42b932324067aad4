#pragma once

#include "platform/events.hpp"
#include "ui/layout/workspace_type.hpp"
#include "ui/style/icons.hpp"

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace choque::ui {

/// A key with its modifiers, or a typed character.
struct Shortcut {
    int key = 0;                       ///< GLFW key code; 0 means none.
    platform::Modifiers modifiers = 0; ///< Must match exactly.
    char character = 0; ///< Replaces `key` for punctuation, whose keys differ between layouts.

    /// Returns the shortcut of typing `typed_character`, with whichever keys produce it.
    static constexpr Shortcut from_character(char typed_character) {
        return {.character = typed_character};
    }
    /// True if `event`, a key press or a typed character, triggers the shortcut.
    [[nodiscard]] bool matches_event(const platform::Event& event) const;
    /// Returns display text such as "Ctrl+Shift+S".
    [[nodiscard]] std::string to_string() const;
};

/// The menus that list commands.
enum class Menu : std::uint8_t { file, edit, view, simulation, tools, help };

/// A user action, shared by the menus, the key handler and the shortcut dialog.
struct Command {
    Menu menu;                                          ///< The menu that lists it.
    std::string label;                                  ///< Display text.
    Shortcut shortcut;                                  ///< The displayed shortcut.
    std::function<void()> execute;                      ///< An exception is shown to the user.
    std::function<bool()> is_enabled = {};              ///< Empty means always enabled.
    std::function<bool()> is_checked = {};              ///< Set only for toggles.
    std::function<std::string()> get_label_suffix = {}; ///< Names the command's target.
    Shortcut alternate_shortcut = {};                   ///< Not displayed.
    std::optional<Icon> icon = {};                      ///< If set, adds a menu bar button.
    bool has_separator = false;                         ///< Draws a separator above the item.
    bool is_repeatable = false;                         ///< Runs again on key repeat.
    std::optional<WorkspaceType> workspace = {};        ///< If set, it exists only there.

    /// True if the command is listed in the workspace `type`.
    [[nodiscard]] bool exists_in(WorkspaceType type) const {
        return workspace.value_or(type) == type;
    }
};

/// Returns the label of `command`, with its suffix.
[[nodiscard]] std::string format_command_label(const Command& command);
/// Draws `command` in the current menu. Returns true if it was clicked.
bool draw_command_menu_item(const Command& command);
/// Returns the enabled command of `workspace` whose shortcut matches `event`, or nullptr.
[[nodiscard]] const Command* find_command(std::span<const Command> commands,
                                          WorkspaceType workspace, const platform::Event& event);
/// Draws the keyboard and mouse controls of `workspace` if `is_open`. `key` is the GLFW key pressed
/// in this update, or 0.
void draw_shortcut_dialog(std::span<const Command> commands, WorkspaceType workspace, int key,
                          bool& is_open);

} // namespace choque::ui
