#include "fuzzing/tile_list.hpp"

#include <array>
#include <map>

namespace choque::fuzzing {

void append_chunk_tiles(const TileMap& map, std::size_t map_index, Cell first_cell,
                        std::vector<Target>& tiles) {
    std::array<Tile, Chunk::side_length> row_tiles{};
    for (std::int32_t row = first_cell.row; row < first_cell.row + Chunk::side_length; ++row) {
        map.read_row({first_cell.column, row}, row_tiles);
        for (std::int32_t column = 0; column < Chunk::side_length; ++column) {
            if (row_tiles[column] != empty_tile) {
                tiles.push_back({.cell = {first_cell.column + column, row},
                                 .map = static_cast<std::uint16_t>(map_index),
                                 .tile = row_tiles[column]});
            }
        }
    }
}

std::vector<Target> list_tiles(std::span<const TileMap> maps) {
    std::vector<Target> tiles;
    for (std::size_t map_index = 0; map_index < maps.size(); ++map_index) {
        for (const Chunk& chunk : maps[map_index].chunks()) {
            append_chunk_tiles(maps[map_index], map_index, chunk.first_cell, tiles);
        }
    }
    return tiles;
}

std::vector<TileMap> build_tile_map_subset(std::span<const TileMap> maps,
                                           std::span<const Target> tiles) {
    std::vector<TileMap> subset_maps{TileMap(maps[0].tile_size(), maps[0].origin())};
    std::size_t source_map_index = 0;
    std::map<Tile, Tile> kind_mapping;
    for (const Target& target : tiles) {
        const TileMap& map = maps[target.map];
        if (target.map != source_map_index) {
            source_map_index = target.map;
            subset_maps.emplace_back(map.tile_size(), map.origin());
            kind_mapping.clear();
        }
        const auto [mapping_entry, is_new] = kind_mapping.emplace(target.tile, solid_tile);
        if (is_new && target.tile != solid_tile) {
            mapping_entry->second = subset_maps.back().add_kind(map.kinds()[target.tile]);
        }
        subset_maps.back().set(target.cell, mapping_entry->second);
    }
    return subset_maps;
}

} // namespace choque::fuzzing
