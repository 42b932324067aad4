#pragma once

#include "sweep/one_way_junction.hpp"
#include "sweep/stop_offset.hpp"

// Sweep and overlap queries against the colliders near a body.
namespace choque::detail {

/// The result of sweeping a body along one segment.
struct SweepResult {
    bool has_hit = false;
    bool starts_inside = false; ///< It starts inside a collider, which is otherwise ignored.
    bool has_only_boxes = true; ///< The body and all colliders near the segment are boxes.
    Collider collider;          ///< Valid if `has_hit`.
    Impact impact;              ///< Valid if `has_hit`.

    [[nodiscard]] Vec2 get_normal() const { return impact.normal; }
};

/// Finds the first collider that the segment enters. For a vertex-vertex hit, selects the
/// unoccluded face most parallel to `direction`, and on a tie the more horizontal face.
SweepResult sweep_segment(SweepContext& context, const FixedShapeView& body, Point displacement,
                          Point direction);

/// Sweeps `body` against `collider`, applying its one-way rule.
inline SweepStatus sweep_collider(const FixedShapeView& body, Point displacement,
                                  const Collider& collider, Impact& impact) {
    const SweepStatus outcome = sweep_shape(body, displacement, collider.shape, impact);
    if (collider.one_way == OneWay::none) [[likely]] {
        return outcome;
    }
    return outcome == SweepStatus::hit && is_blocked_by_one_way(body, displacement, collider.shape,
                                                                collider.one_way, impact)
               ? SweepStatus::hit
               : SweepStatus::miss;
}

/// Sweeps `body` against `collider`, treating it and the adjacent one-way colliders of `context` as
/// one surface.
inline SweepStatus sweep_collider(const SweepContext& context, const FixedShapeView& body,
                                  Point displacement, const Collider& collider, Impact& impact) {
    const SweepStatus outcome = sweep_collider(body, displacement, collider, impact);
    return collider.one_way != OneWay::none && outcome == SweepStatus::hit &&
                   collider.shape.type == ShapeType::polygon &&
                   is_hidden_one_way_vertex(context, body, displacement, collider, impact)
               ? SweepStatus::miss
               : outcome;
}

/// Returns a collider that overlaps `body`, or null. Ignores one-way colliders. The pointer is
/// valid until the next query on `context`.
const Collider* find_overlapping_collider(SweepContext& context, const FixedShapeView& body);

/// Returns the overlap-free grid offset at which a segment with a hit stops. The offset is zero or
/// has a positive component along `direction`.
Point compute_stop_offset(SweepContext& context, const FixedShapeView& body, Point displacement,
                          const SweepResult& sweep_result, Point direction);

/// An untraced sweep that does not move the body: its stop offset and its hit.
struct TrialSweep {
    TrialSweep(SweepContext& context, const FixedShapeView& body, Point displacement);

    SweepResult sweep_result;
    Point stop_offset;
};

/// Returns true if `impact` is on an axis-aligned face, in which case its time is exact.
inline bool is_axis_aligned_hit(const Impact& impact) {
    return impact.feature != ContactFeature::arc && impact.normal.x * impact.normal.y == 0;
}

/// Converts the `impact` of a sweep on `collider` to a public Contact.
inline Contact make_contact(const FixedShapeView& body, Point displacement,
                            const Collider& collider, const Impact& impact) {
    const Vec2 point = compute_contact_point(body, to_vec2(displacement) * impact.time.to_double(),
                                             collider.shape, impact.normal);
    return {impact.normal, point * pixels_per_subpixel, collider.target};
}
inline Contact make_contact(const FixedShapeView& body, Point displacement,
                            const SweepResult& sweep_result) {
    return make_contact(body, displacement, sweep_result.collider, sweep_result.impact);
}

} // namespace choque::detail
