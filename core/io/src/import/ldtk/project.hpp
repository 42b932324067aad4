#pragma once

#include "import/model/imported_world.hpp"

namespace choque::io::ldtk {

/// Returns whether `root` is an LDtk project or level.
[[nodiscard]] bool is_ldtk(Node root);
/// Reads an LDtk project or level file. Reads one level, or its world, as `options` select.
[[nodiscard]] ImportedWorld read_project(Node root, const std::filesystem::path& path,
                                         const LevelOptions& options);

} // namespace choque::io::ldtk
