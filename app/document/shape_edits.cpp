#include "document/shape_edits.hpp"

#include <choque/format.hpp>
#include <choque/geometry.hpp>
#include <choque/limits.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <tuple>

namespace choque::model {
namespace {

/// The position of each handle as a fraction of the shape's bounds. A circle uses the last four.
constexpr std::array<Vec2, 8> handle_anchors{
    {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0.5, 0}, {1, 0.5}, {0.5, 1}, {0, 0.5}}};

bool is_left_turn(Vec2 a, Vec2 b, Vec2 c) {
    return (b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x);
}

/// Returns one monotone chain of the convex hull of the sorted `points`, without its last vertex.
std::vector<Vec2> compute_half_hull(const std::vector<Vec2>& points) {
    std::vector<Vec2> chain;
    for (const Vec2 point : points) {
        while (chain.size() >= 2 && !is_left_turn(chain[chain.size() - 2], chain.back(), point)) {
            chain.pop_back();
        }
        chain.push_back(point);
    }
    chain.pop_back();
    return chain;
}

} // namespace

Box make_box_from_corners(Vec2 a, Vec2 b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::abs(a.x - b.x), std::abs(a.y - b.y)};
}

Box merge_boxes(const Box& a, const Box& b) {
    return make_box_from_corners({std::min(a.x, b.x), std::min(a.y, b.y)},
                                 {std::max(a.x + a.w, b.x + b.w), std::max(a.y + a.h, b.y + b.h)});
}

Shape translate_shape(const Shape& shape, Vec2 displacement) {
    return placed_at(shape, get_shape_position(shape) + displacement);
}

Polygon compute_hull_polygon(std::vector<Vec2> points) {
    std::ranges::sort(points, {}, [](Vec2 point) { return std::tuple(point.x, point.y); });
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (points.size() < 3) {
        return {points};
    }
    Polygon hull{compute_half_hull(points)};
    std::ranges::reverse(points);
    const std::vector<Vec2> second_chain = compute_half_hull(points);
    hull.points.insert(hull.points.end(), second_chain.begin(), second_chain.end());
    return hull;
}

Vec2 clamp_to_move_limit(Vec2 displacement) {
    constexpr double max_component = limits::max_displacement - 1;
    const double largest_component = std::max(std::abs(displacement.x), std::abs(displacement.y));
    return largest_component <= max_component ? displacement
                                              : displacement * (max_component / largest_component);
}

std::string format_shape_size(const Shape& shape) {
    const Box box = get_shape_bounds(shape);
    return std::holds_alternative<Circle>(shape)
               ? std::format("r {}", format_decimal(box.w / 2))
               : std::format("{} × {}", format_decimal(box.w), format_decimal(box.h));
}

std::vector<Vec2> get_resize_handles(const Shape& shape) {
    if (const auto* polygon = std::get_if<Polygon>(&shape)) {
        return polygon->points;
    }
    const Box box = get_shape_bounds(shape);
    std::vector<Vec2> handles;
    for (std::size_t handle_index = std::holds_alternative<Box>(shape) ? 0 : 4;
         handle_index < handle_anchors.size(); ++handle_index) {
        handles.push_back({box.x + box.w * handle_anchors[handle_index].x,
                           box.y + box.h * handle_anchors[handle_index].y});
    }
    return handles;
}

Shape move_resize_handle(Shape shape, std::size_t handle_index, Vec2 point) {
    if (auto* polygon = std::get_if<Polygon>(&shape)) {
        polygon->points.at(handle_index) = point;
    } else if (auto* circle = std::get_if<Circle>(&shape)) {
        circle->r = std::abs(handle_index % 2 == 0 ? point.y - circle->y : point.x - circle->x);
    } else {
        Box& box = std::get<Box>(shape);
        const Vec2 anchor = handle_anchors.at(handle_index);
        box = make_box_from_corners(
            {anchor.x == 0 ? point.x : box.x, anchor.y == 0 ? point.y : box.y},
            {anchor.x == 1 ? point.x : box.x + box.w, anchor.y == 1 ? point.y : box.y + box.h});
    }
    return shape;
}

} // namespace choque::model
