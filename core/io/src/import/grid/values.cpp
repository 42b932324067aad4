#include "import/grid/grid_text.hpp"
#include "parsing/csv.hpp"
#include "parsing/text.hpp"

#include <charconv>
#include <cmath>
#include <format>

namespace choque::io::grid {
namespace {

/// Mask for the tile number. Tiled's CSV export stores flip flags in the upper four bits.
constexpr std::int64_t tile_number_mask = 0x0FFFFFFF;

/// Also accepts 1.0 and 1e+00, which spreadsheets and NumPy write for 1.
std::optional<std::int64_t> parse_integer(std::string_view field) {
    std::int32_t integer = 0;
    const char* end = field.data() + field.size();
    if (const std::from_chars_result result = std::from_chars(field.data(), end, integer);
        result.ec == std::errc{} && result.ptr == end) {
        return integer;
    }
    const double number = parse_number(field).value_or(0.5);
    return number == std::floor(number) && number >= INT32_MIN && number <= UINT32_MAX
               ? std::optional(std::int64_t(number))
               : std::nullopt;
}

bool is_one_character(std::string_view field) {
    return count_prefix_bytes(field, 1) == field.size();
}

/// Returns whether `field` occurs in `grid_text`, without splitting the lines.
bool has_field(const GridText& grid_text, std::string_view field) {
    const auto is_digit = [](std::string_view text, std::size_t position) {
        return position < text.size() && text[position] >= '0' && text[position] <= '9';
    };
    for (const GridText::Line& line : grid_text.get_lines()) {
        for (std::size_t position = line.text.find(field); position != std::string_view::npos;
             position = line.text.find(field, position + 1)) {
            const bool is_fraction = position > 0 && line.text[position - 1] == '.';
            if (!is_fraction && !is_digit(line.text, position - 1) &&
                !is_digit(line.text, position + field.size())) {
                return true;
            }
        }
    }
    return false;
}

class ValueReader {
public:
    ValueReader(GridText& grid_text, char separator, bool is_zero_tile)
        : grid_text_(grid_text), reader_({}, separator), has_minus_one_(has_field(grid_text, "-1")),
          is_zero_tile_(is_zero_tile || has_minus_one_),
          is_blank_empty_(!has_minus_one_ && !has_field(grid_text, "0") &&
                          !has_field(grid_text, ".")) {}

    void read_rows() {
        grid_text_.add_report_line(has_minus_one_
                                       ? "The grid holds -1, so -1 is empty and 0 is a tile."
                                   : is_zero_tile_ ? "0 is a tile, as you chose."
                                                   : "The grid holds no -1, so 0 is empty.");
        for (const GridText::Line& line : grid_text_.get_lines()) {
            // Skip Excel's separator directive, "sep=;".
            if (line.text.find_first_not_of(' ') != std::string_view::npos &&
                !line.text.starts_with("sep=")) {
                read_line(line);
            }
        }
    }

private:
    void read_line(const GridText::Line& line) {
        reader_.set_text(line.text);
        reader_.read_record();
        if (!reader_.get_remaining_text().empty()) {
            grid_text_.throw_error(
                line, "a carriage return is inside the row; expected one kind of line end");
        }
        fields_ = reader_.get_fields();
        const std::size_t field_count = fields_.size();
        while (!fields_.empty() && fields_.back().empty()) {
            fields_ = fields_.first(fields_.size() - 1);
        }
        if (fields_.empty() && !is_blank_empty_) {
            return;
        }
        if (first_line_number_ == 0) {
            check_first_row(line);
        }
        values_.clear();
        for (const std::string_view field : fields_) {
            values_.push_back(parse_cell_value(line, field));
        }
        grid_text_.add_row(line, values_);
        check_width(line, field_count);
    }

    std::uint32_t parse_cell_value(const GridText::Line& line, std::string_view field) {
        if (const std::optional<std::int64_t> number = parse_integer(field)) {
            if (*number < -1 && *number >= -tile_number_mask) {
                grid_text_.throw_error(
                    line, std::format("column {}: {} is not a tile; only -1 denotes an empty cell",
                                      values_.size() + 1, *number));
            }
            const bool is_empty = *number == -1 || (*number == 0 && !is_zero_tile_);
            return is_empty ? 0
                            : GridText::encode_number(std::uint32_t(*number & tile_number_mask));
        }
        if (!is_one_character(field)) {
            grid_text_.throw_error(
                line, std::format("column {}: {} is not an integer or one character{}",
                                  values_.size() + 1, quote_excerpt(field),
                                  first_line_number_ == 0 ? "; a grid has no header" : ""));
        }
        if (field.empty() && !is_blank_empty_) {
            grid_text_.add_warning(line, "a blank cell is read as empty");
        }
        return field.empty() ? 0 : grid_text_.encode_symbol(line, field);
    }

    /// Detects a header such as A, B, C or 0, 1, 2, which would otherwise be imported as solid
    /// tiles.
    void check_first_row(const GridText::Line& line) {
        const auto start = fields_.begin() + (!fields_.empty() && fields_.front().empty() ? 1 : 0);
        const auto is_not_consecutive = [](std::string_view a, std::string_view b) {
            const std::optional<std::int64_t> number = parse_integer(a);
            return number ? parse_integer(b) != *number + 1
                          : a.size() != 1 || b.size() != 1 || b[0] != a[0] + 1;
        };
        if (fields_.end() - start < 3 ||
            std::adjacent_find(start, fields_.end(), is_not_consecutive) != fields_.end()) {
            return;
        }
        if (!parse_integer(*start) || start != fields_.begin()) {
            grid_text_.throw_error(line, "this row names the columns; a grid has no header");
        }
        grid_text_.add_warning(line, "this row is a sequence like a header, but is read as tiles");
    }

    /// Row widths may differ only by trailing blank fields.
    void check_width(const GridText::Line& line, std::size_t field_count) {
        const std::size_t filled_count = fields_.size();
        if (first_line_number_ != 0 &&
            (is_blank_empty_ ? field_count < max_filled_count_ || filled_count > min_field_count_
                             : filled_count != max_filled_count_)) {
            grid_text_.throw_error(
                line, std::format("this row has {}, but the rows from line {} have {}{}",
                                  format_count(filled_count, "cell"), first_line_number_,
                                  max_filled_count_,
                                  &line == &grid_text_.get_lines().back() &&
                                          filled_count < max_filled_count_
                                      ? "; is the file truncated?"
                                      : ""));
        }
        first_line_number_ = first_line_number_ == 0 ? line.number : first_line_number_;
        max_filled_count_ = std::max(max_filled_count_, filled_count);
        min_field_count_ = std::min(min_field_count_, field_count);
    }

    GridText& grid_text_;
    CsvReader reader_;
    bool has_minus_one_;
    bool is_zero_tile_;
    bool is_blank_empty_; ///< The grid has no other representation of an empty cell.
    std::size_t first_line_number_ = 0;
    std::size_t max_filled_count_ = 0;
    std::size_t min_field_count_ = SIZE_MAX;
    std::span<const std::string_view> fields_;
    std::vector<std::uint32_t> values_;
};

/// Returns whether `line` parses as values delimited by `separator`.
bool is_delimited_by(std::string_view line, char separator) {
    CsvReader reader(line, separator);
    reader.read_record();
    const std::vector<std::string_view>& fields = reader.get_fields();
    const auto is_value = [](std::string_view field) {
        return is_one_character(field) || parse_number(field);
    };
    if (separator == ' ') {
        // Spaces may be empty cells instead, unless another value denotes those.
        return fields.size() > 1 && std::all_of(fields.begin(), fields.end(), [](auto field) {
                   return parse_integer(field) &&
                          (field.size() == 1 || field[0] != '0' || field[1] == '.');
               });
    }
    return fields.size() > 1 &&
           2 * std::count_if(fields.begin(), fields.end(), is_value) > std::ssize(fields);
}

} // namespace

std::optional<char> detect_separator(const GridText& grid_text) {
    constexpr std::size_t max_sample_count = 20;
    for (const char separator : {',', ';', '\t', '|', ' '}) {
        std::size_t line_count = 0;
        std::size_t delimited_count = 0;
        for (const GridText::Line& line : grid_text.get_lines()) {
            if (!trim_whitespace(line.text).empty() && line_count < max_sample_count) {
                ++line_count;
                delimited_count += is_delimited_by(line.text, separator) ? 1 : 0;
            }
        }
        if (2 * delimited_count >= line_count &&
            (separator != ' ' || has_field(grid_text, "0") || has_field(grid_text, "-1"))) {
            return separator;
        }
    }
    return std::nullopt;
}

void read_values(GridText& grid_text, char separator, bool is_zero_tile) {
    ValueReader(grid_text, separator, is_zero_tile).read_rows();
}

} // namespace choque::io::grid
