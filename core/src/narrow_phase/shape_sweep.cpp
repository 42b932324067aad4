#include "narrow_phase/shape_sweep.hpp"

#include <utility>

namespace choque::detail {
namespace {

/// Requires that `displacement` crosses the line of edge `index` inwards, and that the radius is
/// zero.
bool sweep_sharp_edge(const MinkowskiDifference& minkowski, std::size_t index, Point displacement,
                      Impact& impact) {
    const Point a = minkowski.vertices[index];
    const Point b = minkowski.get_next_vertex(index);
    const std::int64_t side_a = cross(displacement, a);
    const std::int64_t side_b = cross(displacement, b);
    if (side_a < 0 || side_b > 0) {
        return false;
    }
    const bool is_at_vertex = minkowski.vertex_count > 2 && (side_a == 0 || side_b == 0);
    // A vertex hit belongs to the edge that starts there, if the previous edge also faces the
    // sweep.
    if (is_at_vertex &&
        (side_b == 0 ||
         dot(displacement, compute_outward_normal(minkowski.get_previous_vertex(index), a)) >= 0)) {
        return false;
    }
    const Point normal = compute_outward_normal(a, b);
    impact = {{-dot(a, normal), -dot(displacement, normal)},
              normalize_vector(to_vec2(normal)),
              is_at_vertex ? ContactFeature::vertex : ContactFeature::face};
    return true;
}

/// Returns the faces at the vertex where `box` touches the box or polygon `collider`. They are the
/// two half-planes of sweep_box_against_polygon() on whose lines the box lies.
std::array<VertexFace, 2> get_box_vertex_faces(const Rect& box, const FixedShapeView& collider) {
    std::array<VertexFace, 2> faces{};
    std::size_t face_count = 0;
    const auto add_side = [&](bool is_touching, Vec2 normal) {
        if (is_touching) {
            const Interval side = get_side_interval(collider, normal);
            const std::int64_t length =
                side.max - side.min + (normal.x == 0 ? box.get_size().x : box.get_size().y);
            faces[face_count++ % 2] = {
                normal, truncate_to_point(Vec2{-normal.y, normal.x} * static_cast<double>(length))};
        }
    };
    add_side(box.bottom == collider.bounds.top, {0, -1});
    add_side(box.top == collider.bounds.bottom, {0, 1});
    add_side(box.right == collider.bounds.left, {-1, 0});
    add_side(box.left == collider.bounds.right, {1, 0});
    if (collider.type == ShapeType::polygon) {
        const Rect local_box = box.translate_by(-collider.bounds.get_top_left());
        for (EdgeMask edges = collider.hull->find_sloped_edges(local_box.left, box.get_size().x, 0);
             edges != 0; edges &= edges - 1) {
            const HullEdge& edge = collider.hull->get_first_edge(edges);
            if (dot(get_leading_corner(local_box, edge.normal), edge.normal) == edge.line_offset) {
                faces[face_count++ % 2] = {edge.unit_normal, edge.get_direction()};
            }
        }
    }
    if (cross(faces[0].edge, faces[1].edge) < 0) {
        std::swap(faces[0], faces[1]);
    }
    faces[0].edge = -faces[0].edge;
    return faces;
}

} // namespace

SweepStatus sweep_polygon(const FixedShapeView& moving_shape, Point displacement,
                          const FixedShapeView& collider, Impact& impact) {
    if (collider.type == ShapeType::circle) {
        const SweepStatus status =
            sweep_circle_against_polygon(collider, -displacement, moving_shape, impact);
        if (status == SweepStatus::hit) {
            impact.normal = Vec2{} - impact.normal;
        }
        return status;
    }
    const MinkowskiDifference minkowski(moving_shape, collider);
    if (minkowski.contains_offset({0, 0})) {
        return SweepStatus::starts_inside;
    }
    for (std::size_t index = 0; index < minkowski.get_edge_count(); ++index) {
        const Point a = minkowski.vertices[index];
        const Point normal = compute_outward_normal(a, minkowski.get_next_vertex(index));
        if (dot(a, normal) <= 0 && dot(displacement - a, normal) < 0 &&
            sweep_sharp_edge(minkowski, index, displacement, impact)) {
            return SweepStatus::hit;
        }
    }
    return SweepStatus::miss;
}

std::array<VertexFace, 2> get_vertex_faces(const FixedShapeView& moving_shape, Point displacement,
                                           const FixedShapeView& collider, const Impact& impact) {
    const Point vertex = compute_vertex_offset(displacement, impact.time);
    if (moving_shape.is_proper_box()) {
        return get_box_vertex_faces(moving_shape.bounds.translate_by(vertex), collider);
    }
    const MinkowskiDifference minkowski(moving_shape, collider);
    const Point* const vertices = minkowski.vertices.data();
    const auto index = static_cast<std::size_t>(
        std::find(vertices, vertices + minkowski.vertex_count, vertex) - vertices);
    const Point previous_vertex = minkowski.get_previous_vertex(index);
    const Point next_vertex = minkowski.get_next_vertex(index);
    return {{{normalize_vector(to_vec2(compute_outward_normal(previous_vertex, vertex))),
              previous_vertex - vertex},
             {normalize_vector(to_vec2(compute_outward_normal(vertex, next_vertex))),
              next_vertex - vertex}}};
}

bool is_blocked_by_one_way(const FixedShapeView& moving_shape, Point displacement,
                           const FixedShapeView& collider, OneWay side, Impact& impact) {
    const Vec2 one_way_normal = get_one_way_normal(side);
    if (impact.feature == ContactFeature::vertex) {
        const auto [first_face, second_face] =
            get_vertex_faces(moving_shape, displacement, collider, impact);
        impact.normal = compute_dot(first_face.normal, one_way_normal) >=
                                compute_dot(second_face.normal, one_way_normal)
                            ? first_face.normal
                            : second_face.normal;
    }
    if (compute_dot(impact.normal, one_way_normal) <= 0) {
        return false;
    }
    // A box's face can be hit only from fully outside, but its corner can also be hit from the
    // side.
    const Rect& a = moving_shape.bounds;
    const Rect& b = collider.bounds;
    const std::array<bool, 5> is_fully_outside{true, a.bottom <= b.top, a.top >= b.bottom,
                                               a.right <= b.left, a.left >= b.right};
    return collider.type != ShapeType::box || is_fully_outside[static_cast<std::size_t>(side)];
}

} // namespace choque::detail
