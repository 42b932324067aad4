#include "export/export.hpp"
#include "parsing/file_stream.hpp"
#include "parsing/text.hpp"
#include "scene/write.hpp"

#include <choque/format.hpp>
#include <choque/io/file.hpp>

#include <format>

namespace choque::io {
namespace {

/// Returns the symbol whose imported tile kind is closest to `kind`.
char get_grid_symbol(const TileKind& kind, bool use_commas) {
    if (kind.trigger) {
        return use_commas ? '0' : '~';
    }
    return kind.one_way == OneWay::up && !use_commas ? '=' : '1';
}

bool is_lossless_symbol(const TileKind& kind, char symbol) {
    return kind.polygons.empty() && kind.layers == default_layer &&
           kind.trigger == (symbol == '~') &&
           kind.one_way == (symbol == '=' ? OneWay::up : OneWay::none);
}

/// Returns the cell of the first map at which a grid marked the player's start.
std::optional<Cell> find_start_marker(const Scene& scene) {
    const TileMap& map = scene.tile_maps.front();
    for (const DataLayer& layer : scene.data.data_layers) {
        if (layer.tiles.tile_size() != map.tile_size() || layer.tiles.origin() != map.origin()) {
            continue;
        }
        const CellRange range = layer.tiles.extent().value_or(CellRange{});
        for (std::int32_t row = range.first.row; row <= range.last.row; ++row) {
            for (std::int32_t column = range.first.column; column <= range.last.column; ++column) {
                const Tile tile = layer.tiles.at({column, row});
                const TileData* data =
                    tile != empty_tile ? scene.data.find_tile_data(layer.tiles.kinds()[tile].name)
                                       : nullptr;
                if (data != nullptr && data->class_name == "player" &&
                    map.at({column, row}) == empty_tile) {
                    return Cell{column, row};
                }
            }
        }
    }
    return std::nullopt;
}

/// Returns whether `kind` has a name or data that importing `symbol` would not restore.
bool has_unwritten_data(const Scene& scene, const TileKind& kind, char symbol) {
    const TileData* data = scene.data.find_tile_data(kind.name);
    const bool has_attributes =
        data != nullptr &&
        (!data->class_name.empty() || !data->tags.empty() || !data->properties.empty());
    const bool has_other_name = !kind.name.empty() && kind.name != std::string(1, symbol) &&
                                kind != TileMap().kinds()[solid_tile];
    return has_attributes || has_other_name || kind.user_data != 0;
}

void add_data_warnings(const LevelData& data, bool has_written_marker,
                       std::vector<std::string>& warnings) {
    std::size_t marker_count = 0;
    for (const DataLayer& layer : data.data_layers) {
        marker_count += layer.tiles.filled();
    }
    if (marker_count -= has_written_marker ? 1 : 0; marker_count > 0) {
        warnings.push_back(std::format("a grid holds only tiles that collide; omitted {} with a "
                                       "value or class, such as the player's start P",
                                       format_count(marker_count, "cell")));
    }
    if (!data.objects.empty()) {
        warnings.push_back(std::format("a grid holds no objects; omitted {}", data.objects.size()));
    }
    if (data.rooms.size() > 1 || (!data.rooms.empty() && !data.rooms.front().properties.empty())) {
        warnings.emplace_back("a grid holds no rooms and no level properties; omitted them");
    }
}

std::vector<std::string> collect_grid_warnings(const Scene& scene, Cell first_cell,
                                               std::size_t simplified_count,
                                               std::size_t merged_count) {
    const TileMap& map = scene.tile_maps.front();
    const Box box = map.cell_box(first_cell);
    std::vector<std::string> warnings;
    if (simplified_count > 0) {
        warnings.push_back(std::format("a grid cannot hold the shape or role of {}: triggers are "
                                       "written as empty, and the rest as full tiles",
                                       format_count(simplified_count, "cell")));
    }
    if (merged_count > 0) {
        warnings.push_back(std::format(
            "a grid holds only the role of a tile; omitted the name, value or properties of {}",
            format_count(merged_count, "cell")));
    }
    if (!scene.bodies.empty()) {
        warnings.push_back(std::format("a grid holds no bodies; {} omitted", scene.bodies.size()));
    }
    if (scene.tile_maps.size() > 1) {
        warnings.push_back(
            std::format("a grid holds one tile map; {} omitted", scene.tile_maps.size() - 1));
    }
    if (map.tile_size() != Vec2{16, 16}) {
        warnings.push_back(std::format("a grid holds no tile size; open it with --tile-size {}x{}",
                                       format_decimal(box.w), format_decimal(box.h)));
    }
    if (box.x != 0 || box.y != 0) {
        warnings.push_back(std::format("a grid starts at (0, 0); its first cell was at ({}, {})",
                                       format_decimal(box.x), format_decimal(box.y)));
    }
    return warnings;
}

} // namespace

ExportResult export_grid(const Scene& scene, const std::filesystem::path& path) {
    const bool use_commas = get_lowercase_extension(path) == ".csv";
    const TileMap& map = scene.tile_maps.front();
    // Programs that read CSV expect numbers.
    const std::optional<Cell> start_cell = use_commas ? std::nullopt : find_start_marker(scene);
    TileMap covered_cells = map;
    if (start_cell) {
        covered_cells.set(*start_cell, solid_tile);
    }
    const CellRange range = get_serialized_range(covered_cells).value_or(CellRange{});
    const auto column_count = std::size_t(range.last.column - range.first.column) + 1;
    const auto row_count = std::size_t(range.last.row - range.first.row) + 1;
    validate_file_size("write", path,
                       row_count * (use_commas ? 2 * column_count : column_count + 1));
    std::string symbols = "0";
    std::vector<std::uint8_t> is_simplified{0};
    std::vector<std::uint8_t> is_merged{0};
    for (const TileKind& kind : map.kinds().subspan(1)) {
        symbols += get_grid_symbol(kind, use_commas);
        is_simplified.push_back(is_lossless_symbol(kind, symbols.back()) ? 0 : 1);
        is_merged.push_back(has_unwritten_data(scene, kind, symbols.back()) ? 1 : 0);
    }
    std::string text;
    std::size_t simplified_count = 0;
    std::size_t merged_count = 0;
    std::vector<Tile> tiles(column_count);
    for (std::int32_t row = range.first.row; row <= range.last.row; ++row) {
        map.read_row({range.first.column, row}, tiles);
        for (const Tile tile : tiles) {
            text += symbols[tile];
            simplified_count += is_simplified[tile];
            merged_count += is_merged[tile];
            if (use_commas) {
                text += ',';
            }
        }
        text.resize(text.size() - (use_commas ? 1 : 0));
        text += '\n';
    }
    if (start_cell) {
        text[std::size_t(start_cell->row - range.first.row) * (column_count + 1) +
             std::size_t(start_cell->column - range.first.column)] = 'P';
    }
    std::vector<std::string> warnings =
        collect_grid_warnings(scene, range.first, simplified_count, merged_count);
    add_data_warnings(scene.data, start_cell.has_value(), warnings);
    return {std::move(text), std::move(warnings)};
}

} // namespace choque::io
