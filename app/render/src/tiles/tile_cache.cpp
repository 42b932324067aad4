#include "tiles/tile_cache.hpp"

#include <algorithm>
#include <bit>

namespace choque::render {
namespace {

constexpr int chunk_shift = std::countr_zero(static_cast<unsigned>(Chunk::side_length));

std::uint64_t make_chunk_key(Cell first_cell) {
    return std::uint64_t{static_cast<std::uint32_t>(first_cell.row)} << 32U |
           static_cast<std::uint32_t>(first_cell.column);
}

std::int32_t compute_slot_count(std::int32_t chunk_count) {
    return static_cast<std::int32_t>(std::bit_ceil(static_cast<std::uint32_t>(chunk_count)));
}

} // namespace

std::optional<CellRange> TileCache::sync_with_map(const TileMap& map) {
    if (std::exchange(map_hash_, map.hash()) == map.hash()) {
        return chunk_extent_;
    }
    chunk_hashes_.clear();
    chunk_extent_.reset();
    for (const Chunk& chunk : map.chunks()) {
        chunk_hashes_[make_chunk_key(chunk.first_cell)] = chunk.hash;
        const Cell last_cell{chunk.first_cell.column + Chunk::side_length - 1,
                             chunk.first_cell.row + Chunk::side_length - 1};
        const CellRange previous_extent =
            chunk_extent_.value_or(CellRange{chunk.first_cell, last_cell});
        chunk_extent_ = {{std::min(previous_extent.first.column, chunk.first_cell.column),
                          previous_extent.first.row},
                         {std::max(previous_extent.last.column, last_cell.column), last_cell.row}};
    }
    if (TileStyles styles = build_tile_styles(map); styles != styles_) {
        styles_ = std::move(styles);
        edge_buffer_.upload_data(GL_TEXTURE_BUFFER, std::as_bytes(std::span(styles_.edges)));
        edge_texture_.bind_to_unit(GL_TEXTURE_BUFFER, 1);
        glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, edge_buffer_.get_id());
        std::fill(slot_hashes_.begin(), slot_hashes_.end(), std::nullopt);
    }
    return chunk_extent_;
}

std::size_t TileCache::upload_and_bind(const TileMap& map, CellRange cells, int detail_level) {
    const Cell first_chunk{cells.first.column >> chunk_shift, cells.first.row >> chunk_shift};
    const Cell last_chunk{cells.last.column >> chunk_shift, cells.last.row >> chunk_shift};
    resize_texture(
        {last_chunk.column - first_chunk.column + 1, last_chunk.row - first_chunk.row + 1},
        detail_level);
    edge_texture_.bind_to_unit(GL_TEXTURE_BUFFER, 1);
    cell_texture_.bind_to_unit(GL_TEXTURE_2D);

    const int texels_per_side = get_texels_per_chunk();
    std::size_t upload_count = 0;
    for (std::int32_t row = first_chunk.row; row <= last_chunk.row; ++row) {
        for (std::int32_t column = first_chunk.column; column <= last_chunk.column; ++column) {
            const Cell corner{column * Chunk::side_length, row * Chunk::side_length};
            const Cell slot{column & (slot_counts_.column - 1), row & (slot_counts_.row - 1)};
            const auto iterator = chunk_hashes_.find(make_chunk_key(corner));
            const bool is_empty = iterator == chunk_hashes_.end();
            const std::uint64_t hash = is_empty ? 0 : iterator->second;
            if (std::exchange(slot_hashes_[slot.row * slot_counts_.column + slot.column], hash) ==
                hash) {
                continue;
            }
            texels_.assign(static_cast<std::size_t>(texels_per_side) * texels_per_side, 0);
            if (!is_empty) {
                detail_level == 0 ? read_style_codes(map, corner) : read_coverage(map, corner);
            }
            glTexSubImage2D(GL_TEXTURE_2D, 0, slot.column * texels_per_side,
                            slot.row * texels_per_side, texels_per_side, texels_per_side,
                            GL_RED_INTEGER, GL_UNSIGNED_INT, texels_.data());
            ++upload_count;
        }
    }
    return upload_count;
}

void TileCache::resize_texture(Cell chunk_counts, int detail_level) {
    if (detail_level == detail_level_ && chunk_counts.column <= slot_counts_.column &&
        chunk_counts.row <= slot_counts_.row) {
        return;
    }
    const Cell min_slot_counts = detail_level == detail_level_ ? slot_counts_ : Cell{};
    slot_counts_ = {std::max(min_slot_counts.column, compute_slot_count(chunk_counts.column)),
                    std::max(min_slot_counts.row, compute_slot_count(chunk_counts.row))};
    detail_level_ = detail_level;
    slot_hashes_.assign(static_cast<std::size_t>(slot_counts_.column) * slot_counts_.row,
                        std::nullopt);
    cell_texture_.allocate_storage(GL_R32UI, slot_counts_.column * get_texels_per_chunk(),
                                   slot_counts_.row * get_texels_per_chunk(), GL_RED_INTEGER,
                                   GL_UNSIGNED_INT, nullptr);
}

int TileCache::get_texels_per_chunk() const {
    return Chunk::side_length >> std::max(detail_level_ - 1, 0);
}

void TileCache::read_style_codes(const TileMap& map, Cell first_cell) {
    std::array<Tile, Chunk::side_length> tiles{};
    for (std::int32_t row = 0; row < Chunk::side_length; ++row) {
        map.read_row({first_cell.column, first_cell.row + row}, tiles);
        std::transform(tiles.begin(), tiles.end(), texels_.begin() + row * Chunk::side_length,
                       [&](Tile tile) { return styles_.codes[tile]; });
    }
}

void TileCache::read_coverage(const TileMap& map, Cell first_cell) {
    constexpr std::uint32_t category_bits = 0xFFU;
    const int shift = detail_level_ - 1;
    const int texels_per_side = get_texels_per_chunk();
    std::array<Tile, Chunk::side_length> tiles{};
    for (int row = 0; row < Chunk::side_length; ++row) {
        map.read_row({first_cell.column, first_cell.row + row}, tiles);
        for (int column = 0; column < Chunk::side_length; ++column) {
            // The low byte accumulates the categories, and the bits above it count the tiles.
            const std::uint32_t category = styles_.codes[tiles[column]] & category_bits;
            std::uint32_t& texel = texels_[(row >> shift) * texels_per_side + (column >> shift)];
            texel = (texel | category) + ((category & 1U) << 8U);
        }
    }
    // Round up, so that a single tile remains visible.
    const std::uint32_t cells_per_texel = 1U << (2 * shift);
    for (std::uint32_t& texel : texels_) {
        const std::uint32_t coverage = ((texel >> 8U) * 255 + cells_per_texel - 1) >> (2 * shift);
        texel = coverage << 8U | (texel & category_bits);
    }
}

} // namespace choque::render
