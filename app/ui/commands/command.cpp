#include "ui/commands/command.hpp"

#include "ui/style/widget_map.hpp"

#include <GLFW/glfw3.h>

#include <map>

namespace choque::ui {

std::string Shortcut::to_string() const {
    static const std::map<int, const char*> key_names{{0, ""},
                                                      {GLFW_KEY_ESCAPE, "Esc"},
                                                      {GLFW_KEY_ENTER, "Enter"},
                                                      {GLFW_KEY_DELETE, "Delete"},
                                                      {GLFW_KEY_HOME, "Home"},
                                                      {GLFW_KEY_END, "End"},
                                                      {GLFW_KEY_TAB, "Tab"},
                                                      {GLFW_KEY_PAGE_UP, "Page Up"},
                                                      {GLFW_KEY_PAGE_DOWN, "Page Down"}};
    if (character != 0) {
        return character == '.' ? "Period"
                                : (character == ',' ? "Comma" : std::string(1, character));
    }
    std::string prefix = (modifiers & GLFW_MOD_CONTROL) != 0 ? "Ctrl+" : "";
    prefix += (modifiers & GLFW_MOD_SUPER) != 0 ? "Cmd+" : "";
    prefix += (modifiers & GLFW_MOD_SHIFT) != 0 ? "Shift+" : "";
    if (const auto iterator = key_names.find(key); iterator != key_names.end()) {
        return prefix + iterator->second;
    }
    return key >= GLFW_KEY_F1 ? prefix + "F" + std::to_string(key - GLFW_KEY_F1 + 1)
                              : prefix + char(key);
}

bool Shortcut::matches_event(const platform::Event& event) const {
    if (event.type == platform::Event::Type::character) {
        return character != 0 && character == event.code;
    }
    return key == event.layout_key && modifiers == event.modifiers;
}

std::string format_command_label(const Command& command) {
    const std::string suffix = command.get_label_suffix ? command.get_label_suffix() : "";
    return suffix.empty() ? command.label : command.label + ": " + suffix;
}

bool draw_command_menu_item(const Command& command) {
    const bool is_clicked = ImGui::MenuItem(
        format_command_label(command).c_str(), command.shortcut.to_string().c_str(),
        command.is_checked && command.is_checked(), !command.is_enabled || command.is_enabled());
    register_widget("command", command.label);
    return is_clicked;
}

const Command* find_command(std::span<const Command> commands, WorkspaceType workspace,
                            const platform::Event& event) {
    for (const Command& command : commands) {
        if ((command.shortcut.matches_event(event) ||
             command.alternate_shortcut.matches_event(event)) &&
            command.exists_in(workspace) && (command.is_repeatable || !event.is_repeat) &&
            (!command.is_enabled || command.is_enabled())) {
            return &command;
        }
    }
    return nullptr;
}

} // namespace choque::ui
