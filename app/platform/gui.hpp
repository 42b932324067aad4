#pragma once

#include "platform/window.hpp"

#include <choque/overlay/imgui_compat.hpp>

#include <cstddef>
#include <span>

namespace choque::platform {

/// Owns a window's Dear ImGui context and forwards events to it.
class Gui {
public:
    /// Sets the style and the fonts. `scale` is window units per layout unit, and `density` is
    /// device pixels per window unit.
    using ThemeCallback = void (*)(float scale, float density);

    /// Calls `apply_theme` before the first frame and whenever the window's scale changes.
    Gui(Window& window, ThemeCallback apply_theme);
    ~Gui();
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;

    /// Forwards `events` and begins an ImGui frame.
    void begin_frame(std::span<const Event> events);
    /// Ends the ImGui frame.
    void end_frame();
    /// Hashes the last ImGui frame's vertices, so that the caller can skip a redundant redraw.
    [[nodiscard]] std::size_t hash_draw_data() const;
    /// Draws the last frame into the bound framebuffer.
    void render_draw_data();

private:
    void update_scale();
    void forward_event(const Event& event);

    Window& window_;
    ThemeCallback apply_theme_;
    overlay::compat::InputState input_;
    Vec2 applied_scale_; // x is the scale and y is the density.
};

/// Removes focus from the active text field, which then commits its value.
void unfocus_text_field();
/// Closes every open menu and drop-down list.
void close_menus();

} // namespace choque::platform
