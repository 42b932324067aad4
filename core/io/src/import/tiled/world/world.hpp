#pragma once

#include "import/model/imported_world.hpp"

namespace choque::io::tiled {

/// Returns whether `root` is a Tiled .world file.
[[nodiscard]] bool is_world(Node root);
/// Reads the maps of a .world file at their positions, or only the one that `options.level` names.
[[nodiscard]] ImportedWorld read_world(Node root, const std::filesystem::path& path,
                                       const LevelOptions& options);

} // namespace choque::io::tiled
