#include "import/model/outline.hpp"

#include "import/model/convex_decomposition.hpp"

#include <choque/error.hpp>
#include <choque/geometry.hpp>
#include <choque/limits.hpp>

#include <algorithm>
#include <cmath>
#include <format>
#include <numbers>

namespace choque::io {
namespace {

std::vector<Vec2> snap_to_subpixels(std::vector<Vec2> points) {
    for (Vec2& point : points) {
        if (!(std::abs(point.x) <= limits::max_coordinate &&
              std::abs(point.y) <= limits::max_coordinate)) {
            throw Error(std::format("the shape has a vertex at ({:g}, {:g}); expected coordinates "
                                    "within +-2,000,000 px",
                                    point.x, point.y),
                        ErrorCode::limit_exceeded);
        }
        point = {round_to_subpixel(point.x), round_to_subpixel(point.y)};
    }
    points.erase(std::unique(points.begin(), points.end()), points.end());
    return points;
}

ConvexDecomposition decompose_polyline(const std::vector<Vec2>& points) {
    ConvexDecomposition decomposition;
    for (std::size_t index = 1; index < points.size(); ++index) {
        decomposition.shapes.emplace_back(Polygon{{points[index - 1], points[index]}});
    }
    return decomposition;
}

ConvexDecomposition decompose_closed_outline(std::vector<Vec2> points) {
    if (points.size() > 1 && points.front() == points.back()) {
        points.pop_back();
    }
    if (points.size() < 2) {
        return {};
    }
    if (Shape polygon = Polygon{points}; problem_with(polygon) == nullptr) {
        return {{std::move(polygon)}};
    }
    const std::vector<Polygon> parts = decompose_polygon(points);
    if (!parts.empty()) {
        return {{parts.begin(), parts.end()}};
    }
    points.push_back(points.front());
    return {
        decompose_polyline(points).shapes,
        "a polygon that crosses itself or has over 10,000 points is solid along its edges only"};
}

ConvexDecomposition decompose_rectangle(const std::vector<Vec2>& corners) {
    const Box box = compute_point_bounds(corners);
    const bool is_axis_aligned = std::all_of(corners.begin(), corners.end(), [&](Vec2 point) {
        return (point.x == box.x || point.x == box.x + box.w) &&
               (point.y == box.y || point.y == box.y + box.h);
    });
    return is_axis_aligned && corners.size() == 4 && box.w > 0 && box.h > 0
               ? ConvexDecomposition{{box}}
               : decompose_closed_outline(corners);
}

ConvexDecomposition decompose_curved_outline(const Outline& outline) {
    const Vec2 center = (outline.points[0] + outline.points[2]) * 0.5;
    Vec2 major_axis = (outline.points[1] - outline.points[0]) * 0.5;
    Vec2 minor_axis = (outline.points[3] - outline.points[0]) * 0.5;
    if (length(major_axis) < length(minor_axis)) {
        std::swap(major_axis, minor_axis);
    }
    const Shape circle = Circle{round_to_subpixel(center.x), round_to_subpixel(center.y),
                                round_to_subpixel(length(major_axis))};
    if (round_to_subpixel(length(major_axis) - length(minor_axis)) == 0 &&
        std::abs(dot(major_axis, minor_axis)) < 1e-3) {
        return problem_with(circle) == nullptr ? ConvexDecomposition{{circle}}
                                               : ConvexDecomposition{};
    }
    // A capsule is two semicircles separated along the major axis.
    const bool is_capsule = outline.type == Outline::Type::capsule;
    const Vec2 cap_axis =
        is_capsule ? major_axis * (length(minor_axis) / length(major_axis)) : major_axis;
    constexpr int vertex_count = limits::max_polygon_point_count;
    constexpr int half_vertex_count = vertex_count / 2;
    std::vector<Vec2> points;
    for (int vertex_index = 0; vertex_index < vertex_count; ++vertex_index) {
        const double sign = vertex_index < half_vertex_count ? 1 : -1;
        const double angle = std::numbers::pi * (vertex_index % half_vertex_count) /
                             (is_capsule ? half_vertex_count - 1 : half_vertex_count);
        points.push_back(center + (major_axis - cap_axis + cap_axis * std::sin(angle) +
                                   minor_axis * std::cos(angle)) *
                                      sign);
    }
    return {decompose_closed_outline(snap_to_subpixels(points)).shapes,
            is_capsule ? "a capsule is approximated by a polygon of 32 vertices"
                       : "an ellipse is approximated by a polygon of 32 vertices"};
}

} // namespace

AffineTransform AffineTransform::make_rotation(Vec2 origin, double degrees) {
    const double radians = std::fmod(degrees, 360) * std::numbers::pi / 180;
    Vec2 x_axis{std::cos(radians), std::sin(radians)};
    if (std::fmod(degrees, 90) == 0) {
        x_axis = {std::round(x_axis.x), std::round(x_axis.y)};
    }
    return {origin, x_axis, {-x_axis.y, x_axis.x}};
}

Outline Outline::from_size(Vec2 size, Type type) {
    return {type, box_to_polygon({0, 0, size.x, size.y}).points};
}

void Outline::apply_transform(const AffineTransform& transform) {
    std::transform(points.begin(), points.end(), points.begin(), transform);
}

ConvexDecomposition decompose_outline(const Outline& outline) {
    const std::vector<Vec2> points = snap_to_subpixels(outline.points);
    switch (outline.type) {
    case Outline::Type::rectangle:
        return decompose_rectangle(points);
    case Outline::Type::polygon:
        return decompose_closed_outline(points);
    case Outline::Type::polyline:
        return decompose_polyline(points);
    default:
        return decompose_curved_outline(outline);
    }
}

Polygon box_to_polygon(const Box& box) {
    const Vec2 max_corner{box.x + box.w, box.y + box.h};
    return {{{box.x, box.y}, {max_corner.x, box.y}, max_corner, {box.x, max_corner.y}}};
}

Box compute_point_bounds(const std::vector<Vec2>& points) {
    Vec2 min_corner = points.front();
    Vec2 max_corner = min_corner;
    for (const Vec2 point : points) {
        min_corner = {std::min(min_corner.x, point.x), std::min(min_corner.y, point.y)};
        max_corner = {std::max(max_corner.x, point.x), std::max(max_corner.y, point.y)};
    }
    return {min_corner.x, min_corner.y, max_corner.x - min_corner.x, max_corner.y - min_corner.y};
}

} // namespace choque::io
