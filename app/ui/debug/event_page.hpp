#pragma once

#include "ui/timeline/navigator.hpp"

namespace choque::ui {

/// Lists the faults, trigger events and crushes of the run, with filters.
class EventPage {
public:
    EventPage(const simulation::History& history, TimelineNavigator& navigator)
        : history_(history), navigator_(navigator) {}

    /// Draws the page in the rest of the current window.
    void draw_page();

private:
    void draw_filters();
    void draw_rows(std::span<const std::size_t> indices);
    void draw_row(std::size_t index, bool is_current);

    const simulation::History& history_;
    TimelineNavigator& navigator_;
    std::optional<std::size_t> scrolled_index_; // The event that was last scrolled into view.
};

} // namespace choque::ui
