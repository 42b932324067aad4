#pragma once

#include <choque/shapes.hpp>

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

namespace choque::platform {

/// A bit mask of GLFW_MOD_* values.
using Modifiers = int;

/// The modifier of shortcuts: Cmd on macOS, and Ctrl elsewhere.
extern const Modifiers command_modifier;

/// A user input event.
struct Event {
    /// The event type.
    enum class Type : std::uint8_t {
        pointer_move,
        pointer_leave,
        button,
        wheel,
        key,
        character,
        drop,
        focus_loss,
        close
    };

    Type type = Type::pointer_move;
    Vec2 position = {};      ///< The pointer position, in window units.
    Modifiers modifiers = 0; ///< The modifier state after the event.
    int code = 0;            ///< A GLFW button, a physical GLFW key or a Unicode code point.
    int layout_key = 0;      ///< The GLFW key after keyboard layout mapping.
    bool is_down = false;    ///< True for a press, false for a release.
    bool is_repeat = false;  ///< True for a key repeat.
    Vec2 wheel_delta = {};   ///< In wheel notches.
    std::string path = {};   ///< The path of a dropped file, in UTF-8.
};

/// A FIFO queue of input events.
///
/// Dear ImGui samples input once per update, so a press and release between two updates would be
/// lost or get the wrong position. Each batch therefore has at most one press or release, and the
/// preceding pointer move is in an earlier batch.
class EventQueue {
public:
    /// Appends `event`.
    void push(Event event) { events_.push_back(std::move(event)); }
    /// True if no event is queued.
    [[nodiscard]] bool empty() const { return events_.empty(); }
    /// Removes and returns the events for one update.
    [[nodiscard]] std::vector<Event> pop_batch();

private:
    std::deque<Event> events_;
};

} // namespace choque::platform
