#pragma once

#include "movement/move_state.hpp"

// Position corrections for a walker. Each appends its own segments, or fails without moving the
// body. Distances are in subpixels, and directions are those of the body's UpFrame.
namespace choque::detail {

/// Moves the body onto the step that blocks it with `local_normal`, advancing laterally by at most
/// `forward_distance`.
bool try_step_up(MoveState& state, std::int64_t max_distance, std::int64_t forward_distance,
                 Vec2 local_normal);
/// Raises the body onto a one-way floor within `max_distance` above its feet, which it entered from
/// the side after leaving `start_shape`.
bool try_one_way_step_up(MoveState& state, std::int64_t max_distance,
                         const FixedShapeView& start_shape);
/// Shifts the body past the corner of `blocking_collider`, so that it can continue along
/// `direction`.
bool try_corner_shift(MoveState& state, std::int64_t max_distance, Point direction,
                      const Collider& blocking_collider);
/// Returns the maximum distance of a ground snap.
inline std::int64_t compute_snap_distance(const Walker& walker, const FixedShapeView& body,
                                          bool has_walked_on_slope) {
    // Leaving a slope's face or an arc can overshoot by this distance even if `snap` is 0.
    const std::int64_t overshoot =
        has_walked_on_slope ? 2 * contact_tolerance + body.get_radius() / 16 : 0;
    return to_subpixels(walker.snap) + overshoot;
}
/// Returns the grid point with x = `end_x`, within rounding, on the open side of the surface
/// through `line_point` with `normal`.
inline Point compute_surface_point(Vec2 line_point, Vec2 normal, std::int64_t end_x) {
    const double distance = static_cast<double>(end_x) - line_point.x;
    return round_outward(line_point + Vec2{distance, -distance * normal.x / normal.y}, line_point,
                         normal);
}
/// Moves the body down to a floor within `max_distance`.
bool try_ground_snap(MoveState& state, std::int64_t max_distance);

} // namespace choque::detail
