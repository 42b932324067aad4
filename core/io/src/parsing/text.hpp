#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// UTF-8 string utilities shared by the readers.
namespace choque::io {

/// Returns `bytes` without the byte order mark. Throws Error if it is empty, UTF-16 or binary.
[[nodiscard]] std::string_view get_utf8_content(std::string_view bytes, std::string_view name);
/// Whether `text` exceeds 4 MiB and does not end in `terminator`. Parsing to detect that would take
/// seconds.
[[nodiscard]] bool is_large_and_truncated(std::string_view text, char terminator);
/// Returns `text` without leading and trailing whitespace.
[[nodiscard]] std::string_view trim_whitespace(std::string_view text);
/// Returns `text` with ASCII letters converted to lowercase.
[[nodiscard]] std::string to_lowercase(std::string_view text);
/// Splits `name` into lowercase words at ASCII non-letters and camelCase boundaries.
[[nodiscard]] std::vector<std::string> split_words(std::string_view name);
/// Returns the byte length of the first `count` characters, or of all of `text` if it has fewer.
[[nodiscard]] std::size_t count_prefix_bytes(std::string_view text, std::size_t count);
/// Quotes `text` for a message, truncated to 60 characters.
[[nodiscard]] std::string quote_excerpt(std::string_view text);
/// Formats the byte `offset` in `text` as "line 3, column 7".
[[nodiscard]] std::string format_line_and_column(std::string_view text, std::size_t offset);
/// Parses all of `text` as a finite number, or returns nullopt.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);
/// "1 cell" or "2 cells".
[[nodiscard]] std::string format_count(std::size_t count, std::string_view noun);

} // namespace choque::io
