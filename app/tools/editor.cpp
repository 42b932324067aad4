#include "tools/editor.hpp"

#include "document/shape_edits.hpp"
#include "document/tiles/tile_painting.hpp"
#include "tools/body_edits.hpp"
#include "tools/prefab_tool.hpp"

#include <algorithm>

namespace choque::model {

void Editor::set_tool(Tool tool) {
    handle_release();
    polygon_vertices_.clear();
    if (tool == Tool::stamp && options.tile_selection) {
        options.stamp =
            TilePattern(get_tool_context().get_active_tile_map(), *options.tile_selection);
    }
    if (tool == Tool::tile_select) {
        workspace_.selection.clear();
    } else {
        options.tile_selection.reset();
    }
    options.tool = tool;
}

bool Editor::handles_button(PointerButton button) const {
    if (button == PointerButton::left) {
        return options.tool != Tool::pan;
    }
    return (is_tile_tool(options.tool) && options.tool != Tool::picker &&
            options.tool != Tool::tile_select) ||
           !polygon_vertices_.empty() || options.tool == Tool::probe || options.tool == Tool::query;
}

void Editor::handle_press(PointerState pointer, PointerButton button) {
    if (has_active_gesture() || !handles_button(button)) {
        return;
    }
    workspace_.document.commit_transaction();
    workspace_.sync_simulation();
    handle_move(pointer);
    gesture_ = begin_gesture(button);
    handle_move(pointer);
}

std::unique_ptr<Gesture> Editor::begin_gesture(PointerButton button) {
    const bool is_left_button = button == PointerButton::left;
    if (const auto prefab = get_tool_prefab(options.tool)) {
        place_tool_prefab(*prefab);
        return nullptr;
    }
    switch (options.tool) {
    case Tool::select:
        return begin_select_gesture(get_tool_context(), pointer_);
    case Tool::probe:
        return is_left_button ? begin_probe_gesture(get_tool_context(), pointer_)
                              : (remove_probe(), nullptr);
    case Tool::query:
        return is_left_button ? begin_query_gesture(get_tool_context(), pointer_)
                              : (remove_query(), nullptr);
    case Tool::box:
    case Tool::circle:
    case Tool::segment:
        return begin_shape_gesture(get_tool_context(), pointer_);
    case Tool::polygon:
        is_left_button ? add_polygon_vertex() : finish_polygon();
        return nullptr;
    case Tool::picker:
        pick_tile();
        return nullptr;
    case Tool::tile_select:
        return begin_tile_selection_gesture(get_tool_context(), pointer_);
    case Tool::stamp:
        return begin_stamp_gesture(get_tool_context(), pointer_, !is_left_button);
    default:
        return begin_paint_gesture(get_tool_context(), pointer_,
                                   !is_left_button || options.tool == Tool::eraser);
    }
}

void Editor::handle_move(PointerState pointer) {
    constexpr double max_coordinate = limits::max_coordinate;
    pointer.position = {std::clamp(pointer.position.x, -max_coordinate, max_coordinate),
                        std::clamp(pointer.position.y, -max_coordinate, max_coordinate)};
    pointer_ = pointer;
    if (has_active_gesture()) {
        gesture_->handle_move(pointer_);
    }
}

void Editor::handle_release() {
    if (const std::unique_ptr<Gesture> finished_gesture = std::move(gesture_)) {
        try {
            finished_gesture->handle_release(pointer_);
        } catch (const Error&) {
            workspace_.document.rollback_transaction();
            workspace_.sync_simulation();
            throw;
        }
        workspace_.document.commit_transaction();
        workspace_.sync_simulation();
    }
}

bool Editor::cancel_gesture() {
    if (!has_active_gesture() && polygon_vertices_.empty()) {
        return false;
    }
    gesture_.reset();
    polygon_vertices_.clear();
    workspace_.document.rollback_transaction();
    workspace_.sync_simulation();
    return true;
}

void Editor::add_polygon_vertex() {
    const Vec2 point = get_tool_context().snap_point(pointer_.position);
    const auto is_near_point = [&](Vec2 vertex) {
        return length(vertex - point) < get_tool_context().get_pick_radius();
    };
    if (std::ranges::any_of(polygon_vertices_, is_near_point)) {
        finish_polygon();
    } else if (polygon_vertices_.size() < limits::max_polygon_point_count) {
        polygon_vertices_.push_back(point);
    }
}

void Editor::finish_polygon() {
    const Polygon hull = compute_hull_polygon(polygon_vertices_);
    if (hull.points.size() < 3) {
        return;
    }
    polygon_vertices_.clear();
    add_bodies_with_unique_names(workspace_, {{"polygon", hull, {.kind = options.kind}}});
    options.tool = Tool::select;
}

void Editor::place_tool_prefab(Prefab prefab) {
    place_prefab(get_tool_context(), prefab, pointer_.position);
    // A level has many crates and coins, so those tools stay selected.
    if (prefab == Prefab::player || prefab == Prefab::lift) {
        options.tool = Tool::select;
    }
}

void Editor::pick_tile() {
    const TileMap& map = get_tool_context().get_active_tile_map();
    options.brush.copy_tile_kind(map, map.at(map.cell_at(pointer_.position)));
    options.tool = Tool::brush;
}

void Editor::execute_probe_move() {

    const auto index = workspace_.binding.find_body_index(workspace_.inspection.get_watched_body());
    if (!index || !workspace_.document.get_scene().bodies[*index].probe) {
        return;
    }
    const Vec2 displacement = workspace_.document.get_scene().bodies[*index].probe.value_or(Vec2{});
    workspace_.document.begin_transaction("Make the move");
    workspace_.move_body(*index, displacement, options.drop_through);
    remove_probe();
    workspace_.document.commit_transaction();
    workspace_.sync_simulation();
}

void Editor::remove_probe() {
    if (const auto index =
            workspace_.binding.find_body_index(workspace_.inspection.get_watched_body())) {
        io::SceneBody body = workspace_.document.get_scene().bodies[*index];
        body.probe.reset();
        workspace_.document.set_body(*index, std::move(body));
    }
}

void Editor::remove_query() {
    Settings settings = workspace_.document.get_settings();
    settings.query.reset();
    workspace_.document.set_settings(std::move(settings));
}

Preview Editor::get_preview() {
    if (has_active_gesture()) {
        return gesture_->get_preview();
    }
    if (!polygon_vertices_.empty()) {
        std::vector<Vec2> points = polygon_vertices_;
        points.push_back(get_tool_context().snap_point(pointer_.position));
        return {.outlines = {compute_hull_polygon(std::move(points))}};
    }
    if (const auto prefab = get_tool_prefab(options.tool)) {
        return {.fills = {make_prefab_at(get_tool_context(), *prefab, pointer_.position).shape}};
    }
    if (!is_tile_tool(options.tool) || options.tool == Tool::tile_select) {
        return {};
    }
    const bool uses_brush_size = options.tool <= Tool::line;
    const TileMap& map = get_tool_context().get_active_tile_map();
    const Cell cell = map.cell_at(pointer_.position);
    if (options.tool == Tool::stamp && options.stamp) {
        return make_stamp_preview(*options.stamp, map, cell);
    }
    Preview result{.area = compute_range_bounds(
                       map, make_square_range(cell, uses_brush_size ? options.brush_size : 1))};
    if (options.tool != Tool::eraser && options.tool <= Tool::fill) {
        options.brush.scale_to_tile_size(map.tile_size());
        for (const Polygon& polygon : options.brush.kind.polygons) {
            result.outlines.push_back(
                translate_shape(polygon, get_shape_position(map.cell_box(cell))));
        }
    }
    return result;
}

} // namespace choque::model
