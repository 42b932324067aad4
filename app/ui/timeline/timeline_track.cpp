#include "ui/timeline/timeline_track.hpp"

#include "ui/style/widgets.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace choque::ui {
namespace {

constexpr double min_visible_frames = 20;
constexpr double track_zoom_per_notch = 1.4;   // Multiplies the visible frame count.
constexpr double track_scroll_per_notch = 0.1; // Fraction of the visible frames.
constexpr float ruler_height_em = 1.1F;

void draw_loop_range(simulation::FrameRange range, const FrameScale& scale, float top) {
    const auto get_clamped_x = [&](int frame) {
        return std::clamp(scale.frame_to_x(frame), scale.min.x, scale.max.x);
    };
    ImGui::GetWindowDrawList()->AddRectFilled({get_clamped_x(range.first), top},
                                              {get_clamped_x(range.second), scale.max.y},
                                              overlay::scale_opacity(theme::accent, 0.18));
}

} // namespace

std::pair<double, double> TimelineTrack::update_visible_range(const simulation::History& history) {
    const double total_frame_count = std::max<double>(history.get_last_frame(), min_visible_frames);
    const int current_frame = history.get_current_frame();
    const bool has_moved = std::exchange(previous_frame_, current_frame) != current_frame;
    if (!zoom_range_ || zoom_range_->second >= total_frame_count) {
        zoom_range_.reset();
        return {0, total_frame_count};
    }
    auto& [first_frame, frame_count] = *zoom_range_;
    if (has_moved) {
        first_frame = std::clamp<double>(first_frame, current_frame - frame_count, current_frame);
    }
    first_frame = std::clamp(first_frame, 0.0, total_frame_count - frame_count);
    return *zoom_range_;
}

void TimelineTrack::handle_pointer(model::Workspace& workspace, TimelineNavigator& navigator,
                                   const FrameScale& scale) {
    const ImGuiIO& io = ImGui::GetIO();
    const int last_frame = workspace.history.get_last_frame();
    const double pointer_frame = scale.x_to_frame(
        std::clamp(io.MousePos.x, scale.min.x - from_em(), scale.max.x + from_em()));
    const int frame = std::clamp(int(std::lround(pointer_frame)), 0, last_frame);
    if (ImGui::IsItemActivated()) {
        const bool is_loop_drag = io.KeyShift || ImGui::IsMouseDown(ImGuiMouseButton_Right);
        loop_anchor_ = is_loop_drag ? std::optional(frame) : std::nullopt;
    }
    if (ImGui::IsItemActive() && loop_anchor_) {
        workspace.clock.set_loop_range(std::minmax(*loop_anchor_, frame));
    } else if (ImGui::IsItemActive()) {
        navigator.seek_to_frame(frame);
    } else if (ImGui::IsItemHovered() && last_frame > 0) {
        show_frame_tooltip(workspace.history, workspace.inspection.get_watched_body(), scale,
                           frame);
    }
    if (!ImGui::IsItemHovered()) {
        return;
    }
    const float scroll_notches = io.MouseWheelH + (io.KeyShift ? io.MouseWheel : 0);
    if (scroll_notches != 0 && zoom_range_) {
        zoom_range_->first -= scroll_notches * track_scroll_per_notch * scale.frame_count;
    } else if (io.MouseWheel != 0) {
        const double frame_count = std::max(
            min_visible_frames, scale.frame_count * std::pow(track_zoom_per_notch, -io.MouseWheel));
        zoom_range_ = {pointer_frame -
                           (pointer_frame - scale.first_frame) * frame_count / scale.frame_count,
                       frame_count};
    }
}

void TimelineTrack::draw_track(model::Workspace& workspace, TimelineNavigator& navigator) {
    const simulation::History& history = workspace.history;
    const ImVec2 top_left = ImGui::GetCursorScreenPos();
    const ImVec2 size = ImGui::GetContentRegionAvail();
    const float ruler_height = std::round(from_em(ruler_height_em));
    const float padding = from_em(lane_padding_em);
    const float left = std::round(top_left.x + from_em(lane_label_width_em));
    const float right =
        std::round(std::max(top_left.x + size.x - from_em(lane_range_width_em), left + from_em(2)));
    const float bottom = top_left.y + std::max(size.y, ruler_height + from_em(2));
    const auto [first_frame, frame_count] = update_visible_range(history);
    const FrameScale scale{{left + padding, top_left.y + ruler_height},
                           {right - padding, bottom},
                           first_frame,
                           frame_count};
    ImGui::SetCursorScreenPos({left, top_left.y});
    ImGui::InvisibleButton("##track", {right - left, bottom - top_left.y},
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
    register_area("timeline frames",
                  {scale.min.x, scale.min.y, scale.max.x - scale.min.x, scale.max.y - scale.min.y});
    handle_pointer(workspace, navigator, scale);

    ImGui::GetWindowDrawList()->AddRectFilled({left, scale.min.y}, {right, bottom},
                                              overlay::palette::background, from_em(0.2F));
    const BodyId body = workspace.inspection.get_watched_body();
    if (body) {
        ImGui::PushClipRect(top_left, {left - from_em(0.6F), scale.min.y}, true);
        draw_small_text(top_left, {}, overlay::palette::text,
                        history.get_simulation().get_body_name(body));
        ImGui::PopClipRect();
    }
    if (const auto loop_range = workspace.clock.get_loop_range()) {
        draw_loop_range(*loop_range, scale, top_left.y);
    }
    draw_ruler(history, scale, ruler_height);
    draw_lanes(history, body, scale);
    draw_playhead(history, scale, ruler_height);
}

} // namespace choque::ui
