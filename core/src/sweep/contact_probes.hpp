#pragma once

#include "sweep/segment_sweep.hpp"

#include <optional>

// Queries for the surfaces that a body touches. Results depend only on geometry, never on the
// previous move. Directions are those of the body's UpFrame.
namespace choque::detail {

/// Returns true if a probe of `max_distance` + 1 subpixels that hits at `time` is within
/// `max_distance` of the surface.
inline bool is_within_probe(Fraction time, std::int64_t max_distance) {
    return compare_fractions(time, {max_distance, max_distance + 1}) <= 0;
}

/// Returns true if the surface hit in `sweep_result` is a floor for `body`.
bool is_floor(SweepContext& context, const FixedShapeView& body, const SweepResult& sweep_result);

/// Returns true if a surface with `normal` is a ceiling: an inverted floor.
inline bool is_ceiling(const SweepContext& context, Vec2 normal) {
    return context.get_up_frame().to_local(normal).y >= context.get_body_extra().min_floor_cosine;
}

/// Returns true if a surface with `normal` is no steeper than the body's maximum slope.
inline bool is_floor_normal(const BodyExtraData& extra, Vec2 normal) {
    return compute_dot(normal, to_vec2(extra.up_direction)) >= extra.min_floor_cosine;
}
inline bool is_floor_normal(const SweepContext& context, Vec2 normal) {
    return is_ceiling(context, -normal);
}

/// Returns the distance in subpixels from `local_box` down to the first surface, if that is a floor
/// within `max_distance`.
std::optional<std::int64_t> measure_floor_distance(SweepContext& context, const Rect& local_box,
                                                   std::int64_t max_distance);

/// Finds the surface that supports `body`, within `contact_tolerance` below it: a floor, or for a
/// walker one side of a wedge that it cannot descend.
SweepResult probe_floor(SweepContext& context, const FixedShapeView& body);

/// Converts a hit of probe_floor() to a public Contact.
inline Contact make_floor_contact(const SweepContext& context, const FixedShapeView& body,
                                  const SweepResult& floor_result) {
    return make_contact(body, context.get_up_frame().get_down(probe_distance), floor_result);
}

/// Returns the ceiling or wall within `contact_tolerance` along the unit vector `local_direction`.
std::optional<Contact> probe_side(SweepContext& context, const FixedShapeView& body,
                                  Point local_direction);

/// Returns false if probe_side() finds nothing in any direction. Takes one pass over the colliders.
bool may_touch_wall_or_ceiling(SweepContext& context, const FixedShapeView& body);

/// Returns the floor, ceiling and walls within `contact_tolerance`.
SurfaceContacts find_touching_surfaces(SweepContext& context, const FixedShapeView& body);

} // namespace choque::detail
