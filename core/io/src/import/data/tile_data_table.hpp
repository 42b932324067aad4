#pragma once

#include "import/model/imported_map.hpp"

#include <unordered_map>

namespace choque::io {

/// Returns the data of a cell value of `layer`, including that of its collision shape `shape`.
[[nodiscard]] TileData get_tile_data(const ImportedLayer& layer, const TileTemplate& tile_template,
                                     const ImportedShape& shape, Format format);
/// Whether the tile itself has data, and not only its layer or tileset.
[[nodiscard]] bool has_own_data(const TileTemplate& tile_template, Format format);

/// Gives each distinct TileData a unique tile kind name.
class TileDataTable {
public:
    /// Makes `data` that of solid_tile.
    void set_solid_data(const TileData& data);
    /// Whether `data` is that of solid_tile.
    [[nodiscard]] bool is_solid_data(const TileData& data) const { return data == solid_data_; }
    /// Returns the kind name for `data`. `default_name` is used if `data` suggests none. The name
    /// is empty if both are empty, or if the table is full.
    [[nodiscard]] std::string intern_data(const TileData& data, std::string_view default_name);
    /// Whether some data was dropped because there are too many kinds.
    [[nodiscard]] bool has_overflowed() const { return has_overflowed_; }
    /// Moves out the data by kind name.
    [[nodiscard]] std::map<std::string, TileData, std::less<>> release_data() {
        return std::move(data_by_name_);
    }

private:
    TileData solid_data_;
    std::map<std::string, TileData, std::less<>> data_by_name_;
    std::unordered_map<std::string, std::string> names_by_key_;
    std::unordered_map<std::string, int> use_counts_{{"empty", 1}, {"solid", 1}};
    bool has_overflowed_ = false;
};

} // namespace choque::io
