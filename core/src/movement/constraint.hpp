#pragma once

#include "math/units.hpp"

#include <choque/small_vector.hpp>

namespace choque::detail {

/// A half-plane or the exterior of a circle, in subpixels. Every point satisfies the default value.
struct Constraint {
    Vec2 normal = {}; ///< A half-plane contains the points p with dot(p, normal) >= line_offset.
    double line_offset = 0;
    Vec2 center = {};
    double radius = 0; ///< Zero for a half-plane.

    /// Returns the unit normal into the feasible region at the boundary point `point`.
    [[nodiscard]] Vec2 get_normal_at(Vec2 point) const {
        return radius == 0 ? normal : normalize_vector(point - center);
    }
    [[nodiscard]] bool is_satisfied_by(Vec2 point) const;
};

/// Returns the intersection points of both boundaries. If `other` is the default value, returns the
/// boundary point of `constraint` nearest the origin.
SmallVector<Vec2, 2> intersect_constraints(const Constraint& constraint, const Constraint& other);

} // namespace choque::detail
