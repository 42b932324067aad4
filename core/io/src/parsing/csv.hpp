#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace choque::io {

/// Splits text into records and fields, as RFC 4180 does but with any separator and line end.
class CsvReader {
public:
    CsvReader(std::string_view text, char separator, std::uint32_t first_line = 1)
        : remaining_(text), separator_(separator), next_line_number_(first_line) {}

    /// Replaces the remaining text with `text`, and keeps the allocated memory.
    void set_text(std::string_view text) { remaining_ = text; }
    /// Reads the next record. Returns false at the end of the text.
    bool read_record();
    /// The record's fields, without outer quotes and padding. Inner quotes remain escaped.
    [[nodiscard]] const std::vector<std::string_view>& get_fields() const { return fields_; }
    /// The line on which the record starts.
    [[nodiscard]] std::uint32_t get_line_number() const { return line_number_; }
    /// Whether the text ends in this record without a line terminator.
    [[nodiscard]] bool is_unterminated() const { return is_unterminated_; }
    /// Whether a field starts with an unclosed quote, which is then read as a literal character.
    [[nodiscard]] bool has_unclosed_quote() const { return has_unclosed_quote_; }
    /// The text after the record.
    [[nodiscard]] std::string_view get_remaining_text() const { return remaining_; }

private:
    [[nodiscard]] bool is_padding(char character) const;
    void skip_padding();
    std::string_view read_quoted_field();
    std::string_view read_unquoted_field();

    std::string_view remaining_;
    char separator_;
    std::uint32_t next_line_number_;
    std::uint32_t line_number_ = 0;
    bool is_unterminated_ = false;
    bool has_unclosed_quote_ = false;
    std::vector<std::string_view> fields_;
};

/// Returns `field` with each doubled quote replaced by one quote.
[[nodiscard]] std::string unescape_quotes(std::string_view field);

} // namespace choque::io
