#include "parsing/csv.hpp"

#include <choque/limits.hpp>

#include <algorithm>

namespace choque::io {
namespace {

// Further fields are parsed but discarded, which bounds the memory used by a long line. A grid
// row that is too long must remain detectable after a trailing separator is removed.
constexpr std::size_t max_field_count = limits::max_tiles_per_side + 2;

bool is_line_end(char character) { return character == '\n' || character == '\r'; }

} // namespace

bool CsvReader::is_padding(char character) const {
    return character == ' ' || (character == '\t' && separator_ != '\t');
}

void CsvReader::skip_padding() {
    while (!remaining_.empty() && is_padding(remaining_.front())) {
        remaining_.remove_prefix(1);
    }
}

std::string_view CsvReader::read_quoted_field() {
    std::size_t end = remaining_.find('"', 1);
    while (end != std::string_view::npos && remaining_.substr(end + 1, 1) == "\"") {
        end = remaining_.find('"', end + 2);
    }
    if (end == std::string_view::npos) {
        has_unclosed_quote_ = true;
        return read_unquoted_field();
    }
    const std::string_view field = remaining_.substr(1, end - 1);
    next_line_number_ += static_cast<std::uint32_t>(std::ranges::count(field, '\n'));
    const std::string_view field_start = remaining_;
    remaining_.remove_prefix(field.size() + 2);
    // If text follows the closing quote, the quotes are literal characters of the field.
    const bool has_trailing_text =
        !remaining_.empty() && !is_padding(remaining_.front()) && !read_unquoted_field().empty();
    return has_trailing_text ? field_start.substr(0, field_start.size() - remaining_.size())
                             : field;
}

std::string_view CsvReader::read_unquoted_field() {
    std::size_t end = 0;
    while (end < remaining_.size() && remaining_[end] != separator_ &&
           !is_line_end(remaining_[end])) {
        ++end;
    }
    while (end > 0 && is_padding(remaining_[end - 1])) {
        --end;
    }
    const std::string_view field = remaining_.substr(0, end);
    remaining_.remove_prefix(end);
    return field;
}

bool CsvReader::read_record() {
    fields_.clear();
    has_unclosed_quote_ = false;
    if (remaining_.empty()) {
        return false;
    }
    line_number_ = next_line_number_++;
    for (bool has_more_fields = true; has_more_fields;) {
        skip_padding();
        const std::string_view field =
            remaining_.starts_with('"') ? read_quoted_field() : read_unquoted_field();
        if (fields_.size() < max_field_count) {
            fields_.push_back(field);
        }
        skip_padding();
        has_more_fields = !remaining_.empty() && !is_line_end(remaining_.front());
        remaining_.remove_prefix(remaining_.starts_with(separator_) ? 1 : 0);
    }
    is_unterminated_ = remaining_.empty();
    remaining_.remove_prefix(
        remaining_.starts_with("\r\n") ? 2 : std::min<std::size_t>(remaining_.size(), 1));
    return true;
}

std::string unescape_quotes(std::string_view field) {
    std::string text;
    for (std::size_t index = 0; index < field.size(); ++index) {
        text += field[index];
        index += field.substr(index, 2) == "\"\"" ? 1 : 0;
    }
    return text;
}

} // namespace choque::io
