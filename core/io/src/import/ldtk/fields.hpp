#pragma once

#include "import/model/imported_map.hpp"

namespace choque::io::ldtk {

/// Reads the field instances of an entity or level. Points are cells of the grid of `layer`, and
/// paths are relative to `project_path`.
[[nodiscard]] Properties read_fields(Node owner, const ImportedLayer& layer,
                                     const std::filesystem::path& project_path);

} // namespace choque::io::ldtk
