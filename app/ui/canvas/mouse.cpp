#include "ui/canvas/mouse.hpp"

#include "tools/path_tool.hpp"

#include <GLFW/glfw3.h>
#include <imgui.h>

#include <cmath>

namespace choque::ui {

namespace {

constexpr double zoom_per_notch = 1.2;

bool is_on_canvas(const Box& viewport, Vec2 position) {
    return !ImGui::GetIO().WantCaptureMouse && position.x >= viewport.x &&
           position.y >= viewport.y && position.x < viewport.x + viewport.w &&
           position.y < viewport.y + viewport.h;
}

model::PointerState make_pointer_state(const model::Camera& camera, const platform::Event& event) {
    return {camera.to_world(event.position), (event.modifiers & GLFW_MOD_SHIFT) != 0,
            (event.modifiers & platform::command_modifier) != 0};
}

ImGuiMouseCursor get_hover_cursor(model::Editor& editor) {
    const model::ToolContext tool_context = editor.get_tool_context();
    const Vec2 position = editor.get_pointer_position();
    if (tool_context.options.tool != model::Tool::select) {
        return tool_context.options.tool == model::Tool::pan ? ImGuiMouseCursor_Hand
                                                             : ImGuiMouseCursor_Arrow;
    }
    const bool is_over_handle = model::find_probe_at(tool_context, position) ||
                                model::find_path_handle_at(tool_context, position) ||
                                model::find_handle_at(tool_context, position);
    return is_over_handle ? ImGuiMouseCursor_Hand : ImGuiMouseCursor_Arrow;
}

} // namespace

void CanvasMouse::handle_event(const platform::Event& event) {
    if (is_panning_) {
        camera_.pan_view(event.position - position_);
    }
    position_ = event.position;
    if (event.type == platform::Event::Type::wheel && is_on_canvas(camera_.viewport, position_)) {
        camera_.zoom_at_point(position_, std::pow(zoom_per_notch, event.wheel_delta.y));
    }
    const bool is_button = event.type == platform::Event::Type::button;
    if (event.type == platform::Event::Type::focus_loss ||
        (is_button && !event.is_down && drag_button_ == event.code)) {
        handle_button_release();
    } else if (is_button && event.is_down && !drag_button_ &&
               is_on_canvas(camera_.viewport, position_)) {
        handle_button_press(event);
    } else if (event.type == platform::Event::Type::pointer_move ||
               event.type == platform::Event::Type::wheel) {
        messages_.run_or_notify([&] { editor_.handle_move(make_pointer_state(camera_, event)); });
    }
}

void CanvasMouse::handle_button_press(const platform::Event& event) {
    const auto button = event.code == GLFW_MOUSE_BUTTON_LEFT ? model::PointerButton::left
                                                             : model::PointerButton::right;
    drag_button_ = event.code;
    press_position_ = position_;
    is_panning_ = event.code > GLFW_MOUSE_BUTTON_RIGHT || !editor_.handles_button(button);
    if (!is_panning_) {
        messages_.run_or_notify(
            [&] { editor_.handle_press(make_pointer_state(camera_, event), button); });
    }
}

void CanvasMouse::handle_button_release() {
    if (is_panning_ && drag_button_ == GLFW_MOUSE_BUTTON_RIGHT &&
        length(position_ - press_position_) < editor_.options.pick_radius) {
        context_click_ = camera_.to_world(position_);
    }
    drag_button_.reset();
    is_panning_ = false;
    messages_.run_or_notify([&] { editor_.handle_release(); });
}

void CanvasMouse::update_hover_state() {
    is_hovered_ = ImGui::IsMousePosValid() && is_on_canvas(camera_.viewport, position_);
    if (is_panning_) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    } else if (is_hovered_ && !editor_.has_active_gesture()) {
        ImGui::SetMouseCursor(get_hover_cursor(editor_));
    }
}

} // namespace choque::ui
