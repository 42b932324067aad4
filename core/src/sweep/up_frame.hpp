#pragma once

#include "math/units.hpp"

namespace choque::detail {

/// The coordinate system of a body's up direction. Local y points down and local x is lateral, so
/// the rules of floors, walls and ceilings are written once for all four directions. Local x is
/// world x if up is vertical, and world y otherwise.
class UpFrame {
public:
    /// `up_direction` is a unit vector along an axis.
    explicit constexpr UpFrame(Point up_direction = {0, -1})
        : is_transposed_(up_direction.x != 0), is_inverted_(up_direction.x + up_direction.y > 0) {}

    /// Converts a Point or Vec2 from world to local coordinates.
    template <class Vector>
    [[nodiscard]] constexpr Vector to_local(Vector vector) const {
        return invert_y(transpose_vector(vector));
    }
    /// Converts a Point or Vec2 from local to world coordinates.
    template <class Vector>
    [[nodiscard]] constexpr Vector to_world(Vector vector) const {
        return transpose_vector(invert_y(vector));
    }
    [[nodiscard]] constexpr Rect to_local(const Rect& rect) const {
        return invert_y(transpose_rect(rect));
    }
    [[nodiscard]] constexpr Rect to_world(const Rect& rect) const {
        return transpose_rect(invert_y(rect));
    }

    /// Returns the world displacement of `distance` subpixels downward.
    [[nodiscard]] constexpr Point get_down(std::int64_t distance = 1) const {
        return to_world(Point{0, distance});
    }
    /// Returns the world displacement of `distance` subpixels along local x.
    [[nodiscard]] constexpr Point get_lateral(std::int64_t distance = 1) const {
        return to_world(Point{distance, 0});
    }

private:
    template <class Vector>
    [[nodiscard]] constexpr Vector transpose_vector(Vector vector) const {
        return is_transposed_ ? Vector{vector.y, vector.x} : vector;
    }
    template <class Vector>
    [[nodiscard]] constexpr Vector invert_y(Vector vector) const {
        return is_inverted_ ? Vector{vector.x, -vector.y} : vector;
    }
    [[nodiscard]] constexpr Rect transpose_rect(const Rect& rect) const {
        return is_transposed_ ? Rect{rect.top, rect.left, rect.bottom, rect.right} : rect;
    }
    [[nodiscard]] constexpr Rect invert_y(const Rect& rect) const {
        return is_inverted_ ? Rect{rect.left, -rect.bottom, rect.right, -rect.top} : rect;
    }

    bool is_transposed_;
    bool is_inverted_;
};

} // namespace choque::detail
