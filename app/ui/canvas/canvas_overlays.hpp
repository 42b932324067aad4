#pragma once

#include "tools/editor.hpp"
#include "ui/canvas/inspection_cache.hpp"

#include <choque/overlay/layers.hpp>
#include <choque/overlay/pen.hpp>

namespace choque::ui {

/// Draws the enabled overlays, the selected pair and the scene's query.
void draw_collision_overlays(const model::Workspace& workspace, const InspectionCache& inspection,
                             std::span<const BodyPair> pairs, overlay::OverlaySet enabled_overlays,
                             const overlay::Pen& pen);
/// Draws the selection, its handles and the active tool's preview.
void draw_tool_overlays(model::Editor& editor, bool is_canvas_hovered, const overlay::Pen& pen);
/// Returns the color of a body with `base_color` after the game applies `tint`.
[[nodiscard]] overlay::Color apply_tint(overlay::Color base_color, simulation::Tint tint);
/// Draws the handle at the tip of the inspected probe, if it can be dragged.
void draw_probe_handle(model::Editor& editor, const InspectionCache& inspection,
                       const overlay::Pen& pen);
/// Keeps all later labels of `pen` off the watched body and its move.
void reserve_watched_body(const model::Workspace& workspace, const InspectionCache& inspection,
                          const overlay::Pen& pen);
/// Returns the game's HUD text, such as the score.
[[nodiscard]] std::string get_hud_text(const model::Workspace& workspace);
/// Keeps later labels of `pen` and the magnifier off the HUD text.
void reserve_hud(const model::Workspace& workspace, const overlay::Pen& pen);
/// Draws the HUD text at the top left of the canvas.
void draw_hud(const model::Workspace& workspace, const overlay::Pen& pen);
/// Draws `status_text`, or else `pause_reason`, at the bottom of the canvas.
void draw_status_banner(const std::string& status_text, const std::string& pause_reason,
                        const Box& viewport, ImDrawList& draw_list);

} // namespace choque::ui
