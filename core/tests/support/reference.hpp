#pragma once

#include <choque/choque.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

// Slow reference geometry that is simple to verify and shares no code with the library.
namespace choque::testing {

/// The convex hull of `vertices`, expanded by `radius`. Both are in subpixels.
struct ReferenceShape {
    struct Vertex {
        long long x;
        long long y;
    };

    /// `inset` shrinks a box or circle by that many subpixels on every side.
    explicit ReferenceShape(const Shape& shape, int inset = 0) {
        if (const auto* circle = std::get_if<Circle>(&shape)) {
            vertices = {to_vertex({circle->x, circle->y})};
            radius = to_vertex({circle->r, 0}).x - inset;
        } else if (const auto* box = std::get_if<Box>(&shape)) {
            const Vertex min_corner = to_vertex({box->x, box->y});
            const Vertex max_corner = to_vertex({box->x + box->w, box->y + box->h});
            for (const long long x : {min_corner.x + inset, max_corner.x - inset}) {
                for (const long long y : {min_corner.y + inset, max_corner.y - inset}) {
                    vertices.push_back({x, y});
                }
            }
        } else {
            for (const Vec2 point : std::get<Polygon>(shape).points) {
                vertices.push_back(to_vertex(point));
            }
        }
    }

    /// Returns the area swept by this shape along `displacement`.
    [[nodiscard]] ReferenceShape compute_swept_shape(Vec2 displacement) const {
        ReferenceShape swept_shape = *this;
        for (const Vertex vertex : vertices) {
            swept_shape.vertices.push_back(
                {vertex.x + to_vertex(displacement).x, vertex.y + to_vertex(displacement).y});
        }
        return swept_shape;
    }

    static Vertex to_vertex(Vec2 pixel_position) {
        return {std::llround(pixel_position.x * 256), std::llround(pixel_position.y * 256)};
    }

    std::vector<Vertex> vertices;
    long long radius = 0;
};

/// Returns whether `b` lies beyond `a` along `axis` by at least the sum of their radii.
inline bool is_separating_axis(const ReferenceShape& a, const ReferenceShape& b,
                               ReferenceShape::Vertex axis) {
    __extension__ using Int128 = __int128;
    const long long radius_sum = a.radius + b.radius;
    const Int128 min_gap_squared =
        Int128{radius_sum * radius_sum} * (axis.x * axis.x + axis.y * axis.y);
    for (const ReferenceShape::Vertex p : a.vertices) {
        for (const ReferenceShape::Vertex q : b.vertices) {
            const long long gap = (q.x - p.x) * axis.x + (q.y - p.y) * axis.y;
            if (gap < 0 || Int128{gap} * gap < min_gap_squared) {
                return false;
            }
        }
    }
    return axis.x != 0 || axis.y != 0;
}

/// Convex shapes are disjoint if and only if the direction between two of their vertices, or its
/// normal, is a separating axis.
inline bool reference_overlaps(const ReferenceShape& a, const ReferenceShape& b) {
    for (const ReferenceShape::Vertex axis :
         {ReferenceShape::Vertex{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
        if (is_separating_axis(a, b, axis)) {
            return false;
        }
    }
    std::vector<ReferenceShape::Vertex> all_vertices = a.vertices;
    all_vertices.insert(all_vertices.end(), b.vertices.begin(), b.vertices.end());
    for (const ReferenceShape::Vertex p : all_vertices) {
        for (const ReferenceShape::Vertex q : all_vertices) {
            if (is_separating_axis(a, b, {q.x - p.x, q.y - p.y}) ||
                is_separating_axis(a, b, {p.y - q.y, q.x - p.x})) {
                return false;
            }
        }
    }
    return true;
}

} // namespace choque::testing
