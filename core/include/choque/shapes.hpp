#pragma once

#include <variant>
#include <vector>

namespace choque {

/// A point or a displacement, in pixels. y points down.
struct Vec2 {
    double x = 0; ///< Rightwards.
    double y = 0; ///< Downwards.

    bool operator==(const Vec2&) const = default;
};

/// The sum of two vectors.
constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
/// The difference of two vectors.
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
/// The opposite vector.
constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
/// A vector scaled by a number.
constexpr Vec2 operator*(Vec2 a, double scale) { return {a.x * scale, a.y * scale}; }

/// An axis-aligned box from its top-left corner, in pixels.
struct Box {
    double x = 0; ///< The left side.
    double y = 0; ///< The top.
    double w = 0; ///< The width.
    double h = 0; ///< The height.

    bool operator==(const Box&) const = default;
};

/// A centre and a radius, in pixels.
struct Circle {
    double x = 0; ///< Of the centre.
    double y = 0; ///< Of the centre.
    double r = 0; ///< The radius.

    bool operator==(const Circle&) const = default;
};

/// A convex polygon in either winding, in pixels. Two points make a segment.
struct Polygon {
    std::vector<Vec2> points; ///< Vertices, in order along the boundary.

    bool operator==(const Polygon&) const = default;
};

/// Any shape that a body can have.
using Shape = std::variant<Box, Circle, Polygon>;

/// Returns a circle's centre, or the top-left corner of any other shape's bounds.
[[nodiscard]] Vec2 get_shape_position(const Shape& shape);
/// Returns the axis-aligned bounding box of `shape`.
[[nodiscard]] Box get_shape_bounds(const Shape& shape);
/// Returns the centre of the bounds of `shape`.
[[nodiscard]] Vec2 get_shape_center(const Shape& shape);
/// Returns `shape` translated so that get_shape_position() equals `position`.
[[nodiscard]] Shape placed_at(Shape shape, Vec2 position);
/// Returns the nearest multiple of 1/256 px; ties round away from zero.
[[nodiscard]] double round_to_subpixel(double pixels);
/// Applies round_to_subpixel() to every coordinate and size of `shape`.
[[nodiscard]] Shape round_shape_to_subpixels(Shape shape);
/// Returns a validation error message, or null if `shape` is valid. Never throws.
[[nodiscard]] const char* problem_with(const Shape& shape);

} // namespace choque
