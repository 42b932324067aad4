#pragma once

#include <choque/shapes.hpp>

#include <cstdint>
#include <vector>

namespace choque::io {

/// An affine transform, stored as the images of the origin and the two unit vectors.
struct AffineTransform {
    Vec2 origin = {};
    Vec2 x_axis = {1, 0};
    Vec2 y_axis = {0, 1};

    [[nodiscard]] Vec2 transform_vector(Vec2 vector) const {
        return x_axis * vector.x + y_axis * vector.y;
    }
    [[nodiscard]] Vec2 operator()(Vec2 point) const { return origin + transform_vector(point); }
    /// Returns the composition that applies `inner` first.
    [[nodiscard]] AffineTransform operator*(const AffineTransform& inner) const {
        return {(*this)(inner.origin), transform_vector(inner.x_axis),
                transform_vector(inner.y_axis)};
    }
    /// Returns a clockwise rotation by `degrees` about zero, followed by a translation to `origin`.
    [[nodiscard]] static AffineTransform make_rotation(Vec2 origin, double degrees);
};

/// Shape geometry from a level editor. It may not be a valid core Shape.
struct Outline {
    enum class Type : std::uint8_t {
        rectangle, ///< `points` are its four corners, in order.
        ellipse,   ///< `points` are the corners of its bounding rectangle.
        capsule,   ///< Same as ellipse.
        polygon,   ///< Closed; may be concave.
        polyline,  ///< Open.
    };

    Type type = Type::polygon;
    std::vector<Vec2> points; ///< Pixels.

    /// Creates a rectangle, ellipse or capsule with its top-left corner at the origin.
    [[nodiscard]] static Outline from_size(Vec2 size, Type type = Type::rectangle);
    /// Applies `transform` to every point.
    void apply_transform(const AffineTransform& transform);
};

/// The result of decompose_outline().
struct ConvexDecomposition {
    std::vector<Shape> shapes;     ///< Valid core shapes, subpixel-aligned.
    const char* warning = nullptr; ///< Describes the approximation; null if `shapes` are exact.
};

/// Converts `outline` to boxes, circles, convex polygons and segments. Throws Error if a point
/// exceeds the coordinate limit.
[[nodiscard]] ConvexDecomposition decompose_outline(const Outline& outline);
/// Returns the corners of `box`, clockwise from the top-left.
[[nodiscard]] Polygon box_to_polygon(const Box& box);
/// Returns the bounding box of `points`, which must not be empty.
[[nodiscard]] Box compute_point_bounds(const std::vector<Vec2>& points);

} // namespace choque::io
