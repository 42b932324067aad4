#include "parsing/text.hpp"

#include <choque/error.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <format>

namespace choque::io {

std::string_view get_utf8_content(std::string_view bytes, std::string_view name) {
    if (bytes.starts_with("\xEF\xBB\xBF")) {
        bytes.remove_prefix(3);
    }
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        throw Error(std::format("{}: line 1: the encoding is UTF-16; save it as UTF-8", name),
                    ErrorCode::unsupported);
    }
    if (const std::size_t null_offset = bytes.find('\0'); null_offset != std::string_view::npos) {
        throw Error(std::format("{}: {}: found a null byte; expected UTF-8 text", name,
                                format_line_and_column(bytes, null_offset)),
                    ErrorCode::invalid_file);
    }
    if (trim_whitespace(bytes).empty()) {
        throw Error(std::format("{}: line 1: the file is empty", name), ErrorCode::invalid_file);
    }
    return bytes;
}

bool is_large_and_truncated(std::string_view text, char terminator) {
    constexpr std::size_t size_threshold = std::size_t{1} << 22U;
    return text.size() > size_threshold && !trim_whitespace(text).ends_with(terminator);
}

std::string_view trim_whitespace(std::string_view text) {
    constexpr std::string_view whitespace = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(whitespace), text.size()));
    return text.substr(0, text.find_last_not_of(whitespace) + 1);
}

std::string to_lowercase(std::string_view text) {
    std::string lowercase(text);
    for (char& character : lowercase) {
        character = character >= 'A' && character <= 'Z' ? static_cast<char>(character - 'A' + 'a')
                                                         : character;
    }
    return lowercase;
}

std::vector<std::string> split_words(std::string_view name) {
    constexpr std::size_t max_length = 200;
    const auto is_lowercase = [](char letter) {
        return (letter >= 'a' && letter <= 'z') || (letter & 0x80) != 0;
    };
    const auto is_uppercase = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
    std::vector<std::string> words;
    char previous_letter = ' ';
    for (const char letter : name.substr(0, max_length)) {
        const bool is_letter = is_lowercase(letter) || is_uppercase(letter);
        if (is_letter) {
            if (previous_letter == ' ' || (is_uppercase(letter) && is_lowercase(previous_letter))) {
                words.emplace_back();
            }
            words.back() += to_lowercase({&letter, 1});
        }
        previous_letter = is_letter ? letter : ' ';
    }
    return words;
}

std::size_t count_prefix_bytes(std::string_view text, std::size_t count) {
    std::size_t byte_count = 0;
    for (; count > 0 && byte_count < text.size(); --count) {
        do {
            ++byte_count;
        } while (byte_count < text.size() &&
                 (static_cast<unsigned char>(text[byte_count]) >> 6U) == 2);
    }
    return byte_count;
}

std::string quote_excerpt(std::string_view text) {
    const std::size_t byte_count = count_prefix_bytes(text.substr(0, 400), 60);
    std::string prefix(text.substr(0, byte_count));
    std::ranges::replace_if(prefix, [](unsigned char byte) { return byte < ' '; }, ' ');
    return std::format("\"{}{}\"", prefix, byte_count < text.size() ? "..." : "");
}

std::string format_line_and_column(std::string_view text, std::size_t offset) {
    const std::string_view prefix = text.substr(0, offset);
    return std::format("line {}, column {}", std::ranges::count(prefix, '\n') + 1,
                       prefix.size() - (prefix.rfind('\n') + 1) + 1);
}

std::optional<double> parse_number(std::string_view text) {
    double value = 0;
    const char* end = text.data() + text.size();
    const std::from_chars_result result =
        std::from_chars(text.data(), text.data() + text.size(), value);
    if (result.ec != std::errc{} || result.ptr != end || !std::isfinite(value)) {
        return std::nullopt;
    }
    return value;
}

std::string format_count(std::size_t count, std::string_view noun) {
    return std::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

} // namespace choque::io
