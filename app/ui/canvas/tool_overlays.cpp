#include "ui/canvas/canvas_overlays.hpp"

#include "document/shape_edits.hpp"
#include "tools/body_edits.hpp"
#include "ui/style/widget_map.hpp"

namespace choque::ui {
namespace {

namespace palette = overlay::palette;

/// A larger selection is drawn as one bounding box.
constexpr std::size_t max_outlined_bodies = 2000;

void draw_handle(const overlay::Pen& pen, Vec2 position, bool is_hovered) {
    const double half_size = pen.pixels(is_hovered ? 4.5 : 3);
    const Box square{position.x - half_size, position.y - half_size, 2 * half_size, 2 * half_size};
    pen.fill(square, is_hovered ? palette::player : palette::selection);
    pen.outline(square, {palette::label_background, 1});
}

void draw_selection(model::Editor& editor, bool is_canvas_hovered, const overlay::Pen& pen) {
    const model::Workspace& workspace = editor.get_tool_context().workspace;
    const auto selected_indices = workspace.selection.get_indices();
    if (selected_indices.size() > max_outlined_bodies) {
        Box selection_bounds =
            get_shape_bounds(workspace.get_current_shape(selected_indices.front()));
        for (const std::size_t index : selected_indices) {
            selection_bounds = model::merge_boxes(
                selection_bounds, get_shape_bounds(workspace.get_current_shape(index)));
        }
        pen.outline(selection_bounds, {palette::selection, 1.5F, 5});
        return;
    }
    for (const std::size_t index : selected_indices) {
        pen.outline(workspace.get_current_shape(index), {palette::selection, 1.75F});
    }
    if (selected_indices.size() == 1 && editor.options.tool == model::Tool::select) {
        const auto hovered_handle =
            model::find_handle_at(editor.get_tool_context(), editor.get_pointer_position());
        const std::vector<Vec2> handles =
            model::get_resize_handles(workspace.get_current_shape(selected_indices.front()));
        for (std::size_t i = 0; i < handles.size(); ++i) {
            draw_handle(pen, handles[i], is_canvas_hovered && hovered_handle == i);
        }
    }
}

void draw_spawn_markers(const model::Workspace& workspace, const overlay::Pen& pen) {
    for (const std::size_t index : workspace.find_spawn_marker_indices()) {
        const io::SceneBody& body = workspace.document.get_scene().bodies[index];
        const overlay::Color color = overlay::scale_opacity(
            body.player ? palette::player
                        : overlay::get_body_color(body.options.kind, body.options.one_way),
            0.7);
        const Box bounds = get_shape_bounds(body.shape);
        pen.fill(body.shape, overlay::scale_opacity(color, 0.12));
        pen.outline(body.shape, {color, 1.25F, 3});
        if (!overlaps(body.shape, workspace.get_current_shape(index))) {
            pen.label({bounds.x + bounds.w / 2, bounds.y}, "spawn", color);
        }
        register_area("spawn marker", bounds);
    }
}

void draw_hovered_body(model::Editor& editor, const overlay::Pen& pen) {
    const model::Tool tool = editor.options.tool;
    if (tool != model::Tool::select && tool != model::Tool::probe) {
        return;
    }
    const double pick_radius = editor.get_tool_context().get_pick_radius() / 2;
    if (const auto index = model::find_body_at(editor.get_tool_context().workspace,
                                               editor.get_pointer_position(), pick_radius)) {
        pen.outline(editor.get_tool_context().workspace.get_current_shape(*index),
                    {overlay::scale_opacity(palette::selection, 0.6)});
    }
}

void draw_preview(model::Editor& editor, const overlay::Pen& pen) {
    const model::Preview preview = editor.get_preview();
    if (preview.area) {
        pen.fill(*preview.area, overlay::scale_opacity(palette::player, 0.12));
        pen.outline(*preview.area, {palette::player, 1.25F});
    }
    for (const Shape& preview_shape : preview.fills) {
        pen.fill(preview_shape, overlay::scale_opacity(palette::solid, 0.35));
        pen.outline(preview_shape, {overlay::scale_opacity(palette::solid, 0.7), 1});
    }
    for (const Shape& preview_shape : preview.outlines) {
        pen.outline(preview_shape, {overlay::scale_opacity(palette::selection, 0.8), 1.25F, 4});
    }
    if (!preview.label.empty()) {
        pen.label(editor.get_pointer_position(), preview.label, palette::text, {1.5, 1.5});
    }
}

} // namespace

void draw_tool_overlays(model::Editor& editor, bool is_canvas_hovered, const overlay::Pen& pen) {
    if (editor.options.shows_spawn_markers) {
        draw_spawn_markers(editor.get_tool_context().workspace, pen);
    }
    if (is_canvas_hovered && !editor.has_active_gesture()) {
        draw_hovered_body(editor, pen);
    }
    draw_selection(editor, is_canvas_hovered, pen);
    if (is_canvas_hovered || editor.has_active_gesture()) {
        draw_preview(editor, pen);
    }
    for (const Vec2 vertex : editor.get_polygon_vertices()) {
        draw_handle(pen, vertex, false);
    }
    const auto& query = editor.get_tool_context().workspace.document.get_scene().query;
    if (query && editor.options.tool == model::Tool::query) {
        draw_handle(pen, query->origin, false);
        draw_handle(pen, query->origin + query->displacement, false);
    }
}

} // namespace choque::ui
