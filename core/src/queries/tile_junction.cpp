#include "queries/tile_junction.hpp"

#include "sweep/hit_selection.hpp"

#include <tuple>

namespace choque::detail {
namespace {

/// Returns whether `shape`, including its boundary, contains the origin perturbed by an
/// infinitesimal `primary_offset` and a second-order `secondary_offset`. With nonzero offsets, the
/// point cannot be on the boundary.
bool contains_perturbed_origin(const MinkowskiDifference& shape, Point primary_offset,
                               Point secondary_offset) {
    for (std::size_t index = 0; index < shape.vertex_count; ++index) {
        const Point normal =
            compute_outward_normal(shape.vertices[index], shape.get_next_vertex(index));
        const std::tuple signed_distance(-dot(shape.vertices[index], normal),
                                         dot(primary_offset, normal),
                                         dot(secondary_offset, normal));
        if (signed_distance > std::tuple(0, 0, 0)) {
            return false;
        }
    }
    return shape.vertex_count > 2;
}

} // namespace

TileJunction::TileJunction(const QueryFilter& query_filter, std::uint16_t map_index, Point point,
                           bool should_include_one_way)
    : point_(point) {
    const FixedShapeView point_shape = make_point_shape(point);
    const CellRange cells = get_tile_store(query_filter.world.maps[map_index])
                                .get_cell_range(point_shape.bounds.expand_by(1));
    query_filter.for_each_tile_shape(
        map_index, cells,
        [&](const FixedShapeView& fixed_shape, const Target& target, const TileKind& kind) {
            if ((should_include_one_way || kind.one_way == OneWay::none) &&
                contains_perturbed_origin(MinkowskiDifference(point_shape, fixed_shape), {0, 0},
                                          {0, 0}) &&
                query_filter.options.filter(target)) {
                shapes_.push_back({fixed_shape, target});
            }
        });
}

bool TileJunction::is_covered(Point primary_offset, Point secondary_offset) const {
    return std::any_of(shapes_.begin(), shapes_.end(), [&](const TileShape& tile_shape) {
        return contains_perturbed_origin(
            MinkowskiDifference(make_point_shape(point_), tile_shape.shape), primary_offset,
            secondary_offset);
    });
}

template <class Visitor>
void TileJunction::for_each_exposed_face(Visitor&& visitor) const {
    for (const TileShape& tile_shape : shapes_) {
        const MinkowskiDifference shape(make_point_shape(point_), tile_shape.shape);
        for (std::size_t index = 0; index < shape.vertex_count; ++index) {
            const Point a = shape.vertices[index];
            const Point b = shape.get_next_vertex(index);
            const Point normal = compute_outward_normal(a, b);
            for (const Point endpoint : {a, b}) {
                if (dot(a, normal) == 0 && !is_zero(endpoint) && !is_covered(endpoint, normal)) {
                    visitor(normal, endpoint);
                }
            }
        }
    }
}

bool TileJunction::is_enclosed() const {
    bool has_exposed_face = false;
    for_each_exposed_face([&](Point /*normal*/, Point /*endpoint*/) { has_exposed_face = true; });
    return !shapes_.empty() && !has_exposed_face;
}

std::optional<Vec2> TileJunction::select_hit_normal(Point displacement) const {
    std::optional<VertexFace> best_face;
    for_each_exposed_face([&](Point outward_normal, Point endpoint) {
        const VertexFace face{normalize_vector(to_vec2(outward_normal)), endpoint};
        if (dot(outward_normal, displacement) < 0 &&
            (!best_face || compute_vertex_face_rank(face, displacement) >
                               compute_vertex_face_rank(*best_face, displacement))) {
            best_face = face;
        }
    });
    return best_face.transform([](const VertexFace& face) { return face.normal; });
}

} // namespace choque::detail
