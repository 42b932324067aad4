#pragma once

#include "narrow_phase/fixed_shape.hpp"
#include "tiles/chunk_directory.hpp"

#include <choque/tile_map.hpp>

#include <array>
#include <bit>
#include <memory>
#include <vector>

namespace choque::detail {

inline constexpr int chunk_shift = 6;
inline constexpr std::int32_t chunk_mask = Chunk::side_length - 1;
static_assert(Chunk::side_length == 1 << chunk_shift);

/// The columns or the rows of a map.
class TileAxis {
public:
    TileAxis(std::int64_t origin, std::int64_t size)
        : origin_(origin), size_(size), bias_(max_offset / size + 1),
          scaled_offset_((bias_ * size - origin) * scale),
          reciprocal_((std::int64_t{1} << reciprocal_shift) / size + 1) {}

    [[nodiscard]] std::int64_t get_origin() const { return origin_; }
    [[nodiscard]] std::int64_t get_cell_size() const { return size_; }
    /// Returns the coordinate at which `cell` starts.
    [[nodiscard]] std::int64_t get_cell_start(std::int64_t cell) const {
        return origin_ + cell * size_;
    }
    /// Returns the cell that contains `coordinate`: a floor division by multiplication with
    /// `reciprocal_`.
    [[nodiscard]] std::int32_t find_cell(std::int64_t coordinate) const {
        const auto biased_cell = static_cast<std::int64_t>(
            Int128{coordinate * scale + scaled_offset_} * reciprocal_ >> 64);
        return static_cast<std::int32_t>(biased_cell - bias_);
    }

private:
    // The quotient is exact while (coordinate + scaled_offset_ / scale) * size_ < 2^62.
    static constexpr int reciprocal_shift = 62;
    static constexpr std::int64_t scale = 1 << (64 - reciprocal_shift);
    static constexpr std::int64_t max_offset = std::int64_t{3} * max_subpixel_coordinate;

    std::int64_t origin_;
    std::int64_t size_;
    std::int64_t bias_;
    std::int64_t scaled_offset_;
    std::int64_t reciprocal_;
};

/// 64 x 64 cells.
struct TileChunk {
    std::array<std::uint64_t, Chunk::side_length>
        row_masks{};         ///< Bit c of row r is set if that cell has a tile.
    std::vector<Tile> tiles; ///< Row-major; empty while all are solid_tile.
    std::uint64_t hash = 0;
    std::uint32_t tile_count = 0;

    /// Returns the union of the masks of at most four rows, without a loop.
    [[nodiscard]] std::uint64_t combine_rows(std::size_t top, std::size_t bottom) const {
        return row_masks[top] | row_masks[(top + bottom) / 2] | row_masks[(top + bottom + 1) / 2] |
               row_masks[bottom];
    }
    [[nodiscard]] Tile get_tile(Cell cell) const {
        return (row_masks[cell.row & chunk_mask] >> (cell.column & chunk_mask) & 1U) != 0
                   ? get_occupied_tile(cell)
                   : empty_tile;
    }
    /// Returns the tile in `cell`, whose bit must be set.
    [[nodiscard]] Tile get_occupied_tile(Cell cell) const {
        return tiles.empty() ? solid_tile
                             : tiles[(cell.row & chunk_mask) * Chunk::side_length +
                                     (cell.column & chunk_mask)];
    }
};

/// A map's tile kinds, and their shapes in subpixels.
struct KindTable {
    std::vector<TileKind> kinds;
    std::vector<std::vector<FixedShape>>
        shapes;              ///< Indexed by Tile; relative to the tile's top-left.
    Layers solid_layers = 0; ///< Union over all non-trigger kinds.
    Layers trigger_layers = 0;
    std::uint64_t hash = 0;
};

/// Returns a mask of columns `first` to `last` inclusive, both modulo the chunk size.
constexpr std::uint64_t make_column_mask(std::int32_t first, std::int32_t last) {
    return (~std::uint64_t{0} << (first & chunk_mask)) &
           (~std::uint64_t{0} >> (chunk_mask - (last & chunk_mask)));
}

constexpr bool is_in_same_chunk(Cell a, Cell b) {
    return (((a.column ^ b.column) | (a.row ^ b.row)) >> chunk_shift) == 0;
}

/// Most moves cover at most this many cells, whose occupancy bits fit in one 64-bit word.
inline constexpr std::int32_t window_row_count = 4;
inline constexpr std::int32_t window_column_count = 16;

/// The private data of a TileMap. Directory pages, chunks and kinds are shared copy-on-write.
struct TileStore {
    TileAxis columns;
    TileAxis rows;
    std::shared_ptr<KindTable> kinds;

    /// Conservative bounds of all tiles; inverted while there are none.
    CellRange bounds{{0, 0}, {-1, -1}};
    Cell first_chunk = {}; ///< In chunk coordinates.
    std::uint32_t chunk_column_count = 0;
    std::uint32_t chunk_row_count = 0;
    ChunkDirectory directory = {}; ///< In row-major order.
    std::size_t tile_count = 0;
    std::uint64_t tiles_hash = 0;

    /// Returns the chunk that contains `cell`, or null if that chunk is empty.
    [[nodiscard]] const TileChunk* find_chunk(Cell cell) const {
        const auto x =
            static_cast<std::uint32_t>((cell.column >> chunk_shift) - first_chunk.column);
        const auto y = static_cast<std::uint32_t>((cell.row >> chunk_shift) - first_chunk.row);
        return x < chunk_column_count && y < chunk_row_count
                   ? directory.get_slot(y * chunk_column_count + x).get()
                   : nullptr;
    }

    [[nodiscard]] Tile get_tile(Cell cell) const {
        const TileChunk* chunk = find_chunk(cell);
        return chunk != nullptr ? chunk->get_tile(cell) : empty_tile;
    }

    [[nodiscard]] Point get_tile_size() const {
        return {columns.get_cell_size(), rows.get_cell_size()};
    }
    [[nodiscard]] Point get_cell_origin(Cell cell) const {
        return {columns.get_cell_start(cell.column), rows.get_cell_start(cell.row)};
    }
    [[nodiscard]] Rect get_cell_rect(Cell cell) const {
        return make_rect(get_cell_origin(cell), get_tile_size());
    }
    [[nodiscard]] Cell find_cell(Point point) const {
        return {columns.find_cell(point.x), rows.find_cell(point.y)};
    }
    /// Returns the cells whose interiors intersect `area`.
    [[nodiscard]] CellRange get_cell_range(const Rect& area) const {
        return {find_cell(area.get_top_left()), find_cell({area.right - 1, area.bottom - 1})};
    }

    /// Calls `visitor(cell, tile)` for each tile in `range`, in row-major order.
    template <class Visitor>
    void for_each_tile(CellRange range, Visitor&& visitor) const {
        if (static_cast<std::uint64_t>(range.last.row - std::int64_t{range.first.row}) <
                window_row_count &&
            static_cast<std::uint64_t>(range.last.column - std::int64_t{range.first.column}) <
                window_column_count &&
            is_in_same_chunk(range.first, range.last)) {
            for_each_in_window(range.first, range.last, visitor);
            return;
        }
        const std::int32_t left = std::max(range.first.column, bounds.first.column);
        const std::int32_t right = std::min(range.last.column, bounds.last.column);
        const std::int32_t bottom = std::min(range.last.row, bounds.last.row);
        for (std::int32_t top = std::max(range.first.row, bounds.first.row); top <= bottom;
             top = (top | chunk_mask) + 1) {
            // Finding the occupied rows first makes a large, sparse range cheap.
            std::uint64_t occupied_rows = 0;
            for_each_row_chunk(
                top, left, right, [&](const TileChunk& chunk, std::int32_t, std::uint64_t mask) {
                    const std::int32_t last_row = std::min(bottom, top | chunk_mask) & chunk_mask;
                    std::uint64_t chunk_rows = 0;
                    for (std::int32_t row = last_row; row >= (top & chunk_mask); --row) {
                        chunk_rows =
                            2 * chunk_rows + std::uint64_t{(chunk.row_masks[row] & mask) != 0};
                    }
                    occupied_rows |= chunk_rows;
                });
            for (; occupied_rows != 0; occupied_rows &= occupied_rows - 1) {
                const std::int32_t row = top + std::countr_zero(occupied_rows);
                for_each_row_chunk(
                    row, left, right,
                    [&](const TileChunk& chunk, std::int32_t first_column, std::uint64_t mask) {
                        for (std::uint64_t bits = chunk.row_masks[row & chunk_mask] & mask;
                             bits != 0; bits &= bits - 1) {
                            const Cell cell{first_column + std::countr_zero(bits), row};
                            visitor(cell, chunk.get_occupied_tile(cell));
                        }
                    });
            }
        }
    }

    /// Calls `visitor(chunk, first_column, mask)` for each chunk that holds part of `row` from
    /// column `left` to `right`. `mask` selects that part; its bit 0 is `first_column`.
    template <class Visitor>
    void for_each_row_chunk(std::int32_t row, std::int32_t left, std::int32_t right,
                            Visitor&& visitor) const {
        for (std::int32_t first = left; first <= right; first = (first | chunk_mask) + 1) {
            if (const TileChunk* chunk = find_chunk({first, row})) {
                visitor(*chunk, first & ~chunk_mask,
                        make_column_mask(first, std::min(right, first | chunk_mask)));
            }
        }
    }

    /// Packs a small range within one chunk into one word, so that only one loop can be
    /// mispredicted.
    template <class Visitor>
    void for_each_in_window(Cell first, Cell last, Visitor&& visitor) const {
        const TileChunk* chunk = find_chunk(first);
        if (chunk == nullptr) {
            return;
        }
        const std::uint64_t column_mask = (std::uint64_t{2} << (last.column - first.column)) - 1;
        std::uint64_t bits = 0;
        for (std::int32_t row = 0; row < window_row_count; ++row) {
            bits |=
                (chunk->row_masks[(first.row + row) & chunk_mask] >> (first.column & chunk_mask) &
                 column_mask)
                << (row * window_column_count);
        }
        bits &= ~std::uint64_t{0} >>
                ((window_row_count - 1 - (last.row - first.row)) * window_column_count);
        for (; bits != 0; bits &= bits - 1) {
            const int bit = std::countr_zero(bits);
            const Cell cell{first.column + bit % window_column_count,
                            first.row + bit / window_column_count};
            visitor(cell, chunk->get_occupied_tile(cell));
        }
    }

    /// Calls `visitor(shape)` for each shape of `tile`, translated to `cell`.
    template <class Visitor>
    void for_each_shape(Cell cell, Tile tile, Visitor&& visitor) const {
        for (const FixedShapeView& fixed_shape : kinds->shapes[tile]) {
            visitor(fixed_shape.translate_by(get_cell_origin(cell)));
        }
    }
};

struct TileMapAccess {
    static const TileStore& get_store(const TileMap& map) { return *map.store_; }
};

inline const TileStore& get_tile_store(const TileMap& map) { return TileMapAccess::get_store(map); }

} // namespace choque::detail
