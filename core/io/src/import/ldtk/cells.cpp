#include "import/ldtk/cells.hpp"

#include "scene/read_utils.hpp"

#include <algorithm>
#include <cmath>
#include <format>

namespace choque::io::ldtk {
namespace {

/// A cell as (row, column), which sorts in storage order.
using CellKey = std::pair<std::int32_t, std::int32_t>;
/// The distinct tile ids in each cell, bottom first.
using TileStacks = std::map<CellKey, std::vector<std::uint32_t>>;

std::uint32_t read_tile_id(Node id) { return id ? std::uint32_t(id.get_integer(0, INT32_MAX)) : 0; }

void add_cell(CellGrid& cells, CellKey key, std::uint32_t value) {
    cells.add_row({key.second, key.first}, {&value, 1});
}

/// If `tagging_tileset` is set, reads only the tiles that have a tag in it.
TileStacks read_tile_stacks(Node tiles, Vec2 tile_size, const TilesetDefinition* tagging_tileset) {
    TileStacks stacks;
    for (const Node tile : tiles.get_elements()) {
        const std::uint32_t id = read_tile_id(tile["t"]);
        if (tagging_tileset != nullptr &&
            (!tagging_tileset->tiles.contains(id) || tagging_tileset->tiles.at(id).tags.empty())) {
            continue;
        }
        const Vec2 position = read_vec2(tile["px"]);
        if (std::max(std::abs(position.x), std::abs(position.y)) > limits::max_coordinate) {
            tile["px"].throw_error(
                std::format("is ({:g}, {:g}); expected coordinates within +-2,000,000 px",
                            position.x, position.y),
                ErrorCode::limit_exceeded);
        }
        // Auto-layer rules can offset a tile by a few pixels, so use the cell of its center.
        std::vector<std::uint32_t>& stack =
            stacks[{std::int32_t(std::floor(position.y / tile_size.y + 0.5)),
                    std::int32_t(std::floor(position.x / tile_size.x + 0.5))}];
        if (!std::ranges::contains(stack, id)) {
            stack.push_back(id);
        }
    }
    return stacks;
}

TileTemplate make_stack_template(const std::vector<std::uint32_t>& stack,
                                 const TilesetDefinition& tileset, Vec2 tile_size) {
    TileTemplate tile_template{.tile = {tileset.attributes, stack.back()}};
    for (const std::uint32_t id : stack) {
        const auto iterator = tileset.tiles.find(id);
        const Attributes attributes =
            iterator == tileset.tiles.end() ? Attributes{} : iterator->second;
        tile_template.shapes.push_back({Outline::from_size(tile_size), attributes});
        tile_template.attributes.override_with(attributes);
    }
    tile_template.is_stack = true;
    return tile_template;
}

/// Each distinct stack gets the next cell value, so the templates are parallel to the palette.
void add_stacks(const TileStacks& stacks, const TilesetDefinition& tileset, ImportedLayer& layer) {
    std::map<std::vector<std::uint32_t>, std::uint32_t> values_by_stack;
    layer.tile_templates = {TileTemplate{}};
    for (const auto& [key, stack] : stacks) {
        const auto [iterator, is_new] =
            values_by_stack.try_emplace(stack, std::uint32_t(layer.tile_templates.size()));
        if (is_new) {
            layer.tile_templates.push_back(make_stack_template(stack, tileset, layer.tile_size));
        }
        add_cell(layer.cells, key, iterator->second);
    }
}

/// Moves the tags of the `stacks` that cover a filled cell of `layer` into that cell's template.
void merge_stack_tags(TileStacks& stacks, const TilesetDefinition& tileset, ImportedLayer& layer) {
    CellGrid cells;
    std::vector<TileTemplate> tile_templates{TileTemplate{}};
    std::map<std::pair<std::uint32_t, std::vector<std::uint32_t>>, std::uint32_t> merged_values;
    const auto get_merged_value = [&](std::uint32_t entry, CellKey key) {
        const auto stack_node = stacks.extract(key);
        const auto [iterator, is_new] = merged_values.try_emplace(
            {entry, stack_node ? stack_node.mapped() : std::vector<std::uint32_t>()},
            std::uint32_t(tile_templates.size()));
        if (is_new) {
            tile_templates.push_back(layer.tile_templates[entry]);
            for (const std::uint32_t id : iterator->first.second) {
                tile_templates.back().attributes.override_with(tileset.tiles.at(id));
            }
        }
        return iterator->second;
    };
    for (const CellGrid::Block& block : layer.cells.get_blocks()) {
        for (std::int32_t row = 0; row < block.get_height(); ++row) {
            Cell cell{block.first_cell.column, block.first_cell.row + row};
            std::vector<std::uint32_t> values;
            for (const std::uint32_t entry : block.get_row(row)) {
                values.push_back(entry == 0 ? 0 : get_merged_value(entry, {cell.row, cell.column}));
                ++cell.column;
            }
            cells.add_row({block.first_cell.column, cell.row}, values);
        }
    }
    layer.cells = std::move(cells);
    layer.tile_templates = std::move(tile_templates);
}

} // namespace

TilesetDefinition read_tileset_definition(Node node) {
    TilesetDefinition tileset{
        std::make_shared<Attributes>(std::string(node["identifier"].get_string_or())),
        node["tileGridSize"].get_number_or(0),
        {}};
    for (const Node tag : node["enumTags"].get_elements()) {
        for (const Node id : tag["tileIds"].get_elements()) {
            tileset.tiles[read_tile_id(id)].tags.emplace_back(tag["enumValueId"].get_string());
        }
    }
    for (const Node entry : node["customData"].get_elements()) {
        set_property(tileset.tiles[read_tile_id(entry["tileId"])].properties, "customData",
                     std::string(entry["data"].get_string_or()));
    }
    return tileset;
}

void read_int_grid(Node instance, CellGrid& cells) {
    const std::int32_t width = read_layer_dimension(instance["__cWid"]);
    const std::int32_t height = read_layer_dimension(instance["__cHei"]);
    // Before LDtk 0.8, only filled cells are stored, with zero-based values.
    if (!instance["intGridCsv"] && instance["intGrid"]) {
        std::map<CellKey, std::uint32_t> values;
        for (const Node cell : instance["intGrid"].get_elements()) {
            const auto index = std::int32_t(cell["coordId"].get_integer(0, width * height - 1));
            values[{index / width, index % width}] =
                std::uint32_t(cell["v"].get_integer(0, INT32_MAX)) + 1;
        }
        for (const auto& [key, value] : values) {
            add_cell(cells, key, value);
        }
        return;
    }
    const std::span<const std::uint32_t> values = instance["intGridCsv"].get_cells();
    if (std::ssize(values) != width * height) {
        instance["intGridCsv"].throw_error(
            std::format("has {} cells; expected {} x {}", values.size(), width, height));
    }
    for (std::int32_t row = 0; row < height; ++row) {
        cells.add_row({0, row}, values.subspan(std::size_t(row) * width, width));
    }
}

void build_value_templates(Node definition, ImportedLayer& layer) {
    std::map<double, std::string> group_names;
    for (const Node group : definition["intGridValuesGroups"].get_elements()) {
        group_names[group["uid"].get_number()] = group["identifier"].get_string_or();
    }
    std::map<double, Node> value_definitions;
    double ordinal = 0; // Before LDtk 0.9, a value is its one-based list index.
    for (const Node value : definition["intGridValues"].get_elements()) {
        value_definitions[value["value"].get_number_or(++ordinal)] = value;
    }
    layer.tile_templates = {TileTemplate{}};
    for (const CellGrid::PaletteEntry& entry : std::span(layer.cells.get_palette()).subspan(1)) {
        const Node value = value_definitions[entry.value];
        layer.tile_templates.push_back(
            {.shapes = {{Outline::from_size(layer.tile_size)}},
             .attributes = {.name = std::string(value["identifier"].get_string_or()),
                            .class_name = group_names[value["groupUid"].get_number_or(0)]},
             .value = entry.value});
    }
}

void read_grid_tiles(Node instance, const TilesetDefinition& tileset, ImportedLayer& layer) {
    add_stacks(read_tile_stacks(instance["gridTiles"], layer.tile_size, nullptr), tileset, layer);
}

ImportedLayer apply_auto_tile_tags(Node instance, const TilesetDefinition& tileset,
                                   ImportedLayer& layer) {
    ImportedLayer tagged_layer{.name = layer.has_cells() ? layer.name + "/auto" : layer.name,
                               .kind = LayerKind::auto_tiles,
                               .tile_size = layer.tile_size,
                               .offset = layer.offset,
                               .cell_capacity = layer.cell_capacity};
    TileStacks stacks = tileset.tiles.empty() ? TileStacks()
                                              : read_tile_stacks(instance["autoLayerTiles"],
                                                                 layer.tile_size, &tileset);
    if (!stacks.empty() && layer.has_cells()) {
        merge_stack_tags(stacks, tileset, layer);
    }
    add_stacks(stacks, tileset, tagged_layer);
    return tagged_layer;
}

} // namespace choque::io::ldtk
