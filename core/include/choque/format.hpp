#pragma once

#include <span>
#include <string>
#include <string_view>

// Text for messages and files. Independent of the locale.
namespace choque {

/// Returns the shortest text that parses back to `value`. Unlike std::format, it writes 100000 and
/// not 1e+05: it uses an exponent only below 0.0001 and from 1e16. It writes -0 as 0.
[[nodiscard]] std::string format_decimal(double value);

/// Returns `lines` separated by line feeds.
[[nodiscard]] std::string join_lines(std::span<const std::string> lines);

} // namespace choque
