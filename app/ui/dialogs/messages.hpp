#pragma once

#include <choque/shapes.hpp>

#include <functional>
#include <string>

namespace choque::ui {

/// User messages, in increasing severity: status text, notification and error.
class Messages {
public:
    /// Shows `message` in the status bar for a few seconds, to confirm a routine action.
    void show_status(std::string message);
    /// Shows `message` over the canvas for a few seconds.
    void show_notification(std::string message);
    /// Shows a message until it is dismissed.
    void report_error(std::string message);
    /// Calls `action` and shows any exception as a notification.
    void run_or_notify(const std::function<void()>& action);
    /// Calls `action` and shows any exception as an error. Returns false if it threw.
    bool run_or_report_error(const std::function<void()>& action);

    /// The status bar text. May be empty.
    [[nodiscard]] const std::string& get_status_text() const { return status_.text; }
    /// True until the current error is dismissed.
    [[nodiscard]] bool has_error() const { return !error_message_.empty(); }
    /// True if a message has yet to expire, which requires further updates.
    [[nodiscard]] bool has_timed_message() const {
        return !status_.text.empty() || !notification_.text.empty();
    }
    /// Draws the notification in `viewport` (window units) and the error dialog. `key` is the GLFW
    /// key pressed in this update.
    void draw_messages(const Box& viewport, int key);

private:
    struct TimedMessage {
        std::string text;
        double remaining_seconds = 0;

        void update_timer();
    };

    void draw_notification(const Box& viewport) const;
    void draw_error(int key);

    TimedMessage status_;
    TimedMessage notification_;
    std::string error_message_;
};

/// True if `key` is GLFW_KEY_ENTER or GLFW_KEY_KP_ENTER.
[[nodiscard]] bool is_enter_key(int key);

} // namespace choque::ui
