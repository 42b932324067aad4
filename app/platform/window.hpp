#pragma once

#include "platform/events.hpp"

#include <memory>
#include <optional>
#include <string>

struct GLFWwindow;

namespace choque::platform {

/// The size of the window at a scale of 1, in window units.
inline constexpr Vec2 default_window_size{1280, 720};

/// Window creation options.
struct WindowOptions {
    std::optional<Vec2> size; ///< In window units. nullopt fits the monitor.
    std::optional<double>
        scale;              ///< Window units per layout unit. nullopt uses the monitor's scale.
    bool is_visible = true; ///< A hidden window only provides an OpenGL context.
};

/// A native window with a current OpenGL 3.3 context. Only one instance may exist at a time.
class Window {
public:
    /// Throws Error if there is no display. The message lists the commands that need none.
    explicit Window(const WindowOptions& options);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    /// For the Dear ImGui backend.
    [[nodiscard]] GLFWwindow* get_handle() const { return handle_.get(); }
    /// In window units.
    [[nodiscard]] Vec2 get_size() const;
    /// In device pixels. Zero while minimized, on some systems.
    [[nodiscard]] Vec2 get_framebuffer_size() const;
    /// Device pixels per window unit.
    [[nodiscard]] double get_pixel_density() const;
    /// Window units per layout unit.
    [[nodiscard]] double get_scale() const;

    /// Queues pending events, blocking up to `seconds` for the first.
    void wait_for_events(double seconds);
    /// The queued input events.
    [[nodiscard]] EventQueue& get_event_queue() { return events_; }
    /// Returns true if the system has requested a redraw since the last call.
    [[nodiscard]] bool consume_redraw_request();
    /// Sets the title, in UTF-8.
    void set_title(const std::string& title);
    /// Presents the back buffer.
    void swap_buffers();

private:
    struct GlfwLibrary {
        GlfwLibrary();
        ~GlfwLibrary();
    };

    void install_callbacks();
    void enqueue_event(Event event);

    GlfwLibrary library_;
    std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> handle_;
    std::optional<double> scale_;
    EventQueue events_;
    Vec2 pointer_position_;
    Modifiers modifiers_ = 0;
    std::string title_;
    bool is_redraw_requested_ = true;
};

} // namespace choque::platform
