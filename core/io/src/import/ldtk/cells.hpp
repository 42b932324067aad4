#pragma once

#include "import/model/imported_map.hpp"

// The cells of LDtk layers and their tile templates. Each `instance` is a layer instance.
namespace choque::io::ldtk {

/// A tileset with its enum tags and custom data.
struct TilesetDefinition {
    std::shared_ptr<const Attributes> attributes;
    double tile_side = 0; ///< Pixels; 0 if unknown.
    std::map<std::uint32_t, Attributes> tiles;
};

/// Reads an element of "defs.tilesets".
[[nodiscard]] TilesetDefinition read_tileset_definition(Node node);
/// Reads the cells of an IntGrid layer.
void read_int_grid(Node instance, CellGrid& cells);
/// Builds the templates for the cells of an IntGrid `layer` from its `definition`.
void build_value_templates(Node definition, ImportedLayer& layer);
/// Reads the cells and templates of a Tiles layer. Tiles stacked in a cell each add a shape.
void read_grid_tiles(Node instance, const TilesetDefinition& tileset, ImportedLayer& layer);
/// Adds the enum tags of the auto-layer tiles to the cells of `layer` that they cover. Returns a
/// layer of the tagged tiles that cover no cell.
[[nodiscard]] ImportedLayer apply_auto_tile_tags(Node instance, const TilesetDefinition& tileset,
                                                 ImportedLayer& layer);

} // namespace choque::io::ldtk
