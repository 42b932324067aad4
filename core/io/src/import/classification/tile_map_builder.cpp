#include "import/classification/tile_map_builder.hpp"

#include "scene/write.hpp"

#include <format>

namespace choque::io {
namespace {

/// A full solid tile makes any other tile in its cell unreachable, so it replaces one of lower
/// rank. One with data has the highest rank.
int get_overlap_rank(const TileMap& map, Tile tile) {
    const TileKind& kind = map.kinds()[tile];
    const bool is_full_solid = kind.polygons.empty() && !kind.trigger &&
                               kind.one_way == OneWay::none && kind.layers == default_layer;
    return !is_full_solid ? 0 : tile == solid_tile ? 1 : 2;
}

} // namespace

std::uint32_t TileMapBuilder::intern_kind(const TileKind& kind) {
    std::string key;
    write_tile_kind(key, kind);
    const auto [iterator, is_new] = kind_ids_.try_emplace(std::move(key), kinds_.size());
    if (is_new) {
        kinds_.push_back(kind);
    }
    return iterator->second;
}

void TileMapBuilder::add_layer(const ImportedLayer& layer, std::span<const std::uint32_t> kind_ids,
                               bool needs_separate_map) {
    if (!needs_separate_map &&
        std::all_of(kind_ids.begin(), kind_ids.end(), [](auto kind_id) { return kind_id == 0; })) {
        return;
    }
    const std::size_t first_map_index =
        find_or_add_map(layer, needs_separate_map ? output_maps_.size() : 0);
    // Register kinds in order of cell value, independent of where each first occurs.
    std::map<std::uint32_t, std::uint32_t> kinds_by_value;
    for (std::size_t entry = 0; entry < kind_ids.size(); ++entry) {
        kinds_by_value[layer.cells.get_palette()[entry].value] = kind_ids[entry];
    }
    for (const auto& [value, kind_id] : kinds_by_value) {
        get_or_add_tile(output_maps_[first_map_index], kind_id);
    }
    std::vector<std::uint32_t> pending_kind_ids;
    for (const CellGrid::Block& block : layer.cells.get_blocks()) {
        pending_kind_ids.resize(block.width);
        for (std::int32_t row = 0; row < block.get_height(); ++row) {
            const std::span<const std::uint32_t> entries = block.get_row(row);
            std::transform(entries.begin(), entries.end(), pending_kind_ids.begin(),
                           [&](std::uint32_t entry) { return kind_ids[entry]; });
            std::size_t map_index = first_map_index;
            while (!merge_row(output_maps_[map_index],
                              {block.first_cell.column, block.first_cell.row + row},
                              pending_kind_ids)) {
                map_index = find_or_add_map(layer, map_index + 1);
            }
        }
    }
}

std::vector<TileMap> TileMapBuilder::release_maps() {
    std::vector<TileMap> maps;
    maps.reserve(output_maps_.size());
    for (OutputMap& output_map : output_maps_) {
        maps.push_back(std::move(output_map.map));
    }
    return maps;
}

/// Returns the index of the first map at or after `first_index` with the grid of `layer`. Adds a
/// map if there is none.
std::size_t TileMapBuilder::find_or_add_map(const ImportedLayer& layer, std::size_t first_index) {
    const Vec2 origin{round_to_subpixel(layer.offset.x), round_to_subpixel(layer.offset.y)};
    for (std::size_t index = first_index; index < output_maps_.size(); ++index) {
        const TileMap& map = output_maps_[index].map;
        if (map.tile_size() == layer.tile_size && map.origin() == origin) {
            return index;
        }
    }
    if (output_maps_.size() == limits::max_tile_map_count) {
        throw Error(std::format("the layers need more than the limit of {} tile maps",
                                limits::max_tile_map_count),
                    ErrorCode::limit_exceeded);
    }
    output_maps_.push_back({TileMap(layer.tile_size, origin)});
    return output_maps_.size() - 1;
}

Tile TileMapBuilder::get_or_add_tile(OutputMap& output_map, std::uint32_t kind_id) {
    if (kind_id >= output_map.tiles_by_kind.size()) {
        output_map.tiles_by_kind.resize(kind_id + 1);
    }
    if (kind_id != 0 && output_map.tiles_by_kind[kind_id] == empty_tile) {
        output_map.tiles_by_kind[kind_id] = output_map.map.add_kind(kinds_[kind_id]);
    }
    return output_map.tiles_by_kind[kind_id];
}

/// Writes the cells that do not conflict with `output_map` and zeroes them in `kind_ids`. Returns
/// true if all were written.
bool TileMapBuilder::merge_row(OutputMap& output_map, Cell first_cell,
                               std::span<std::uint32_t> kind_ids) {
    row_buffer_.resize(kind_ids.size());
    output_map.map.read_row(first_cell, row_buffer_);
    bool is_complete = true;
    for (std::size_t column = 0; column < kind_ids.size(); ++column) {
        const Tile tile = get_or_add_tile(output_map, kind_ids[column]);
        Tile& existing_tile = row_buffer_[column];
        if (existing_tile == empty_tile || tile == empty_tile || existing_tile == tile) {
            existing_tile = std::max(existing_tile, tile);
        } else if (const int rank = get_overlap_rank(output_map.map, tile),
                   existing_rank = get_overlap_rank(output_map.map, existing_tile);
                   rank + existing_rank > 0) {
            existing_tile = rank >= existing_rank ? tile : existing_tile;
        } else {
            is_complete = false;
            continue;
        }
        kind_ids[column] = 0;
    }
    output_map.map.set_row(first_cell, row_buffer_);
    return is_complete;
}

} // namespace choque::io
