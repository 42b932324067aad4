#pragma once

#include <choque/io/file.hpp>
#include <choque/io/level.hpp>

namespace choque::io {

/// Returns the format that the extension of `path` selects: a scene (.json, or no extension), a
/// Tiled map (.tmx, .tmj) or a grid (.csv, .txt). Throws Error for any other extension.
[[nodiscard]] Format get_export_format(const std::filesystem::path& path);
/// Throws Error if export_level would reject `path` or a file beside it, whatever the scene.
void validate_export_path(const std::filesystem::path& path, const OverwritePolicy& policy);
/// Returns every file that `level` reads, including its images, for OverwritePolicy::input_paths.
[[nodiscard]] std::vector<std::filesystem::path> get_input_paths(const Level& level);

} // namespace choque::io
