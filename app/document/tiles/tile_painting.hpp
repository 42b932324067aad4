#pragma once

#include <choque/tile_map.hpp>

#include <string>

// Functions that paint multiple cells. Each throws Error if a limit is exceeded, and may then leave
// `map` partially painted.
namespace choque::model {

/// The maximum number of cells in one painted rectangle.
inline constexpr std::int64_t max_painted_cell_count = std::int64_t{4096} * 4096;

/// A gesture on more cells shows only its outline until the button is released.
inline constexpr std::int64_t max_preview_cell_count = 65'536;

/// How consecutive cells of a line are connected.
enum class Connectivity : std::uint8_t {
    four_connected,  ///< Consecutive cells share an edge, so the line has no diagonal gaps.
    eight_connected, ///< Consecutive cells may share only a corner, as a line of slopes requires.
};

/// Returns the range with opposite corners `a` and `b`.
[[nodiscard]] CellRange make_cell_range(Cell a, Cell b);
/// The number of cells in a range.
[[nodiscard]] std::int64_t count_range_cells(const CellRange& range);
/// Returns whether `cell` is in `range`.
[[nodiscard]] bool range_contains_cell(const CellRange& range, Cell cell);
/// Formats the size of `range` for display: "3 × 2 tiles".
[[nodiscard]] std::string format_range_size(const CellRange& range);
/// Throws Error if `range` exceeds the size of a map or max_painted_cell_count.
void validate_painted_range(const CellRange& range);
/// Returns the bounds of `range` in `map`, in pixels.
[[nodiscard]] Box compute_range_bounds(const TileMap& map, const CellRange& range);
/// Returns the square of `side_length` cells per side centered on `cell`.
[[nodiscard]] CellRange make_square_range(Cell cell, int side_length);

/// Paints a rectangle of cells.
void paint_range(TileMap& map, const CellRange& range, Tile tile);
/// Paints a line from `from` to `to` inclusive, with a square brush of `side_length` cells per
/// side.
void paint_line(TileMap& map, Cell from, Cell to, Tile tile, int side_length,
                Connectivity connectivity);
/// Paints the connected region of equal tiles that contains `start`, limited to the map's extent.
void flood_fill(TileMap& map, Cell start, Tile tile);

} // namespace choque::model
