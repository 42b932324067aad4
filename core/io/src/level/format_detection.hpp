#pragma once

#include "parsing/node.hpp"

#include <choque/io/level.hpp>

// Level format detection.
namespace choque::io {

/// Whether the file is a plain grid rather than JSON or XML.
[[nodiscard]] bool is_grid(std::string_view text, const std::filesystem::path& path);
/// Returns the level format of a JSON or XML document.
[[nodiscard]] Format detect_format(Node root);

} // namespace choque::io
