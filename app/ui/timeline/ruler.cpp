#include "ui/timeline/lanes.hpp"

#include "ui/style/widgets.hpp"
#include "ui/timeline/timeline_widgets.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace choque::ui {
namespace {

constexpr float small_text_size_em = 0.86F;
constexpr float min_label_spacing_em = 4;

ImVec2 measure_small_text(const std::string& text) {
    return ImGui::GetFont()->CalcTextSizeA(from_em(small_text_size_em), FLT_MAX, 0, text.c_str());
}

// Returns the smallest of 1, 2, 5, 10, 20, 50 and so on that is at least `min_interval`.
std::int64_t round_up_interval(double min_interval) {
    for (std::int64_t magnitude = 1;; magnitude *= 10) {
        for (const int factor : {1, 2, 5}) {
            if (double(magnitude * factor) >= min_interval) {
                return magnitude * factor;
            }
        }
    }
}

// Returns the first frame whose label is at least `label`. Labels increase, but may skip numbers.
int find_labeled_frame(const simulation::FrameSource& source, int first_frame, int end_frame,
                       std::int64_t label) {
    const auto frames = std::views::iota(first_frame, end_frame);
    const auto get_label = [&](int frame) { return source.get_frame_label(frame); };
    return first_frame +
           int(std::ranges::lower_bound(frames, label, {}, get_label) - frames.begin());
}

} // namespace

void draw_small_text(ImVec2 position, ImVec2 anchor, overlay::Color color,
                     const std::string& text) {
    const ImVec2 size = measure_small_text(text);
    ImGui::GetWindowDrawList()->AddText(
        ImGui::GetFont(), from_em(small_text_size_em),
        {std::round(position.x - anchor.x * size.x), std::round(position.y - anchor.y * size.y)},
        color, text.c_str());
}

void draw_ruler(const simulation::History& history, const FrameScale& scale, float height) {
    ImDrawList& draw_list = *ImGui::GetWindowDrawList();
    const simulation::FrameSource& source = history.get_source();
    const auto first_frame = int(std::ceil(scale.first_frame));
    const auto last_frame = int(scale.first_frame + scale.frame_count);
    const std::int64_t first_label = source.get_frame_label(first_frame);
    const std::int64_t last_label = source.get_frame_label(last_frame);
    const float label_spacing =
        std::max(from_em(min_label_spacing_em),
                 measure_small_text(format_thousands(last_label)).x + from_em());
    const std::int64_t interval = round_up_interval(double(last_label - first_label) *
                                                    label_spacing / (scale.max.x - scale.min.x));
    const float playhead_x = scale.frame_to_x(history.get_current_frame());
    float previous_x = -FLT_MAX;
    for (std::int64_t label = first_label / interval * interval; label <= last_label;
         label += interval) {
        const int frame = find_labeled_frame(source, first_frame, last_frame, label);
        const float x = std::round(scale.frame_to_x(frame));
        if (label < first_label || x < previous_x + label_spacing / 2) {
            continue;
        }
        previous_x = x;
        draw_list.AddRectFilled({x, scale.min.y}, {x + 1, scale.max.y},
                                overlay::scale_opacity(theme::border, 0.55));
        draw_list.AddRectFilled({x, scale.min.y - from_em(0.2F)}, {x + 1, scale.min.y},
                                overlay::palette::secondary_text);
        const std::string text = format_frame(history, frame);
        if (std::abs(x - playhead_x) > measure_small_text(text).x + from_em(0.7F)) {
            draw_small_text({x, scale.min.y - height}, {0.5, 0}, overlay::palette::secondary_text,
                            text);
        }
    }
}

void draw_playhead(const simulation::History& history, const FrameScale& scale,
                   float ruler_height) {
    const float x = std::round(scale.frame_to_x(history.get_current_frame()));
    if (x < scale.min.x - 1 || x > scale.max.x + 1) {
        return;
    }
    ImDrawList& draw_list = *ImGui::GetWindowDrawList();
    const std::string text = format_frame(history, history.get_current_frame());
    const float half_width = std::round(measure_small_text(text).x / 2 + from_em(0.3F));
    const float top = scale.min.y - ruler_height;
    draw_list.AddRectFilled({x, top}, {x + std::max(1.0F, std::round(from_em(0.07F))), scale.max.y},
                            overlay::palette::selection);
    draw_list.AddRectFilled({x - half_width, top},
                            {x + half_width + 1, scale.min.y - from_em(0.13F)},
                            overlay::palette::selection, from_em(0.2F));
    draw_small_text({x + 0.5F, top}, {0.5, 0}, overlay::palette::label_background, text);
}

} // namespace choque::ui
