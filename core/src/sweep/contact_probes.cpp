#include "sweep/contact_probes.hpp"

namespace choque::detail {
namespace {

/// Sweeps `body` along `local_direction` and reports a hit within `max_distance` subpixels.
SweepResult probe_direction(SweepContext& context, const FixedShapeView& body,
                            Point local_direction, std::int64_t max_distance) {
    const SweepContext::TraceSuppressor trace_suppressor(context);
    const Point displacement = context.get_up_frame().to_world(
        Point{local_direction.x * (max_distance + 1), local_direction.y * (max_distance + 1)});
    SweepResult sweep_result = sweep_segment(context, body, displacement, {0, 0});
    sweep_result.has_hit =
        sweep_result.has_hit && is_within_probe(sweep_result.impact.time, max_distance);
    return sweep_result;
}

/// Returns the corner of `collider_shape` farthest along `normal`, if it is an endpoint of a floor
/// edge. The corner of a circle is its center.
std::optional<Point> find_floor_corner(const SweepContext& context,
                                       const FixedShapeView& collider_shape, Vec2 normal) {
    const MinkowskiDifference hull({}, collider_shape);
    std::size_t corner_index = 0;
    for (std::size_t index = 1; index < hull.vertex_count; ++index) {
        if (compute_dot(to_vec2(hull.vertices[index] - hull.vertices[corner_index]), normal) > 0) {
            corner_index = index;
        }
    }
    const Point corner = hull.vertices[corner_index];
    const auto is_floor_edge = [&](Point a, Point b) {
        return is_floor_normal(context, normalize_vector(to_vec2(compute_outward_normal(a, b))));
    };
    return hull.get_edge_count() == 0 ||
                   is_floor_edge(hull.get_previous_vertex(corner_index), corner) ||
                   is_floor_edge(corner, hull.get_next_vertex(corner_index))
               ? std::optional(corner)
               : std::nullopt;
}

/// Returns true if the arc hit in `sweep_result` is on a step whose top is at most `step_height`
/// subpixels above the bottom of `body`, or above a floor under `body`.
[[gnu::noinline]] bool is_low_step(SweepContext& context, const FixedShapeView& body,
                                   const SweepResult& sweep_result, std::int64_t step_height) {
    const FixedShapeView& step = sweep_result.collider.shape;
    const std::optional<Point> corner = find_floor_corner(context, step, sweep_result.get_normal());
    if (!corner) {
        return false;
    }
    const UpFrame frame = context.get_up_frame();
    const Vec2 normal = frame.to_local(sweep_result.get_normal());
    if (step.type != ShapeType::circle &&
        body.get_radius() * (1 + normal.y) <= static_cast<double>(step_height)) {
        return true;
    }
    // On a slope or on stairs, the bottom of a circle is lower than the floor that supports it. A
    // horizontal bar from the step to the far side of the body measures the height of the riser.
    const double body_extent = body.type == ShapeType::circle
                                   ? body.get_radius() * (1 + std::fabs(normal.x))
                                   : static_cast<double>(frame.to_local(body.bounds).get_size().x);
    const std::int64_t bar_width =
        round_to_nearest(body_extent - step.get_radius() * (1 - std::fabs(normal.x)));
    const Point bar_corner =
        frame.to_local(*corner) +
        Point{normal.x > 0 ? step.get_radius() : -step.get_radius() - bar_width,
              -step.get_radius() - 1};
    return bar_width > 0 &&
           measure_floor_distance(context, make_rect(bar_corner, {bar_width, 1}), step_height);
}

/// Returns true if the steep slope with `local_normal` below `body` and an opposite surface
/// together block every downward motion.
bool is_wedged(SweepContext& context, const FixedShapeView& body, Vec2 local_normal) {
    const SweepResult opposite_result =
        probe_direction(context, body, {local_normal.x < 0 ? -1 : 1, 0}, 3 * contact_tolerance);
    if (!opposite_result.has_hit) {
        return false;
    }
    const Vec2 opposite_normal = context.get_up_frame().to_local(opposite_result.get_normal());
    // Parallel surfaces form a chute, whose weighted sum is zero up to rounding error.
    constexpr double parallel_epsilon = 1e-9;
    return local_normal.y * std::fabs(opposite_normal.x) +
               opposite_normal.y * std::fabs(local_normal.x) <
           -parallel_epsilon;
}

/// Continues probe_floor() for a body that has a steep slope below it.
[[gnu::noinline]] SweepResult probe_beside_slope(SweepContext& context, const FixedShapeView& body,
                                                 SweepResult slope_result) {
    const UpFrame frame = context.get_up_frame();
    const Vec2 normal = frame.to_local(slope_result.get_normal());
    // At the base of the slope, the floor is detectable only from a position offset away from it.
    const FixedShapeView offset_body =
        body.translate_by(frame.get_lateral(normal.x < 0 ? -contact_tolerance : contact_tolerance));
    const SweepResult floor_result =
        probe_direction(context, offset_body, {0, 1}, 3 * contact_tolerance);
    if (floor_result.has_hit && is_floor(context, offset_body, floor_result)) {
        return floor_result;
    }
    slope_result.has_hit = context.get_body_extra().walker && is_wedged(context, body, normal);
    return slope_result;
}

/// Returns false if a probe from `box` can hit `obstacle` only on a floor. A probe enters through a
/// face that the box is outside of.
bool may_block_box(const SweepContext& context, const Rect& box, const FixedShapeView& obstacle) {
    if (obstacle.type != ShapeType::polygon || !box.overlaps_rect(obstacle.bounds)) {
        return true;
    }
    const Rect local_box = box.translate_by(-obstacle.bounds.get_top_left());
    for (EdgeMask edges = obstacle.hull->find_sloped_edges(local_box.left - probe_distance,
                                                           box.get_size().x, 2 * probe_distance);
         edges != 0; edges &= edges - 1) {
        const HullEdge& edge = obstacle.hull->get_first_edge(edges);
        if (dot(get_leading_corner(local_box, edge.normal), edge.normal) >= edge.line_offset &&
            !is_floor_normal(context, edge.unit_normal)) {
            return true;
        }
    }
    return false;
}

/// Returns true if `circle` is outside the line of an edge of `polygon` that is so flat that every
/// normal within reach of a probe is a floor's.
bool is_above_floor_edge(const SweepContext& context, const FixedShapeView& circle,
                         const FixedShapeView& polygon) {
    const Point center = circle.get_position() - polygon.bounds.get_top_left();
    const std::int64_t radius = circle.get_radius();
    // A probe lowers the center by at most `probe_distance`, which bounds the angle to the edge's
    // normal.
    const double min_cosine = 1 - (probe_distance + 1) / static_cast<double>(radius);
    const double max_sine = std::sqrt(2 * (1 - min_cosine));
    for (EdgeMask edges = polygon.hull->find_edges_in_strip(center.x - radius, center.x + radius);
         edges != 0; edges &= edges - 1) {
        const HullEdge& edge = polygon.hull->get_first_edge(edges);
        const Vec2 normal = context.get_up_frame().to_local(edge.unit_normal);
        if (normal.y < 0 &&
            -normal.y * min_cosine - std::fabs(normal.x) * max_sine >=
                context.get_body_extra().min_floor_cosine &&
            !is_below_radius(dot(center, edge.normal) - edge.line_offset, edge, radius)) {
            return true;
        }
    }
    return false;
}

/// Returns false if a probe from `circle` can hit `obstacle` only on a floor. Any other contact
/// point is higher than the arc of floor normals.
bool may_block_circle(const SweepContext& context, const FixedShapeView& circle,
                      const FixedShapeView& obstacle) {
    const UpFrame frame = context.get_up_frame();
    const std::int32_t radius = circle.get_radius();
    Rect upper_part = frame.to_local(circle.bounds).expand_by(probe_distance);
    upper_part.bottom -=
        static_cast<std::int32_t>(radius * (1 - context.get_body_extra().min_floor_cosine));
    return obstacle.bounds.overlaps_rect(frame.to_world(upper_part)) &&
           (obstacle.type != ShapeType::polygon || !is_above_floor_edge(context, circle, obstacle));
}

} // namespace

bool is_floor(SweepContext& context, const FixedShapeView& body, const SweepResult& sweep_result) {
    if (is_floor_normal(context, sweep_result.get_normal())) {
        return true;
    }
    // A walker passes over a rounded contact with a low step, regardless of the contact angle.
    const std::optional<Walker>& walker = context.get_body_extra().walker;
    return sweep_result.impact.feature == ContactFeature::arc && walker && walker->step_up > 0 &&
           context.get_up_frame().to_local(sweep_result.get_normal()).y < 0 &&
           is_low_step(context, body, sweep_result, to_subpixels(walker->step_up));
}

std::optional<std::int64_t> measure_floor_distance(SweepContext& context, const Rect& local_box,
                                                   std::int64_t max_distance) {
    const SweepResult sweep_result = probe_direction(
        context, {context.get_up_frame().to_world(local_box)}, {0, 1}, max_distance);
    if (!sweep_result.has_hit || !is_floor_normal(context, sweep_result.get_normal())) {
        return std::nullopt;
    }
    return compute_vertex_offset({0, max_distance + 1}, sweep_result.impact.time).y;
}

SweepResult probe_floor(SweepContext& context, const FixedShapeView& body) {
    SweepResult sweep_result = probe_direction(context, body, {0, 1}, contact_tolerance);
    if (sweep_result.has_hit && !is_floor(context, body, sweep_result)) [[unlikely]] {
        sweep_result = probe_beside_slope(context, body, sweep_result);
    }
    return sweep_result;
}

std::optional<Contact> probe_side(SweepContext& context, const FixedShapeView& body,
                                  Point local_direction) {
    const SweepResult sweep_result =
        probe_direction(context, body, local_direction, contact_tolerance);
    if (!sweep_result.has_hit || is_floor(context, body, sweep_result) ||
        is_ceiling(context, sweep_result.get_normal()) != (local_direction.y < 0)) {
        return std::nullopt;
    }
    return make_contact(body,
                        context.get_up_frame().to_world(Point{local_direction.x * probe_distance,
                                                              local_direction.y * probe_distance}),
                        sweep_result);
}

bool may_touch_wall_or_ceiling(SweepContext& context, const FixedShapeView& body) {
    const UpFrame frame = context.get_up_frame();
    Rect local_area = frame.to_local(body.bounds).expand_by(probe_distance);
    local_area.bottom -= probe_distance;
    const Rect area = frame.to_world(local_area);
    const SweepContext::TraceSuppressor trace_suppressor(context);
    return std::ranges::any_of(context.query_colliders(area), [&](const Collider& collider) {
        return collider.shape.bounds.overlaps_rect(area) &&
               (body.type == ShapeType::box ? may_block_box(context, body.bounds, collider.shape)
                                            : may_block_circle(context, body, collider.shape));
    });
}

SurfaceContacts find_touching_surfaces(SweepContext& context, const FixedShapeView& body) {
    SurfaceContacts surfaces{.ceiling = probe_side(context, body, {0, -1}),
                             .left = probe_side(context, body, {-1, 0}),
                             .right = probe_side(context, body, {1, 0})};
    if (const SweepResult sweep_result = probe_floor(context, body); sweep_result.has_hit) {
        surfaces.floor = make_floor_contact(context, body, sweep_result);
    }
    return surfaces;
}

} // namespace choque::detail
