#include "ui/edit/edit_panels.hpp"

#include "document/shape_edits.hpp"
#include "ui/style/widgets.hpp"

#include <choque/overlay/pen.hpp>

#include <algorithm>
#include <cmath>

namespace choque::ui {
namespace {

std::vector<Vec2> get_brush_vertices(const model::Brush& brush) {
    if (!brush.kind.polygons.empty()) {
        return brush.kind.polygons.front().points;
    }
    return {{0, 0}, {brush.tile_size.x, 0}, brush.tile_size, {0, brush.tile_size.y}};
}

/// Sets the brush shape to the convex hull of `vertices`, unless the hull is degenerate or exceeds
/// the vertex limit.
void set_brush_vertices(model::Brush& brush, const std::vector<Vec2>& vertices) {
    const Polygon hull = model::compute_hull_polygon(vertices);
    if (hull.points.size() < 3 || hull.points.size() > limits::max_polygon_point_count) {
        return;
    }
    const model::Brush full_tile_brush{{}, brush.tile_size};
    const bool is_full = hull == model::compute_hull_polygon(get_brush_vertices(full_tile_brush));
    brush.kind.polygons = is_full ? std::vector<Polygon>() : std::vector{hull};
}

/// Rounds `coordinate` to 1 px, or to `side_length` / 8 if that is smaller.
double snap_tile_coordinate(double coordinate, double side_length) {
    const double increment = std::min(1.0, side_length / 8);
    return std::clamp(round_to_subpixel(std::round(coordinate / increment) * increment), 0.0,
                      side_length);
}

} // namespace

void draw_tile_shape_editor(model::Brush& brush) {
    static std::vector<Vec2> fixed_vertices; // The vertices that are not being dragged.
    const float side_length = from_em(5.6F);
    const double inset = from_em(0.5F);
    const ImVec2 top_left = ImGui::GetCursorScreenPos();
    const Box area{top_left.x + inset, top_left.y + inset, side_length - 2 * inset,
                   side_length - 2 * inset};
    const Vec2 tile_size = brush.tile_size;
    const overlay::Camera camera{tile_size * 0.5,
                                 std::min(area.w / tile_size.x, area.h / tile_size.y), area};

    ImGui::InvisibleButton("##shape", {side_length, side_length});
    const Vec2 pointer = camera.to_world({ImGui::GetMousePos().x, ImGui::GetMousePos().y});
    const bool should_remove = ImGui::IsItemClicked(ImGuiMouseButton_Right);
    if (ImGui::IsItemActivated() || should_remove) {
        fixed_vertices = get_brush_vertices(brush);
        const auto get_pointer_distance = [pointer](Vec2 point) { return length(point - pointer); };
        const auto nearest_vertex =
            std::ranges::min_element(fixed_vertices, {}, get_pointer_distance);
        if (get_pointer_distance(*nearest_vertex) * camera.zoom < from_em(0.7F)) {
            fixed_vertices.erase(nearest_vertex);
        }
    }
    if (should_remove) {
        set_brush_vertices(brush, fixed_vertices);
    } else if (ImGui::IsItemActive() && ImGui::IsMousePosValid()) {
        std::vector<Vec2> vertices = fixed_vertices;
        vertices.push_back({snap_tile_coordinate(pointer.x, tile_size.x),
                            snap_tile_coordinate(pointer.y, tile_size.y)});
        set_brush_vertices(brush, vertices);
    }
    show_tooltip(
        "The tile's shape", {},
        "Drag a corner for a slope of any angle. Click outside the shape to add a corner, and "
        "right-click one to remove it.");

    ImDrawList& draw_list = *ImGui::GetWindowDrawList();
    draw_list.AddRectFilled(top_left, {top_left.x + side_length, top_left.y + side_length},
                            theme::bar_background, from_em(0.25F));
    const overlay::Pen pen(draw_list, camera);
    pen.outline(Box{0, 0, tile_size.x, tile_size.y}, {theme::hover_background, 1});
    draw_tile_preview(brush.kind, tile_size, area);
    for (const Vec2 point : get_brush_vertices(brush)) {
        pen.dot(point, overlay::palette::selection);
    }
}

} // namespace choque::ui
