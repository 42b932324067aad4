#pragma once

#include "simulation/history.hpp"

namespace choque::simulation {

/// What the user examines in the current frame of a History: one body, and optionally one trace
/// event of its latest move.
class Inspection : HistoryObserver {
public:
    explicit Inspection(History& history);

    /// Sets the body to examine. It is plotted, and is traced regardless of the body count.
    void set_watched_body(BodyId body);
    /// Returns the body passed to set_watched_body if it exists, else the first player, else the
    /// last moved body, else a null ID.
    [[nodiscard]] BodyId get_watched_body() const;

    /// Returns the index of the trace event, in the watched body's latest move, that the canvas
    /// shows while single-stepping.
    [[nodiscard]] std::optional<std::size_t> get_trace_event_index() const;
    /// Sets the trace event index. Any change of the world clears it.
    void set_trace_event_index(std::optional<std::size_t> event_index) {
        trace_event_index_ = event_index;
    }

    /// Returns the positions of `body` after its last `max_point_count` moves up to the current
    /// frame, oldest first.
    [[nodiscard]] std::vector<Vec2> get_trail(BodyId body, std::size_t max_point_count) const;

private:
    void on_world_changed() override { trace_event_index_.reset(); }

    History& history_;
    std::optional<std::size_t> trace_event_index_;
};

} // namespace choque::simulation
