#pragma once

#include "early_out/quantized_move.hpp"
#include "group/group_move.hpp"

namespace choque::detail {

/// The general path: resolves any move, and changes nothing in `world`. Returns the body's bounds
/// at the end position.
Rect resolve_move(const World& world, const QuantizedMove& request, const MoveOptions& options,
                  MoveResult& result, RideUpdates& ride_updates);

} // namespace choque::detail
