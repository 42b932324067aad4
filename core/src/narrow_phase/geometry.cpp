#include "math/argument_checks.hpp"
#include "narrow_phase/minkowski_difference.hpp"

#include <choque/geometry.hpp>

namespace choque {
namespace {

using detail::to_checked_shape;

EdgeComparison compare_edges(std::int32_t start, std::int32_t end) {
    return {start * detail::pixels_per_subpixel, end * detail::pixels_per_subpixel, start < end};
}

} // namespace

bool overlaps(const Shape& a, const Shape& b) {
    return detail::shapes_overlap(to_checked_shape(a, "overlaps: a"),
                                  to_checked_shape(b, "overlaps: b"));
}

bool contains(const Shape& shape, Vec2 point) {
    const detail::Point subpixel_point = detail::to_checked_point(point, "contains: point");
    return detail::shapes_overlap({detail::make_rect(subpixel_point, {0, 0})},
                                  to_checked_shape(shape, "contains: shape"));
}

std::optional<Penetration> penetration(const Shape& a, const Shape& b) {
    const detail::MinkowskiDifference minkowski(to_checked_shape(a, "penetration: a"),
                                                to_checked_shape(b, "penetration: b"));
    if (!minkowski.contains_offset({0, 0})) {
        return std::nullopt;
    }
    const detail::ClosestFeature closest_feature = detail::find_closest_feature(minkowski, {0, 0});
    const double depth = static_cast<double>(minkowski.radius) - closest_feature.distance;
    return Penetration{closest_feature.normal, depth * detail::pixels_per_subpixel};
}

std::array<EdgeComparison, 4> compare_boxes(const Box& a, const Box& b) {
    const detail::Rect bounds_a = to_checked_shape(a, "compare_boxes: a").bounds;
    const detail::Rect bounds_b = to_checked_shape(b, "compare_boxes: b").bounds;
    return {
        compare_edges(bounds_a.left, bounds_b.right), compare_edges(bounds_b.left, bounds_a.right),
        compare_edges(bounds_a.top, bounds_b.bottom), compare_edges(bounds_b.top, bounds_a.bottom)};
}

DistanceTest compare_distance(const Circle& circle, const Shape& other) {
    const detail::FixedShape fixed_shape = to_checked_shape(circle, "compare_distance: circle");
    const detail::MinkowskiDifference minkowski(fixed_shape,
                                                to_checked_shape(other, "compare_distance: other"));
    const detail::ClosestFeature closest_feature = detail::find_closest_feature(minkowski, {0, 0});
    DistanceTest result;
    result.distance = std::max(closest_feature.distance, 0.0) * detail::pixels_per_subpixel;
    result.from = detail::to_pixels(fixed_shape.get_position());
    result.to = result.from - closest_feature.normal * result.distance;
    result.radius_sum = static_cast<double>(minkowski.radius) * detail::pixels_per_subpixel;
    // The squared distance between subpixel points is an integer; rounding removes the square
    // root's error.
    constexpr double subpixels_per_pixel_squared =
        limits::subpixels_per_pixel * limits::subpixels_per_pixel;
    result.distance_squared =
        std::round(result.distance * result.distance * subpixels_per_pixel_squared) /
        subpixels_per_pixel_squared;
    result.radius_sum_squared = result.radius_sum * result.radius_sum;
    result.is_overlapping = minkowski.contains_offset({0, 0});
    return result;
}

double dot(Vec2 a, Vec2 b) { return detail::compute_dot(a, b); }

double length(Vec2 vector) { return detail::compute_length(vector); }

Vec2 clip(Vec2 velocity, Vec2 normal) { return reflect(velocity, normal, 0); }

Vec2 reflect(Vec2 velocity, Vec2 normal, double restitution) {
    return velocity - normal * ((1 + restitution) * std::min(dot(velocity, normal), 0.0));
}

} // namespace choque
