#pragma once

#include "import/model/imported_map.hpp"

namespace choque::io::grid {

/// Reads a grid of delimited values or of one character per cell.
[[nodiscard]] ImportedMap read_grid(std::string_view text, const std::filesystem::path& path,
                                    const LevelOptions& options,
                                    const ImportChoices& saved_choices);

} // namespace choque::io::grid
