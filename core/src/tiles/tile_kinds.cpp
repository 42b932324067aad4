#include "tiles/tile_kinds.hpp"

#include "math/argument_checks.hpp"
#include "math/hash.hpp"

#include <utility>

namespace choque {
namespace detail {
namespace {

constexpr const char* polygon_label = "add_kind: one of kind.polygons";

FixedShape make_tile_shape(const Polygon& polygon, Point tile_size) {
    FixedShape fixed_shape = to_checked_shape(polygon, polygon_label);
    const Rect tile_rect = make_rect({0, 0}, tile_size);
    if (tile_rect.compute_union(fixed_shape.bounds) != tile_rect) {
        throw_argument_error(polygon_label, format_shape(polygon) + ", partly outside the tile",
                             "points from (0, 0) to " + format_vector(to_pixels(tile_size)));
    }
    const Point size = fixed_shape.bounds.get_size();
    const auto is_bounds_corner = [&](Point point) {
        return (point.x == 0 || point.x == size.x) && (point.y == 0 || point.y == size.y);
    };
    // Store a rectangular polygon as a box, so that a half tile is as fast and exact as a full
    // tile.
    if (fixed_shape.hull->size() == 4 &&
        std::all_of(fixed_shape.hull->begin(), fixed_shape.hull->end(), is_bounds_corner)) {
        return {{fixed_shape.bounds}, nullptr};
    }
    return fixed_shape;
}

} // namespace

KindTable make_default_kinds(Point tile_size) {
    KindTable table;
    table.kinds.push_back({.name = "empty", .layers = 0});
    table.shapes.emplace_back();
    append_kind(table, {.name = "solid"}, tile_size);
    return table;
}

void append_kind(KindTable& table, const TileKind& kind, Point tile_size) {
    if (table.kinds.size() == limits::max_tile_kind_count) {
        throw_argument_error("add_kind: the kind count", std::to_string(table.kinds.size() + 1),
                             "at most " + std::to_string(limits::max_tile_kind_count),
                             ErrorCode::limit_exceeded);
    }
    if (kind.one_way > OneWay::right) {
        throw_argument_error("add_kind: kind.one_way",
                             std::to_string(std::to_underlying(kind.one_way)),
                             "an enumerator of OneWay");
    }
    std::vector<FixedShape> shapes;
    std::uint64_t hash = combine_hash(table.hash, kind.one_way, kind.trigger, kind.layers);
    for (const Polygon& polygon : kind.polygons) {
        shapes.push_back(make_tile_shape(polygon, tile_size));
        for (const Vec2 point : polygon.points) {
            hash = combine_hash(hash, to_subpixels(point.x), to_subpixels(point.y));
        }
        hash = combine_hash(hash, polygon.points.size());
    }
    if (shapes.empty()) {
        shapes.push_back({{make_rect({0, 0}, tile_size)}, nullptr});
    }
    (kind.trigger ? table.trigger_layers : table.solid_layers) |= kind.layers;
    table.hash = hash;
    table.shapes.push_back(std::move(shapes));
    table.kinds.push_back(kind);
}

} // namespace detail

TileKind flipped(TileKind kind, Vec2 tile_size, Flip flip) {
    const auto swap_sides = [&](OneWay a, OneWay b) {
        kind.one_way = kind.one_way == a ? b : (kind.one_way == b ? a : kind.one_way);
    };
    if (flip.diagonal) {
        swap_sides(OneWay::up, OneWay::left);
        swap_sides(OneWay::down, OneWay::right);
    }
    if (flip.horizontal) {
        swap_sides(OneWay::left, OneWay::right);
    }
    if (flip.vertical) {
        swap_sides(OneWay::up, OneWay::down);
    }
    for (Polygon& polygon : kind.polygons) {
        for (Vec2& point : polygon.points) {
            if (flip.diagonal) {
                point = {point.y * tile_size.x / tile_size.y, point.x * tile_size.y / tile_size.x};
            }
            point = {flip.horizontal ? tile_size.x - point.x : point.x,
                     flip.vertical ? tile_size.y - point.y : point.y};
        }
    }
    return kind;
}

} // namespace choque
