#pragma once

#include <choque/tile_map.hpp>

#include <array>
#include <vector>

namespace choque::render {

/// A map's tile kinds, encoded for tiles.frag.
struct TileStyles {
    /// Indexed by Tile. Bit 0: not empty. Bits 4 to 6: OneWay. Bit 7: trigger. Bits 8 and up: index
    /// of the first entry in `edges`, or 0 for a full tile.
    std::vector<std::uint32_t> codes;
    /// An outward normal, the edge's distance from the tile's corner in pixels, and flags: 1 ends a
    /// polygon, 2 ends the tile, 4 marks a segment edge, which needs a thickness.
    std::vector<std::array<float, 4>> edges;

    bool operator==(const TileStyles&) const = default;
};

/// Encodes the tile kinds of `map`.
[[nodiscard]] TileStyles build_tile_styles(const TileMap& map);

} // namespace choque::render
