#pragma once

#include <choque/io/scene.hpp>

#include <span>

namespace choque::io {

/// A scene serialized in another format.
struct ExportResult {
    std::string text;
    std::vector<std::string> warnings = {}; ///< Describe data that the format cannot represent.
    std::string image = {};                 ///< PNG bytes of the tileset; empty if there is none.
};

/// Serializes `scene` as a Tiled map: XML if `path` ends in .tmx, else JSON. Throws Error before
/// serializing if the result would exceed the file size limit.
[[nodiscard]] ExportResult export_tiled(const Scene& scene, const std::filesystem::path& path);
/// Serializes the first tile map: comma-separated if `path` ends in .csv, else one character per
/// cell. Throws Error like export_tiled().
[[nodiscard]] ExportResult export_grid(const Scene& scene, const std::filesystem::path& path);

/// Returns the path of the tileset image of the Tiled map at `map_path`.
[[nodiscard]] std::filesystem::path get_tileset_image_path(const std::filesystem::path& map_path);

/// Returns PNG bytes that show `kinds` in rows of `column_count` tiles.
[[nodiscard]] std::string render_tileset_png(std::span<const TileKind> kinds, Vec2 tile_size,
                                             std::size_t column_count);

} // namespace choque::io
