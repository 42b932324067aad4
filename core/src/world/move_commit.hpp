#pragma once

#include "early_out/quantized_move.hpp"
#include "group/group_move.hpp"

// The only writes that a move makes to the state of the world.
namespace choque::detail {

inline void commit_position(WorldData& data, const QuantizedMove& request, const Rect& end_bounds) {
    BodyMotion& motion = data.bodies.motions[request.body_index];
    motion.displacement_remainder = request.remainder;
    motion.is_movable = true;
    data.bodies.bounds[request.body_index] = end_bounds;
    data.mark_moved(request.body_index);
}

inline void commit_offset(WorldData& data, const QuantizedMove& request, Point offset) {
    commit_position(data, request, data.bodies.bounds[request.body_index].translate_by(offset));
}

/// Moves the carried bodies and updates their carriers and the trigger overlaps.
void commit_side_effects(WorldData& data, const MoveResult& result,
                         const RideUpdates& ride_updates);

/// Commits all of a move that resolve_move() resolved.
void commit_general_move(WorldData& data, const QuantizedMove& request, const Rect& end_bounds,
                         const MoveResult& result, const RideUpdates& ride_updates);

} // namespace choque::detail
