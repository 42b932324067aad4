#pragma once

#include <choque/body.hpp>
#include <choque/shapes.hpp>
#include <choque/small_vector.hpp>

#include <algorithm>
#include <cmath>
#include <optional>

// Geometry for move validation. It treats the moving body as a point and each solid as a Minkowski
// difference, in floating point, so that it shares no code and no rounding with the `exact`
// resolver.
namespace choque::validation {

/// Pixels. Far less than a subpixel, and far more than the error of a double at the maximum
/// coordinate.
inline constexpr double distance_epsilon = 1e-6;

inline double dot_product(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
inline double cross_product(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
inline double compute_length(Vec2 a) { return std::sqrt(dot_product(a, a)); }
inline Vec2 normalize_vector(Vec2 a) { return a == Vec2{} ? a : a * (1 / compute_length(a)); }

/// An axis-aligned range of positions, with inclusive bounds.
struct Region {
    Vec2 min_corner;
    Vec2 max_corner;

    [[nodiscard]] static Region from_points(Vec2 a, Vec2 b) {
        return Region{a, a}.expand_to_point(b);
    }
    [[nodiscard]] Region expand_to_point(Vec2 point) const {
        return {{std::min(min_corner.x, point.x), std::min(min_corner.y, point.y)},
                {std::max(max_corner.x, point.x), std::max(max_corner.y, point.y)}};
    }
    [[nodiscard]] Region expand_by(double margin) const {
        return {min_corner - Vec2{margin, margin}, max_corner + Vec2{margin, margin}};
    }
    [[nodiscard]] bool intersects_region(const Region& other) const {
        return min_corner.x <= other.max_corner.x && other.min_corner.x <= max_corner.x &&
               min_corner.y <= other.max_corner.y && other.min_corner.y <= max_corner.y;
    }
    [[nodiscard]] bool contains_point(Vec2 point) const {
        return intersects_region({point, point});
    }
    [[nodiscard]] Vec2 clamp_point(Vec2 point) const {
        return {std::clamp(point.x, min_corner.x, max_corner.x),
                std::clamp(point.y, min_corner.y, max_corner.y)};
    }
};

/// An edge of a convex polygon. Its length may be zero.
struct Edge {
    Vec2 start;
    Vec2 end;
    Vec2 normal; ///< Outward unit normal.
};

/// The point at which a straight path enters an obstacle.
struct PathIntersection {
    double time = 0; ///< Fraction of the path before the intersection.
    Vec2 normal;     ///< Zero if the path starts inside.
    bool is_face_hit = true;
};

/// The positions at which a moving body overlaps one convex solid: a polygon inflated by `radius`.
class Obstacle {
public:
    /// `moving_shape` is a box or a circle; its position is ignored.
    Obstacle(const Shape& solid_shape, const Shape& moving_shape, const Target& target,
             OneWay one_way);

    /// Returns the penetration depth of `point`; negative outside.
    [[nodiscard]] double compute_depth(Vec2 point) const;
    /// Returns the first point at which the path's depth exceeds `inset`.
    [[nodiscard]] std::optional<PathIntersection> intersect_path(Vec2 start_point, Vec2 end_point,
                                                                 double inset) const;
    /// Returns the point of maximum depth on the path.
    [[nodiscard]] Vec2 find_deepest_point(Vec2 start_point, Vec2 end_point) const;
    /// Returns true if `point` is entirely on the open side of a one-way obstacle, within
    /// `tolerance`.
    [[nodiscard]] bool is_on_open_side(Vec2 point, double tolerance) const;

    /// Calls `visitor(corner, normal)` for `subdivision_count - 1` interior points of each rounded
    /// corner.
    template <class Visitor>
    void for_each_arc_sample(int subdivision_count, const Visitor& visitor) const {
        for (std::size_t index = 0; radius > 0 && index < edges.size(); ++index) {
            const Vec2 start_normal = edges[index].normal;
            const Vec2 end_normal = edges[(index + 1) % edges.size()].normal;
            const double arc_angle = std::atan2(cross_product(start_normal, end_normal),
                                                dot_product(start_normal, end_normal));
            for (int sample_index = 1; sample_index < subdivision_count; ++sample_index) {
                const double angle = arc_angle * sample_index / subdivision_count;
                visitor(edges[index].end,
                        start_normal * std::cos(angle) +
                            Vec2{-start_normal.y, start_normal.x} * std::sin(angle));
            }
        }
    }

    SmallVector<Edge, 4> edges; ///< In winding order.
    double radius = 0;
    Region bounds; ///< Includes `radius`.
    Target target;
    Box solid_bounds;    ///< Bounds of the original solid.
    Vec2 open_direction; ///< Unit vector toward the open side, or zero if the solid is not one-way.

private:
    void build_box_edges(Vec2 min_corner, Vec2 max_corner);
    void build_hull_edges(std::vector<Vec2> points);
    [[nodiscard]] std::optional<PathIntersection>
    intersect_rounded_boundary(Vec2 start_point, Vec2 displacement, double effective_radius) const;
};

} // namespace choque::validation
