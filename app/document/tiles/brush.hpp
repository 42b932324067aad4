#pragma once

#include <choque/tile_map.hpp>

#include <span>
#include <vector>

namespace choque::model {

/// A predefined tile shape in the palette.
struct TilePreset {
    const char* name;              ///< Display name.
    std::vector<Vec2> vertices;    ///< In fractions of the tile size. Empty for a full tile.
    OneWay one_way = OneWay::none; ///< The side from which it blocks.
    bool is_trigger = false;       ///< It never blocks.

    /// Returns the preset's kind for a tile of `tile_size`.
    [[nodiscard]] TileKind make_kind(Vec2 tile_size) const;
};

/// Returns the full, sloped, partial, one-way and trigger presets. Other orientations are obtained
/// by flipping.
[[nodiscard]] std::span<const TilePreset> get_tile_presets();

/// The kind of tile that the tile tools paint.
struct Brush {
    TileKind kind;          ///< Its polygons are in pixels of `tile_size`.
    Vec2 tile_size{16, 15}; ///< Pixels.

    /// Scales the polygons to `new_tile_size`.
    void scale_to_tile_size(Vec2 new_tile_size);
    /// Mirrors the polygons and the one-way direction.
    void apply_flip(Flip flip) { kind = flipped(kind, tile_size, flip); }
    /// Sets the brush to the kind of `tile` in `map`.
    void copy_tile_kind(const TileMap& map, Tile tile);
    /// Returns the tile for this brush's kind in `map`, adding the kind to `map` if it is missing.
    [[nodiscard]] Tile find_or_add_tile(TileMap& map) const;
};

} // namespace choque::model
