#pragma once

#include "gl/objects.hpp"
#include "tiles/tile_styles.hpp"

#include <optional>
#include <unordered_map>

namespace choque::render {

/// GPU cache of the visible part of one tile map.
///
/// The texture is addressed toroidally, so a chunk keeps its slot while the camera pans and is
/// uploaded again only when its hash changes. When zoomed out, one texel represents a square of
/// cells. Memory and time therefore scale with the window size, not the map size.
class TileCache {
public:
    /// Updates the chunk hashes and styles if `map` changed. Returns the cell range that its chunks
    /// cover.
    std::optional<CellRange> sync_with_map(const TileMap& map);
    /// Uploads the outdated chunks in `cells` and binds the textures to units 0 and 1.
    /// `detail_level` 0 stores style codes; level n + 1 stores the coverage and categories of each
    /// square of 2^n cells per side. Returns the number of uploaded chunks.
    std::size_t upload_and_bind(const TileMap& map, CellRange cells, int detail_level);

private:
    void resize_texture(Cell chunk_counts, int detail_level);
    void read_style_codes(const TileMap& map, Cell first_cell);
    void read_coverage(const TileMap& map, Cell first_cell);
    [[nodiscard]] int get_texels_per_chunk() const;

    std::optional<std::uint64_t> map_hash_;
    std::unordered_map<std::uint64_t, std::uint64_t> chunk_hashes_;
    std::optional<CellRange> chunk_extent_;
    TileStyles styles_;

    gl::Texture cell_texture_;
    gl::Texture edge_texture_;
    gl::Buffer edge_buffer_;
    Cell slot_counts_; // Texture width and height in chunks; powers of two.
    int detail_level_ = 0;
    std::vector<std::optional<std::uint64_t>> slot_hashes_; // The hash of the chunk in each slot.
    std::vector<std::uint32_t> texels_;
};

} // namespace choque::render
