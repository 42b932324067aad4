#pragma once

#include "math/units.hpp"

#include <array>
#include <bit>
#include <vector>

namespace choque::detail {

/// Returns the outward normal of the edge from `a` to `b`, with the length of the edge.
constexpr Point compute_outward_normal(Point a, Point b) { return {b.y - a.y, a.x - b.x}; }

/// One edge of a ConvexHull, with the values that every sweep against it needs.
struct HullEdge {
    Point start;
    Point normal;             ///< Outward, with the length of the edge.
    std::int64_t line_offset; ///< dot(start, normal).
    Vec2 unit_normal;
    double length;
    std::int64_t whole_length; ///< `length`, rounded down within an error of 1.

    /// Returns the vector from `start` to the other end.
    [[nodiscard]] Point get_direction() const { return {-normal.y, normal.x}; }
};

/// An inclusive range of subpixels.
struct Interval {
    std::int32_t min;
    std::int32_t max;
};

/// A set of the edges of one hull: bit i is the edge that starts at vertex i.
using EdgeMask = std::uint32_t;
static_assert(limits::max_polygon_point_count <= 32);

/// A convex polygon's vertices relative to the top-left of its bounds: clockwise on screen from the
/// topmost, with no collinear vertices. Two vertices form a line segment.
class ConvexHull {
public:
    explicit ConvexHull(std::vector<Point> vertices);

    [[nodiscard]] auto begin() const { return vertices_.begin(); }
    [[nodiscard]] auto end() const { return vertices_.end(); }
    [[nodiscard]] std::size_t size() const { return vertices_.size(); }
    [[nodiscard]] Point operator[](std::size_t index) const { return vertices_[index]; }
    bool operator==(const ConvexHull& other) const { return vertices_ == other.vertices_; }

    /// Returns the first edge of `edges`, which must not be empty.
    [[nodiscard]] const HullEdge& get_first_edge(EdgeMask edges) const {
        return edges_[std::countr_zero(edges)];
    }
    /// Returns the edge with exactly this `unit_normal`, which must be one of `edges`.
    [[nodiscard]] const HullEdge& find_edge(EdgeMask edges, Vec2 unit_normal) const {
        while (!std::has_single_bit(edges) && get_first_edge(edges).unit_normal != unit_normal) {
            edges &= edges - 1;
        }
        return get_first_edge(edges);
    }

    /// Returns the first and last position, along a side of the bounds, of the vertices on that
    /// side. `normal` is the side's outward unit normal.
    [[nodiscard]] Interval get_side_interval(Vec2 normal) const {
        return side_intervals_[find_side(normal)];
    }

    /// Returns a superset of the edges that have a point with x in [`min_x`, `max_x`]. Within that
    /// strip they alone define the polygon, so the cost of a short sweep does not depend on size().
    [[nodiscard]] EdgeMask find_edges_in_strip(std::int64_t min_x, std::int64_t max_x) const {
        return edges_up_to_column_[find_column(max_x)] & edges_from_column_[find_column(min_x)];
    }
    /// Returns a superset of the sloped edges that a box can touch. Its left side sweeps
    /// [`left`, `left` + `sweep_width`].
    [[nodiscard]] EdgeMask find_sloped_edges(std::int64_t left, std::int64_t box_width,
                                             std::int64_t sweep_width) const {
        if (has_few_edges_) [[likely]] {
            return left_slopes_ | right_slopes_;
        }
        return (find_edges_in_strip(left, left + sweep_width) & right_slopes_) |
               (find_edges_in_strip(left + box_width, left + box_width + sweep_width) &
                left_slopes_);
    }

private:
    static constexpr std::int64_t column_count = 32;

    static std::size_t find_side(Vec2 normal) {
        return (normal.x != 0 ? 2 : 0) + (normal.x + normal.y > 0 ? 1 : 0);
    }
    [[nodiscard]] std::size_t find_column(std::int64_t x) const {
        return std::clamp<std::int64_t>(x >> column_shift_, 0, last_column_);
    }

    std::vector<HullEdge> edges_;
    EdgeMask left_slopes_ = 0;  ///< The sloped edges that face left.
    EdgeMask right_slopes_ = 0; ///< The sloped edges that face right.
    bool has_few_edges_;
    std::array<Interval, 4> side_intervals_{};
    int column_shift_ = 0;
    std::int64_t last_column_ = 0;
    std::array<EdgeMask, column_count> edges_up_to_column_{};
    std::array<EdgeMask, column_count> edges_from_column_{};
    std::vector<Point> vertices_;
};

} // namespace choque::detail
