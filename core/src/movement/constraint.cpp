#include "movement/constraint.hpp"

namespace choque::detail {
namespace {

using IntersectionPoints = SmallVector<Vec2, 2>;

void intersect_lines(const Constraint& a, const Constraint& b, IntersectionPoints& points) {
    const double determinant = a.normal.x * b.normal.y - a.normal.y * b.normal.x;
    if (determinant != 0) {
        points.push_back({(a.line_offset * b.normal.y - b.line_offset * a.normal.y) / determinant,
                          (b.line_offset * a.normal.x - a.line_offset * b.normal.x) / determinant});
    }
}

void intersect_line_and_circle(const Constraint& line, const Constraint& circle,
                               IntersectionPoints& points) {
    const double center_distance = line.line_offset - compute_dot(circle.center, line.normal);
    const double half_chord_squared =
        (circle.radius - center_distance) * (circle.radius + center_distance);
    if (half_chord_squared >= 0) {
        const Vec2 chord_midpoint = circle.center + line.normal * center_distance;
        const Vec2 half_chord = Vec2{-line.normal.y, line.normal.x} * std::sqrt(half_chord_squared);
        points.push_back(chord_midpoint - half_chord);
        points.push_back(chord_midpoint + half_chord);
    }
}

void intersect_circles(const Constraint& a, const Constraint& b, IntersectionPoints& points) {
    const double center_distance = compute_length(b.center - a.center);
    if (center_distance > 0) {
        const Vec2 axis = normalize_vector(b.center - a.center);
        const double chord_distance =
            (center_distance + (a.radius - b.radius) * (a.radius + b.radius) / center_distance) / 2;
        intersect_line_and_circle({axis, compute_dot(a.center, axis) + chord_distance}, a, points);
    }
}

} // namespace

bool Constraint::is_satisfied_by(Vec2 point) const {
    constexpr double epsilon = 1e-5;
    return radius == 0 ? compute_dot(point, normal) >= line_offset - epsilon
                       : compute_length(point - center) >= radius - epsilon;
}

IntersectionPoints intersect_constraints(const Constraint& constraint, const Constraint& other) {
    IntersectionPoints points;
    if (other.radius == 0 && other.normal == Vec2{}) {
        const Vec2 direction_to_origin =
            constraint.center == Vec2{} ? Vec2{0, -1} : normalize_vector(-constraint.center);
        points.push_back(constraint.radius == 0
                             ? constraint.normal * constraint.line_offset
                             : constraint.center + direction_to_origin * constraint.radius);
    } else if (constraint.radius == 0 && other.radius == 0) {
        intersect_lines(constraint, other, points);
    } else if (constraint.radius == 0) {
        intersect_line_and_circle(constraint, other, points);
    } else if (other.radius == 0) {
        intersect_line_and_circle(other, constraint, points);
    } else {
        intersect_circles(constraint, other, points);
    }
    return points;
}

} // namespace choque::detail
