#include "narrow_phase/minkowski_difference.hpp"

#include <limits>

namespace choque::detail {
namespace {

/// A shape without its radius, multiplied by `sign`: clockwise from the leftmost top vertex.
struct CorePolygon {
    CorePolygon(const FixedShapeView& fixed_shape, std::int64_t sign) {
        if (fixed_shape.type == ShapeType::polygon) {
            add_polygon(fixed_shape, sign);
            return;
        }
        const Rect rect = fixed_shape.bounds.expand_by(-fixed_shape.get_radius());
        const Point first_vertex =
            sign > 0 ? rect.get_top_left() : -(rect.get_top_left() + rect.get_size());
        const Point size = rect.get_size();
        vertices[vertex_count++] = first_vertex;
        if (!is_zero(size)) {
            vertices[vertex_count++] = first_vertex + Point{size.x, 0};
            vertices[vertex_count++] = first_vertex + size;
            vertices[vertex_count++] = first_vertex + Point{0, size.y};
        }
    }

    void add_polygon(const FixedShapeView& fixed_shape, std::int64_t sign) {
        const ConvexHull& hull = *fixed_shape.hull;
        const auto first_vertex =
            sign > 0 ? hull.begin() : std::max_element(hull.begin(), hull.end(), is_above);
        auto index = static_cast<std::size_t>(first_vertex - hull.begin());
        for (; vertex_count < hull.size(); index = index + 1 == hull.size() ? 0 : index + 1) {
            const Point point = hull[index] + fixed_shape.bounds.get_top_left();
            vertices[vertex_count++] = {sign * point.x, sign * point.y};
        }
    }

    [[nodiscard]] std::size_t get_edge_count() const { return vertex_count > 1 ? vertex_count : 0; }
    [[nodiscard]] Point get_edge(std::size_t index) const {
        return vertices[index + 1 == vertex_count ? 0 : index + 1] - vertices[index];
    }

    std::size_t vertex_count = 0;
    std::array<Point, limits::max_polygon_point_count> vertices;
};

/// Three-way comparison of the angles of `a` and `b`, measured clockwise from +x.
std::int64_t compare_edge_angles(Point a, Point b) {
    const auto get_half_plane = [](Point p) {
        return static_cast<int>(p.y < 0 || (p.y == 0 && p.x < 0));
    };
    return get_half_plane(a) != get_half_plane(b) ? get_half_plane(a) - get_half_plane(b)
                                                  : cross(b, a);
}

} // namespace

MinkowskiDifference::MinkowskiDifference(const FixedShapeView& moving_shape,
                                         const FixedShapeView& collider)
    : radius(moving_shape.get_radius() + collider.get_radius()) {
    const CorePolygon a(collider, 1);
    const CorePolygon b(moving_shape, -1);
    Point vertex = a.vertices[0] + b.vertices[0];
    std::size_t i = 0;
    std::size_t j = 0;
    do {
        vertices[vertex_count++] = vertex;
        const std::int64_t order =
            i == a.get_edge_count()
                ? 1
                : (j == b.get_edge_count() ? -1
                                           : compare_edge_angles(a.get_edge(i), b.get_edge(j)));
        if (order <= 0) {
            vertex = vertex + a.get_edge(i++);
        }
        if (order >= 0 && j < b.get_edge_count()) {
            vertex = vertex + b.get_edge(j++);
        }
    } while (i < a.get_edge_count() || j < b.get_edge_count());
}

bool MinkowskiDifference::contains_offset(Point offset) const {
    bool is_in_core = vertex_count > 2;
    for (std::size_t index = 0; index < vertex_count; ++index) {
        const Point relative_offset = offset - vertices[index];
        const Point edge = get_next_vertex(index) - vertices[index];
        is_in_core = is_in_core && dot(relative_offset, compute_outward_normal({0, 0}, edge)) < 0;
        if (radius != 0 && is_near_edge(relative_offset, edge, radius)) {
            return true;
        }
    }
    return is_in_core;
}

ClosestFeature find_closest_feature(const MinkowskiDifference& minkowski, Point offset) {
    // Outside a convex core, the closest feature is the one with the greatest signed distance to
    // `offset`.
    ClosestFeature closest_feature{{0, -1}, -std::numeric_limits<double>::infinity()};
    const auto update_closest = [&](Vec2 normal, double distance) {
        if (distance > closest_feature.distance) {
            closest_feature = {normal, distance};
        }
    };
    for (std::size_t index = 0; index < minkowski.vertex_count; ++index) {
        const Point vertex = minkowski.vertices[index];
        const Point relative_offset = offset - vertex;
        if (minkowski.get_edge_count() > 0) {
            const Vec2 normal = normalize_vector(
                to_vec2(compute_outward_normal(vertex, minkowski.get_next_vertex(index))));
            update_closest(normal, compute_dot(to_vec2(relative_offset), normal));
        }
        if (dot(relative_offset, minkowski.get_next_vertex(index) - vertex) <= 0 &&
            dot(relative_offset, minkowski.get_previous_vertex(index) - vertex) <= 0) {
            update_closest(is_zero(relative_offset) ? Vec2{0, -1}
                                                    : normalize_vector(to_vec2(relative_offset)),
                           compute_length(to_vec2(relative_offset)));
        }
    }
    return closest_feature;
}

} // namespace choque::detail
