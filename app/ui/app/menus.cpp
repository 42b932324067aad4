#include "ui/app/menus.hpp"

#include "ui/app/app.hpp"
#include "ui/style/widgets.hpp"

#include <choque/io/file.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace choque::ui {
namespace {

constexpr float overlay_list_width_em = 18;

void draw_overlay_list(App& app) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {from_em(0.4F), from_em(0.35F)});
    overlay::draw_overlay_toggles(app.get_enabled_overlays());
    ImGui::PopStyleVar();
}

void draw_command_item(App& app, const Command& command) {
    if (command.has_separator) {
        ImGui::Separator();
    }
    if (draw_command_menu_item(command)) {
        app.run_command(command);
    }
}

void draw_recent_menu(App& app) {
    const std::vector<std::filesystem::path> paths =
        app.file_controller.get_recent_files().get_paths();
    if (!ImGui::BeginMenu("Open recent", !paths.empty())) {
        return;
    }
    for (std::size_t i = 0; i < paths.size(); ++i) {
        if (draw_list_row(int(i), io::path_to_utf8(paths[i].filename()), "", false, Icon::file)) {
            app.file_controller.request_open_file(paths[i]);
        }
        show_tooltip(io::path_to_utf8(paths[i]));
    }
    ImGui::Dummy({from_em(20), 0});
    ImGui::Separator();
    if (ImGui::MenuItem("Clear the list")) {
        app.file_controller.get_recent_files().clear();
    }
    ImGui::EndMenu();
}

void draw_scene_items(App& app) {
    std::string_view group;
    for (const scenes::BuiltInScene& scene : scenes::get_built_in_scenes()) {
        if (scene.group != group) {
            if (!std::exchange(group, scene.group).empty()) {
                ImGui::Separator();
            }
            draw_heading(group, overlay::palette::secondary_text);
        }
        if (ImGui::MenuItem(scene.title)) {
            app.file_controller.confirm_unsaved_changes(
                [&app, &scene] { app.file_controller.load_built_in_scene(scene); });
        }
    }
}

void draw_commands(App& app, Menu menu) {
    for (const Command& command : app.commands) {
        if (command.menu == menu && command.exists_in(app.get_workspace_type())) {
            draw_command_item(app, command);
        }
        if (menu == Menu::file && command.label == "Open…") {
            draw_recent_menu(app);
        }
    }
    if (menu == Menu::view) {
        ImGui::SetNextWindowSize({from_em(overlay_list_width_em), 0});
        if (ImGui::BeginMenu("Overlays")) {
            draw_overlay_list(app);
            ImGui::EndMenu();
        }
    } else if (menu == Menu::help) {
        ImGui::Separator();
        draw_text("Choque " CHOQUE_VERSION, overlay::palette::secondary_text);
    }
}

void draw_menu(App& app, const char* title, std::optional<Menu> menu) {
    if (ImGui::BeginMenu(title)) {
        menu ? draw_commands(app, *menu) : draw_scene_items(app);
        ImGui::EndMenu();
    } else {
        register_widget("menu", title);
    }
}

void draw_workspace_selector(App& app) {
    static constexpr std::array<std::string_view, 3> help_texts{
        "How collision works, one page at a time.", "Build a level and play it.",
        "Replay a run frame by frame, and find wrong moves."};
    const float width = from_em(ImGui::GetWindowWidth() > from_em(64) ? 17 : 12.5F);
    ImGui::SetCursorPos(
        {std::max(std::round((ImGui::GetWindowWidth() - width) / 2), ImGui::GetCursorPosX()),
         from_em(0.15F)});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, from_em(0.25F)});
    ImGui::SetNextItemWidth(width);
    ImGui::BeginGroup();
    if (WorkspaceType type = app.get_workspace_type();
        draw_segmented_control("workspace", workspace_labels, type, help_texts)) {
        app.activate_workspace(type);
    }
    ImGui::EndGroup();
    ImGui::PopStyleVar();
}

/// Draws the name right-aligned between the window coordinates `left` and `right`, if it fits.
void draw_scene_name(const App& app, float left, float right) {
    const std::string name =
        app.file_controller.get_display_name() + (app.workspace.document.is_modified() ? " •" : "");
    if (const float x = right - ImGui::CalcTextSize(name.c_str()).x; x > left) {
        ImGui::GetWindowDrawList()->AddText({std::round(x), from_em(0.4F)},
                                            overlay::palette::secondary_text, name.c_str());
    }
}

void draw_overlay_button(App& app, ImVec2 size) {
    if (draw_icon_button("Overlays", Icon::overlays, false, size)) {
        ImGui::OpenPopup("##overlays");
    }
    show_tooltip("Overlays", {}, "Choose what the canvas draws in this workspace.");
    ImGui::SetNextWindowPos(ImGui::GetItemRectMax(), ImGuiCond_Always, {1, 0});
    ImGui::SetNextWindowSize({from_em(overlay_list_width_em), 0});
    if (ImGui::BeginPopup("##overlays")) {
        draw_overlay_list(app);
        ImGui::EndPopup();
    }
}

void draw_toolbar_buttons(App& app) {
    const auto button_count = 1 + std::ranges::count_if(app.commands, [](const Command& command) {
                                  return command.icon.has_value();
                              });
    const float side_length = from_em(1.6F);
    const float stride = from_em(2.1F);
    float left = ImGui::GetWindowWidth() - float(button_count) * stride - from_em(0.5F);
    if (left < ImGui::GetItemRectMax().x) {
        return;
    }
    draw_scene_name(app, ImGui::GetItemRectMax().x + from_em(), left - from_em());
    for (const Command& command : app.commands) {
        if (!command.icon) {
            continue;
        }
        ImGui::SetCursorPos({std::exchange(left, left + stride), from_em(0.1F)});
        ImGui::BeginDisabled(command.is_enabled && !command.is_enabled());
        if (draw_icon_button(command.label.c_str(), *command.icon, false,
                             {from_em(1.9F), side_length})) {
            app.run_command(command);
        }
        ImGui::EndDisabled();
        show_tooltip(format_command_label(command), command.shortcut.to_string());
    }
    ImGui::SetCursorPos({left, from_em(0.1F)});
    draw_overlay_button(app, {from_em(1.9F), side_length});
}

} // namespace

float draw_menu_bar(App& app) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {from_em(0.5F), from_em(0.4F)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {from_em(0.9F), from_em(0.45F)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    const float height = ImGui::GetFrameHeight();
    if (ImGui::BeginMainMenuBar()) {
        draw_menu(app, "File", Menu::file);
        draw_menu(app, "Edit", Menu::edit);
        draw_menu(app, "View", Menu::view);
        draw_menu(app, "Tools", Menu::tools);
        draw_menu(app, "Play", Menu::simulation);
        draw_menu(app, "Scenes", std::nullopt);
        draw_menu(app, "Help", Menu::help);
        draw_workspace_selector(app);
        draw_toolbar_buttons(app);
        ImGui::EndMainMenuBar();
    }
    ImGui::PopStyleVar(3);
    return height;
}

} // namespace choque::ui
