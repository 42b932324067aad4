#pragma once

#include "ui/property_editor.hpp"

#include <span>

// Controls that several workspaces share. Each function draws into the current Dear ImGui window.
namespace choque::ui {

/// Draws one button for each of `tools` on one line, at most `max_width` window units wide.
void draw_tool_buttons(model::Editor& editor, Messages& messages,
                       std::span<const model::Tool> tools, float max_width);
/// Draws the options of the probe, or of the ray and cast tool, if that is the current tool.
void draw_query_tool_options(PropertyEditor& properties, model::ToolOptions& options);

/// Draws the resolver selector, as wide as the next item.
void draw_resolver_selector(PropertyEditor& properties, simulation::History& history,
                            Messages& messages);
/// Draws the slider of the player's speed, as wide as the next item.
void draw_speed_slider(PropertyEditor& properties);
/// True if the scene has a player and rules that draw_gravity_checkbox() can switch.
[[nodiscard]] bool can_toggle_gravity(const model::Workspace& workspace);
/// Draws the check box that switches between the default rules and the platformer game.
void draw_gravity_checkbox(PropertyEditor& properties);
/// True if draw_scene_caption() has something to draw.
[[nodiscard]] bool has_scene_caption(const model::Workspace& workspace);
/// Draws the options of the scene's game.
void draw_game_options(simulation::History& history, Messages& messages);
/// Draws the scene's caption and its game's options.
void draw_scene_caption(model::Workspace& workspace, Messages& messages);

/// Keeps the next item on the current line if `width` window units are available.
void continue_line_if_fits(float width);
/// Draws a label before the next item on the line.
void draw_inline_label(std::string_view label);

} // namespace choque::ui
