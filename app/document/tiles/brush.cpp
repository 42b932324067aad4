#include "document/tiles/brush.hpp"

#include "document/shape_edits.hpp"

namespace choque::model {
namespace {

Polygon scale_polygon(Polygon polygon, Vec2 scale) {
    for (Vec2& point : polygon.points) {
        point = {round_to_subpixel(point.x * scale.x), round_to_subpixel(point.y * scale.y)};
    }
    return polygon;
}

/// Returns `kind` with its vertices in a canonical order that is independent of flips and winding.
TileKind canonicalize_tile_kind(TileKind kind) {
    for (Polygon& polygon : kind.polygons) {
        polygon = compute_hull_polygon(polygon.points);
    }
    return kind;
}

} // namespace

TileKind TilePreset::make_kind(Vec2 tile_size) const {
    TileKind kind{.one_way = one_way, .trigger = is_trigger};
    if (!vertices.empty()) {
        kind.polygons = {scale_polygon({vertices}, tile_size)};
    }
    return kind;
}

std::span<const TilePreset> get_tile_presets() {
    static const std::vector<TilePreset> presets{
        {"Full tile", {}},
        {"Slope", {{0, 1}, {1, 0}, {1, 1}}},
        {"Gentle slope, lower half", {{0, 1}, {1, 0.5}, {1, 1}}},
        {"Gentle slope, upper half", {{0, 1}, {0, 0.5}, {1, 0}, {1, 1}}},
        {"Half tile", {{0, 1}, {0, 0.5}, {1, 0.5}, {1, 1}}},
        {"Plank", {{0, 0.25}, {0, 0}, {1, 0}, {1, 0.25}}},
        {"One-way floor", {}, OneWay::up},
        {"Trigger tile", {}, OneWay::none, true},
    };
    return presets;
}

void Brush::scale_to_tile_size(Vec2 new_tile_size) {
    for (Polygon& polygon : kind.polygons) {
        polygon =
            scale_polygon(polygon, {new_tile_size.x / tile_size.x, new_tile_size.y / tile_size.y});
    }
    tile_size = new_tile_size;
}

void Brush::copy_tile_kind(const TileMap& map, Tile tile) {
    kind = tile <= solid_tile ? TileKind{} : map.kinds()[tile];
    tile_size = map.tile_size();
}

Tile Brush::find_or_add_tile(TileMap& map) const {
    if (kind == TileKind{}) {
        return solid_tile;
    }
    Brush scaled_brush = *this;
    scaled_brush.scale_to_tile_size(map.tile_size());
    const TileKind canonical_kind = canonicalize_tile_kind(scaled_brush.kind);
    const auto kinds = map.kinds();
    for (std::size_t tile = solid_tile + 1; tile < kinds.size(); ++tile) {
        if (canonicalize_tile_kind(kinds[tile]) == canonical_kind) {
            return Tile(tile);
        }
    }
    return map.add_kind(canonical_kind);
}

} // namespace choque::model
