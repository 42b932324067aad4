#include "ui/edit/edit_panels.hpp"

#include "document/shape_edits.hpp"
#include "document/tiles/tile_painting.hpp"
#include "tools/path_tool.hpp"

#include <format>
#include <ranges>

namespace choque::ui {
namespace {

// Bounds on the cost of drawing what is not selected.
constexpr std::size_t max_checked_body_count = 10'000;
constexpr std::size_t max_drawn_path_count = 256;
constexpr std::size_t max_unselected_move_count = 512;

void draw_path(const io::SceneBody& body, bool is_selected, const overlay::Pen& pen) {
    const model::Path path = model::decode_path(body);
    const Vec2 start = get_shape_center(body.shape);
    const overlay::Color color = overlay::scale_opacity(
        overlay::get_body_color(body.options.kind, body.options.one_way), is_selected ? 1 : 0.55);
    for (std::size_t index = 0; index < path.get_segment_count(); ++index) {
        pen.line(start + path.waypoints[index].offset,
                 start + path.waypoints[(index + 1) % path.waypoints.size()].offset,
                 {color, is_selected ? 2 : 1.5F, is_selected ? 0.0F : 4.0F});
    }
    if (path.waypoints.size() > model::max_editable_waypoint_count) {
        return;
    }
    for (const model::Waypoint& waypoint : path.waypoints) {
        pen.dot(start + waypoint.offset, color);
        if (!is_selected) {
            continue;
        }
        const Shape shape = model::translate_shape(body.shape, waypoint.offset);
        const Box bounds = get_shape_bounds(shape);
        pen.outline(shape, {overlay::scale_opacity(color, 0.6), 1.25F, 3});
        if (waypoint.wait_frame_count > 0) {
            pen.label({bounds.x + bounds.w, bounds.y + bounds.h / 2},
                      std::format("wait {}", waypoint.wait_frame_count), color, {1, 0});
        }
    }
}

void draw_paths(const model::Workspace& workspace, const overlay::Pen& pen) {
    const auto selected_index = model::get_path_body_index(workspace);
    const model::BodyList& bodies = workspace.document.get_scene().bodies;
    for (const simulation::Entity& entity :
         workspace.history.get_scene_instance().get_entity_table().get_scripted_entities() |
             std::views::take(max_drawn_path_count)) {
        const auto index = workspace.binding.find_body_index(entity.id);
        if (index && index != selected_index && !bodies[*index].player &&
            bodies[*index].moves.size() <= max_unselected_move_count) {
            draw_path(bodies[*index], false, pen);
        }
    }
    if (selected_index && !bodies[*selected_index].moves.empty()) {
        draw_path(bodies[*selected_index], true, pen);
    }
}

/// Outlines the bodies that play has removed, such as collected coins. They are still in the level.
void draw_removed_bodies(const model::Workspace& workspace, const overlay::Pen& pen) {
    const model::EditedScene& scene = workspace.document.get_scene();
    if (scene.game.empty() || scene.bodies.size() > max_checked_body_count) {
        return;
    }
    for (std::size_t index = 0; index < scene.bodies.size(); ++index) {
        if (!workspace.binding.get_body_id(index)) {
            const io::SceneBody& body = scene.bodies[index];
            pen.outline(body.shape,
                        {overlay::scale_opacity(
                             overlay::get_body_color(body.options.kind, body.options.one_way), 0.6),
                         1.25F, 3});
        }
    }
}

void draw_path_handles(model::ToolContext tools, std::optional<Vec2> pointer_position,
                       const overlay::Pen& pen) {
    namespace palette = overlay::palette;
    const auto hovered_handle =
        pointer_position ? model::find_path_handle_at(tools, *pointer_position) : std::nullopt;
    for (const model::PathHandle& handle : model::get_path_handles(tools)) {
        const overlay::Color color = hovered_handle && hovered_handle->position == handle.position
                                         ? palette::player
                                         : palette::selection;
        if (handle.is_insertion) {
            pen.dot(handle.position, palette::label_background, 6.5F);
            for (const Vec2 arm : {Vec2{pen.pixels(4), 0}, Vec2{0, pen.pixels(4)}}) {
                pen.line(handle.position - arm, handle.position + arm, {color});
            }
        } else {
            pen.dot(handle.position, color, 8.5F);
            pen.text(handle.position, std::to_string(handle.waypoint_index),
                     palette::label_background);
        }
    }
}

} // namespace

void draw_edit_overlays(model::Editor& editor, bool is_canvas_hovered, const overlay::Pen& pen) {
    const model::ToolContext tools = editor.get_tool_context();
    draw_removed_bodies(tools.workspace, pen);
    draw_paths(tools.workspace, pen);
    draw_path_handles(
        tools, is_canvas_hovered ? std::optional(editor.get_pointer_position()) : std::nullopt,
        pen);
    if (tools.options.tile_selection && !editor.has_active_gesture()) {
        const Box area =
            model::compute_range_bounds(tools.get_active_tile_map(), *tools.options.tile_selection);
        pen.fill(area, overlay::scale_opacity(overlay::palette::player, 0.16));
        pen.outline(area, {overlay::palette::selection, 1.5F, 5});
    }
}

} // namespace choque::ui
