// Drawing cost is proportional to the track's width and independent of the visible frame count.
#include "ui/timeline/lanes.hpp"

#include "ui/style/widgets.hpp"
#include "ui/timeline/timeline_widgets.hpp"

#include <choque/overlay/explain.hpp>
#include <choque/overlay/imgui_compat.hpp>

#include <bitset>
#include <cmath>
#include <format>
#include <utility>

namespace choque::ui {
namespace {

namespace palette = overlay::palette;
using simulation::MarkerKind;
using MarkerKindSet = std::bitset<simulation::marker_names.size()>;

constexpr std::ptrdiff_t max_markers_per_column = 2000;
constexpr float event_lane_height_em = 1.15F;

Vec2 get_position_at(const simulation::Trajectory& trajectory, int frame) {
    return simulation::find_sample(trajectory, frame)->get_position();
}

double get_speed_at(const simulation::Trajectory& trajectory, int frame) {
    return length(get_position_at(trajectory, frame) - get_position_at(trajectory, frame - 1));
}

struct Plot {
    const char* name;
    const char* unit;
    overlay::Color color;
    double (*get_value)(const simulation::Trajectory& trajectory, int frame);
    bool grows_downward = false; // As y does on the canvas.
    bool starts_at_zero = false;
};

constexpr std::array plots{Plot{"x", "px", palette::player,
                                [](const simulation::Trajectory& trajectory, int frame) {
                                    return get_position_at(trajectory, frame).x;
                                }},
                           Plot{"y", "px", palette::swept,
                                [](const simulation::Trajectory& trajectory, int frame) {
                                    return get_position_at(trajectory, frame).y;
                                },
                                true},
                           Plot{"speed", "px/f", palette::no_hit, get_speed_at, false, true}};

// Returns the marker kinds of `body`, plus crushes and faults of any body.
MarkerKindSet collect_marker_kinds(const simulation::TimelineLog& log, BodyId body, int first_frame,
                                   int last_frame) {
    MarkerKindSet kinds;
    const auto [begin, end] =
        simulation::find_frame_range(log.get_markers(), first_frame, last_frame);
    for (const simulation::Marker& marker :
         std::ranges::subrange(begin, begin + std::min(end - begin, max_markers_per_column))) {
        if (!marker.is_continuation && (marker.body == body || marker.target.body == body ||
                                        marker.kind == MarkerKind::crush)) {
            kinds.set(std::to_underlying(marker.kind));
        }
    }
    const auto [fault, faults_end] =
        simulation::find_frame_range(log.get_faults(), first_frame, last_frame);
    return kinds.set(std::to_underlying(MarkerKind::fault), fault != faults_end);
}

// Returns the frame before the first column, followed by the last frame of each column.
std::vector<int> compute_column_end_frames(const FrameScale& scale, int last_frame) {
    const double frames_per_column =
        std::max(1.0, scale.frame_count / (scale.max.x - scale.min.x) * from_em(0.13F));
    const double end_frame =
        std::min<double>(last_frame, std::ceil(scale.first_frame + scale.frame_count));
    std::vector<int> column_end_frames{int(scale.first_frame) - 1};
    while (column_end_frames.back() < end_frame) {
        column_end_frames.push_back(
            int(std::min(end_frame, column_end_frames.front() +
                                        frames_per_column * double(column_end_frames.size()))));
    }
    return column_end_frames;
}

// A run of faults is one bar, which also tints the plots below it.
void draw_markers(const simulation::TimelineLog& log, BodyId body, const FrameScale& scale,
                  std::span<const int> column_end_frames) {
    ImDrawList& draw_list = *ImGui::GetWindowDrawList();
    const float y = std::round(scale.min.y + from_em(event_lane_height_em) / 2);
    std::vector<std::pair<float, float>> fault_intervals;
    bool had_fault = false;
    for (std::size_t column = 1; column < column_end_frames.size(); ++column) {
        const MarkerKindSet kinds = collect_marker_kinds(
            log, body, column_end_frames[column - 1] + 1, column_end_frames[column]);
        const float x = std::round(scale.frame_to_x(column_end_frames[column]));
        const bool has_fault = kinds[std::to_underlying(MarkerKind::fault)];
        if (has_fault && had_fault) {
            fault_intervals.back().second = x;
        } else if (has_fault) {
            fault_intervals.emplace_back(x, x);
        }
        had_fault = has_fault;
        for (std::size_t kind = 0; kind < std::to_underlying(MarkerKind::fault); ++kind) {
            if (kinds[kind]) {
                draw_marker(MarkerKind(kind), {x, y});
            }
        }
    }
    for (const auto& [left, right] : fault_intervals) {
        draw_list.AddRectFilled({left - 1, y}, {right + 2, scale.max.y},
                                overlay::scale_opacity(palette::fault, 0.14));
        draw_list.AddRectFilled({left, y - from_em(0.3F)}, {right + 2, y + from_em(0.05F)},
                                palette::fault);
        draw_marker(MarkerKind::fault, {left + 0.5F, y});
    }
}

void push_lanes_clip_rect(const FrameScale& scale) {
    ImGui::PushClipRect({scale.min.x - from_em(lane_padding_em), scale.min.y},
                        {scale.max.x + from_em(lane_padding_em), scale.max.y}, true);
}

std::string format_rounded(double value) {
    return overlay::format_pixels(std::abs(value) < 100 ? std::round(value * 100) / 100
                                                        : std::round(value));
}

// `lane` has the plot's top and bottom.
void draw_plot_range(const Plot& plot, const FrameScale& lane, double min_value, double max_value) {
    const float x = lane.max.x + from_em(2 * lane_padding_em);
    if (lane.max.y - lane.min.y < from_em(1.9F) || min_value == max_value) {
        const std::string maximum_text =
            min_value == max_value ? "" : " to " + format_rounded(max_value);
        draw_small_text({x, (lane.min.y + lane.max.y) / 2}, {0, 0.5}, palette::secondary_text,
                        std::format("{}{} {}", format_rounded(min_value), maximum_text, plot.unit));
        return;
    }
    const auto format_limit = [&](bool is_maximum) {
        return std::format("{} {}", format_rounded(is_maximum ? max_value : min_value), plot.unit);
    };
    draw_small_text({x, lane.min.y + 1}, {0, 0}, palette::secondary_text,
                    format_limit(!plot.grows_downward));
    draw_small_text({x, lane.max.y}, {0, 1}, palette::secondary_text,
                    format_limit(plot.grows_downward));
}

void draw_plot(const Plot& plot, const simulation::Trajectory& trajectory, const FrameScale& lane,
               std::span<const int> frames) {
    std::vector<double> values;
    for (const int frame : frames) {
        values.push_back(plot.get_value(trajectory, frame));
    }
    const double min_value = plot.starts_at_zero ? 0 : std::ranges::min(values);
    const double max_value = std::ranges::max(values);
    const float margin = from_em(0.2F);
    std::vector<ImVec2> points;
    for (std::size_t index = 0; index < values.size(); ++index) {
        const double constant_fraction = plot.starts_at_zero ? 0 : 0.5;
        const auto fraction =
            float(max_value > min_value ? (values[index] - min_value) / (max_value - min_value)
                                        : constant_fraction);
        points.emplace_back(lane.frame_to_x(frames[index]),
                            std::lerp(lane.min.y + margin, lane.max.y - margin,
                                      plot.grows_downward ? fraction : 1 - fraction));
    }
    push_lanes_clip_rect(lane);
    overlay::compat::draw_polyline(*ImGui::GetWindowDrawList(), points.data(), int(points.size()),
                                   plot.color, from_em(0.1F), false);
    ImGui::PopClipRect();
    draw_plot_range(plot, lane, min_value, max_value);
}

void draw_lane_label(const FrameScale& lane, const char* name, overlay::Color color,
                     const std::string& value_text) {
    const float y = (lane.min.y + lane.max.y) / 2;
    const float left = lane.min.x - from_em(lane_label_width_em + lane_padding_em);
    draw_small_text({left, y}, {0, 0.5}, color, name);
    draw_small_text({lane.min.x - from_em(2 * lane_padding_em), y}, {1, 0.5}, palette::text,
                    value_text);
    register_area(std::format("lane/{}", name),
                  {left, lane.min.y, lane.max.x - left, lane.max.y - lane.min.y});
}

} // namespace

overlay::Color get_marker_color(MarkerKind kind) {
    return std::array{palette::resting, palette::correction, palette::trigger, palette::one_way,
                      palette::fault}[std::to_underlying(kind)];
}

// Each kind has a distinct shape, so that no meaning depends on hue alone.
void draw_marker(MarkerKind kind, ImVec2 center) {
    ImDrawList& draw_list = *ImGui::GetWindowDrawList();
    const ImU32 color = get_marker_color(kind);
    const float size = from_em(0.23F);
    const auto [x, y] = center;
    switch (kind) {
    case MarkerKind::contact:
        return draw_list.AddRectFilled({x, y - 1.6F * size}, {x + size / 3, y + 1.6F * size},
                                       color);
    case MarkerKind::snap:
        return draw_list.AddNgonFilled({x + 0.5F, y}, size * 0.9F, color, 4);
    case MarkerKind::trigger:
        return draw_list.AddCircleFilled(center, size, color, 12);
    case MarkerKind::crush:
        return draw_list.AddRectFilled({x - size, y - size}, {x + size, y + size}, color);
    case MarkerKind::fault:
        return draw_list.AddTriangleFilled({x - 1.4F * size, y - 1.3F * size},
                                           {x + 1.4F * size, y - 1.3F * size}, {x, y + 1.5F * size},
                                           color);
    }
}

void draw_lanes(const simulation::History& history, BodyId body, const FrameScale& scale) {
    const std::vector<int> column_end_frames =
        compute_column_end_frames(scale, history.get_last_logged_frame());
    push_lanes_clip_rect(scale);
    draw_markers(history.get_log(), body, scale, column_end_frames);
    ImGui::PopClipRect();
    FrameScale lane = scale;
    lane.max.y = std::round(scale.min.y + from_em(event_lane_height_em));
    draw_lane_label(lane, "events", palette::secondary_text, "");

    const simulation::Trajectory* trajectory = history.get_log().find_trajectory(body);
    const float plots_top = lane.max.y;
    for (std::size_t index = 0; index < plots.size(); ++index) {
        const Plot& plot = plots[index];
        lane.min.y = lane.max.y;
        lane.max.y =
            std::round(std::lerp(plots_top, scale.max.y, float(index + 1) / float(plots.size())));
        ImGui::GetWindowDrawList()->AddRectFilled(
            {lane.min.x - from_em(lane_padding_em), lane.min.y},
            {lane.max.x + from_em(lane_padding_em), lane.min.y + 1}, theme::panel_background);
        draw_lane_label(lane, plot.name, plot.color,
                        trajectory != nullptr ? overlay::format_pixels(plot.get_value(
                                                    *trajectory, history.get_current_frame()))
                                              : "");
        if (trajectory != nullptr && column_end_frames.size() > 2) {
            draw_plot(plot, *trajectory, lane, std::span(column_end_frames).subspan(1));
        }
    }
}

void show_frame_tooltip(const simulation::History& history, BodyId body, const FrameScale& scale,
                        int frame) {
    const simulation::TimelineLog& log = history.get_log();
    ImGui::BeginTooltip();
    draw_heading("Frame " + format_frame(history, frame));
    if (const simulation::Trajectory* trajectory = log.find_trajectory(body)) {
        for (const Plot& plot : plots) {
            draw_text(std::format("{} {} {}", plot.name,
                                  overlay::format_pixels(plot.get_value(*trajectory, frame)),
                                  plot.unit),
                      plot.color);
        }
    }
    const int frame_radius = int(scale.x_to_frame(scale.min.x + from_em(0.2F)) - scale.first_frame);
    const MarkerKindSet kinds =
        collect_marker_kinds(log, body, frame - frame_radius, frame + frame_radius);
    for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
        if (kinds[kind]) {
            const ImVec2 top_left = ImGui::GetCursorScreenPos();
            draw_marker(MarkerKind(kind),
                        {top_left.x + from_em(0.35F), top_left.y + from_em(0.55F)});
            ImGui::SetCursorScreenPos({top_left.x + from_em(), top_left.y});
            draw_text(simulation::marker_names[kind], get_marker_color(MarkerKind(kind)));
        }
    }
    draw_text("Drag to scrub, Shift+drag to loop. The wheel zooms.", palette::secondary_text);
    ImGui::EndTooltip();
}

} // namespace choque::ui
