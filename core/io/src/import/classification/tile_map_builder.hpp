#pragma once

#include "import/model/imported_map.hpp"

namespace choque::io {

/// Merges layers into as few tile maps as their grids and overlaps allow.
class TileMapBuilder {
public:
    /// Returns an id for `kind`; equal kinds share an id. 0 is empty and 1 is the default solid
    /// tile.
    std::uint32_t intern_kind(const TileKind& kind);
    /// Adds `layer`. `kind_ids` has an id from intern_kind() for each palette entry. If
    /// `needs_separate_map`, the layer starts a new map.
    void add_layer(const ImportedLayer& layer, std::span<const std::uint32_t> kind_ids,
                   bool needs_separate_map);
    /// Moves out the maps, in creation order.
    [[nodiscard]] std::vector<TileMap> release_maps();

private:
    /// A tile map and its table from kind id to Tile.
    struct OutputMap {
        TileMap map;
        std::vector<Tile> tiles_by_kind = {empty_tile, solid_tile};
    };

    std::size_t find_or_add_map(const ImportedLayer& layer, std::size_t first_index);
    Tile get_or_add_tile(OutputMap& output_map, std::uint32_t kind_id);
    [[nodiscard]] bool merge_row(OutputMap& output_map, Cell first_cell,
                                 std::span<std::uint32_t> kind_ids);

    std::vector<TileKind> kinds_{TileKind{}, TileKind{}};
    std::unordered_map<std::string, std::uint32_t> kind_ids_{{"{}", solid_tile}};
    std::vector<OutputMap> output_maps_;
    std::vector<Tile> row_buffer_;
};

} // namespace choque::io
