#pragma once

#include <choque/shapes.hpp>

#include <array>
#include <optional>

// Shape tests that need no World. Shapes are rounded to subpixels once, after which the result is
// exact. Shapes that only touch do not overlap.
namespace choque {

/// Minimum translation vector: moving the first shape by `normal * depth` separates the shapes.
struct Penetration {
    Vec2 normal;      ///< Unit vector out of the second shape.
    double depth = 0; ///< Pixels.
};

/// Returns true if the interiors of `a` and `b` intersect.
[[nodiscard]] bool overlaps(const Shape& a, const Shape& b);
/// Returns true if `point` is strictly inside `shape`; the boundary is excluded.
[[nodiscard]] bool contains(const Shape& shape, Vec2 point);
/// Returns the penetration of `a` into `b`, or nullopt if they do not overlap.
[[nodiscard]] std::optional<Penetration> penetration(const Shape& a, const Shape& b);

/// One strict comparison of the box overlap test, in pixels.
struct EdgeComparison {
    double start = 0;          ///< Minimum edge of one box.
    double end = 0;            ///< Maximum edge of the other box.
    bool is_satisfied = false; ///< True if start < end.
};

/// Returns the four comparisons of the box overlap test: a.left < b.right, b.left < a.right, a.top
/// < b.bottom, b.top < a.bottom.
[[nodiscard]] std::array<EdgeComparison, 4> compare_boxes(const Box& a, const Box& b);

/// Intermediate values of the circle overlap test, in pixels.
struct DistanceTest {
    Vec2 from;                   ///< The circle's centre.
    Vec2 to;                     ///< The other circle's centre, or the other shape's nearest point.
    double distance = 0;         ///< Between `from` and `to`.
    double radius_sum = 0;       ///< The sum of the radii.
    double distance_squared = 0; ///< Square pixels.
    double radius_sum_squared = 0; ///< Square pixels.
    bool is_overlapping = false;   ///< True if distance < radius_sum.
};

/// Returns the values that determine whether `circle` overlaps `other`.
[[nodiscard]] DistanceTest compare_distance(const Circle& circle, const Shape& other);

/// The dot product.
[[nodiscard]] double dot(Vec2 a, Vec2 b);
/// The length of a vector.
[[nodiscard]] double length(Vec2 vector);
/// Removes the component of `velocity` that points into the surface. A velocity that points away is
/// unchanged.
[[nodiscard]] Vec2 clip(Vec2 velocity, Vec2 normal);
/// Reflects `velocity` off a surface, scaling its normal component by `restitution` (0 to 1).
[[nodiscard]] Vec2 reflect(Vec2 velocity, Vec2 normal, double restitution = 1);

} // namespace choque
