// Draws the overlap test of two shapes.
#include "draw/draw_internal.hpp"
#include "draw/outline_points.hpp"

#include <choque/geometry.hpp>

#include <algorithm>
#include <cmath>
#include <format>

namespace choque::overlay {
namespace {

constexpr Color first_color = palette::solid_neighbor;
constexpr Color second_color = palette::solid;

// In Pen::unit, measured outward from the two boxes.
constexpr double first_interval_offset = 22;
constexpr double second_interval_offset = 33;
constexpr double result_interval_offset = 46;
constexpr double interval_margin = 76;

// Maps (coordinate on the axis, offset from the baseline in Pen::unit) to world pixels.
struct IntervalAxis {
    const Pen& pen;
    bool is_x;
    double baseline; // The coordinate on the other axis, in pixels.

    // The x intervals lie below the boxes, and the y intervals to their right.
    [[nodiscard]] Vec2 make_point(double coordinate, double lateral_coordinate) const {
        return is_x ? Vec2{coordinate, lateral_coordinate} : Vec2{lateral_coordinate, coordinate};
    }
    [[nodiscard]] Vec2 get_point(double coordinate, double offset) const {
        return make_point(coordinate, baseline + pen.pixels(offset));
    }
    [[nodiscard]] double get_start(const Box& box) const { return is_x ? box.x : box.y; }
    [[nodiscard]] double get_end(const Box& box) const {
        return is_x ? box.x + box.w : box.y + box.h;
    }
    [[nodiscard]] double get_lateral_end(const Box& box) const {
        return is_x ? box.y + box.h : box.x + box.w;
    }
};

void draw_interval(const IntervalAxis& axis, const Box& box, double offset, Color color) {
    for (const double coordinate : {axis.get_start(box), axis.get_end(box)}) {
        axis.pen.line(axis.make_point(coordinate, axis.get_lateral_end(box)),
                      axis.get_point(coordinate, offset), {scale_opacity(color, 0.45), 1, 3});
    }
    axis.pen.line(axis.get_point(axis.get_start(box), offset),
                  axis.get_point(axis.get_end(box), offset), {color, 6});
}

// Draws the intervals of `a` and `b` on one axis, and their intersection or the gap between them.
void draw_intervals(const IntervalAxis& axis, const Box& a, const Box& b) {
    const Pen& pen = axis.pen;
    draw_interval(axis, a, first_interval_offset, first_color);
    draw_interval(axis, b, second_interval_offset, second_color);
    const double start = std::max(axis.get_start(a), axis.get_start(b));
    const double end = std::min(axis.get_end(a), axis.get_end(b));
    const Color color = start < end ? palette::no_hit : palette::hit;
    for (const double coordinate : {start, end}) {
        pen.line(axis.get_point(coordinate, first_interval_offset - 6),
                 axis.get_point(coordinate, result_interval_offset + 5), {color, 1.25F});
    }
    pen.line(axis.get_point(start, result_interval_offset),
             axis.get_point(end, result_interval_offset),
             start < end ? Stroke{color, 6} : Stroke{color, 2, 3});
    const std::string result_text = start < end    ? "overlap " + format_pixels(end - start)
                                    : start == end ? "touching"
                                                   : "gap " + format_pixels(start - end);
    pen.label(axis.get_point((start + end) / 2, result_interval_offset + 3),
              std::format("{}: {}", axis.is_x ? 'x' : 'y', result_text), color,
              axis.make_point(0, 1));
}

void draw_box_test(const Pen& pen, const Box& a, const Box& b) {
    const Box view = pen.camera().visible();
    const double margin = pen.pixels(interval_margin);
    const Vec2 far_corner{std::max(a.x + a.w, b.x + b.w), std::max(a.y + a.h, b.y + b.h)};
    draw_intervals({pen, true, std::min(far_corner.y, view.y + view.h - margin)}, a, b);
    draw_intervals({pen, false, std::min(far_corner.x, view.x + view.w - margin)}, a, b);
}

// Draws the right triangle whose legs are dx and dy and whose hypotenuse is the distance.
void draw_distance_triangle(const Pen& pen, const DistanceTest& test) {
    const Vec2 delta = test.to - test.from;
    const Vec2 corner{test.to.x, test.from.y};
    const Vec2 signs{std::copysign(1.0, delta.x), std::copysign(1.0, delta.y)};
    const Color color = test.is_overlapping ? palette::no_hit : palette::hit;
    const Stroke leg_stroke{scale_opacity(palette::text, 0.8), 1.5F, 4};
    const double marker_size = pen.pixels(9);
    if (std::min(std::abs(delta.x), std::abs(delta.y)) > 2 * marker_size) {
        pen.fill(Polygon{{test.from, corner, test.to}}, scale_opacity(palette::text, 0.05));
        const Vec2 inner_corner = corner + Vec2{-signs.x, signs.y} * marker_size;
        pen.line({inner_corner.x, corner.y}, inner_corner, {palette::secondary_text, 1});
        pen.line({corner.x, inner_corner.y}, inner_corner, {palette::secondary_text, 1});
    }
    pen.line(test.from, corner, leg_stroke);
    pen.line(corner, test.to, leg_stroke);
    pen.line(test.from, test.to, {color, 3});
    pen.label((test.from + test.to) * 0.5,
              std::format("distance {} {} {}", format_pixels(std::round(test.distance * 100) / 100),
                          test.is_overlapping ? "<" : ">=", format_pixels(test.radius_sum)),
              color, {-signs.x, signs.y});
    pen.label((test.from + corner) * 0.5, "dx " + format_pixels(delta.x), palette::text,
              {0, -signs.y});
    pen.label((corner + test.to) * 0.5, "dy " + format_pixels(delta.y), palette::text,
              {signs.x, 0});
}

// Draws a radius along `direction`, which points away from the triangle.
void draw_radius(const Pen& pen, const Circle& circle, Vec2 direction, Color color) {
    const Vec2 center{circle.x, circle.y};
    pen.arrow(center, center + direction * circle.r, {color, 2});
    pen.label(center + direction * circle.r, "r " + format_pixels(circle.r), color,
              {std::round(direction.x), std::round(direction.y)});
}

void draw_distance_test(const Pen& pen, const Circle& circle, const Shape& other,
                        Color circle_color) {
    const DistanceTest test = compare_distance(circle, other);
    const Vec2 direction =
        test.from == test.to ? Vec2{1, 0} : normalize_or_zero(test.to - test.from);
    draw_distance_triangle(pen, test);
    draw_radius(pen, circle, -direction, circle_color);
    if (const auto* other_circle = std::get_if<Circle>(&other)) {
        draw_radius(pen, *other_circle, direction, second_color);
    }
    pen.dot(test.from, palette::text);
    pen.dot(test.to, palette::text);
}

} // namespace

void draw_pair(const Pen& pen, const Shape& a, const Shape& b) {
    const ViewportClip clip(pen);
    pen.reserve(get_shape_bounds(a));
    // Labels may lie inside a large shape, such as a radius of action, to stay near their lines.
    if (const Box bounds = get_shape_bounds(b); std::min(bounds.w, bounds.h) < pen.pixels(240)) {
        pen.reserve(bounds);
    }
    if (const auto* circle = std::get_if<Circle>(&a)) {
        draw_distance_test(pen, *circle, b, first_color);
    } else if (const auto* circle_b = std::get_if<Circle>(&b)) {
        draw_distance_test(pen, *circle_b, a, second_color);
    } else if (std::holds_alternative<Box>(a) && std::holds_alternative<Box>(b)) {
        draw_box_test(pen, std::get<Box>(a), std::get<Box>(b));
    } else if (const std::optional<Penetration> separation = penetration(a, b)) {
        const Vec2 from = get_shape_position(a) + compute_support_offset(a, -separation->normal);
        pen.arrow(from, from + separation->normal * separation->depth, {palette::correction, 2});
        pen.label(from, "depth " + format_pixels(separation->depth) + " px", palette::correction,
                  {0, 1});
    }
}

} // namespace choque::overlay
