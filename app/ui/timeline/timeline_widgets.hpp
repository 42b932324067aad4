#pragma once

#include "simulation/workspace.hpp"

#include <choque/overlay/pen.hpp>

// Stateless drawing and formatting of a History.
namespace choque::ui {

/// Draws the path recorded before the last edit of an earlier frame, and the current frame's
/// faults.
void draw_ghost_and_faults(const model::Workspace& workspace, const overlay::Pen& pen);
/// Draws the watched body's outline at the current frame of `trajectory`, and its path around that
/// frame.
void draw_ghost(const model::Workspace& workspace, const overlay::Pen& pen,
                const simulation::Trajectory& trajectory, overlay::Stroke stroke,
                std::string_view label);
/// Hatches the solid of `fault`, and outlines and labels `shape` at the fault's position.
void draw_fault(const overlay::Pen& pen, const Fault& fault, const Shape& shape);

/// Formats `number` with thousands separators: "1,234".
[[nodiscard]] std::string format_thousands(std::int64_t number);
/// Formats the source's number for `frame`.
[[nodiscard]] std::string format_frame(const simulation::History& history, int frame);

} // namespace choque::ui
