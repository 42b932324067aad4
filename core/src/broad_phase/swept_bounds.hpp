#pragma once

#include "math/units.hpp"

namespace choque::detail {

/// Returns conservative bounds of the area that `mover_bounds` sweeps between two fractions of
/// `displacement`.
inline Rect compute_swept_bounds(const Rect& mover_bounds, Point displacement,
                                 double start_fraction, double end_fraction) {
    const auto get_bounds_at = [&](double fraction) {
        return mover_bounds.translate_by(truncate_to_point(to_vec2(displacement) * fraction));
    };
    return get_bounds_at(start_fraction).compute_union(get_bounds_at(end_fraction)).expand_by(2);
}

/// Returns the fraction of `axis_displacement` that one subpixel is. For a displacement of 0,
/// returns a value above 1.
template <class Real>
Real get_fraction_per_subpixel(std::int64_t axis_displacement) {
    return 1 / (axis_displacement == 0 ? Real{0.25} : static_cast<Real>(axis_displacement));
}

} // namespace choque::detail
