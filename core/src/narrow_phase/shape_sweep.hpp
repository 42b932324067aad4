#pragma once

#include "narrow_phase/minkowski_difference.hpp"

#include <choque/filter.hpp>

namespace choque::detail {

/// Sweeps a polygon against any shape, or a point against a polygon.
SweepStatus sweep_polygon(const FixedShapeView& moving_shape, Point displacement,
                          const FixedShapeView& collider, Impact& impact);

/// `condition ? true_value : false_value` without a branch, because the direction of a move is
/// unpredictable.
constexpr std::int64_t select_branchless(bool condition, std::int64_t true_value,
                                         std::int64_t false_value) {
    return select_by_mask(-static_cast<std::int64_t>(condition), true_value, false_value);
}

/// Sweeps a point from the origin against `core_rect` expanded by `radius`.
inline SweepStatus sweep_rect(const Rect& core_rect, std::int32_t radius, Point displacement,
                              Impact& impact) {
    // Mirrored so that the move is towards +x and +y.
    const std::int64_t dx = std::abs(displacement.x);
    const std::int64_t dy = std::abs(displacement.y);
    const std::int64_t near_x =
        select_branchless(displacement.x < 0, -core_rect.right, core_rect.left) - radius;
    const std::int64_t near_y =
        select_branchless(displacement.y < 0, -core_rect.bottom, core_rect.top) - radius;
    const std::int64_t far_x = near_x + core_rect.get_size().x + 2 * std::int64_t{radius};
    const std::int64_t far_y = near_y + core_rect.get_size().y + 2 * std::int64_t{radius};
    // A hit must reach both near sides, start before both far sides, and pass neither far corner.
    const std::int64_t diagonal_flag = std::min<std::int64_t>(dx * dy, 1);
    if (((near_x - dx) & (near_y - dy) & -far_x & -far_y &
         ((near_x * dy - far_y * dx) | (diagonal_flag - 1)) &
         ((near_y * dx - far_x * dy) | (diagonal_flag - 1))) >= 0) {
        return SweepStatus::miss;
    }
    const bool starts_in_bounds = (near_x & near_y) < 0;
    const std::int64_t entry_order =
        near_x * std::max<std::int64_t>(dy, 1) - near_y * std::max<std::int64_t>(dx, 1);
    const Fraction time{
        select_branchless(starts_in_bounds, 0, select_branchless(entry_order > 0, near_x, near_y)),
        select_branchless(starts_in_bounds, 1, select_branchless(entry_order > 0, dx, dy))};
    if (radius != 0) {
        // If the bounds are entered in a corner region, only that corner's disc can be hit.
        const Point entry_point{displacement.x * time.numerator, displacement.y * time.numerator};
        const bool is_left = entry_point.x < core_rect.left * time.denominator;
        const bool is_above = entry_point.y < core_rect.top * time.denominator;
        if ((is_left || entry_point.x > core_rect.right * time.denominator) &&
            (is_above || entry_point.y > core_rect.bottom * time.denominator)) {
            const Point center{is_left ? core_rect.left : core_rect.right,
                               is_above ? core_rect.top : core_rect.bottom};
            if (dot(center, center) < std::int64_t{radius} * radius) {
                return SweepStatus::starts_inside;
            }
            return sweep_disc(center, radius, displacement, impact) ? SweepStatus::hit
                                                                    : SweepStatus::miss;
        }
    }
    if (starts_in_bounds) {
        return SweepStatus::starts_inside;
    }
    impact.time = time;
    impact.normal = to_vec2(
        {select_branchless(entry_order > 0, select_branchless(displacement.x < 0, 1, -1), 0),
         select_branchless(entry_order > 0, 0, select_branchless(displacement.y < 0, 1, -1))});
    impact.feature = entry_order == 0 ? ContactFeature::vertex : ContactFeature::face;
    return SweepStatus::hit;
}

/// Sweeps `moving_shape` along `displacement` against `collider`. The status is exact, and touching
/// is a miss. A point that crosses a line segment hits it. `impact` is set only for a hit.
inline SweepStatus sweep_shape(const FixedShapeView& moving_shape, Point displacement,
                               const FixedShapeView& collider, Impact& impact) {
    // A separate call, so that the compiler eliminates the radius.
    if (moving_shape.type == ShapeType::box && collider.type == ShapeType::box) {
        return sweep_rect(compute_core_rect({moving_shape.bounds}, {collider.bounds}), 0,
                          displacement, impact);
    }
    if (collider.type == ShapeType::polygon && moving_shape.is_proper_box()) {
        return sweep_box_against_polygon(moving_shape.bounds, displacement, collider, impact);
    }
    if (collider.type == ShapeType::polygon && moving_shape.type == ShapeType::circle) {
        return sweep_circle_against_polygon(moving_shape, displacement, collider, impact);
    }
    if (moving_shape.type == ShapeType::polygon || collider.type == ShapeType::polygon) {
        return sweep_polygon(moving_shape, displacement, collider, impact);
    }
    return sweep_rect(compute_core_rect(moving_shape, collider),
                      moving_shape.get_radius() + collider.get_radius(), displacement, impact);
}

/// One of the two faces of a Minkowski difference that share a vertex.
struct VertexFace {
    Vec2 normal;
    Point edge; ///< From the vertex to the face's other end.
};

/// Returns the two faces adjacent to the vertex that `impact` hit.
std::array<VertexFace, 2> get_vertex_faces(const FixedShapeView& moving_shape, Point displacement,
                                           const FixedShapeView& collider, const Impact& impact);

/// Returns the offset at which a sweep hits a vertex, which is always an integer number of
/// subpixels.
inline Point compute_vertex_offset(Point displacement, Fraction time) {
    if (time.numerator == 0) {
        return {0, 0};
    }
    return {static_cast<std::int64_t>(Int128{displacement.x} * time.numerator / time.denominator),
            static_cast<std::int64_t>(Int128{displacement.y} * time.numerator / time.denominator)};
}

/// Returns the unit normal of the blocking side of a one-way surface.
constexpr Vec2 get_one_way_normal(OneWay side) {
    constexpr std::array<Vec2, 5> normals{{{0, 0}, {0, -1}, {0, 1}, {-1, 0}, {1, 0}}};
    return normals[static_cast<std::size_t>(side)];
}

/// Returns true if a one-way `collider` blocks a sweep that hit it. At a vertex, sets
/// `impact.normal` to that of the face closest to `side`.
bool is_blocked_by_one_way(const FixedShapeView& moving_shape, Point displacement,
                           const FixedShapeView& collider, OneWay side, Impact& impact);

/// Returns the part of the side of its bounds with the outward unit `normal` that a box or polygon
/// covers.
inline Interval get_side_interval(const FixedShapeView& shape, Vec2 normal) {
    const Rect& bounds = shape.bounds;
    const std::int32_t start = normal.x == 0 ? bounds.left : bounds.top;
    if (shape.type != ShapeType::polygon) {
        return {start, normal.x == 0 ? bounds.right : bounds.bottom};
    }
    const Interval side = shape.hull->get_side_interval(normal);
    return {start + side.min, start + side.max};
}

/// For a contact with an axis-aligned `normal`, returns the midpoint of the interval that both
/// shapes share along the face.
inline double compute_shared_midpoint(const FixedShapeView& moving_shape, Vec2 offset,
                                      const FixedShapeView& collider, Vec2 normal) {
    const Interval moving_side = get_side_interval(moving_shape, -normal);
    const Interval collider_side = get_side_interval(collider, normal);
    const double axis_offset = normal.x == 0 ? offset.x : offset.y;
    return (std::max<double>(moving_side.min + axis_offset, collider_side.min) +
            std::min<double>(moving_side.max + axis_offset, collider_side.max)) /
           2;
}

/// Returns the point of the box or circle `shape`, translated by `offset`, that is deepest behind a
/// face with `normal`.
inline Vec2 compute_leading_point(const FixedShapeView& shape, Vec2 offset, Vec2 normal) {
    if (shape.type == ShapeType::circle) {
        return to_vec2(shape.get_position()) + offset - normal * shape.get_radius();
    }
    const Rect& box = shape.bounds;
    return offset +
           to_vec2({normal.x > 0 ? box.left : box.right, normal.y > 0 ? box.top : box.bottom});
}

/// Returns the point at which `moving_shape`, translated by `offset`, touches `collider` with
/// `normal`. All values are in subpixels.
inline Vec2 compute_contact_point(const FixedShapeView& moving_shape, Vec2 offset,
                                  const FixedShapeView& collider, Vec2 normal) {
    if (moving_shape.type == ShapeType::circle) {
        return compute_leading_point(moving_shape, offset, normal);
    }
    if (collider.type == ShapeType::circle) {
        return to_vec2(collider.get_position()) + normal * collider.get_radius();
    }
    const Rect& box = moving_shape.bounds;
    if (collider.type == ShapeType::box) {
        // The centre of the intersection of two touching boxes.
        const Rect& collider_bounds = collider.bounds;
        const Vec2 min_corner = to_vec2(box.get_top_left()) + offset;
        const Vec2 max_corner = min_corner + to_vec2(box.get_size());
        const Vec2 doubled_midpoint{std::max<double>(min_corner.x, collider_bounds.left) +
                                        std::min<double>(max_corner.x, collider_bounds.right),
                                    std::max<double>(min_corner.y, collider_bounds.top) +
                                        std::min<double>(max_corner.y, collider_bounds.bottom)};
        return doubled_midpoint * 0.5;
    }
    Vec2 point = compute_leading_point(moving_shape, offset, normal);
    if (normal.x == 0 || normal.y == 0) {
        (normal.x == 0 ? point.x : point.y) =
            compute_shared_midpoint(moving_shape, offset, collider, normal);
    }
    return point;
}

} // namespace choque::detail
