#pragma once

#include <choque/validation.hpp>

#include <array>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

namespace choque::simulation {

/// The groups by which events are filtered.
enum class EventCategory : std::uint8_t { fault, trigger, crush };

/// A fault, trigger event or crush of one body that repeats in consecutive frames.
struct EventRun {
    int first_frame = 0;
    int last_frame = 0;
    BodyId body;                       ///< The moving body.
    Target target;                     ///< What it met in `first_frame`, if anything.
    std::optional<Fault> fault = {};   ///< The fault in `first_frame`; empty for a move's event.
    EventType type = EventType::enter; ///< Valid if `fault` is empty.

    /// Returns the group of this event.
    [[nodiscard]] EventCategory get_category() const {
        if (fault) {
            return EventCategory::fault;
        }
        return type == EventType::crush ? EventCategory::crush : EventCategory::trigger;
    }
};

/// Selects events by category and body.
struct EventFilter {
    std::array<bool, 3> categories{true, true, true}; ///< Indexed by EventCategory.
    BodyId body = {}; ///< The moving body or the target. Null accepts any.

    /// Returns whether `run` passes the filter.
    [[nodiscard]] bool accepts_run(const EventRun& run) const;
};

/// A direction along the timeline.
enum class Direction : std::uint8_t { backward, forward };

/// The events of a History, merged into runs.
class EventLog {
public:
    /// Returns the runs, sorted by first frame.
    [[nodiscard]] const std::vector<EventRun>& get_runs() const { return runs_; }
    /// Returns the index of the nearest run that passes `filter` and starts after or before
    /// `frame`. If the run at `selected_index` starts at `frame`, the search continues from it, so
    /// that it visits every run of one frame.
    [[nodiscard]] std::optional<std::size_t>
    find_adjacent_run(const EventFilter& filter, Direction direction, int frame,
                      std::optional<std::size_t> selected_index = {}) const;

    /// Adds `event`, which lasts one frame, or extends the run that it repeats. Frames must not
    /// decrease between calls.
    void add_event(const EventRun& event);
    /// Removes all frames after `frame`.
    void truncate_after(int frame);

private:
    // The body, whether it is a fault, the FaultKind or EventType, and the target's body or tile
    // kind.
    using RunKey = std::tuple<BodyId, bool, std::uint8_t, BodyId, Tile>;

    [[nodiscard]] static RunKey make_key(const EventRun& run);

    std::vector<EventRun> runs_;
    std::map<RunKey, std::size_t> last_index_by_key_;
};

} // namespace choque::simulation
