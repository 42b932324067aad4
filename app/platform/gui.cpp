#include "platform/gui.hpp"

#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <algorithm>
#include <cfloat>
#include <string_view>

namespace choque::platform {

Gui::Gui(Window& window, ThemeCallback apply_theme) : window_(window), apply_theme_(apply_theme) {
    IMGUI_CHECKVERSION();
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.LogFilename = nullptr;
    io.ConfigInputTextCursorBlink = false; // Blinking would require periodic redraws.
    io.ConfigWindowsMoveFromTitleBarOnly = true;
    ImGui_ImplGlfw_InitForOpenGL(window.get_handle(), false);
}

Gui::~Gui() {
    if (applied_scale_ != Vec2{}) {
        ImGui_ImplOpenGL3_Shutdown();
    }
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

// Reinitializing the backend is the only way to replace the font texture in every ImGui version.
void Gui::update_scale() {
    const Vec2 target_scale{window_.get_scale(), window_.get_pixel_density()};
    if (target_scale == applied_scale_) {
        return;
    }
    if (applied_scale_ != Vec2{}) {
        ImGui_ImplOpenGL3_Shutdown();
    }
    ImGui_ImplOpenGL3_Init("#version 330 core");
    apply_theme_(float(target_scale.x), float(target_scale.y));
    applied_scale_ = target_scale;
}

void Gui::forward_event(const Event& event) {
    input_.shift = (event.modifiers & GLFW_MOD_SHIFT) != 0;
    input_.ctrl = (event.modifiers & GLFW_MOD_CONTROL) != 0;
    input_.alt = (event.modifiers & GLFW_MOD_ALT) != 0;
    input_.super = (event.modifiers & GLFW_MOD_SUPER) != 0;
    const bool is_dragging = std::ranges::count(input_.buttons, true) > 0;
    switch (event.type) {
    case Event::Type::button:
        if (event.code < int(input_.buttons.size())) {
            input_.buttons[event.code] = event.is_down;
        }
        [[fallthrough]];
    case Event::Type::pointer_move:
        input_.mouse = {float(event.position.x), float(event.position.y)};
        break;
    case Event::Type::pointer_leave:
        input_.mouse = is_dragging ? input_.mouse : ImVec2(-FLT_MAX, -FLT_MAX);
        break;
    case Event::Type::wheel:
        ImGui_ImplGlfw_ScrollCallback(window_.get_handle(), event.wheel_delta.x,
                                      event.wheel_delta.y);
        break;
    case Event::Type::key:
        ImGui_ImplGlfw_KeyCallback(window_.get_handle(), event.code, glfwGetKeyScancode(event.code),
                                   event.is_down ? GLFW_PRESS : GLFW_RELEASE, event.modifiers);
        break;
    case Event::Type::character:
        ImGui_ImplGlfw_CharCallback(window_.get_handle(), unsigned(event.code));
        break;
    default:
        break;
    }
}

void Gui::begin_frame(std::span<const Event> events) {
    update_scale();
    for (const Event& event : events) {
        forward_event(event);
    }
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    // Override the state that the backend just polled, which may be ahead of the event queue.
    overlay::compat::set_input(input_);
    ImGui::GetIO().DeltaTime = std::max(ImGui::GetIO().DeltaTime, 1e-6F);
    ImGui::NewFrame();
}

void Gui::end_frame() { ImGui::Render(); }

std::size_t Gui::hash_draw_data() const {
    const ImDrawData& draw_data = *ImGui::GetDrawData();
    std::size_t hash = 0;
    for (int i = 0; i < draw_data.CmdListsCount; ++i) {
        const ImVector<ImDrawVert>& vertices = draw_data.CmdLists[i]->VtxBuffer;
        const std::string_view bytes(reinterpret_cast<const char*>(vertices.Data),
                                     std::size_t(vertices.size_in_bytes()));
        hash = hash * 31 + std::hash<std::string_view>{}(bytes);
    }
    return hash;
}

void Gui::render_draw_data() { ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData()); }

void close_menus() { ImGui::ClosePopupsOverWindow(ImGui::GetTopMostPopupModal(), false); }

void unfocus_text_field() { ImGui::ClearActiveID(); }

} // namespace choque::platform
