#pragma once

#include <choque/io/level.hpp>

#include <string>

namespace choque::io {

/// Returns a human-readable summary of the level's content and solid parts.
[[nodiscard]] std::string format_info_text(const Level& level);
/// Returns the summary as JSON, including every part and warning.
[[nodiscard]] std::string format_info_json(const Level& level);

} // namespace choque::io
