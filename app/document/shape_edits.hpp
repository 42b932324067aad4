#pragma once

#include <choque/shapes.hpp>

#include <string>
#include <vector>

// Geometry functions for shape editing. All lengths are in pixels.
namespace choque::model {

/// Returns the box with opposite corners `a` and `b`.
[[nodiscard]] Box make_box_from_corners(Vec2 a, Vec2 b);
/// Returns the smallest box that contains `a` and `b`.
[[nodiscard]] Box merge_boxes(const Box& a, const Box& b);
/// Returns `shape` translated by `displacement`.
[[nodiscard]] Shape translate_shape(const Shape& shape, Vec2 displacement);
/// Returns the convex hull of `points`, without collinear vertices.
[[nodiscard]] Polygon compute_hull_polygon(std::vector<Vec2> points);
/// Returns `displacement`, scaled down if it exceeds the maximum for one move.
[[nodiscard]] Vec2 clamp_to_move_limit(Vec2 displacement);
/// Formats the size of `shape` for display: "16 × 15" or "r 8".
[[nodiscard]] std::string format_shape_size(const Shape& shape);

/// Returns the resize handles: a box's corners and edge midpoints, a circle's four extreme points,
/// or a polygon's vertices.
[[nodiscard]] std::vector<Vec2> get_resize_handles(const Shape& shape);
/// Returns `shape` with the handle at `handle_index` of get_resize_handles moved to `point`. The
/// result may be invalid.
[[nodiscard]] Shape move_resize_handle(Shape shape, std::size_t handle_index, Vec2 point);

} // namespace choque::model
