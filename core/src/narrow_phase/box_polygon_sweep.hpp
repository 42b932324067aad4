#pragma once

#include "narrow_phase/fixed_shape.hpp"
#include "narrow_phase/impact.hpp"

// A box against a convex polygon. Their Minkowski difference is the intersection of four
// axis-aligned half-planes and one half-plane for each sloped edge, so it need not be constructed.
namespace choque::detail {

/// Returns the corner of `box` that is deepest behind a face with `normal`.
inline Point get_leading_corner(const Rect& box, Point normal) {
    return {normal.x > 0 ? box.left : box.right, normal.y > 0 ? box.top : box.bottom};
}

/// Requires that `box` has a positive size and overlaps the bounds of `polygon`.
inline bool box_overlaps_polygon(const Rect& box, const FixedShapeView& polygon) {
    const Rect local_box = box.translate_by(-polygon.bounds.get_top_left());
    for (EdgeMask edges = polygon.hull->find_sloped_edges(local_box.left, box.get_size().x, 0);
         edges != 0; edges &= edges - 1) {
        const HullEdge& edge = polygon.hull->get_first_edge(edges);
        if (dot(get_leading_corner(local_box, edge.normal), edge.normal) >= edge.line_offset) {
            return false;
        }
    }
    return true;
}

/// The part of a sweep that is inside every half-plane added so far.
class SweepInterval {
public:
    /// Adds a half-plane that the sweep starts `height` outside of, and approaches by
    /// `approach_rate`. Returns false if the whole sweep is outside. `get_normal()` returns its
    /// unit normal.
    template <class GetNormal>
    bool add_half_plane(std::int64_t height, std::int64_t approach_rate, GetNormal get_normal) {
        if (height >= 0) {
            if (height >= approach_rate) {
                return false;
            }
            add_entry({height, approach_rate}, get_normal());
        } else if (height > approach_rate &&
                   compare_fractions({-height, -approach_rate}, exit_time_) < 0) {
            exit_time_ = {-height, -approach_rate};
        }
        return true;
    }

    SweepStatus get_status(Impact& impact) const {
        if (entry_.time.denominator == 0) {
            return SweepStatus::starts_inside;
        }
        if (compare_fractions(entry_.time, exit_time_) >= 0) {
            return SweepStatus::miss;
        }
        impact.copy_fields(entry_);
        return SweepStatus::hit;
    }

private:
    void add_entry(Fraction time, Vec2 normal) {
        const int order = entry_.time.denominator == 0 ? 1 : compare_fractions(time, entry_.time);
        if (order > 0) {
            entry_ = {time, normal, ContactFeature::face};
        } else if (order == 0) {
            entry_.feature = ContactFeature::vertex;
            // A vertex has the normal of the face that starts there, clockwise.
            if (entry_.normal.x * normal.y > entry_.normal.y * normal.x) {
                entry_.normal = normal;
            }
        }
    }

    Impact entry_{
        {0, 0}, {}, ContactFeature::face}; ///< The denominator is 0 until an entry exists.
    Fraction exit_time_{1, 1};
};

/// Requires that `box` has a positive size.
inline SweepStatus sweep_box_against_polygon(const Rect& box, Point displacement,
                                             const FixedShapeView& polygon, Impact& impact) {
    const Rect local_box = box.translate_by(-polygon.bounds.get_top_left());
    SweepInterval interval;
    for (EdgeMask edges = polygon.hull->find_sloped_edges(
             local_box.left + std::min<std::int64_t>(displacement.x, 0), box.get_size().x,
             std::abs(displacement.x));
         edges != 0; edges &= edges - 1) {
        const HullEdge& edge = polygon.hull->get_first_edge(edges);
        if (!interval.add_half_plane(
                dot(get_leading_corner(local_box, edge.normal), edge.normal) - edge.line_offset,
                -dot(displacement, edge.normal), [&] { return edge.unit_normal; })) {
            return SweepStatus::miss;
        }
    }
    const Rect& bounds = polygon.bounds;
    const auto add_side = [&](std::int64_t height, std::int64_t approach_rate, Vec2 normal) {
        return interval.add_half_plane(height, approach_rate, [&] { return normal; });
    };
    return add_side(bounds.top - box.bottom, displacement.y, {0, -1}) &&
                   add_side(bounds.left - box.right, displacement.x, {-1, 0}) &&
                   add_side(box.left - bounds.right, -displacement.x, {1, 0}) &&
                   add_side(box.top - bounds.bottom, -displacement.y, {0, 1})
               ? interval.get_status(impact)
               : SweepStatus::miss;
}

} // namespace choque::detail
