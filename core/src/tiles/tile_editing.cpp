#include "tiles/tile_editing.hpp"

#include "math/argument_checks.hpp"
#include "math/hash.hpp"

#include <format>
#include <limits>

namespace choque::detail {
namespace {

std::string format_cell_range(CellRange cells) {
    return cells.first == cells.last ? format_cell(cells.first)
                                     : format_cell(cells.first) + " to " + format_cell(cells.last);
}

CellRange merge_ranges(const std::optional<CellRange>& a, CellRange b) {
    if (!a) {
        return b;
    }
    return {{std::min(a->first.column, b.first.column), std::min(a->first.row, b.first.row)},
            {std::max(a->last.column, b.last.column), std::max(a->last.row, b.last.row)}};
}

bool exceeds_span_limit(CellRange range) {
    return range.last.column - range.first.column >= limits::max_tiles_per_side ||
           range.last.row - range.first.row >= limits::max_tiles_per_side;
}

std::optional<std::size_t> find_chunk_index(const TileStore& store, Cell cell) {
    const auto x =
        static_cast<std::uint32_t>((cell.column >> chunk_shift) - store.first_chunk.column);
    const auto y = static_cast<std::uint32_t>((cell.row >> chunk_shift) - store.first_chunk.row);
    if (x >= store.chunk_column_count || y >= store.chunk_row_count) {
        return std::nullopt;
    }
    return y * store.chunk_column_count + x;
}

/// The directory must cover `cell`.
std::shared_ptr<TileChunk>& get_mutable_chunk_slot(TileStore& store, Cell cell) {
    return store.directory.get_mutable_slot(find_chunk_index(store, cell).value_or(0));
}

/// Reallocates `store.directory` to cover `store.bounds`, with padding for growth.
void resize_directory(TileStore& store) {
    const auto [first, last] = store.bounds;
    const std::int32_t column_count =
        (last.column >> chunk_shift) - (first.column >> chunk_shift) + 1;
    const std::int32_t row_count = (last.row >> chunk_shift) - (first.row >> chunk_shift) + 1;
    const Cell padding{column_count / 8, row_count / 8};
    const TileStore old_store = store;
    store.first_chunk = {(first.column >> chunk_shift) - padding.column,
                         (first.row >> chunk_shift) - padding.row};
    store.chunk_column_count = static_cast<std::uint32_t>(column_count + 2 * padding.column);
    store.chunk_row_count = static_cast<std::uint32_t>(row_count + 2 * padding.row);
    const std::size_t chunk_count = std::size_t{store.chunk_column_count} * store.chunk_row_count;
    store.directory = ChunkDirectory(chunk_count);
    for_each_chunk(old_store, [&](Cell cell, const std::shared_ptr<TileChunk>& chunk) {
        get_mutable_chunk_slot(store, cell) = chunk;
    });
}

void reserve_cells(TileStore& store, CellRange cells) {
    validate_cell_range(store, cells, "set_tile");
    CellRange bounds = store.tile_count == 0 ? cells : merge_ranges(store.bounds, cells);
    if (exceeds_span_limit(bounds)) {
        bounds = merge_ranges(compute_extent(store), cells);
    }
    if (exceeds_span_limit(bounds)) {
        throw_argument_error("set_tile: the resulting extent of the map", format_cell_range(bounds),
                             std::format("at most {} columns and rows", limits::max_tiles_per_side),
                             ErrorCode::limit_exceeded);
    }
    store.bounds = bounds;
    if (!find_chunk_index(store, bounds.first) || !find_chunk_index(store, bounds.last)) {
        resize_directory(store);
    }
}

std::uint64_t hash_cell(Cell cell, Tile tile) {
    const std::uint64_t packed_cell = std::uint64_t{static_cast<std::uint32_t>(cell.column)}
                                          << 32U |
                                      static_cast<std::uint32_t>(cell.row);
    return tile == empty_tile ? 0 : combine_hash(combine_hash(0, packed_cell), tile);
}

void write_cell(TileStore& store, TileChunk& chunk, Cell cell, Tile tile) {
    std::uint64_t& row_bits = chunk.row_masks[cell.row & chunk_mask];
    const std::uint64_t bit = std::uint64_t{1} << (cell.column & chunk_mask);
    const Tile old_tile = (row_bits & bit) != 0 ? chunk.get_occupied_tile(cell) : empty_tile;
    if (tile > solid_tile && chunk.tiles.empty()) {
        chunk.tiles.assign(Chunk::side_length * Chunk::side_length, solid_tile);
    }
    if (!chunk.tiles.empty()) {
        chunk.tiles[(cell.row & chunk_mask) * Chunk::side_length + (cell.column & chunk_mask)] =
            tile;
    }
    row_bits = tile == empty_tile ? row_bits & ~bit : row_bits | bit;
    const int count_delta =
        static_cast<int>(tile != empty_tile) - static_cast<int>(old_tile != empty_tile);
    chunk.tile_count += count_delta;
    store.tile_count += count_delta;
    const std::uint64_t hash_delta = hash_cell(cell, old_tile) ^ hash_cell(cell, tile);
    chunk.hash ^= hash_delta;
    store.tiles_hash ^= hash_delta;
}

bool is_nonempty_tile(Tile tile) { return tile != empty_tile; }

void write_within_chunk(TileStore& store, Cell first, std::span<const Tile> tiles) {
    if (store.find_chunk(first) == nullptr &&
        std::none_of(tiles.begin(), tiles.end(), is_nonempty_tile)) {
        return;
    }
    std::shared_ptr<TileChunk>& slot = get_mutable_chunk_slot(store, first);
    if (!slot) {
        slot = std::make_shared<TileChunk>();
    }
    TileChunk& chunk = ensure_unique(slot);
    for (std::size_t index = 0; index < tiles.size(); ++index) {
        write_cell(store, chunk, {first.column + static_cast<std::int32_t>(index), first.row},
                   tiles[index]);
    }
    if (chunk.tile_count == 0) {
        slot.reset();
    }
}

} // namespace

std::optional<CellRange> compute_extent(const TileStore& store) {
    std::optional<CellRange> extent;
    for_each_chunk(store, [&](Cell first, const std::shared_ptr<TileChunk>& chunk) {
        std::uint64_t column_mask = 0;
        std::uint64_t row_mask = 0;
        for (int row = 0; row < Chunk::side_length; ++row) {
            column_mask |= chunk->row_masks[row];
            row_mask |= std::uint64_t{chunk->row_masks[row] != 0} << row;
        }
        extent = merge_ranges(extent, {{first.column + std::countr_zero(column_mask),
                                        first.row + std::countr_zero(row_mask)},
                                       {first.column + chunk_mask - std::countl_zero(column_mask),
                                        first.row + chunk_mask - std::countl_zero(row_mask)}});
    });
    return extent;
}

std::vector<Cell> find_unshared_chunks(const TileStore& a, const TileStore& b) {
    std::vector<Cell> first_cells;
    for_each_chunk(a, [&](Cell first_cell, const std::shared_ptr<TileChunk>& chunk) {
        if (b.find_chunk(first_cell) != chunk.get()) {
            first_cells.push_back(first_cell);
        }
    });
    for_each_chunk(b, [&](Cell first_cell, const std::shared_ptr<TileChunk>& /*chunk*/) {
        if (a.find_chunk(first_cell) == nullptr) {
            first_cells.push_back(first_cell);
        }
    });
    return first_cells;
}

void validate_cell_range(const TileStore& store, CellRange cells, const char* function) {
    const Point min_corner = store.get_cell_origin(cells.first);
    const Point max_corner = store.get_cell_origin(cells.last) + store.get_tile_size();
    if (std::min(min_corner.x, min_corner.y) < -max_subpixel_coordinate ||
        std::max(max_corner.x, max_corner.y) > max_subpixel_coordinate) {
        throw_argument_error(std::format("{}: cell", function), format_cell_range(cells),
                             std::format("tiles within [-{0}, {0}] px", limits::max_coordinate),
                             ErrorCode::limit_exceeded);
    }
}

void write_tile_row(TileStore& store, Cell first, std::span<const Tile> tiles) {
    const auto tile_count = static_cast<std::int64_t>(tiles.size());
    if (first.column + tile_count > std::numeric_limits<std::int32_t>::max()) {
        throw_argument_error("set_tile: the last column",
                             std::to_string(first.column + tile_count - 1),
                             std::format("tiles within [-{0}, {0}] px", limits::max_coordinate),
                             ErrorCode::limit_exceeded);
    }
    const auto get_column = [&](std::ptrdiff_t index) {
        return static_cast<std::int32_t>(first.column + index);
    };
    if (const auto begin = std::find_if(tiles.begin(), tiles.end(), is_nonempty_tile);
        begin != tiles.end()) {
        if (const Tile max_tile = *std::max_element(begin, tiles.end());
            max_tile >= store.kinds->kinds.size()) {
            throw_argument_error("set_tile: tile", std::to_string(max_tile),
                                 std::format("an index into the map's kinds, in [0, {}]",
                                             store.kinds->kinds.size() - 1));
        }
        const auto end = std::find_if(tiles.rbegin(), tiles.rend(), is_nonempty_tile).base();
        reserve_cells(store, {{get_column(begin - tiles.begin()), first.row},
                              {get_column(end - tiles.begin() - 1), first.row}});
    }
    for (std::int64_t written_count = 0; written_count < tile_count;) {
        const std::int64_t run_length =
            std::min<std::int64_t>(tile_count - written_count,
                                   Chunk::side_length - (get_column(written_count) & chunk_mask));
        write_within_chunk(store, {get_column(written_count), first.row},
                           tiles.subspan(written_count, run_length));
        written_count += run_length;
    }
}

} // namespace choque::detail
