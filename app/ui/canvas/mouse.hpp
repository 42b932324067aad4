#pragma once

#include "platform/events.hpp"
#include "tools/editor.hpp"
#include "ui/dialogs/messages.hpp"

#include <optional>

namespace choque::ui {

/// Routes mouse events to the tools and the camera.
class CanvasMouse {
public:
    CanvasMouse(model::Editor& editor, model::Camera& camera, Messages& messages)
        : editor_(editor), camera_(camera), messages_(messages) {}

    /// Accepts any event type. A press is handled only on the canvas, a release anywhere.
    void handle_event(const platform::Event& event);
    /// Updates is_hovered() and the cursor shape. Call once per UI update.
    void update_hover_state();
    /// True if the pointer is on the canvas.
    [[nodiscard]] bool is_hovered() const { return is_hovered_; }

    /// Returns the world point of a right click in the last update that the tool did not use.
    [[nodiscard]] std::optional<Vec2> get_context_click() const { return context_click_; }
    /// Clears get_context_click(). Call before the events of each update.
    void clear_context_click() { context_click_.reset(); }

private:
    void handle_button_press(const platform::Event& event);
    void handle_button_release();

    model::Editor& editor_;
    model::Camera& camera_;
    Messages& messages_;
    Vec2 position_;
    bool is_hovered_ = false;
    std::optional<int> drag_button_; // The button that started the drag.
    Vec2 press_position_;
    std::optional<Vec2> context_click_;
    bool is_panning_ = false;
};

} // namespace choque::ui
