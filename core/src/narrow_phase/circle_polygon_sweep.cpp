#include "narrow_phase/circle_polygon_sweep.hpp"

namespace choque::detail {
namespace {

// An arc is tangent to its adjacent face, so rounding error must not make it the earlier hit.
constexpr std::int64_t arc_time_bias = 64;
// Subpixels by which the faces of a rounded shape are extended, so that rounding error leaves no
// gap.
constexpr double face_extension = 1.0 / 65536;

/// Requires that the sweep from `center` crosses the line of `edge`, offset by `radius`, inward.
bool sweep_rounded_edge(const HullEdge& edge, Point center, std::int64_t radius, Point displacement,
                        Impact& impact) {
    const Point direction = edge.get_direction();
    const std::int64_t height = dot(center, edge.normal) - edge.line_offset;
    const std::int64_t approach_rate = -dot(displacement, edge.normal);
    const Fraction time =
        direction.x == 0 || direction.y == 0
            ? Fraction{height - radius * std::abs(direction.x + direction.y), approach_rate}
            : compute_face_time(edge, height, radius, approach_rate);
    const double edge_position =
        compute_dot(to_vec2(displacement) * time.to_double() - to_vec2(edge.start - center),
                    to_vec2(direction)) /
        edge.length;
    if (edge_position < -face_extension || edge_position > edge.length + face_extension) {
        return false;
    }
    impact = {time, edge.unit_normal, ContactFeature::face};
    return true;
}

/// Returns true if `center` is within `radius` of one of `edges`. It must be outside the line of
/// each, by less than `radius`.
bool is_near_any_edge(const ConvexHull& hull, EdgeMask edges, Point center, std::int64_t radius) {
    for (; edges != 0; edges &= edges - 1) {
        const HullEdge& edge = hull.get_first_edge(edges);
        const Point direction = edge.get_direction();
        const Point offset = center - edge.start;
        const std::int64_t projection = dot(offset, direction);
        const Point vertex_offset = projection <= 0 ? offset : offset - direction;
        if ((projection > 0 && projection < dot(direction, direction)) ||
            dot(vertex_offset, vertex_offset) < radius * radius) {
            return true;
        }
    }
    return false;
}

/// Returns true if a circle overlaps `hull`, given that it is outside none of the offset faces.
/// `facing_edges` are those whose line its center is not behind.
bool overlaps_hull(const ConvexHull& hull, EdgeMask facing_edges, Point center,
                   std::int64_t radius) {
    return facing_edges == 0 ? hull.size() > 2
                             : is_near_any_edge(hull, facing_edges, center, radius);
}

/// Returns the time at which a point from the origin enters a disc, or a negative number.
double compute_disc_time(Point center, std::int64_t radius, Point displacement) {
    const std::int64_t center_projection = dot(center, displacement);
    if (center_projection <= 0) {
        return -1;
    }
    const std::int64_t length_squared = dot(displacement, displacement);
    const std::int64_t perpendicular_offset = cross(displacement, center);
    const Int128 discriminant = Int128{radius * radius} * length_squared -
                                Int128{perpendicular_offset} * perpendicular_offset;
    const Point end_offset = displacement - center;
    if (center_projection < length_squared ? discriminant <= 0
                                           : dot(end_offset, end_offset) >= radius * radius) {
        return -1;
    }
    constexpr int low_bit_count = 62;
    const auto high_part = static_cast<std::int64_t>(discriminant >> low_bit_count);
    const auto low_part =
        static_cast<std::int64_t>(discriminant - (Int128{high_part} << low_bit_count));
    const double root =
        std::sqrt(static_cast<double>(high_part) * 0x1p62 + static_cast<double>(low_part));
    // This form of the smaller quadratic root avoids catastrophic cancellation.
    return static_cast<double>(dot(center, center) - radius * radius) /
           (static_cast<double>(center_projection) + root);
}

Impact make_arc_impact(Point center, Point displacement, double time) {
    return {quantize_time(time, arc_time_bias),
            normalize_vector(to_vec2(displacement) * time - to_vec2(center)), ContactFeature::arc};
}

} // namespace

bool sweep_disc(Point center, std::int64_t radius, Point displacement, Impact& impact) {
    const double time = compute_disc_time(center, radius, displacement);
    if (time < 0) {
        return false;
    }
    impact = make_arc_impact(center, displacement, time);
    return true;
}

bool circle_overlaps_polygon(const FixedShapeView& circle, const FixedShapeView& polygon) {
    const Point center = circle.get_position() - polygon.bounds.get_top_left();
    const std::int64_t radius = circle.get_radius();
    const ConvexHull& hull = *polygon.hull;
    EdgeMask facing_edges = 0;
    for (EdgeMask edges = hull.find_edges_in_strip(center.x - radius, center.x + radius);
         edges != 0; edges &= edges - 1) {
        const HullEdge& edge = hull.get_first_edge(edges);
        const std::int64_t height = dot(center, edge.normal) - edge.line_offset;
        if (!is_below_radius(height, edge, radius)) {
            return false;
        }
        facing_edges |= height >= 0 ? edges & -edges : 0;
    }
    return overlaps_hull(hull, facing_edges, center, radius);
}

[[gnu::flatten]] SweepStatus sweep_circle_against_polygon(const FixedShapeView& circle,
                                                          Point displacement,
                                                          const FixedShapeView& polygon,
                                                          Impact& impact) {
    const ConvexHull& hull = *polygon.hull;
    const Point center = circle.get_position() - polygon.bounds.get_top_left();
    const std::int64_t radius = circle.get_radius();
    const EdgeMask near_edges =
        hull.find_edges_in_strip(center.x - radius + std::min<std::int64_t>(displacement.x, 0),
                                 center.x + radius + std::max<std::int64_t>(displacement.x, 0));
    bool is_outside_any_face = false;
    EdgeMask facing_edges = 0;
    for (EdgeMask edges = near_edges; edges != 0; edges &= edges - 1) {
        const HullEdge& edge = hull.get_first_edge(edges);
        const std::int64_t height = dot(center, edge.normal) - edge.line_offset;
        if (is_below_radius(height, edge, radius)) {
            facing_edges |= height >= 0 ? edges & -edges : 0;
            continue;
        }
        if (!is_below_radius(height + dot(displacement, edge.normal), edge, radius)) {
            return SweepStatus::miss;
        }
        if (sweep_rounded_edge(edge, center, radius, displacement, impact)) {
            return SweepStatus::hit;
        }
        is_outside_any_face = true;
    }
    if (!is_outside_any_face && overlaps_hull(hull, facing_edges, center, radius)) {
        return SweepStatus::starts_inside;
    }
    const Rect swept_bounds =
        Rect{}.expand_by(circle.get_radius()).compute_swept_bounds(displacement);
    bool has_hit = false;
    for (EdgeMask edges = near_edges; edges != 0; edges &= edges - 1) {
        Impact arc_impact;
        if (const Point vertex = hull.get_first_edge(edges).start - center;
            swept_bounds.overlaps_rect(make_rect(vertex, {0, 0})) &&
            sweep_disc(vertex, radius, displacement, arc_impact) &&
            (!has_hit || compare_fractions(arc_impact.time, impact.time) < 0)) {
            impact = arc_impact;
            has_hit = true;
        }
    }
    return has_hit ? SweepStatus::hit : SweepStatus::miss;
}

} // namespace choque::detail
