#pragma once

#include "sweep/sweep_context.hpp"

namespace choque::detail {

/// Returns true if `impact` is on an end vertex of the one-way polygon `collider`, and the surface
/// continues from that vertex on another one-way collider that the body has already entered. Such a
/// vertex is interior to the combined surface, and the body is not on that surface's open side.
bool is_hidden_one_way_vertex(const SweepContext& context, const FixedShapeView& body,
                              Point displacement, const Collider& collider, const Impact& impact);

} // namespace choque::detail
