#pragma once

#include "simulation/history.hpp"

#include <choque/overlay/palette.hpp>

#include <imgui.h>

namespace choque::ui {

/// Maps between frames and x coordinates on the timeline track.
struct FrameScale {
    ImVec2 min;         ///< The top-left corner of the lanes, in window units.
    ImVec2 max;         ///< The bottom-right corner of the lanes.
    double first_frame; ///< The frame at the left edge.
    double frame_count; ///< The number of visible frames.

    [[nodiscard]] float frame_to_x(double frame) const {
        return min.x + float((frame - first_frame) / frame_count) * (max.x - min.x);
    }
    [[nodiscard]] double x_to_frame(float x) const {
        return first_frame + frame_count * (x - min.x) / (max.x - min.x);
    }
};

inline constexpr float lane_label_width_em = 6.6F; ///< Left of the lanes: name and current value.
inline constexpr float lane_range_width_em = 6.2F; ///< Right of the lanes: the plotted range.
inline constexpr float lane_padding_em = 0.4F;     ///< Between a lane's edge and its first frame.

/// Draws the event lane and the x, y and speed plots of `body`, with their labels beside `scale`.
void draw_lanes(const simulation::History& history, BodyId body, const FrameScale& scale);
/// Draws frame numbers in the `height` window units above `scale`, and grid lines through it.
void draw_ruler(const simulation::History& history, const FrameScale& scale, float height);
/// Draws the current frame as a line with its number in the ruler.
void draw_playhead(const simulation::History& history, const FrameScale& scale, float ruler_height);
/// Shows a tooltip for `frame` with the position and speed of `body` and the nearby markers.
void show_frame_tooltip(const simulation::History& history, BodyId body, const FrameScale& scale,
                        int frame);

/// Returns the color of `kind`.
[[nodiscard]] overlay::Color get_marker_color(simulation::MarkerKind kind);
/// Draws the symbol of `kind` in the current window.
void draw_marker(simulation::MarkerKind kind, ImVec2 center);
/// Draws `text` in a reduced size. `anchor` is its normalized point at `position`: (0, 0) is the
/// top-left corner.
void draw_small_text(ImVec2 position, ImVec2 anchor, overlay::Color color, const std::string& text);

} // namespace choque::ui
