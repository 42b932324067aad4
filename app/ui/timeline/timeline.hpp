#pragma once

#include "ui/style/icons.hpp"
#include "ui/timeline/timeline_track.hpp"

#include <functional>

namespace choque::ui {

/// The panel below the canvas: the playback controls and the recorded frames.
class Timeline {
public:
    Timeline(model::Workspace& workspace, TimelineNavigator& navigator)
        : workspace_(workspace), navigator_(navigator) {}

    /// Draws the panel in the current window. `draw_run_menu_items` fills its Recording menu.
    void draw_panel(const std::function<void()>& draw_run_menu_items);
    /// Shows all frames.
    void reset_zoom() { track_.reset_zoom(); }

private:
    void draw_playback_controls();
    void draw_frame_status(float width) const;

    model::Workspace& workspace_;
    TimelineNavigator& navigator_;
    TimelineTrack track_;
};

/// Draws an icon button with a tooltip. The next item follows on the same line.
bool draw_playback_button(const char* title, Icon icon, bool is_enabled,
                          const char* shortcut_text = "", const char* help_text = "",
                          bool is_selected = false);

} // namespace choque::ui
