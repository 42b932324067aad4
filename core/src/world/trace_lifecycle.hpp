#pragma once

#include "sweep/sweep_context.hpp"

// The parts of a trace that do not depend on the resolver.
namespace choque::detail {

/// Clears the trace of `context` and records the start state of the move.
void begin_trace(const SweepContext& context, Point displacement);
/// Records the floor probe and `result`.
void end_trace(SweepContext& context, const FixedShapeView& body, const MoveResult& result);

} // namespace choque::detail
