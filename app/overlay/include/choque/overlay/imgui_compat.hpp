#pragma once

#include <imgui.h>

#include <array>
#include <cfloat>

// Compatibility layer for the supported Dear ImGui versions, 1.86 to 1.92.
namespace choque::overlay::compat {

/// Strokes a line through points. 1.92.8 swapped the order of thickness and flags.
inline void draw_polyline(ImDrawList& list, const ImVec2* points, int count, ImU32 color,
                          float thickness, bool is_closed) {
    const ImDrawFlags flags = is_closed ? ImDrawFlags_Closed : ImDrawFlags_None;
#if IMGUI_VERSION_NUM >= 19280
    list.AddPolyline(points, count, color, thickness, flags);
#else
    list.AddPolyline(points, count, color, flags, thickness);
#endif
}

/// Strokes a rectangle. 1.92.8 swapped the order of thickness and flags.
inline void draw_rect(ImDrawList& list, ImVec2 min, ImVec2 max, ImU32 color, float rounding = 0,
                      float thickness = 1) {
#if IMGUI_VERSION_NUM >= 19280
    list.AddRect(min, max, color, rounding, thickness);
#else
    list.AddRect(min, max, color, rounding, ImDrawFlags_None, thickness);
#endif
}

/// Whether fonts are rasterised on demand at any size (1.92), so the atlas needs no rebuilding.
inline constexpr bool has_dynamic_fonts = IMGUI_VERSION_NUM >= 19200;

/// Makes a font current at the size that it was loaded with. End it with ImGui::PopFont.
inline void push_font(ImFont* font) {
#if IMGUI_VERSION_NUM >= 19200
    ImGui::PushFont(font, font->LegacySize);
#else
    ImGui::PushFont(font);
#endif
}

/// Returns the load size for a font that is `size` window units high at `density` device pixels per
/// unit. Before 1.92 it also sets the global font scale.
inline float configure_font_size(float size, [[maybe_unused]] float density) {
#if IMGUI_VERSION_NUM >= 19200
    return size;
#else
    ImGui::GetIO().FontGlobalScale = 1 / density;
    return size * density;
#endif
}

/// The mouse and the modifier keys at one frame.
struct InputState {
    ImVec2 mouse{-FLT_MAX, -FLT_MAX};                             ///< Window units.
    std::array<bool, 3> buttons{};                                ///< Left, right and middle.
    bool shift = false, ctrl = false, alt = false, super = false; ///< True while pressed.
};

/// Overrides the platform back end's input for the next frame. 1.87 introduced an event queue.
inline void set_input(const InputState& input) {
    ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM >= 18700
#if IMGUI_VERSION_NUM < 18823
    constexpr auto ImGuiMod_Shift = ImGuiKey_ModShift, ImGuiMod_Ctrl = ImGuiKey_ModCtrl,
                   ImGuiMod_Alt = ImGuiKey_ModAlt, ImGuiMod_Super = ImGuiKey_ModSuper;
#endif
    io.ConfigInputTrickleEventQueue = false;
    io.AddMousePosEvent(input.mouse.x, input.mouse.y);
    for (int button = 0; button < 3; ++button) {
        io.AddMouseButtonEvent(button, input.buttons[button]);
    }
    io.AddKeyEvent(ImGuiMod_Shift, input.shift);
    io.AddKeyEvent(ImGuiMod_Ctrl, input.ctrl);
    io.AddKeyEvent(ImGuiMod_Alt, input.alt);
    io.AddKeyEvent(ImGuiMod_Super, input.super);
#else
    io.MousePos = input.mouse;
    for (int button = 0; button < 3; ++button) {
        io.MouseDown[button] = input.buttons[button];
    }
    io.KeyShift = input.shift;
    io.KeyCtrl = input.ctrl;
    io.KeyAlt = input.alt;
    io.KeySuper = input.super;
#endif
}

/// Returns whether Escape was pressed in this frame. Before 1.87 the back end assigns key indices.
inline bool is_escape_pressed() {
#if IMGUI_VERSION_NUM >= 18700
    return ImGui::IsKeyPressed(ImGuiKey_Escape, false);
#else
    return ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape), false);
#endif
}

/// Prepares the fonts for frames that have no renderer back end, as in tests.
inline void prepare_fonts_without_renderer() {
#if IMGUI_VERSION_NUM >= 19200
    ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
#else
    ImGui::GetIO().Fonts->Build();
#endif
}

} // namespace choque::overlay::compat
