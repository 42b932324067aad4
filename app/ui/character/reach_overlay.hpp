#pragma once

#include "tools/character/reach_analysis.hpp"

#include <choque/overlay/pen.hpp>

namespace choque::ui {

/// Returns the progress of the search, its error, or a summary of its result, in one line.
[[nodiscard]] std::string format_reach_status(const model::ReachAnalysis& analysis);
/// Draws the floors, the targets and their key on the canvas. An outdated result is dimmed.
void draw_reach_overlay(const model::ReachAnalysis& analysis, const overlay::Pen& pen);
/// Draws the targets, the resolution and the limitations in a panel. Returns the route of a clicked
/// target.
std::optional<RouteId> draw_reach_details(const model::ReachReport& report);

} // namespace choque::ui
