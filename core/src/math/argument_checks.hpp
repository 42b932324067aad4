#pragma once

#include "math/units.hpp"

#include <choque/body.hpp>
#include <choque/error.hpp>

#include <string>
#include <string_view>

// Validates public API arguments and converts them to subpixels.
namespace choque::detail {

// `function` is the name of a public function, and `label` is "<function>: <parameter>". The
// throwing functions are not inline, so a check costs its caller only a comparison.

/// Throws Error with "<label> is <value>; expected <expected>".
[[noreturn]] void throw_argument_error(std::string_view label, std::string_view value,
                                       std::string_view expected,
                                       ErrorCode code = ErrorCode::invalid_argument);
[[noreturn]] void throw_point_error(const char* label, Vec2 pixels);
[[noreturn]] void throw_displacement_error(const char* function, Vec2 pixels);
[[noreturn]] void throw_bounds_error(const char* function, Rect bounds);
[[noreturn]] void throw_stale_handle_error(const char* function, BodyId body);
[[noreturn]] void throw_polygon_body_error(const char* function, BodyId body);

/// Returns "(x, y)".
std::string format_vector(Vec2 vector);
/// Returns "{index 3, generation 1}".
std::string format_body_id(BodyId body);
/// Returns "(column 3, row 1)".
std::string format_cell(Cell cell);
/// Returns text such as "Box{0, 0, 16, 15}". A long polygon is abbreviated.
std::string format_shape(const Shape& shape);

inline constexpr const char* invalid_coordinate_message =
    "a coordinate is not a number within +-2,000,000 px";
inline constexpr const char* invalid_size_message =
    "a size is not a number from 1/256 px to 4,000,000 px";
inline constexpr const char* out_of_bounds_message = "the shape extends beyond +-2,000,000 px";
static_assert(limits::max_coordinate == 2'000'000, "Reword the messages");

inline Point to_checked_point(Vec2 pixels, const char* label) {
    if (!is_within_range(pixels, limits::max_coordinate)) [[unlikely]] {
        throw_point_error(label, pixels);
    }
    return to_subpixels(pixels);
}

inline void validate_displacement(Vec2 pixels, const char* function) {
    if (!is_within_range(pixels, limits::max_displacement)) [[unlikely]] {
        throw_displacement_error(function, pixels);
    }
}

inline bool is_valid_size(double pixels) {
    return is_within_range(pixels, 2.0 * limits::max_coordinate) && to_subpixels(pixels) > 0;
}

/// Rounds `box` to subpixels into `rect`. Returns an error message, or null if it is valid.
inline const char* round_box(const Box& box, Rect& rect) {
    if (!is_within_range({box.x, box.y}, limits::max_coordinate)) [[unlikely]] {
        return invalid_coordinate_message;
    }
    if (!is_valid_size(box.w) || !is_valid_size(box.h)) [[unlikely]] {
        return invalid_size_message;
    }
    rect = make_rect(to_subpixels({box.x, box.y}), to_subpixels({box.w, box.h}));
    return std::max(rect.right, rect.bottom) <= max_subpixel_coordinate ? nullptr
                                                                        : out_of_bounds_message;
}

inline Rect validate_rect(const Rect& rect, const char* function) {
    if (!rect.is_within_limits()) [[unlikely]] {
        throw_bounds_error(function, rect);
    }
    return rect;
}

} // namespace choque::detail
