#pragma once

#include <choque/shapes.hpp>

#include <optional>
#include <vector>

// Geometry for drawing only; not used for collision detection.
namespace choque::overlay {

/// Returns the vertices of `shape`, clockwise on screen. A circle is tessellated for `zoom`.
[[nodiscard]] std::vector<Vec2> compute_outline_points(const Shape& shape, double zoom);
/// Clips the convex `outline` to `clip_outline`. Both are clockwise.
[[nodiscard]] std::vector<Vec2> clip_polygon(std::vector<Vec2> outline,
                                             const std::vector<Vec2>& clip_outline);
/// Returns the intersection of `a` and `b`, or nullopt if they neither overlap nor touch.
[[nodiscard]] std::optional<Box> intersect_boxes(const Box& a, const Box& b);
/// Returns `box` with `margin` added on every side.
[[nodiscard]] Box expand_box(const Box& box, double margin);
/// Returns the point at `fraction` of the width and height of `box`.
[[nodiscard]] Vec2 get_box_point(const Box& box, Vec2 fraction);
/// Returns `vector` scaled to length 1, or zero for a zero vector.
[[nodiscard]] Vec2 normalize_or_zero(Vec2 vector);
/// Returns the offset from the position of `shape` to its farthest point along `direction`: a
/// corner, or the midpoint of a face.
[[nodiscard]] Vec2 compute_support_offset(const Shape& shape, Vec2 direction);

} // namespace choque::overlay
