#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace choque::io::table {

/// Recognized columns. Others are ignored.
enum class Column : std::uint8_t { frame, body, x, y, w, h, r, dx, dy, teleport, drop, note, kind };
/// Indexed by Column.
inline constexpr std::array<std::string_view, 13> column_names{
    "frame", "body", "x", "y", "w", "h", "r", "dx", "dy", "teleport", "drop", "note", "kind"};

/// Maximum size of the text before the header, such as a title or a game's startup output.
inline constexpr std::size_t max_preamble_bytes = std::size_t{64} * 1024;

/// The header row of a trace table.
struct Header {
    char separator = ',';
    std::uint32_t line_number = 0;
    std::string_view rows_text;  ///< The text after the header.
    std::size_t field_count = 0; ///< Includes unrecognized columns.
    std::array<std::optional<std::size_t>, column_names.size()> field_indices =
        {}; ///< Indexed by Column.
    std::optional<Column> duplicate_column = {};

    [[nodiscard]] std::optional<std::size_t> get_field_index(Column column) const {
        return field_indices[static_cast<std::size_t>(column)];
    }
    /// Returns why the header is invalid, or an empty string.
    [[nodiscard]] std::string get_validation_error() const;
};

/// Returns `name` without case, punctuation and unit: "Pos X (px)" becomes "posx".
[[nodiscard]] std::string normalize_name(std::string_view name);
/// Returns the column for `column_name`, ignoring case, spacing and units.
[[nodiscard]] std::optional<Column> find_column(std::string_view column_name);
/// Returns the line near the start of `text` with the most recognized columns, if it has at least
/// three.
[[nodiscard]] std::optional<Header> find_header(std::string_view text);

} // namespace choque::io::table
