#pragma once

#include "narrow_phase/impact.hpp"
#include "sweep/up_frame.hpp"

#include <optional>

// The exact stop of a segment may lie between grid points. Floating-point arithmetic proposes
// adjacent grid points, and only the exact integer test accepts one.
namespace choque::detail {

// Rounding error allowed in a candidate, in subpixels. It affects candidate order and never an
// overlap test.
inline constexpr double rounding_epsilon = 1e-6;

/// Returns the grid point that is adjacent to `target_point`, is not behind the line and satisfies
/// `is_acceptable`, trying the nearest first.
template <class Predicate>
std::optional<Point> find_outward_point(Vec2 target_point, Vec2 line_point, Vec2 normal,
                                        UpFrame frame, Predicate is_acceptable) {
    const auto is_valid = [&](Point point) {
        return compute_dot(to_vec2(point) - line_point, normal) >= -2 * rounding_epsilon &&
               is_acceptable(point);
    };
    const Point nearest_point{round_to_nearest(target_point.x), round_to_nearest(target_point.y)};
    if (is_valid(nearest_point)) {
        return nearest_point;
    }
    const Vec2 rounding_error = target_point - to_vec2(nearest_point);
    const auto get_sign = [](double component) -> std::int64_t {
        return static_cast<int>(component > rounding_epsilon) -
               static_cast<int>(component < -rounding_epsilon);
    };
    const Point x_offset{get_sign(rounding_error.x), 0};
    const Point y_offset{0, get_sign(rounding_error.y)};
    const bool is_x_dominant = std::fabs(rounding_error.x) == std::fabs(rounding_error.y)
                                   ? frame.get_lateral().x != 0
                                   : std::fabs(rounding_error.x) > std::fabs(rounding_error.y);
    for (const Point offset : {is_x_dominant ? x_offset : y_offset,
                               is_x_dominant ? y_offset : x_offset, x_offset + y_offset}) {
        if (!is_zero(offset) && is_valid(nearest_point + offset)) {
            return nearest_point + offset;
        }
    }
    return std::nullopt;
}

/// Returns the grid point nearest to `target_point` that is not behind the line through
/// `line_point` with `normal`. `frame` breaks ties.
inline Point round_outward(Vec2 target_point, Vec2 line_point, Vec2 normal,
                           UpFrame frame = UpFrame()) {
    const std::optional<Point> point =
        find_outward_point(target_point, line_point, normal, frame, [](Point) { return true; });
    return point ? *point
                 : Point{round_to_nearest(target_point.x + normal.x),
                         round_to_nearest(target_point.y + normal.y)};
}

/// Returns the grid offset nearest to the exact stop of `impact` that satisfies `can_stop_at` and
/// has a positive component along `direction`, or zero.
template <class Predicate>
Point find_rounded_stop(Point displacement, const Impact& impact, Point direction, UpFrame frame,
                        Predicate can_stop_at) {
    const Vec2 exact_stop = to_vec2(displacement) * impact.time.to_double();
    const double stop_distance = std::max(std::fabs(exact_stop.x), std::fabs(exact_stop.y));
    // A body within one subpixel of the exact stop does not move: alternating between adjacent grid
    // points would cause drift.
    for (std::int64_t backoff_distance = 0;
         static_cast<double>(backoff_distance) <= stop_distance - 1 + rounding_epsilon;
         backoff_distance = std::max(backoff_distance + 1, backoff_distance * 3 / 2)) {
        const Vec2 target_point =
            exact_stop * (1 - static_cast<double>(backoff_distance) / stop_distance);
        if (const std::optional<Point> stop_offset = find_outward_point(
                target_point, exact_stop, impact.normal, frame,
                [&](Point offset) { return dot(offset, direction) > 0 && can_stop_at(offset); })) {
            return *stop_offset;
        }
    }
    return {0, 0};
}

} // namespace choque::detail
