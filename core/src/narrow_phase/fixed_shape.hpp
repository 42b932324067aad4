#pragma once

#include "narrow_phase/convex_hull.hpp"

#include <memory>

namespace choque::detail {

enum class ShapeType : std::uint8_t { box, circle, polygon };

/// Returns true if `a` is above `b`, or at the same y and to its left.
constexpr bool is_above(Point a, Point b) { return a.y < b.y || (a.y == b.y && a.x < b.x); }

/// A non-owning shape in subpixels. A zero-size box is a point, such as the origin of a ray.
struct FixedShapeView {
    Rect bounds;
    ShapeType type = ShapeType::box;
    const ConvexHull* hull = nullptr;

    [[nodiscard]] std::int32_t get_radius() const {
        return type == ShapeType::circle ? (bounds.right - bounds.left) >> 1 : 0;
    }
    /// Returns true for a box that is not a point.
    [[nodiscard]] bool is_proper_box() const {
        return type == ShapeType::box && bounds.left != bounds.right;
    }
    /// Returns a circle's centre, or the top-left corner of any other shape.
    [[nodiscard]] Point get_position() const {
        return bounds.get_top_left() + Point{get_radius(), get_radius()};
    }
    /// Returns the center of the bounds, rounded toward the top-left corner.
    [[nodiscard]] Point get_center() const {
        return bounds.get_top_left() + Point{bounds.get_size().x / 2, bounds.get_size().y / 2};
    }
    [[nodiscard]] FixedShapeView translate_by(Point displacement) const {
        return {bounds.translate_by(displacement), type, hull};
    }
};

/// A FixedShapeView that owns its `hull`, if any.
struct FixedShape : FixedShapeView {
    std::shared_ptr<const ConvexHull> hull_owner;
};

/// Rounds `shape` to subpixels into `fixed_shape`. Returns an error message, or null if it is
/// valid.
const char* make_fixed_shape(const Shape& shape, FixedShape& fixed_shape);
/// Rounds `shape` to subpixels. Throws Error, starting with `label`, if it is invalid.
FixedShape to_checked_shape(const Shape& shape, const char* label);
/// Converts `fixed_shape` to pixels.
Shape to_pixel_shape(const FixedShapeView& fixed_shape);

} // namespace choque::detail
