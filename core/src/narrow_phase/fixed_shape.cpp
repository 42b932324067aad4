#include "narrow_phase/fixed_shape.hpp"

#include "math/argument_checks.hpp"

namespace choque::detail {
namespace {

using PointList = std::vector<Point>;

const char* round_shape(const Box& box, FixedShape& fixed_shape) {
    fixed_shape.type = ShapeType::box;
    return round_box(box, fixed_shape.bounds);
}

const char* round_shape(const Circle& circle, FixedShape& fixed_shape) {
    if (!is_within_range({circle.x, circle.y}, limits::max_coordinate)) {
        return invalid_coordinate_message;
    }
    if (!is_valid_size(circle.r)) {
        return invalid_size_message;
    }
    fixed_shape.bounds = make_rect(to_subpixels({circle.x, circle.y}), {0, 0})
                             .expand_by(static_cast<std::int32_t>(to_subpixels(circle.r)));
    fixed_shape.type = ShapeType::circle;
    return nullptr;
}

/// Returns the convex hull of `points`, clockwise on screen from the topmost vertex.
PointList compute_convex_hull(PointList points) {
    std::sort(points.begin(), points.end(), is_above);
    points.erase(std::unique(points.begin(), points.end()), points.end());
    PointList hull;
    for (int chain_index = 0; chain_index < 2; ++chain_index) {
        const std::size_t chain_start = hull.size();
        for (const Point point : points) {
            while (hull.size() > chain_start + 1 &&
                   cross(hull.back() - hull[hull.size() - 2], point - hull.back()) <= 0) {
                hull.pop_back();
            }
            hull.push_back(point);
        }
        hull.pop_back();
        std::reverse(points.begin(), points.end());
    }
    return hull;
}

/// Returns true if every edge of `points` lies on `hull`, within the concavity that rounding can
/// cause.
bool follows_hull(const PointList& points, const PointList& hull) {
    constexpr double max_concavity = 2;
    const auto is_on_hull = [&](Point a, Point b) {
        for (std::size_t index = 0; index < hull.size(); ++index) {
            const Point edge = hull[(index + 1) % hull.size()] - hull[index];
            const auto depth = std::max(cross(edge, a - hull[index]), cross(edge, b - hull[index]));
            if (static_cast<double>(depth) <= max_concavity * compute_length(to_vec2(edge))) {
                return true;
            }
        }
        return false;
    };
    for (std::size_t index = 0; index < points.size(); ++index) {
        if (!is_on_hull(points[index], points[(index + 1) % points.size()])) {
            return false;
        }
    }
    return true;
}

[[gnu::noinline]] const char* round_shape(const Polygon& polygon, FixedShape& fixed_shape) {
    static_assert(limits::max_polygon_point_count == 32, "Reword the message");
    if (polygon.points.size() < 2 || polygon.points.size() > limits::max_polygon_point_count) {
        return "a polygon needs from 2 to 32 points";
    }
    PointList points;
    for (const Vec2 point : polygon.points) {
        if (!is_within_range(point, limits::max_coordinate)) {
            return invalid_coordinate_message;
        }
        points.push_back(to_subpixels(point));
    }
    PointList hull = compute_convex_hull(points);
    if (hull.size() < 2) {
        return "a polygon's points are all equal";
    }
    if (!follows_hull(points, hull)) {
        return "a polygon is not convex";
    }
    fixed_shape.bounds = make_rect(hull.front(), {0, 0});
    for (const Point point : hull) {
        fixed_shape.bounds = fixed_shape.bounds.compute_union(make_rect(point, {0, 0}));
    }
    for (Point& point : hull) {
        point = point - fixed_shape.bounds.get_top_left();
    }
    fixed_shape.type = ShapeType::polygon;
    fixed_shape.hull_owner = std::make_shared<const ConvexHull>(std::move(hull));
    fixed_shape.hull = fixed_shape.hull_owner.get();
    return nullptr;
}

[[noreturn, gnu::noinline]] void throw_shape_error(const Shape& shape, const char* label,
                                                   const char* problem) {
    throw Error(std::string(label) + " is " + format_shape(shape) + ": " + problem);
}

} // namespace

const char* make_fixed_shape(const Shape& shape, FixedShape& fixed_shape) {
    if (const char* problem = std::visit(
            [&](const auto& alternative) { return round_shape(alternative, fixed_shape); },
            shape)) {
        return problem;
    }
    return fixed_shape.bounds.is_within_limits() ? nullptr : out_of_bounds_message;
}

[[gnu::flatten]] FixedShape to_checked_shape(const Shape& shape, const char* label) {
    FixedShape fixed_shape;
    if (const char* problem = make_fixed_shape(shape, fixed_shape)) {
        throw_shape_error(shape, label, problem);
    }
    return fixed_shape;
}

Shape to_pixel_shape(const FixedShapeView& fixed_shape) {
    if (fixed_shape.type == ShapeType::box) {
        return to_pixels(fixed_shape.bounds);
    }
    if (fixed_shape.type == ShapeType::circle) {
        const Vec2 center = to_pixels(fixed_shape.get_position());
        return Circle{center.x, center.y, fixed_shape.get_radius() * pixels_per_subpixel};
    }
    Polygon polygon;
    for (const Point point : *fixed_shape.hull) {
        polygon.points.push_back(to_pixels(point + fixed_shape.bounds.get_top_left()));
    }
    return polygon;
}

} // namespace choque::detail
