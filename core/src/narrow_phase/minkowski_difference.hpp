#pragma once

#include "narrow_phase/box_polygon_sweep.hpp"
#include "narrow_phase/circle_polygon_sweep.hpp"

#include <array>
#include <cstddef>

namespace choque::detail {

/// The offsets at which `moving_shape` overlaps `collider`: the interior of a convex core polygon,
/// expanded by `radius`. It reduces every shape-shape test to a point-shape test.
struct MinkowskiDifference {
    MinkowskiDifference(const FixedShapeView& moving_shape, const FixedShapeView& collider);

    /// Returns the vertex after `index`, clockwise on screen.
    [[nodiscard]] Point get_next_vertex(std::size_t index) const {
        return vertices[index + 1 == vertex_count ? 0 : index + 1];
    }
    [[nodiscard]] Point get_previous_vertex(std::size_t index) const {
        return vertices[index == 0 ? vertex_count - 1 : index - 1];
    }
    /// A core with one vertex has no edges.
    [[nodiscard]] std::size_t get_edge_count() const { return vertex_count > 1 ? vertex_count : 0; }
    /// Returns true if `offset` is strictly inside.
    [[nodiscard]] bool contains_offset(Point offset) const;

    std::int64_t radius;
    std::size_t vertex_count = 0;
    std::array<Point, 2 * limits::max_polygon_point_count> vertices;
};

/// The point on the core's boundary that is closest to an offset.
struct ClosestFeature {
    Vec2 normal;     ///< Outward unit normal of the core at that point.
    double distance; ///< Subpixels from the offset; negative inside the core.
};

ClosestFeature find_closest_feature(const MinkowskiDifference& minkowski, Point offset);

/// Returns the core of the Minkowski difference of two boxes or circles, which is a rectangle.
inline Rect compute_core_rect(const FixedShapeView& moving_shape, const FixedShapeView& collider) {
    const Rect& a = moving_shape.bounds;
    const Rect& b = collider.bounds;
    return Rect{b.left - a.right, b.top - a.bottom, b.right - a.left, b.bottom - a.top}.expand_by(
        -moving_shape.get_radius() - collider.get_radius());
}

/// Returns true if the interiors of `a` and `b` intersect.
inline bool shapes_overlap(const FixedShapeView& a, const FixedShapeView& b) {
    if (!a.bounds.overlaps_rect(b.bounds)) {
        return false;
    }
    if (b.type == ShapeType::polygon && a.is_proper_box()) {
        return box_overlaps_polygon(a.bounds, b);
    }
    if (b.type == ShapeType::polygon && a.type == ShapeType::circle) {
        return circle_overlaps_polygon(a, b);
    }
    if (a.type == ShapeType::polygon || b.type == ShapeType::polygon) {
        return MinkowskiDifference(a, b).contains_offset({0, 0});
    }
    const std::int64_t radius = a.get_radius() + b.get_radius();
    const Rect core_rect = compute_core_rect(a, b);
    const Point closest_point{std::clamp(0, core_rect.left, core_rect.right),
                              std::clamp(0, core_rect.top, core_rect.bottom)};
    return radius == 0 || dot(closest_point, closest_point) < radius * radius;
}

} // namespace choque::detail
