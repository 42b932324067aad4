#pragma once

#include "group/riding.hpp"

#include <bit>

namespace choque::detail {

inline constexpr const char* move_function_name = "move";

/// A move's displacement in whole subpixels, and the remainder that is carried to the next move.
struct QuantizedMove {
    std::uint32_t body_index;
    DisplacementRemainder remainder;
    std::int32_t x;
    std::int32_t y;

    [[nodiscard]] Point get_displacement() const { return {x, y}; }
};

inline std::uint32_t get_checked_movable_index(const BodyTable& bodies, BodyId body,
                                               const char* function) {
    const std::uint32_t index = bodies.get_checked_index(body, function);
    if (bodies.attributes[index].type == ShapeType::polygon &&
        bodies.attributes[index].kind == Kind::solid) [[unlikely]] {
        throw_polygon_body_error(function, body);
    }
    return index;
}

/// Subpixels by which a quantized displacement can differ from estimate_displacement().
inline constexpr std::int32_t max_estimate_error = 2;

/// A cheaper quantize_move(), which ignores the remainder. `displacement` must be within its limit.
inline Point estimate_displacement(Vec2 displacement) {
    return truncate_to_point(displacement * limits::subpixels_per_pixel);
}

inline QuantizedMove quantize_move(const BodyTable& bodies, std::uint32_t index,
                                   Vec2 displacement) {
    validate_displacement(displacement, move_function_name);
    constexpr std::int64_t fraction_scale = 1 << 15;
    const auto split_displacement = [](double pixels, std::int16_t& axis_remainder) {
        const std::int64_t scaled_displacement =
            std::llrint(pixels * (limits::subpixels_per_pixel * fraction_scale)) + axis_remainder;
        // Round a tie toward zero. Otherwise the remainder changes sign and moves the body back by
        // one subpixel on the next call.
        const std::int64_t axis_subpixels =
            (scaled_displacement + fraction_scale / 2 - 1 - (scaled_displacement >> 63)) >>
            std::countr_zero(std::uint64_t{fraction_scale});
        axis_remainder =
            static_cast<std::int16_t>(scaled_displacement - axis_subpixels * fraction_scale);
        return static_cast<std::int32_t>(axis_subpixels);
    };
    DisplacementRemainder remainder = bodies.motions[index].displacement_remainder;
    const std::int32_t x = split_displacement(displacement.x, remainder[0]);
    const std::int32_t y = split_displacement(displacement.y, remainder[1]);
    return {index, remainder, x, y};
}

} // namespace choque::detail
