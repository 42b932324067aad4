#include "ui/style/icons.hpp"

#include <choque/overlay/imgui_compat.hpp>
#include <choque/overlay/palette.hpp>

#include <cmath>
#include <numbers>
#include <vector>

namespace choque::ui {
namespace {

enum class PathStyle : std::uint8_t { open_stroke, closed_stroke, translucent_fill, solid_fill };

/// One path of an icon, in a 16 x 16 square. Filled paths must be convex and clockwise.
struct IconPath {
    PathStyle style;
    std::vector<ImVec2> points;
};
using IconPaths = std::vector<IconPath>;

IconPath make_arc_path(PathStyle style, ImVec2 center, float radius, float start_turns = 0,
                       float sweep_turns = 0.95F) {
    constexpr int edge_count = 19;
    IconPath path{style, {}};
    for (int i = 0; i <= edge_count; ++i) {
        const float angle =
            2 * std::numbers::pi_v<float> * (start_turns + sweep_turns * float(i) / edge_count);
        path.points.emplace_back(center.x + radius * std::cos(angle),
                                 center.y + radius * std::sin(angle));
    }
    return path;
}

IconPath make_rectangle_path(PathStyle style, float x, float y, float w, float h) {
    return {style, {{x, y}, {x + w, y}, {x + w, y + h}, {x, y + h}}};
}

IconPaths transform_icon(IconPaths paths, ImVec2 (*transform)(ImVec2)) {
    for (IconPath& path : paths) {
        for (ImVec2& point : path.points) {
            point = transform(point);
        }
    }
    return paths;
}

std::vector<IconPaths> make_icons() {
    using enum PathStyle;
    const IconPaths undo_icon{{open_stroke, {{6, 2.5}, {2.5, 6}, {6, 9.5}}},
                              {open_stroke, {{2.5, 6}, {10, 6}}},
                              make_arc_path(open_stroke, {10, 9.75}, 3.75, -0.25, 0.5),
                              {open_stroke, {{10, 13.5}, {6.5, 13.5}}}};
    const IconPaths flip_icon{{open_stroke, {{8, 1}, {8, 15}}},
                              {closed_stroke, {{1, 12.5}, {5.5, 4}, {5.5, 12.5}}},
                              {closed_stroke, {{10.5, 4}, {15, 12.5}, {10.5, 12.5}}}};
    const IconPaths chevron_icon{{open_stroke, {{6, 4}, {10, 8}, {6, 12}}}};
    const IconPaths step_icon{make_rectangle_path(solid_fill, 2, 2.5, 2.5, 11),
                              {solid_fill, {{6.5, 2.5}, {14.5, 8}, {6.5, 13.5}}}};
    const IconPaths seek_end_icon{{solid_fill, {{0.5, 3}, {6.5, 8}, {0.5, 13}}},
                                  {solid_fill, {{6.5, 3}, {12.5, 8}, {6.5, 13}}},
                                  make_rectangle_path(solid_fill, 13, 3, 2, 10)};
    const auto rotate_half_turn = [](ImVec2 p) { return ImVec2(16 - p.x, 16 - p.y); };
    const auto transpose_point = [](ImVec2 p) { return ImVec2(p.y, p.x); };
    return {
        {{closed_stroke, {{3.5, 1.5}, {13, 9.5}, {8, 10}, {4.5, 14.5}}}},
        {{open_stroke, {{8, 1}, {8, 15}}},
         {open_stroke, {{1, 8}, {15, 8}}},
         {open_stroke, {{6, 3}, {8, 1}, {10, 3}}},
         {open_stroke, {{6, 13}, {8, 15}, {10, 13}}},
         {open_stroke, {{3, 6}, {1, 8}, {3, 10}}},
         {open_stroke, {{13, 6}, {15, 8}, {13, 10}}}},
        {make_rectangle_path(translucent_fill, 1, 8, 7, 7),
         {open_stroke, {{4.5, 11.5}, {14.5, 1.5}}},
         {open_stroke, {{9.5, 1.5}, {14.5, 1.5}, {14.5, 6.5}}}},
        {make_arc_path(solid_fill, {2.5, 13}, 2),
         {open_stroke, {{2.5, 13}, {12.5, 6}}},
         {open_stroke, {{14, 1}, {14, 15}}},
         {open_stroke, {{12.5, 6}, {7.5, 2.5}}}},
        {make_rectangle_path(translucent_fill, 2, 3, 12, 10)},
        {make_arc_path(translucent_fill, {8, 8}, 6.25)},
        {{translucent_fill, {{7, 1.5}, {14.5, 6}, {12.5, 14}, {3.5, 14}, {1.5, 6.5}}}},
        {{open_stroke, {{3, 13}, {13, 3}}},
         make_arc_path(solid_fill, {3, 13}, 2.2F),
         make_arc_path(solid_fill, {13, 3}, 2.2F)},
        {{closed_stroke, {{13, 1}, {15, 3}, {8.5, 10}, {6, 7.5}}},
         {solid_fill, {{5, 9}, {7.3F, 11.2F}, {6, 14.3F}, {0.5, 15}}}},
        {{closed_stroke, {{9.5, 2}, {15, 7.5}, {8.5, 14}, {4.5, 14}, {1.2F, 10.5}}},
         {open_stroke, {{5, 6.5}, {10.5, 12}}},
         {open_stroke, {{8, 14}, {15, 14}}}},
        {make_rectangle_path(solid_fill, 1, 10.5, 4.5, 4.5),
         make_rectangle_path(solid_fill, 5.75, 5.75, 4.5, 4.5),
         make_rectangle_path(solid_fill, 10.5, 1, 4.5, 4.5)},
        {make_rectangle_path(solid_fill, 1, 3, 4, 4.5),
         make_rectangle_path(solid_fill, 6, 3, 4, 4.5),
         make_rectangle_path(solid_fill, 11, 3, 4, 4.5),
         make_rectangle_path(solid_fill, 1, 8.5, 4, 4.5),
         make_rectangle_path(solid_fill, 6, 8.5, 4, 4.5),
         make_rectangle_path(solid_fill, 11, 8.5, 4, 4.5)},
        {{closed_stroke, {{6.5, 3}, {12, 8.5}, {6.5, 14}, {1, 8.5}}},
         {solid_fill, {{1, 8.5}, {12, 8.5}, {6.5, 14}}},
         {open_stroke, {{4, 0.5}, {7.5, 4}}},
         make_arc_path(solid_fill, {14, 13}, 1.8F)},
        {{closed_stroke, {{9, 4.5}, {11.5, 7}, {4.5, 14}, {1.5, 14.5}, {2, 11.5}}},
         {open_stroke, {{7.5, 3}, {13, 8.5}}},
         make_arc_path(solid_fill, {12.5, 3.5}, 2.7F)},
        undo_icon,
        transform_icon(undo_icon, [](ImVec2 p) { return ImVec2(16 - p.x, p.y); }),
        {{open_stroke, {{2, 6}, {2, 2}, {6, 2}}},
         {open_stroke, {{10, 2}, {14, 2}, {14, 6}}},
         {open_stroke, {{14, 10}, {14, 14}, {10, 14}}},
         {open_stroke, {{6, 14}, {2, 14}, {2, 10}}},
         make_rectangle_path(solid_fill, 6, 6, 4, 4)},
        flip_icon,
        transform_icon(flip_icon, transpose_point),
        {make_arc_path(open_stroke, {8, 8.5}, 5.5, 0.05F, 0.83F),
         {open_stroke, {{12.8F, 1}, {12.8F, 5.2F}, {8.6F, 5.2F}}}},
        {{open_stroke, {{8, 3}, {8, 13}}}, {open_stroke, {{3, 8}, {13, 8}}}},
        {{open_stroke, {{4, 4}, {12, 12}}}, {open_stroke, {{12, 4}, {4, 12}}}},
        {make_rectangle_path(solid_fill, 1, 2.5, 6, 3),
         make_rectangle_path(solid_fill, 1, 4.5, 14, 9)},
        {{closed_stroke, {{3, 1.5}, {9.5, 1.5}, {13, 5}, {13, 14.5}, {3, 14.5}}}},
        {{open_stroke, {{8, 14}, {8, 2.5}}}, {open_stroke, {{3, 7.5}, {8, 2.5}, {13, 7.5}}}},
        {{closed_stroke, {{8, 2}, {13.5, 7}, {13.5, 14}, {2.5, 14}, {2.5, 7}}},
         make_rectangle_path(solid_fill, 6.5, 9, 3, 5)},
        transform_icon(chevron_icon, transpose_point),
        chevron_icon,
        transform_icon(chevron_icon, rotate_half_turn),
        {{solid_fill, {{3.5, 1.5}, {14.5, 8}, {3.5, 14.5}}}},
        {make_rectangle_path(solid_fill, 3, 2, 3.5, 12),
         make_rectangle_path(solid_fill, 9.5, 2, 3.5, 12)},
        step_icon,
        transform_icon(step_icon, rotate_half_turn),
        seek_end_icon,
        transform_icon(seek_end_icon, rotate_half_turn),
        {{open_stroke, {{2, 8.5}, {2, 4}, {14, 4}}},
         {open_stroke, {{11, 1}, {14, 4}, {11, 7}}},
         {open_stroke, {{14, 7.5}, {14, 12}, {2, 12}}},
         {open_stroke, {{5, 9}, {2, 12}, {5, 15}}}},
        {{open_stroke, {{4, 10}, {8, 6}, {12, 10}}}},
        {{translucent_fill, {{8, 1.5}, {15, 5.5}, {8, 9.5}, {1, 5.5}}},
         {open_stroke, {{1, 10}, {8, 14}, {15, 10}}}},
        {make_arc_path(open_stroke, {8, 8.5}, 5.5, 0.62F, 0.83F),
         {open_stroke, {{3.2F, 1}, {3.2F, 5.2F}, {7.4F, 5.2F}}}},
        {{open_stroke, {{1.5, 4.5}, {1.5, 1.5}, {4.5, 1.5}}},
         {open_stroke, {{11.5, 1.5}, {14.5, 1.5}, {14.5, 4.5}}},
         {open_stroke, {{14.5, 11.5}, {14.5, 14.5}, {11.5, 14.5}}},
         {open_stroke, {{4.5, 14.5}, {1.5, 14.5}, {1.5, 11.5}}},
         make_rectangle_path(solid_fill, 4, 4, 3.5, 3.5),
         make_rectangle_path(solid_fill, 4, 8.5, 3.5, 3.5),
         make_rectangle_path(solid_fill, 8.5, 8.5, 3.5, 3.5)},
        {make_arc_path(solid_fill, {8, 3.5}, 2.8F),
         make_rectangle_path(solid_fill, 6.8F, 5, 2.4F, 4.5),
         make_rectangle_path(solid_fill, 2, 9, 12, 3.5),
         {open_stroke, {{2, 14.7F}, {14, 14.7F}}}},
        {make_arc_path(solid_fill, {8, 3}, 2.5),
         {open_stroke, {{8, 5}, {8, 10}, {4.5, 15}}},
         {open_stroke, {{8, 10}, {11.5, 15}}},
         {open_stroke, {{3, 8.5}, {8, 6.8F}, {13, 8.5}}}},
        {make_rectangle_path(solid_fill, 1, 11.5, 14, 3.5),
         {open_stroke, {{8, 9.5}, {8, 1.5}}},
         {open_stroke, {{4.5, 5}, {8, 1.5}, {11.5, 5}}}},
        {make_rectangle_path(translucent_fill, 2, 2, 12, 12),
         {open_stroke, {{2, 2}, {14, 14}}},
         {open_stroke, {{14, 2}, {2, 14}}}},
        {make_arc_path(translucent_fill, {8, 8}, 5.5), {open_stroke, {{8, 5}, {8, 11}}}},
    };
}

} // namespace

void draw_icon(ImDrawList& draw_list, Icon icon, ImVec2 center, float side_length, ImU32 color) {
    static const std::vector<IconPaths> icons = make_icons();
    const float scale = side_length / 16;
    for (IconPath path : icons[std::size_t(icon)]) {
        for (ImVec2& point : path.points) {
            point = {center.x + (point.x - 8) * scale, center.y + (point.y - 8) * scale};
        }
        const int point_count = int(path.points.size());
        if (path.style == PathStyle::solid_fill || path.style == PathStyle::translucent_fill) {
            draw_list.AddConvexPolyFilled(
                path.points.data(), point_count,
                overlay::scale_opacity(color, path.style == PathStyle::solid_fill ? 1 : 0.25));
        }
        if (path.style != PathStyle::solid_fill) {
            overlay::compat::draw_polyline(draw_list, path.points.data(), point_count, color,
                                           1.4F * scale, path.style != PathStyle::open_stroke);
        }
    }
}

} // namespace choque::ui
