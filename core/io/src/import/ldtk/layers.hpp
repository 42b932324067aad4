#pragma once

#include "import/ldtk/cells.hpp"

namespace choque::io::ldtk {

/// Reads the layers of a project's levels.
class LayerReader {
public:
    /// `definitions` is the project's "defs" node and may be absent. Image paths are relative to
    /// `project_path`.
    LayerReader(Node definitions, std::filesystem::path project_path, ImportedMap& imported_map);

    /// Returns the layers of `level`, back to front. If `is_summary_only`, reads only the cells.
    [[nodiscard]] std::vector<ImportedLayer> read_layers(Node level, bool is_summary_only);
    /// Returns the name and fields of `level`.
    [[nodiscard]] Attributes read_level_attributes(Node level) const;

private:
    [[nodiscard]] ImportedLayer read_cells(Node node);
    void read_contents(Node node, ImportedLayer& layer);
    [[nodiscard]] ImportedObject read_entity(Node node, const ImportedLayer& layer) const;
    void read_art(Node node, ImportedLayer& layer);
    [[nodiscard]] ImportedLayer read_background(Node level);
    /// Returns an empty definition if the layer has no tileset.
    [[nodiscard]] const TilesetDefinition& get_tileset(Node node);

    std::map<double, Node> layers_by_uid_;
    std::map<double, TilesetDefinition> tilesets_by_uid_;
    std::filesystem::path project_path_;
    ImportedMap& imported_map_;
};

} // namespace choque::io::ldtk
