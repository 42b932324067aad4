#pragma once

#include "ui/canvas/inspection_cache.hpp"

namespace choque::ui {

/// Steps through the trace events of the inspected move. The position before the first event and
/// after the last one is the whole move.
class MoveStepper {
public:
    MoveStepper(InspectionCache& inspection, model::Workspace& workspace)
        : inspection_(inspection), workspace_(workspace) {}

    /// Returns true if there is a move to step through.
    [[nodiscard]] bool has_move() const { return inspection_.get_move_trace() != nullptr; }
    /// Selects the next trace event.
    void step_forward() { step_by(1); }
    /// Selects the previous trace event.
    void step_back() { step_by(-1); }
    /// Draws the step buttons, the resolver's listing and one sentence per trace event, in the
    /// current Dear ImGui window. Requires has_move().
    void draw_steps();

private:
    void step_by(int offset);
    void select_event(std::optional<std::size_t> event_index);
    void draw_step_buttons(const Trace& trace);

    InspectionCache& inspection_;
    model::Workspace& workspace_;
};

} // namespace choque::ui
