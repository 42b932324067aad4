#pragma once

#include "ui/timeline/lanes.hpp"
#include "ui/timeline/navigator.hpp"

namespace choque::ui {

/// Shows the recorded frames with a ruler, markers and plots. Dragging scrubs; the wheel zooms.
class TimelineTrack {
public:
    /// Draws the track in the rest of the current window.
    void draw_track(model::Workspace& workspace, TimelineNavigator& navigator);
    /// Shows all frames.
    void reset_zoom() { zoom_range_.reset(); }

private:
    [[nodiscard]] std::pair<double, double>
    update_visible_range(const simulation::History& history);
    void handle_pointer(model::Workspace& workspace, TimelineNavigator& navigator,
                        const FrameScale& scale);

    std::optional<std::pair<double, double>> zoom_range_; // First visible frame and frame count.
    std::optional<int> loop_anchor_;                      // Start frame of a loop selection drag.
    int previous_frame_ = 0;
};

} // namespace choque::ui
