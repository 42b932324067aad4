#pragma once

#include "sweep/sweep_context.hpp"

// Functions that append trace events. All are out of line, to keep their code off the untraced
// path.
namespace choque::detail {

/// Appends a trace event at the position of `body`, with `displacement` remaining.
Step& append_trace_event(Trace& trace, StepKind kind, const FixedShapeView& body,
                         Point displacement);
/// Appends a trace event at the position of the previous one.
Step& append_trace_event(Trace& trace, StepKind kind);
/// Sets the target body or tile of `trace_event`.
Step& set_event_target(Trace& trace, Step& trace_event, const Target& target, const Rect& bounds);
/// Records that `collider` was skipped, unless the same skip is already recorded.
void trace_skip(Trace& trace, const Collider& collider, Reason reason);
/// Records a sweep against `collider`. `impact` is null for a miss.
void trace_sweep(Trace& trace, const FixedShapeView& body, Point displacement,
                 const Collider& collider, const Impact* impact);
/// Records the cells covered by one interval of a sweep.
void trace_swept_cells(Trace& trace, const WorldData& data, const Rect& area);
/// Records a corrective segment that is not part of the requested displacement.
void trace_correction(Trace& trace, Reason reason, const FixedShapeView& body, Point displacement);

} // namespace choque::detail
