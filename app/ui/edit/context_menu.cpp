#include "ui/edit/context_menu.hpp"

#include "tools/body_edits.hpp"
#include "tools/prefab_tool.hpp"
#include "ui/panels/tool_info.hpp"
#include "ui/style/widgets.hpp"

#include <algorithm>
#include <array>

namespace choque::ui {
namespace {

constexpr const char* context_menu_id = "##context menu";
/// Indexed by model::Prefab.
constexpr std::array prefab_labels{"Start the player here", "Add a lift", "Add a crate",
                                   "Add a coin"};

} // namespace

void ContextMenu::open_menu(Vec2 point) {
    const model::ToolContext tools = editor_.get_tool_context();
    point_ = point;
    handle_ = model::find_path_handle_at(tools, point);
    const auto index = model::find_body_at(tools.workspace, point, tools.get_pick_radius() / 2);
    if (index && !handle_ && !tools.options.tile_selection &&
        !tools.workspace.selection.contains(*index)) {
        tools.workspace.selection.set_indices({*index});
    }
    ImGui::OpenPopup(context_menu_id);
}

void ContextMenu::draw_command(std::string_view label) {
    const Command& command = *std::ranges::find(commands_, label, &Command::label);
    if (draw_command_menu_item(command)) {
        messages_.run_or_notify(command.execute);
    }
}

void ContextMenu::draw_action(const std::string& label, const std::function<void()>& action,
                              bool is_enabled) {
    if (draw_command_menu_item({.menu = Menu::edit, .label = label, .is_enabled = [is_enabled] {
                                    return is_enabled;
                                }})) {
        messages_.run_or_notify(action);
    }
}

void ContextMenu::draw_path_items() {
    const model::ToolContext tools = editor_.get_tool_context();
    const auto index = model::get_path_body_index(tools.workspace);
    if (!index) {
        return;
    }
    const auto edit_path = [&](const char* undo_label,
                               const std::function<void(model::Path&)>& mutator) {
        properties_.edit_body(undo_label, *index,
                              [&](io::SceneBody& body) { model::edit_path(body, mutator); });
    };
    const Shape& shape = properties_.get_scene().bodies[*index].shape;
    if (handle_ && !handle_->is_insertion) {
        draw_action("Remove the waypoint", [&] {
            edit_path("Remove waypoint", [&](model::Path& path) {
                path.waypoints.erase(path.waypoints.begin() +
                                     std::ptrdiff_t(handle_->waypoint_index));
            });
        });
    } else {
        const Vec2 offset = model::round_waypoint_offset(tools, point_ - get_shape_center(shape));
        draw_action(
            "Add a waypoint here",
            [&] {
                edit_path("Add waypoint", [&](model::Path& path) {
                    path.insert_waypoint(handle_ ? handle_->waypoint_index : path.waypoints.size(),
                                         offset);
                });
            },
            !contains(shape, point_));
    }
    ImGui::Separator();
}

void ContextMenu::draw_menu() {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {from_em(0.9F), from_em(0.45F)});
    if (ImGui::BeginPopup(context_menu_id)) {
        const model::ToolContext tools = editor_.get_tool_context();
        draw_path_items();
        draw_command("Cut");
        draw_command("Copy");
        draw_action(
            "Paste here", [&] { editor_.clipboard.paste_content(tools, point_); },
            !editor_.clipboard.empty());
        draw_command("Duplicate");
        draw_command("Delete");
        ImGui::Separator();
        if (tools.options.tile_selection) {
            for (const FlipInfo& info : get_flip_descriptors()) {
                draw_command(info.name);
            }
            draw_action("Use as a stamp", [&] { editor_.set_tool(model::Tool::stamp); });
        } else {
            for (std::size_t index = 0; index < prefab_labels.size(); ++index) {
                draw_action(prefab_labels[index], [&] {
                    editor_.set_tool(model::Tool::select);
                    model::place_prefab(tools, model::Prefab(index), point_);
                });
            }
        }
        ImGui::Separator();
        draw_command("Select all");
        draw_command("Fit the scene");
        ImGui::EndPopup();
    }
    ImGui::PopStyleVar();
}

} // namespace choque::ui
