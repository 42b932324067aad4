#pragma once

#include "ui/property_editor.hpp"

#include <choque/overlay/pen.hpp>

// The parts of the Edit workspace. Each function draws into the current Dear ImGui window.
namespace choque::ui {

/// Draws the sections that edit the selected bodies.
void draw_body_sections(PropertyEditor& properties);
/// Draws the fields for a body's name and shape.
void draw_body_shape(PropertyEditor& properties, std::size_t index);
/// Draws the options of the selected bodies. One on which they differ shows "mixed".
void draw_body_options(PropertyEditor& properties);
/// Draws the speed, the mode and the waypoints of the path of the body at `index`.
void draw_body_path(PropertyEditor& properties, std::size_t index);
/// Draws a searchable, selectable list of all bodies. Returns true if a row was double-clicked.
bool draw_body_list(model::Workspace& workspace);
/// Draws the scene's settings and tile maps.
void draw_scene_page(PropertyEditor& properties, model::ToolContext tools, Messages& messages);

/// Draws the tile presets and the kinds in the active map. A click sets the brush, selects a tool
/// that paints with it, and returns true.
bool draw_tile_palette(model::Editor& editor);
/// Draws the size of the brush and the fields of the tile kind that it paints.
void draw_brush_properties(model::ToolContext tools);
/// Draws the size and the actions of the selected tiles, or of the stamp.
void draw_pattern_properties(model::Editor& editor, Messages& messages);
/// Draws a tile preview whose vertices can be dragged, added and removed. Modifies `brush`.
void draw_tile_shape_editor(model::Brush& brush);
/// Draws `kind`, whose size is `tile_size` pixels, into `area` (window units).
void draw_tile_preview(const TileKind& kind, Vec2 tile_size, const Box& area);

/// Draws the tool's help or the latest status message, and the pointer position.
void draw_status_bar(model::Editor& editor, const Messages& messages, bool is_canvas_hovered);

/// Draws the paths of scripted bodies, the selected path's handles and the selected tiles on the
/// canvas.
void draw_edit_overlays(model::Editor& editor, bool is_canvas_hovered, const overlay::Pen& pen);

} // namespace choque::ui
