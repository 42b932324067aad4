#pragma once

#include <choque/io/scene.hpp>

#include <string_view>
#include <vector>

// Helpers that build the built-in levels.
namespace choque::scenes {

/// Parses `rows` into a map of square tiles. `#` is solid, `/` `\` `7` `F` are 45-degree slopes,
/// `ab` and `cd` are shallow ascending and descending slopes, `_` is a half tile, `=` is a one-way
/// floor, `>` is a one-way door passable to the right, and `~` is water.
[[nodiscard]] TileMap parse_ascii_map(const std::vector<std::string_view>& rows, double tile_size);

/// Sets the outermost cells of `range` to solid_tile.
void add_border(TileMap& map, CellRange range);

/// Returns a script that moves forward and back, with a pause at each end.
[[nodiscard]] std::vector<io::ScriptedMove> make_round_trip_script(Vec2 displacement,
                                                                   std::int64_t frame_count);

/// Adds a circular trigger tagged "coin" at each of `centers`.
void add_coins(io::Scene& scene, const std::vector<Vec2>& centers, double radius);

} // namespace choque::scenes
