#include "import/grid/grid_text.hpp"
#include "parsing/text.hpp"

#include <algorithm>
#include <charconv>

namespace choque::io::grid {
namespace {

constexpr std::ptrdiff_t max_title_line_count = 8;

/// Returns whether a field of `text` is a number or a single character.
bool contains_cell_value(std::string_view text) {
    for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        end = std::min(text.find_first_of(",;\t|", start), text.size());
        const std::string_view field = trim_whitespace(text.substr(start, end - start));
        if (field.size() == 1 || parse_number(field)) {
            return true;
        }
    }
    return false;
}

/// Returns the unsigned integers of a line such as "40 30", "40,30" or "40x30", or none if the line
/// holds anything else.
std::vector<std::size_t> parse_dimensions(std::string_view text) {
    constexpr std::string_view separators = " \t,;|xX";
    std::vector<std::size_t> numbers;
    for (text = trim_whitespace(text); !text.empty() && numbers.size() <= 2;) {
        const auto [end, error] =
            std::from_chars(text.data(), text.data() + text.size(), numbers.emplace_back());
        if (error != std::errc{} || text.starts_with('0')) {
            return {};
        }
        text.remove_prefix(std::size_t(end - text.data()));
        text.remove_prefix(std::min(text.find_first_not_of(separators), text.size()));
    }
    return numbers;
}

std::size_t count_fields(std::string_view text) {
    constexpr std::string_view separators = " \t,;|";
    std::size_t count = 0;
    for (std::size_t start = text.find_first_not_of(separators); start != std::string_view::npos;
         start = text.find_first_not_of(separators, text.find_first_of(separators, start))) {
        ++count;
    }
    return count;
}

/// Returns whether `rows` can be `height` rows of `width` characters or fields.
bool has_size(std::span<const GridText::Line> rows, std::size_t width, std::size_t height) {
    const auto filled_count =
        rows.size() - std::size_t(std::ranges::count_if(rows, &GridText::Line::is_blank));
    return filled_count <= height && height <= rows.size() &&
           std::ranges::any_of(rows, [&](const GridText::Line& row) {
               const bool has_separator = row.text.find_first_of(",;\t") != std::string_view::npos;
               return count_fields(row.text) == width ||
                      (!has_separator && count_prefix_bytes(row.text, width) == row.text.size() &&
                       count_prefix_bytes(row.text, width - 1) < row.text.size());
           });
}

} // namespace

bool contains_word(std::string_view text, std::size_t min_length) {
    std::string letters;
    for (const char letter : text.substr(0, 200)) {
        if (letter >= 'a' && letter <= 'z') {
            letters += letters.find(letter) == std::string::npos ? std::string(1, letter) : "";
        } else {
            letters.assign(letter >= 'A' && letter <= 'Z' ? 1 : 0, letter);
        }
        if (letters.size() == min_length) {
            return true;
        }
    }
    return false;
}

std::size_t count_title_lines(std::span<const GridText::Line> lines) {
    const auto is_text = [](const GridText::Line& line) {
        // Text in a later column is a bad cell, not a title.
        return contains_word(line.text, 3) && !contains_cell_value(line.text) &&
               line.text.find_first_of(",;\t") != 0;
    };
    const auto is_padding = [](const GridText::Line& line) {
        return line.text.find_first_not_of(" \t,;|") == std::string_view::npos;
    };
    const auto title = std::ranges::find_if_not(lines, is_padding);
    const auto first_row = std::find_if_not(title, lines.end(), [&](const GridText::Line& line) {
        return is_padding(line) || is_text(line);
    });
    if (first_row == title || first_row == lines.end() ||
        std::count_if(title, first_row, is_text) > max_title_line_count) {
        return 0;
    }
    // A line as wide as the character grid may be its first row.
    if (title->text.size() == first_row->text.size() &&
        first_row->text.find_first_of(",;\t|") == std::string_view::npos) {
        return 0;
    }
    // One line of zero length separates the title. Other blank lines may be empty rows.
    auto end = first_row;
    while (is_padding(end[-1])) {
        --end;
    }
    return std::size_t(end - lines.begin()) + (end->text.empty() ? 1 : 0);
}

bool is_size_line(std::string_view text) {
    const std::vector<std::size_t> numbers = parse_dimensions(text);
    return numbers.size() == 2 && std::ranges::min(numbers) > 0 && std::ranges::max(numbers) > 1;
}

std::size_t count_size_lines(std::span<const GridText::Line> lines) {
    const auto first_line = std::ranges::find_if_not(lines, &GridText::Line::is_blank);
    std::string text(first_line->text.substr(0, 100));
    auto rows = std::span(first_line + 1, lines.end());
    if (parse_dimensions(text).size() == 1 && rows.size() > 1) { // One dimension per line.
        text += " " + std::string(rows.front().text.substr(0, 100));
        rows = rows.subspan(1);
    }
    // In a table of two columns, the first row is a row even if it equals the size.
    const bool is_table_row = text.find_first_of(",;\t|") != std::string::npos &&
                              std::ranges::all_of(rows, [](const GridText::Line& row) {
                                  return row.is_blank() || count_fields(row.text) == 2;
                              });
    if (!is_size_line(text) || is_table_row) {
        return 0;
    }
    const std::vector<std::size_t> size = parse_dimensions(text);
    const bool is_size = has_size(rows, size[0], size[1]) || has_size(rows, size[1], size[0]);
    return is_size ? lines.size() - rows.size() : 0;
}

} // namespace choque::io::grid
