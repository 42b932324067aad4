#pragma once

#include "narrow_phase/fixed_shape.hpp"
#include "narrow_phase/impact.hpp"

// A circle against a convex polygon: its center against the polygon expanded by the radius.
namespace choque::detail {

/// Returns true if the signed distance `height` / |normal| from a line is less than `radius`.
inline bool is_below_radius(std::int64_t height, Point normal, std::int64_t radius) {
    return height < 0 || Int128{height} * height < Int128{radius * radius} * dot(normal, normal);
}

/// The same for the line of `edge`. The rounded length decides all but close cases.
inline bool is_below_radius(std::int64_t height, const HullEdge& edge, std::int64_t radius) {
    const std::int64_t excess = height - radius * edge.whole_length;
    return excess < -radius ||
           (excess < 2 * radius && is_below_radius(height, edge.normal, radius));
}

/// Returns true if `offset` from the start of an edge along `direction` is within `radius` of that
/// start, or of the outer side of the edge.
inline bool is_near_edge(Point offset, Point direction, std::int64_t radius) {
    const Point normal = compute_outward_normal({0, 0}, direction);
    const std::int64_t height = dot(offset, normal);
    const std::int64_t projection = dot(offset, direction);
    return height >= 0 && projection > 0 && projection < dot(direction, direction)
               ? is_below_radius(height, normal, radius)
               : dot(offset, offset) < radius * radius;
}

/// Converts a time that is not rational to a Fraction below 1.
inline Fraction quantize_time(double time, std::int64_t bias) {
    constexpr std::int64_t inexact_denominator = std::int64_t{1} << 44;
    const auto numerator = static_cast<std::int64_t>(time * inexact_denominator) + bias;
    return {std::clamp<std::int64_t>(numerator, 0, inexact_denominator - 1), inexact_denominator};
}

/// Returns the time at which a circle reaches the line of the sloped `edge`. `height` is that of
/// its center above the line; it and `approach_rate` are multiplied by the length of the edge.
inline Fraction compute_face_time(const HullEdge& edge, std::int64_t height, std::int64_t radius,
                                  std::int64_t approach_rate) {
    const double gap = static_cast<double>(height) - static_cast<double>(radius) * edge.length;
    return quantize_time(gap / static_cast<double>(approach_rate), 0);
}

bool circle_overlaps_polygon(const FixedShapeView& circle, const FixedShapeView& polygon);
SweepStatus sweep_circle_against_polygon(const FixedShapeView& circle, Point displacement,
                                         const FixedShapeView& polygon, Impact& impact);
/// Sweeps a point from the origin against a disc. Requires that it starts outside.
bool sweep_disc(Point center, std::int64_t radius, Point displacement, Impact& impact);

} // namespace choque::detail
