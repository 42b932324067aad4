#pragma once

#include "ui/files/file_controller.hpp"

namespace choque::ui {

/// Draws the summary of the open trace, its suggested conventions and the way back to its newest
/// frame. Draws nothing if no trace is open.
void draw_trace_panel(FileController& file_controller, model::Workspace& workspace);

} // namespace choque::ui
