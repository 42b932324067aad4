#include "ui/commands/command.hpp"

#include "ui/dialogs/messages.hpp"
#include "ui/style/widgets.hpp"

#include <choque/overlay/layers.hpp>

#include <GLFW/glfw3.h>

#include <algorithm>
#include <iterator>

namespace choque::ui {
namespace {

void draw_shortcut_row(std::string_view label, std::string_view shortcut_text) {
    draw_text(label);
    align_right(
        ImGui::CalcTextSize(shortcut_text.data(), shortcut_text.data() + shortcut_text.size()).x);
    draw_text(shortcut_text, theme::accent);
}

void draw_shortcut_heading(const char* title) {
    ImGui::Spacing();
    draw_heading(title, overlay::palette::secondary_text);
}

void draw_menu_shortcuts(std::span<const Command> commands, const char* title, Menu menu) {
    draw_shortcut_heading(title);
    for (const Command& command : commands) {
        if (command.menu == menu && !command.shortcut.to_string().empty()) {
            draw_shortcut_row(command.label, command.shortcut.to_string());
        }
    }
}

void draw_shortcut_columns(std::span<const Command> commands) {
    ImGui::TableNextColumn();
    draw_shortcut_heading("Player");
    draw_shortcut_row("Move", "Arrows, WASD");
    draw_shortcut_row("Jump", "Space");
    draw_shortcut_row("Drop through", "Z");
    draw_shortcut_heading("Mouse");
    draw_shortcut_row("Drag past solids", "Shift+drag");
    draw_shortcut_row("Select several", "Shift+click");
    draw_shortcut_row("Erase tiles", "Right button");
    draw_shortcut_row("Context menu", "Right click");
    draw_shortcut_row("Pan", "Middle button");
    draw_shortcut_row("Zoom", "Wheel");
    draw_shortcut_row("Cancel a drag", "Esc");
    draw_menu_shortcuts(commands, "Play", Menu::simulation);
    ImGui::TableNextColumn();
    draw_menu_shortcuts(commands, "Tools", Menu::tools);
    ImGui::TableNextColumn();
    draw_shortcut_heading("Overlays");
    for (const overlay::OverlayInfo& descriptor : overlay::overlay_infos) {
        draw_shortcut_row(descriptor.label, {&descriptor.key, 1});
    }
    draw_menu_shortcuts(commands, "View", Menu::view);
    ImGui::TableNextColumn();
    draw_menu_shortcuts(commands, "File", Menu::file);
    draw_menu_shortcuts(commands, "Edit", Menu::edit);
}

} // namespace

void draw_shortcut_dialog(std::span<const Command> commands, WorkspaceType workspace, int key,
                          bool& is_open) {
    if (!is_open || !begin_dialog("##shortcuts", "Keys and mouse", from_em(68))) {
        return;
    }
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {from_em(), 0});
    if (ImGui::BeginTable("##columns", ImGui::GetContentRegionAvail().x > from_em(56) ? 4 : 2,
                          ImGuiTableFlags_SizingStretchSame | ImGuiTableFlags_BordersInnerV)) {
        std::vector<Command> listed_commands;
        std::ranges::copy_if(
            commands, std::back_inserter(listed_commands),
            [workspace](const Command& command) { return command.exists_in(workspace); });
        draw_shortcut_columns(listed_commands);
        ImGui::EndTable();
    }
    ImGui::PopStyleVar();
    ImGui::Dummy({});
    align_right(from_em(6));
    if (draw_primary_button("Close", from_em(6)) || key == GLFW_KEY_ESCAPE || key == GLFW_KEY_F1 ||
        is_enter_key(key)) {
        is_open = false;
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

} // namespace choque::ui
