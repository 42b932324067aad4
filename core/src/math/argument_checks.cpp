#include "math/argument_checks.hpp"

#include <choque/format.hpp>

#include <format>
#include <span>

namespace choque::detail {

void throw_argument_error(std::string_view label, std::string_view value, std::string_view expected,
                          ErrorCode code) {
    throw Error(std::format("{} is {}; expected {}", label, value, expected), code);
}

void throw_point_error(const char* label, Vec2 pixels) {
    throw_argument_error(label, format_vector(pixels),
                         std::format("coordinates in [-{0}, {0}] px", limits::max_coordinate));
}

void throw_displacement_error(const char* function, Vec2 pixels) {
    throw_argument_error(std::format("{}: displacement", function), format_vector(pixels),
                         std::format("components in [-{0}, {0}] px", limits::max_displacement));
}

void throw_bounds_error(const char* function, Rect bounds) {
    throw_argument_error(std::format("{}: the resulting bounding box", function),
                         format_shape(to_pixels(bounds)),
                         std::format("coordinates in [-{0}, {0}] px", limits::max_coordinate),
                         ErrorCode::limit_exceeded);
}

void throw_stale_handle_error(const char* function, BodyId body) {
    throw_argument_error(std::format("{}: body", function),
                         format_body_id(body) + ", which was removed or never added",
                         "the handle of a live body", ErrorCode::stale_handle);
}

void throw_polygon_body_error(const char* function, BodyId body) {
    throw_argument_error(std::format("{}: body", function), format_body_id(body) + ", a polygon",
                         "a box or a circle", ErrorCode::invalid_operation);
}

std::string format_vector(Vec2 vector) {
    return std::format("({}, {})", format_decimal(vector.x), format_decimal(vector.y));
}

std::string format_body_id(BodyId body) {
    return std::format("{{index {}, generation {}}}", body.index, body.generation);
}

std::string format_cell(Cell cell) {
    return std::format("(column {}, row {})", cell.column, cell.row);
}

std::string format_shape(const Shape& shape) {
    if (const Box* box = std::get_if<Box>(&shape)) {
        return std::format("Box{{{}, {}, {}, {}}}", format_decimal(box->x), format_decimal(box->y),
                           format_decimal(box->w), format_decimal(box->h));
    }
    if (const Circle* circle = std::get_if<Circle>(&shape)) {
        return std::format("Circle{{{}, {}, {}}}", format_decimal(circle->x),
                           format_decimal(circle->y), format_decimal(circle->r));
    }
    const std::vector<Vec2>& points = std::get<Polygon>(shape).points;
    if (points.size() > limits::max_polygon_point_count) {
        return std::format("a Polygon of {} points", points.size());
    }
    std::string text;
    for (const Vec2 point : points) {
        text += (text.empty() ? "" : ", ") + format_vector(point);
    }
    return std::format("Polygon{{{}}}", text);
}

} // namespace choque::detail
