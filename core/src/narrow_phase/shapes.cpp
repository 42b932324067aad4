#include "narrow_phase/fixed_shape.hpp"

#include <choque/shapes.hpp>

namespace choque {

Box get_shape_bounds(const Shape& shape) {
    if (const auto* box = std::get_if<Box>(&shape)) {
        return *box;
    }
    if (const auto* circle = std::get_if<Circle>(&shape)) {
        return {circle->x - circle->r, circle->y - circle->r, 2 * circle->r, 2 * circle->r};
    }
    const std::vector<Vec2>& points = std::get<Polygon>(shape).points;
    Vec2 min_corner = points.empty() ? Vec2{} : points.front();
    Vec2 max_corner = min_corner;
    for (const Vec2 point : points) {
        min_corner = {std::min(min_corner.x, point.x), std::min(min_corner.y, point.y)};
        max_corner = {std::max(max_corner.x, point.x), std::max(max_corner.y, point.y)};
    }
    return {min_corner.x, min_corner.y, max_corner.x - min_corner.x, max_corner.y - min_corner.y};
}

Vec2 get_shape_position(const Shape& shape) {
    if (const auto* circle = std::get_if<Circle>(&shape)) {
        return {circle->x, circle->y};
    }
    const Box bounds = get_shape_bounds(shape);
    return {bounds.x, bounds.y};
}

Vec2 get_shape_center(const Shape& shape) {
    if (std::holds_alternative<Circle>(shape)) {
        return get_shape_position(shape);
    }
    const Box bounds = get_shape_bounds(shape);
    return {bounds.x + bounds.w / 2, bounds.y + bounds.h / 2};
}

Shape placed_at(Shape shape, Vec2 position) {
    if (const auto* box = std::get_if<Box>(&shape)) {
        return Box{position.x, position.y, box->w, box->h};
    }
    if (const auto* circle = std::get_if<Circle>(&shape)) {
        return Circle{position.x, position.y, circle->r};
    }
    const Vec2 corner = get_shape_position(shape);
    for (Vec2& point : std::get<Polygon>(shape).points) {
        point = point - corner + position;
    }
    return shape;
}

double round_to_subpixel(double pixels) {
    return std::round(pixels * limits::subpixels_per_pixel) * detail::pixels_per_subpixel + 0.0;
}

const char* problem_with(const Shape& shape) {
    detail::FixedShape fixed_shape;
    return detail::make_fixed_shape(shape, fixed_shape);
}

Shape round_shape_to_subpixels(Shape shape) {
    if (auto* box = std::get_if<Box>(&shape)) {
        *box = {round_to_subpixel(box->x), round_to_subpixel(box->y), round_to_subpixel(box->w),
                round_to_subpixel(box->h)};
    } else if (auto* circle = std::get_if<Circle>(&shape)) {
        *circle = {round_to_subpixel(circle->x), round_to_subpixel(circle->y),
                   round_to_subpixel(circle->r)};
    } else {
        for (Vec2& point : std::get<Polygon>(shape).points) {
            point = {round_to_subpixel(point.x), round_to_subpixel(point.y)};
        }
    }
    return shape;
}

} // namespace choque
