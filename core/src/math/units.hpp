#pragma once

#include <choque/limits.hpp>
#include <choque/shapes.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>

#ifndef __SIZEOF_INT128__
#include <__msvc_int128.hpp>
#endif

// Integer geometry, in subpixels (1/256 px).
//
// Bit budget: a coordinate is below 2^29, so the difference of two, a size, a ray or a sum of radii
// is below 2^30, and an edge of a Minkowski difference is below 2^31. A dot or cross product of
// those is below 2^62 and fits in 64 bits. A product of two such products is below 2^124 and fits
// in Int128.
namespace choque::detail {

#ifdef __SIZEOF_INT128__
__extension__ using Int128 = __int128;
#else
using Int128 = std::_Signed128;
#endif

inline constexpr std::int32_t max_subpixel_coordinate =
    limits::max_coordinate * limits::subpixels_per_pixel;
inline constexpr double pixels_per_subpixel = 1.0 / limits::subpixels_per_pixel;

/// Returns `true_value` if `mask` is all ones and `false_value` if it is zero, without a branch.
constexpr std::int64_t select_by_mask(std::int64_t mask, std::int64_t true_value,
                                      std::int64_t false_value) {
    return false_value ^ ((true_value ^ false_value) & mask);
}

/// A point or a displacement.
struct Point {
    std::int64_t x;
    std::int64_t y;

    bool operator==(const Point&) const = default;
};

constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
constexpr Point operator-(Point a) { return {-a.x, -a.y}; }
constexpr std::int64_t dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
constexpr std::int64_t cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
constexpr bool is_zero(Point a) { return (a.x | a.y) == 0; }

/// Converts subpixels to floating point without scaling, for estimates that an exact test then
/// verifies.
constexpr Vec2 to_vec2(Point a) { return {static_cast<double>(a.x), static_cast<double>(a.y)}; }
constexpr Point truncate_to_point(Vec2 a) {
    return {static_cast<std::int64_t>(a.x), static_cast<std::int64_t>(a.y)};
}
// Separate from the public dot() and length(): the linker could substitute an inline copy that the
// application compiled with different floating-point flags.
constexpr double compute_dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
inline double compute_length(Vec2 a) { return std::sqrt(compute_dot(a, a)); }

/// Returns `a` scaled to length 1. A zero component is +0, so that it prints and hashes as 0.
inline Vec2 normalize_vector(Vec2 a) {
    const double magnitude = compute_length(a);
    return {a.x / magnitude + 0.0, a.y / magnitude + 0.0};
}

/// An axis-aligned rectangle.
struct Rect {
    std::int32_t left;
    std::int32_t top;
    std::int32_t right;
    std::int32_t bottom;

    bool operator==(const Rect&) const = default;

    [[nodiscard]] constexpr Point get_top_left() const { return {left, top}; }
    [[nodiscard]] constexpr Point get_size() const { return {right - left, bottom - top}; }
    [[nodiscard]] constexpr Rect translate_by(Point displacement) const {
        const auto x = static_cast<std::int32_t>(displacement.x);
        const auto y = static_cast<std::int32_t>(displacement.y);
        return {left + x, top + y, right + x, bottom + y};
    }
    [[nodiscard]] constexpr Rect expand_by(std::int32_t margin) const {
        return {left - margin, top - margin, right + margin, bottom + margin};
    }
    [[nodiscard]] constexpr Rect compute_union(const Rect& other) const {
        return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
                std::max(bottom, other.bottom)};
    }
    [[nodiscard]] constexpr Rect compute_swept_bounds(Point displacement) const {
        return compute_union(translate_by(displacement));
    }
    /// Returns true if the interiors intersect.
    [[nodiscard]] constexpr bool overlaps_rect(const Rect& other) const {
        // Combines the sign bits, so that the caller has one branch instead of four.
        return ((left - other.right) & (other.left - right) & (top - other.bottom) &
                (other.top - bottom)) < 0;
    }
    [[nodiscard]] constexpr bool contains_rect(const Rect& other) const {
        return ((other.left - left) | (other.top - top) | (right - other.right) |
                (bottom - other.bottom)) >= 0;
    }
    [[nodiscard]] constexpr bool is_within_limits() const {
        return ((left + max_subpixel_coordinate) | (top + max_subpixel_coordinate) |
                (max_subpixel_coordinate - right) | (max_subpixel_coordinate - bottom)) >= 0;
    }
};

constexpr Rect make_rect(Point corner, Point size) {
    return Rect{0, 0, static_cast<std::int32_t>(size.x), static_cast<std::int32_t>(size.y)}
        .translate_by(corner);
}

/// A rational time along a displacement. `denominator` is positive.
struct Fraction {
    std::int64_t numerator;
    std::int64_t denominator;

    [[nodiscard]] double to_double() const {
        return static_cast<double>(numerator) / static_cast<double>(denominator);
    }
};

/// Returns a negative value, zero or a positive value if `a` is less than, equal to or greater than
/// `b`.
inline int compare_fractions(Fraction a, Fraction b) {
    const Int128 lhs = Int128{a.numerator} * b.denominator;
    const Int128 rhs = Int128{b.numerator} * a.denominator;
    return static_cast<int>(lhs > rhs) - static_cast<int>(lhs < rhs);
}

/// Returns the nearest integer; ties round away from zero. Exact below 2^52.
template <class Integer = std::int64_t>
Integer round_to_nearest(double value) {
    // The largest double below one half: adding 0.5 itself would round 0.49999999999999994 up.
    return static_cast<Integer>(value + std::copysign(0x1.fffffffffffffp-2, value));
}

/// Returns true if |pixels| <= limit; false for NaN.
inline bool is_within_range(double pixels, double limit) { return std::fabs(pixels) <= limit; }
inline bool is_within_range(Vec2 pixels, double limit) {
    return is_within_range(pixels.x, limit) && is_within_range(pixels.y, limit);
}

/// Converts pixels to subpixels. `pixels` must have passed is_within_range().
inline std::int64_t to_subpixels(double pixels) {
    return round_to_nearest(pixels * limits::subpixels_per_pixel);
}
inline Point to_subpixels(Vec2 pixels) { return {to_subpixels(pixels.x), to_subpixels(pixels.y)}; }
constexpr Vec2 to_pixels(Point subpixels) { return to_vec2(subpixels) * pixels_per_subpixel; }
constexpr Box to_pixels(const Rect& rect) {
    const Vec2 corner = to_pixels(rect.get_top_left());
    const Vec2 size = to_pixels(rect.get_size());
    return {corner.x, corner.y, size.x, size.y};
}

} // namespace choque::detail
