#include "sweep/segment_sweep.hpp"

namespace choque::detail {
namespace {

bool can_stop_at(SweepContext& context, const FixedShapeView& body, Point offset) {
    const FixedShapeView stopped_body = body.translate_by(offset);
    const std::span<const Collider> colliders = context.query_colliders(stopped_body.bounds);
    return std::ranges::none_of(colliders, [&](const Collider& collider) {
        Impact impact;
        return shapes_overlap(stopped_body, collider.shape) &&
               sweep_collider(context, body, offset, collider, impact) == SweepStatus::hit;
    });
}

/// Returns the offset that is flush with an axis-aligned face, rounded forward along the face.
/// Among boxes it never overlaps, and a slide from it ends at the same position as a slide from the
/// exact stop.
Point compute_flush_stop(Point displacement, const Impact& impact) {
    const bool is_x_axis = impact.normal.x != 0;
    const std::int64_t closing_distance =
        std::abs(select_branchless(is_x_axis, displacement.x, displacement.y));
    // Only the time of a polygon hit has a different denominator, and multiplying by it may
    // overflow.
    const std::int64_t gap = impact.time.denominator == closing_distance
                                 ? impact.time.numerator
                                 : compute_vertex_offset({closing_distance, 0}, impact.time).x;
    const std::int64_t tangent_distance =
        (std::abs(select_branchless(is_x_axis, displacement.y, displacement.x)) * gap +
         closing_distance - 1) /
        closing_distance;
    const Point stop_offset{select_branchless(is_x_axis, gap, tangent_distance),
                            select_branchless(is_x_axis, tangent_distance, gap)};
    return {select_branchless(displacement.x < 0, -stop_offset.x, stop_offset.x),
            select_branchless(displacement.y < 0, -stop_offset.y, stop_offset.y)};
}

} // namespace

Point compute_stop_offset(SweepContext& context, const FixedShapeView& body, Point displacement,
                          const SweepResult& sweep_result, Point direction) {
    if (sweep_result.impact.time.numerator == 0) {
        return {0, 0};
    }
    if (is_axis_aligned_hit(sweep_result.impact)) [[likely]] {
        const Point flush_offset = compute_flush_stop(displacement, sweep_result.impact);
        if (sweep_result.has_only_boxes ||
            (dot(flush_offset, direction) > 0 && can_stop_at(context, body, flush_offset))) {
            return flush_offset;
        }
    }
    return find_rounded_stop(displacement, sweep_result.impact, direction, context.get_up_frame(),
                             [&](Point offset) { return can_stop_at(context, body, offset); });
}

TrialSweep::TrialSweep(SweepContext& context, const FixedShapeView& body, Point displacement) {
    const SweepContext::TraceSuppressor trace_suppressor(context);
    sweep_result = sweep_segment(context, body, displacement, {0, 0});
    stop_offset = sweep_result.has_hit
                      ? compute_stop_offset(context, body, displacement, sweep_result, displacement)
                      : displacement;
}

} // namespace choque::detail
