#pragma once

#include <choque/overlay/imgui_compat.hpp>

namespace choque::overlay {

/// A Dear ImGui context with a 1280 x 720 display and no window, for tests and benchmarks.
class HeadlessImGui {
public:
    HeadlessImGui() {
        ImGui::CreateContext();
        ImGuiIO& io = ImGui::GetIO();
        io.IniFilename = nullptr;
        io.DisplaySize = {1280, 720};
        io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
        compat::prepare_fonts_without_renderer();
    }
    HeadlessImGui(const HeadlessImGui&) = delete;
    HeadlessImGui& operator=(const HeadlessImGui&) = delete;
    ~HeadlessImGui() { ImGui::DestroyContext(); }

    /// Calls `callback` between ImGui::NewFrame() and ImGui::Render().
    template <class Callback>
    void run_frame(const Callback& callback) const {
        ImGui::NewFrame();
        callback();
        ImGui::Render();
    }
};

} // namespace choque::overlay
