#pragma once

#include <choque/filter.hpp>
#include <choque/shapes.hpp>

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace choque {

namespace detail {
struct TileMapAccess;
struct TileStore;
} // namespace detail

/// Coordinates of a tile map cell; both may be negative. The top-left corner of (0, 0) is the map's
/// origin.
struct Cell {
    std::int32_t column = 0; ///< Rightwards.
    std::int32_t row = 0;    ///< Downwards.

    auto operator<=>(const Cell&) const = default; // NOLINT(modernize-use-nullptr)
};

/// An inclusive rectangle of cells.
struct CellRange {
    Cell first;
    Cell last;

    bool operator==(const CellRange&) const = default;
};

/// The value of a cell: an index into TileMap::kinds().
using Tile = std::uint16_t;
/// An empty cell.
inline constexpr Tile empty_tile = 0;
/// A full, solid tile on the default layer.
inline constexpr Tile solid_tile = 1;

/// How the tiles of one kind collide.
struct TileKind {
    std::string name = {};              ///< Display name, such as "water".
    std::vector<Polygon> polygons = {}; ///< Pixels from the tile's top-left; empty for a full tile.
    OneWay one_way = OneWay::none;      ///< The side from which it blocks a body.
    bool trigger = false;               ///< Reports enter and exit events; never blocks.
    Layers layers = default_layer;      ///< The layers that it belongs to.
    std::uint64_t user_data = 0;        ///< Opaque value for the caller.

    bool operator==(const TileKind&) const = default;
};

/// A reflection of a tile. The diagonal flip is applied first.
struct Flip {
    bool horizontal = false; ///< Swaps left and right.
    bool vertical = false;   ///< Swaps top and bottom.
    bool diagonal = false;   ///< Swaps x and y.
};

/// Returns `kind` reflected within a tile of `tile_size` pixels, including its `one_way` side.
[[nodiscard]] TileKind flipped(TileKind kind, Vec2 tile_size, Flip flip);

/// A square region of a map that contains at least one tile.
struct Chunk {
    static constexpr std::int32_t side_length = 64; ///< Cells.

    Cell first_cell;        ///< Top-left cell; both coordinates are multiples of `side_length`.
    std::uint64_t hash = 0; ///< Hash of its tiles, for cheap change detection.
};

/// A grid of tiles that grows in every direction. Copies are cheap: they share unchanged chunks.
class TileMap {
public:
    /// An empty map of 16 x 15 px tiles at (0, 0).
    TileMap();
    /// An empty map. `origin` is the top-left corner of cell (0, 0), in pixels.
    explicit TileMap(Vec2 tile_size, Vec2 origin = {});
    /// Parses a map from text: `0`, `.` and space are empty, and any other character is solid.
    [[nodiscard]] static TileMap from_rows(const std::vector<std::string_view>& rows,
                                           Vec2 tile_size = {16, 15}, Vec2 origin = {});

    /// The width and height of a tile, in pixels.
    [[nodiscard]] Vec2 tile_size() const;
    /// The top-left corner of cell (0, 0), in pixels.
    [[nodiscard]] Vec2 origin() const;
    /// Changes the tile size and origin. Tiles keep their cells, and polygons scale with them.
    void set_grid(Vec2 tile_size, Vec2 origin);

    /// Adds `kind` and returns its Tile value.
    Tile add_kind(const TileKind& kind);
    /// Changes a kind that add_kind returned.
    void set_kind(Tile tile, const TileKind& kind);
    /// All kinds, indexed by Tile. The first two are those of empty_tile and solid_tile.
    [[nodiscard]] std::span<const TileKind> kinds() const;

    /// Returns the tile in `cell`.
    [[nodiscard]] Tile at(Cell cell) const;
    /// Sets one cell; empty_tile erases it.
    void set(Cell cell, Tile tile);
    /// Sets a run of cells rightwards from `first`. Much faster than repeated calls to set().
    void set_row(Cell first, std::span<const Tile> tiles);
    /// Copies a run of cells rightwards from `first` into `tiles`.
    void read_row(Cell first, std::span<Tile> tiles) const;

    /// Returns the cell that contains `point`, by floor division.
    [[nodiscard]] Cell cell_at(Vec2 point) const;
    /// The box of a cell, in pixels.
    [[nodiscard]] Box cell_box(Cell cell) const;
    /// Returns the world-space shapes of the tile in `cell`: none, one box, or its polygons.
    [[nodiscard]] std::vector<Shape> shapes_at(Cell cell) const;

    /// The number of cells that are not empty.
    [[nodiscard]] std::size_t filled() const;
    /// Returns the bounding range of all tiles, or nullopt for an empty map.
    [[nodiscard]] std::optional<CellRange> extent() const;
    /// Returns the non-empty chunks in row-major order.
    [[nodiscard]] std::vector<Chunk> chunks() const;
    /// A hash of the grid, the kinds and the tiles, in constant time.
    [[nodiscard]] std::uint64_t hash() const;

private:
    friend struct detail::TileMapAccess;

    detail::TileStore& get_mutable_store();

    std::shared_ptr<detail::TileStore> store_;
};

} // namespace choque
