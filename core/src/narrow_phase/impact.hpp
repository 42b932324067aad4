#pragma once

#include "math/units.hpp"

namespace choque::detail {

/// The feature of a Minkowski difference that a sweep hits. At equal times the lower value takes
/// priority.
enum class ContactFeature : std::uint8_t {
    face,
    arc,    ///< A circle hits a vertex or another circle.
    vertex, ///< A vertex hits a vertex, so the normal is ambiguous between two faces.
};

/// The first intersection of a sweep with a collider.
struct Impact {
    Fraction time; ///< Exact, except for arcs and for circles on sloped faces.
    Vec2 normal;   ///< Unit vector out of the collider; at a vertex, that of the first face.
    ContactFeature feature;

    /// Copies field by field: a wide load of recently stored fields would stall on store
    /// forwarding.
    void copy_fields(const Impact& other) {
        time.numerator = other.time.numerator;
        time.denominator = other.time.denominator;
        normal.x = other.normal.x;
        normal.y = other.normal.y;
        feature = other.feature;
    }
};

enum class SweepStatus : std::uint8_t { miss, hit, starts_inside };

} // namespace choque::detail
