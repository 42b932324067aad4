#pragma once

#include <choque/trace.hpp>

#include <deque>
#include <map>
#include <optional>

namespace choque::overlay {

/// Stores past moves, so that a contact that lasts one frame stays on screen.
class History {
public:
    /// Past positions of a body's centre, oldest first, in pixels.
    using Trail = std::deque<Vec2>;

    /// Records an executed move. Ignores one with no requested displacement and no change of
    /// position.
    void record_move(const Trace& trace);
    /// Adds to a body's trail without a trace; `center` is in pixels.
    void append_trail_point(BodyId body, Vec2 center);
    /// Clears all history, for example after a rewind or a level change.
    void clear() { *this = {}; }

    /// The latest move, or null.
    [[nodiscard]] const Trace* get_last_move() const { return last_move_ ? &*last_move_ : nullptr; }
    /// The latest move that had a contact or a correction, or null.
    [[nodiscard]] const Trace* get_last_contact() const {
        return last_contact_ ? &*last_contact_ : nullptr;
    }
    /// The trails of the bodies that moved last.
    [[nodiscard]] const std::map<BodyId, Trail>& get_trails() const { return trails_; }

private:
    std::optional<Trace> last_move_;
    std::optional<Trace> last_contact_;
    std::map<BodyId, Trail> trails_;
};

} // namespace choque::overlay
