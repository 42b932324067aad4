#pragma once

#include "import/model/imported_map.hpp"

namespace choque::io::grid {

/// The lines of a grid file and the cells parsed from them.
class GridText {
public:
    /// A line without its terminator.
    struct Line {
        std::string_view text;
        std::size_t number; ///< One-based.

        [[nodiscard]] bool is_blank() const;
    };

    /// Splits `text` into lines, dropping a title, a size line and trailing blank lines. Leading
    /// blank lines stay, because they can be empty rows.
    GridText(std::string_view text, ImportedMap& imported_map);

    [[nodiscard]] const std::vector<Line>& get_lines() const { return lines_; }
    /// Returns the first line that is not blank.
    [[nodiscard]] const Line& get_first_filled_line() const;
    /// Returns the cell value for the non-negative tile `number`.
    [[nodiscard]] static std::uint32_t encode_number(std::uint32_t number) { return number + 1; }
    /// Returns the cell value for `symbol`, or 0 if it denotes an empty cell.
    [[nodiscard]] std::uint32_t encode_symbol(const Line& line, std::string_view symbol);
    /// Adds the next row.
    void add_row(const Line& line, std::span<const std::uint32_t> values);
    /// Adds the rows to the imported map as its only layer.
    void finish_layer();

    void add_report_line(std::string message) {
        imported_map_.report.push_back(std::move(message));
    }
    void add_warning(const Line& line, std::string_view text);
    [[noreturn]] void throw_error(const Line& line, std::string_view cause,
                                  ErrorCode code = ErrorCode::invalid_file) const;

private:
    void skip_lines(std::size_t line_count, std::string_view description);
    [[nodiscard]] std::string format_location(const Line& line) const;

    ImportedMap& imported_map_;
    std::vector<Line> lines_;
    std::vector<std::string_view> symbols_;
    CellGrid cells_;
    std::int32_t row_count_ = 0;
    std::size_t column_count_ = 0;
};

/// Returns whether `text` has a run of letters with `min_length` distinct ones, all lowercase
/// except possibly the first.
[[nodiscard]] bool contains_word(std::string_view text, std::size_t min_length);
/// Returns the number of leading `lines` that are unambiguously a title.
[[nodiscard]] std::size_t count_title_lines(std::span<const GridText::Line> lines);
/// Returns the number of leading `lines` that give the width and height of the rows below them.
[[nodiscard]] std::size_t count_size_lines(std::span<const GridText::Line> lines);
/// Returns whether `text` is two integers, such as "40 30".
[[nodiscard]] bool is_size_line(std::string_view text);
/// Returns the field separator, or nullopt for a character grid.
[[nodiscard]] std::optional<char> detect_separator(const GridText& grid_text);
/// Reads rows of delimited values. `is_zero_tile` is true if the user assigned a role to 0.
void read_values(GridText& grid_text, char separator, bool is_zero_tile);
/// Reads rows of one character per cell.
void read_characters(GridText& grid_text, bool is_zero_tile);

} // namespace choque::io::grid
