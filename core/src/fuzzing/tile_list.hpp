#pragma once

#include <choque/body.hpp>

#include <span>
#include <vector>

// Converts tile maps to and from flat tile lists, which are simpler to minimize and to print.
namespace choque::fuzzing {

/// Appends the tiles of one chunk to `tiles` in row-major order.
void append_chunk_tiles(const TileMap& map, std::size_t map_index, Cell first_cell,
                        std::vector<Target>& tiles);
/// Returns all tiles, ordered by map.
[[nodiscard]] std::vector<Target> list_tiles(std::span<const TileMap> maps);
/// Returns maps with the grids of `maps` that contain only `tiles` (ordered by map) and their
/// kinds. The first map is always included; the others only if they contain a tile.
[[nodiscard]] std::vector<TileMap> build_tile_map_subset(std::span<const TileMap> maps,
                                                         std::span<const Target> tiles);

} // namespace choque::fuzzing
