#pragma once

#include "tools/path_tool.hpp"
#include "ui/commands/command.hpp"
#include "ui/property_editor.hpp"

namespace choque::ui {

/// The menu of a right click on the canvas.
class ContextMenu {
public:
    /// `commands` supplies the items that the menu shares with the menu bar.
    ContextMenu(model::Editor& editor, PropertyEditor& properties, Messages& messages,
                const std::vector<Command>& commands)
        : editor_(editor), properties_(properties), messages_(messages), commands_(commands) {}

    /// Opens the menu for the world point `point`, and selects the body there.
    void open_menu(Vec2 point);
    /// Draws the menu if it is open.
    void draw_menu();

private:
    void draw_command(std::string_view label);
    void draw_action(const std::string& label, const std::function<void()>& action,
                     bool is_enabled = true);
    void draw_path_items();

    model::Editor& editor_;
    PropertyEditor& properties_;
    Messages& messages_;
    const std::vector<Command>& commands_;
    Vec2 point_;
    std::optional<model::PathHandle> handle_; // The handle that was clicked.
};

} // namespace choque::ui
