#include "draw/outline_points.hpp"

#include <choque/geometry.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace choque::overlay {
namespace {

double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }

std::vector<Vec2> tessellate_circle(const Circle& circle, double zoom) {
    // This count keeps every chord within 0.2 window units of the circle.
    const int point_count =
        static_cast<int>(std::clamp(5 * std::sqrt(circle.r * zoom), 12.0, 1024.0));
    std::vector<Vec2> points;
    points.reserve(point_count);
    for (int i = 0; i < point_count; ++i) {
        const double angle = 2 * std::numbers::pi * i / point_count;
        points.push_back(Vec2{circle.x, circle.y} +
                         Vec2{std::cos(angle), std::sin(angle)} * circle.r);
    }
    return points;
}

std::vector<Vec2> make_clockwise(std::vector<Vec2> points) {
    double area = 0;
    for (std::size_t i = 2; i < points.size(); ++i) {
        area += cross(points[i - 1] - points[0], points[i] - points[0]);
    }
    if (area < 0) {
        std::reverse(points.begin(), points.end());
    }
    return points;
}

double get_support_fraction(double direction) {
    if (direction == 0) {
        return 0.5;
    }
    return direction > 0 ? 1 : 0;
}

} // namespace

std::vector<Vec2> compute_outline_points(const Shape& shape, double zoom) {
    if (const auto* box = std::get_if<Box>(&shape)) {
        return {get_box_point(*box, {0, 0}), get_box_point(*box, {1, 0}),
                get_box_point(*box, {1, 1}), get_box_point(*box, {0, 1})};
    }
    if (const auto* circle = std::get_if<Circle>(&shape)) {
        return tessellate_circle(*circle, zoom);
    }
    return make_clockwise(std::get<Polygon>(shape).points);
}

std::vector<Vec2> clip_polygon(std::vector<Vec2> outline, const std::vector<Vec2>& clip_outline) {
    std::vector<Vec2> clipped_points;
    for (std::size_t edge_index = 0; edge_index < clip_outline.size(); ++edge_index) {
        const Vec2 start = clip_outline[edge_index];
        const Vec2 edge_vector = clip_outline[(edge_index + 1) % clip_outline.size()] - start;
        clipped_points.clear();
        for (std::size_t i = 0; i < outline.size(); ++i) {
            const Vec2 a = outline[i];
            const Vec2 b = outline[(i + 1) % outline.size()];
            const double side_a = cross(edge_vector, a - start);
            const double side_b = cross(edge_vector, b - start);
            if (side_a >= 0) {
                clipped_points.push_back(a);
            }
            if (side_a * side_b < 0) {
                clipped_points.push_back(a + (b - a) * (side_a / (side_a - side_b)));
            }
        }
        outline.swap(clipped_points);
    }
    return outline;
}

std::optional<Box> intersect_boxes(const Box& a, const Box& b) {
    const double x = std::max(a.x, b.x);
    const double y = std::max(a.y, b.y);
    const Box intersection{x, y, std::min(a.x + a.w, b.x + b.w) - x,
                           std::min(a.y + a.h, b.y + b.h) - y};
    return intersection.w >= 0 && intersection.h >= 0 ? std::optional(intersection) : std::nullopt;
}

Box expand_box(const Box& box, double margin) {
    return {box.x - margin, box.y - margin, box.w + 2 * margin, box.h + 2 * margin};
}

Vec2 get_box_point(const Box& box, Vec2 fraction) {
    return {box.x + box.w * fraction.x, box.y + box.h * fraction.y};
}

Vec2 normalize_or_zero(Vec2 vector) {
    const double magnitude = length(vector);
    return magnitude > 0 ? vector * (1 / magnitude) : Vec2{};
}

Vec2 compute_support_offset(const Shape& shape, Vec2 direction) {
    if (const auto* circle = std::get_if<Circle>(&shape)) {
        return normalize_or_zero(direction) * circle->r;
    }
    const Box bounds = get_shape_bounds(shape);
    return {bounds.w * get_support_fraction(direction.x),
            bounds.h * get_support_fraction(direction.y)};
}

} // namespace choque::overlay
