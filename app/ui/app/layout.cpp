// Window layout.
#include "ui/app/app.hpp"

#include "ui/app/menus.hpp"
#include "ui/canvas/canvas_overlays.hpp"
#include "ui/style/widgets.hpp"

#include <algorithm>
#include <array>
#include <format>

namespace choque::ui {

WorkspaceView& App::get_view(WorkspaceType type) {
    return *std::array<WorkspaceView*, 3>{&learn_view_, &edit_view_,
                                          &debug_view_}[std::size_t(type)];
}

void App::activate_workspace(WorkspaceType type) {
    if (type == workspace_type_) {
        return;
    }
    get_view(std::exchange(workspace_type_, type)).on_deactivated();
    if (!std::ranges::contains(get_view(type).get_tools(), editor.options.tool)) {
        messages.run_or_notify([&] { editor.set_tool(model::Tool::select); });
    }
    schedule_update(0);
}

void App::draw_panels() {
    const ImVec2 display_size = ImGui::GetIO().DisplaySize;
    Layout layout({0, 0, std::max(display_size.x, 1.0F), std::max(display_size.y, 1.0F)},
                  preferences.panels);
    inspection.hovered_event_index.reset();
    if (Importer& importer = file_controller.importer; importer.is_role_dialog_open()) {
        const bool is_covered = messages.has_error() || file_controller.is_prompt_open();
        importer.draw_role_dialog(layout, is_covered ? 0 : pressed_key_);
    } else if (should_show_panels && display_size.x >= from_em(32) &&
               display_size.y >= from_em(20)) {
        // The panels are hidden if the window is too small for them.
        // Draw the previous workspace once more after a switch, so that an active field commits its
        // value.
        WorkspaceView& view = get_view(workspace_type_);
        layout.take_slice(Side::top, draw_menu_bar(*this));
        if (autosave.has_orphaned_backup()) {
            layout.draw_header("recovery", [this] { autosave.draw_recovery_prompt(); });
        }
        view.draw_panels(layout);
    }
    workspace.camera.viewport = layout.get_remaining_bounds();
}

void App::save_changed_preferences() {
    if (preferences_path_.empty() || preferences == saved_preferences_ || ImGui::IsAnyMouseDown()) {
        return;
    }
    saved_preferences_ = preferences;
    try {
        save_preferences(preferences_path_, preferences);
    } catch (const std::exception& error) {
        messages.show_status(std::format("The layout is not saved: {}", error.what()));
        preferences_path_.clear();
    }
}

void App::fit_view() {
    model::Camera& camera = workspace.camera;
    const std::optional<Box> view_area = get_view(workspace_type_).get_view_area();
    // A view area follows the size of the canvas until the user pans or zooms.
    const bool is_outdated = view_area && camera.viewport != fitted_camera_.viewport &&
                             camera.center == fitted_camera_.center &&
                             camera.zoom == fitted_camera_.zoom;
    if (!std::exchange(should_fit_view, false) && !is_outdated) {
        return;
    }
    const float hud_half_height = get_hud_text(workspace).empty() ? 0 : from_em(0.9F);
    const float margin = view_area ? 0 : from_em(1.2F);
    camera.fit_area(
        view_area ? *view_area
                  : file_controller.importer.get_fit_bounds(workspace.compute_content_bounds()),
        {margin, margin + hud_half_height});
    camera.pan_view({0, hud_half_height});
    fitted_camera_ = camera;
}

void App::draw_canvas_overlays() {
    fit_view();
    const model::Camera& camera = workspace.camera;
    if (!is_keyboard_captured_) {
        overlay::toggle_by_keys(get_enabled_overlays());
    }
    const Box& area = camera.viewport;
    ImDrawList& draw_list = *ImGui::GetBackgroundDrawList();
    draw_list.PushClipRect(to_imgui({area.x, area.y}),
                           to_imgui({area.x + area.w, area.y + area.h}));
    register_area("canvas", area);
    register_area("visible world", camera.visible());
    if (const BodyId body = workspace.inspection.get_watched_body()) {
        register_area("watched body", workspace.history.get_world().bounds(body));
    }
    // Without its panels, Edit is a plain viewer and hides no overlay.
    const overlay::OverlaySet visible_overlays =
        should_show_panels || workspace_type_ != WorkspaceType::edit
            ? get_view(workspace_type_).filter_overlays(get_enabled_overlays())
            : get_enabled_overlays();
    const overlay::Pen pen(draw_list, camera);
    reserve_hud(workspace, pen);
    messages.run_or_notify([&] {
        reserve_watched_body(workspace, inspection, pen);
        get_view(workspace_type_).draw_canvas_overlays(pen);
        draw_collision_overlays(
            workspace, inspection,
            performance_.get_overlapping_pairs(workspace.history.get_world(),
                                               workspace.history.get_revision()),
            visible_overlays, pen);
        get_view(workspace_type_).draw_canvas_foreground(pen);
        draw_tool_overlays(editor, mouse.is_hovered(), pen);
        draw_probe_handle(editor, inspection, pen);
    });
    draw_hud(workspace, pen);
    if (should_show_panels && !get_view(workspace_type_).has_status_bar()) {
        draw_status_banner(messages.get_status_text(), workspace.clock.get_pause_reason(), area,
                           draw_list);
    }
    draw_list.PopClipRect();
}

// Draws only the highest-priority dialog, because opening a modal dialog closes any other.
void App::draw_dialogs() {
    const bool had_error = messages.has_error();
    messages.draw_messages(workspace.camera.viewport, pressed_key_);
    if (had_error) {
        return;
    }
    if (file_controller.is_prompt_open()) {
        file_controller.draw_unsaved_changes_prompt(pressed_key_);
    } else if (!file_dialog_.is_open()) {
        draw_shortcut_dialog(commands, workspace_type_, pressed_key_, is_shortcut_dialog_open);
    } else if (const auto selection_callback = file_dialog_.draw_dialog(pressed_key_)) {
        messages.run_or_report_error(selection_callback);
    }
}

} // namespace choque::ui
