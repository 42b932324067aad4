#pragma once

#include "tiles/tile_store.hpp"

#include <optional>
#include <span>

namespace choque::detail {

/// Returns the bounding range of all tiles, or nullopt if there are none.
std::optional<CellRange> compute_extent(const TileStore& store);
/// Throws Error if `cells` extends beyond limits::max_coordinate.
void validate_cell_range(const TileStore& store, CellRange cells, const char* function);
/// Writes `tiles` rightwards from `first`. On error, throws and writes nothing.
void write_tile_row(TileStore& store, Cell first, std::span<const Tile> tiles);

/// Returns the first cell of each chunk that `a` and `b` do not share.
std::vector<Cell> find_unshared_chunks(const TileStore& a, const TileStore& b);

/// Calls `visitor(first_cell, chunk)` for each non-empty chunk, in row-major order.
template <class Visitor>
void for_each_chunk(const TileStore& store, Visitor&& visitor) {
    for (std::uint32_t index = 0; index < store.chunk_column_count * store.chunk_row_count;
         ++index) {
        if (store.directory.get_slot(index)) {
            const auto x = static_cast<std::int32_t>(index % store.chunk_column_count);
            const auto y = static_cast<std::int32_t>(index / store.chunk_column_count);
            visitor(Cell{(store.first_chunk.column + x) * Chunk::side_length,
                         (store.first_chunk.row + y) * Chunk::side_length},
                    store.directory.get_slot(index));
        }
    }
}

} // namespace choque::detail
