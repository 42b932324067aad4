#pragma once

#include "import/model/imported_map.hpp"

namespace choque::io::tiled {

/// Reads a Tiled map (XML or JSON) and the tilesets and templates that it references.
[[nodiscard]] ImportedMap read_map(Node root, const std::filesystem::path& path);

} // namespace choque::io::tiled
