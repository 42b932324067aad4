#pragma once

#include "import/classification/role_classifier.hpp"
#include "import/classification/tile_map_builder.hpp"
#include "import/data/tile_data_table.hpp"
#include "import/model/imported_world.hpp"

#include <unordered_map>

namespace choque::io {

/// Fills the LevelData of a scene, and links the scene's bodies and tile kinds to it.
class LevelDataBuilder {
public:
    /// Adds the rooms, the objects and the tiles that do not collide to `data`. For an exported
    /// map, `data` is its stored data, and only the objects that were added in Tiled are new.
    LevelDataBuilder(ImportedWorld& world, std::span<const RoleClassifier> classifiers,
                     LevelData& data);

    /// Returns the index of `object` in LevelData::objects, if it was added.
    [[nodiscard]] std::optional<std::size_t> find_object_index(const ImportedObject* object) const;
    /// Returns the name of the tile kind for a colliding shape of a cell value.
    [[nodiscard]] std::string intern_tile_data(const ShapeOccurrence& occurrence,
                                               const Classification& classification,
                                               bool is_full_tile);
    /// Adds the tile data. Call it after the last intern_tile_data().
    void finish_data();

private:
    void add_objects(const ImportedLayer& layer, const std::string& room_name);
    void add_data_layer(const ImportedLayer& layer, const RoleClassifier& classifier);

    ImportedWorld& world_;
    LevelData& data_;
    Format format_;
    TileDataTable tile_data_table_;
    std::unordered_map<const ImportedObject*, std::size_t> object_indices_;
    /// By layer name, in order of first occurrence.
    std::vector<std::pair<std::string, TileMapBuilder>> data_layer_builders_;
};

} // namespace choque::io
