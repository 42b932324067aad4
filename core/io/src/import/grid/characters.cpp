#include "import/grid/grid_text.hpp"
#include "parsing/text.hpp"

#include <algorithm>
#include <format>

namespace choque::io::grid {
namespace {

std::string_view trim_trailing_whitespace(std::string_view text) {
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

bool contains_any_character(std::span<const GridText::Line> lines, std::string_view characters) {
    return std::ranges::any_of(lines, [&](const GridText::Line& line) {
        return !line.is_blank() && line.text.find_first_of(characters) != std::string_view::npos;
    });
}

/// Rejects a first or last line that would otherwise be read as solid cells.
void check_outer_lines(const GridText& grid_text, std::span<const GridText::Line> lines) {
    for (const GridText::Line& line : {lines.front(), lines.back()}) {
        if (contains_word(line.text, 4)) {
            grid_text.throw_error(line,
                                  quote_excerpt(line.text) +
                                      " reads as text, not as a row of a grid; a title "
                                      "must be narrower or wider than the rows, and above them");
        }
    }
    if (lines.size() > 1 && is_size_line(lines.front().text) &&
        !contains_any_character(lines.subspan(1), "23456789")) {
        grid_text.throw_error(
            lines.front(),
            std::format("{} reads as the grid's size, but the {} below it do not have that size",
                        quote_excerpt(lines.front().text), format_count(lines.size() - 1, "row")));
    }
}

class CharacterReader {
public:
    CharacterReader(GridText& grid_text, bool is_zero_tile) : grid_text_(grid_text) {
        values_by_byte_.fill(unassigned_value);
        for (std::uint32_t digit = 0; digit < 10; ++digit) {
            values_by_byte_['0' + digit] =
                digit == 0 && !is_zero_tile ? 0 : GridText::encode_number(digit);
        }
    }

    const std::vector<std::uint32_t>& parse_line(const GridText::Line& line) {
        values_.clear();
        for (std::string_view remaining = trim_trailing_whitespace(line.text);
             !remaining.empty() && values_.size() <= limits::max_tiles_per_side;) {
            const auto byte = static_cast<unsigned char>(remaining.front());
            const std::size_t byte_count = byte < 0x80 ? 1 : count_prefix_bytes(remaining, 1);
            if (byte < ' ') {
                grid_text_.throw_error(
                    line, std::format("column {}: a tab or a control character is not a cell",
                                      values_.size() + 1));
            }
            if (values_by_byte_[byte] == unassigned_value || byte >= 0x80) {
                values_by_byte_[byte] =
                    grid_text_.encode_symbol(line, remaining.substr(0, byte_count));
            }
            values_.push_back(values_by_byte_[byte]);
            remaining.remove_prefix(byte_count);
        }
        return values_;
    }

private:
    static constexpr std::uint32_t unassigned_value = UINT32_MAX;

    GridText& grid_text_;
    std::array<std::uint32_t, 256> values_by_byte_{};
    std::vector<std::uint32_t> values_;
};

} // namespace

void read_characters(GridText& grid_text, bool is_zero_tile) {
    const GridText::Line& first_line = grid_text.get_first_filled_line();
    const std::span<const GridText::Line> lines(&first_line, &grid_text.get_lines().back() + 1);
    check_outer_lines(grid_text, lines);
    // If spaces are the empty cells, editors may have trimmed them, so short and blank rows are
    // valid.
    const bool is_rectangular =
        contains_any_character(lines, "0.") &&
        std::ranges::none_of(lines.subspan(1), [](const GridText::Line& line) {
            return trim_whitespace(line.text).contains(' ');
        });
    const bool has_empty_spaces = !is_rectangular && contains_any_character(lines, " ");
    grid_text.add_report_line(is_zero_tile
                                  ? "Each character is a cell; a dot and a space are empty."
                                  : "Each character is a cell; 0, a dot and a space are empty.");
    CharacterReader reader(grid_text, is_zero_tile);

    const std::size_t width = reader.parse_line(first_line).size();
    for (const GridText::Line& line : grid_text.get_lines()) {
        if (line.number < first_line.number &&
            (is_rectangular || (line.text.empty() && !has_empty_spaces))) {
            continue;
        }
        const std::vector<std::uint32_t>& values = reader.parse_line(line);
        if (is_rectangular && values.empty()) {
            grid_text.add_warning(line, "a blank line is skipped");
            continue;
        }
        grid_text.add_row(line, values);
        if (is_rectangular && values.size() != width) {
            grid_text.throw_error(
                line,
                std::format(
                    "this row has {}, but line {} has {}; rows are equally long, with no title",
                    format_count(values.size(), "cell"), first_line.number, width));
        }
    }
}

} // namespace choque::io::grid
