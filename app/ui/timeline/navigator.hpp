#pragma once

#include "tools/editor.hpp"

namespace choque::ui {

/// Moves the playhead to a frame or an event, for the timeline, the event list and their keys.
class TimelineNavigator {
public:
    std::array<bool, 3> listed_categories{true, true, true}; ///< Indexed by EventCategory.
    bool lists_only_watched_body = false;                    ///< Omits the events of other bodies.

    TimelineNavigator(model::Workspace& workspace, model::Editor& editor)
        : workspace_(workspace), editor_(editor) {}

    /// Pauses at `frame` and scrolls the watched body into view.
    void seek_to_frame(int frame);
    /// Pauses at the start of the event at `index` of EventLog::get_runs(), and watches its body.
    void seek_to_event(std::size_t index);
    /// Seeks to the next or previous listed event, if there is one.
    void seek_to_adjacent_event(simulation::Direction direction);
    /// Returns the index of the next or previous listed event.
    [[nodiscard]] std::optional<std::size_t>
    find_adjacent_event(simulation::Direction direction) const;
    /// Returns the filter of the listed events.
    [[nodiscard]] simulation::EventFilter get_event_filter() const;
    /// Returns the last index passed to seek_to_event. It may be out of range after an edit.
    [[nodiscard]] std::optional<std::size_t> get_selected_event_index() const {
        return selected_event_index_;
    }

private:
    model::Workspace& workspace_;
    model::Editor& editor_;
    std::optional<std::size_t> selected_event_index_;
};

} // namespace choque::ui
