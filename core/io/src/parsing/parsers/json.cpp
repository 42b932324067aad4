#include "parsing/document.hpp"
#include "parsing/text.hpp"

#include <choque/error.hpp>
#include <choque/limits.hpp>

#include <nlohmann/json.hpp>

#include <cmath>
#include <format>

namespace choque::io {
namespace {

/// Forwards nlohmann's SAX events to a DocumentBuilder.
class JsonSaxHandler {
public:
    JsonSaxHandler(std::string_view text, std::string_view name)
        : text_(text), builder_(name, false) {}

    bool null() { return builder_.add_item(ValueType::null), true; }
    bool boolean(bool value) {
        return builder_.add_item(ValueType::boolean).integer = value ? 1 : 0, true;
    }
    bool number_integer(std::int64_t value) {
        number_float(double(value), {});
        if (value < 0) {
            builder_.get_document().items.back().is_negative_integer = 1;
        }
        return true;
    }
    bool number_float(double value, const std::string& /*spelling*/) {
        // Languages with a single number type may write 1 as 1.0.
        if (value >= 0 && value <= UINT32_MAX && value == std::floor(value) &&
            builder_.is_in_cell_array()) {
            return number_unsigned(static_cast<std::uint64_t>(value));
        }
        builder_.add_item(ValueType::number).number = value;
        return true;
    }
    bool number_unsigned(std::uint64_t value) {
        if (builder_.is_in_cell_array() && value <= UINT32_MAX) {
            builder_.add_cell(static_cast<std::uint32_t>(value));
        } else {
            builder_.add_item(ValueType::integer).integer = value;
        }
        return true;
    }
    bool string(const std::string& text) { return builder_.add_text(text), true; }
    static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }
    bool key(const std::string& name) {
        builder_.set_key(name);
        last_key_ = name;
        return true;
    }
    bool start_object(std::size_t /*size*/) { return open_container(ValueType::object); }
    bool start_array(std::size_t /*size*/) {
        const bool is_layer = last_key_ == "data" || last_key_ == "intGridCsv";
        return open_container(is_layer ? ValueType::cell_array : ValueType::array);
    }
    bool end_object() { return builder_.close_container(), true; }
    bool end_array() { return builder_.close_container(), true; }

    bool parse_error(std::size_t byte_count, const std::string& /*token*/,
                     const std::exception& error) {
        // Strip the library's error code and location prefix, and the quoted token, which may be
        // very long.
        std::string_view cause = error.what();
        const std::size_t separator_index = cause.find(" - ");
        cause.remove_prefix(separator_index != std::string_view::npos ? separator_index + 3
                                                                      : cause.find("] ") + 2);
        cause = cause.substr(0, std::min<std::size_t>(cause.find("; last read"), 160));
        throw_error(format_line_and_column(text_, byte_count - 1),
                    byte_count > text_.size() ? truncation_message
                                              : std::format("invalid JSON: {}", cause));
    }

    [[noreturn]] void throw_error(std::string_view location, std::string_view cause,
                                  ErrorCode code = ErrorCode::invalid_file) {
        throw Error(std::format("{}: {}: {}", builder_.get_document().name, location, cause), code);
    }
    Document release_document() { return std::move(builder_.get_document()); }

    static constexpr const char* truncation_message =
        "the file is truncated: unexpected end of JSON";

private:
    bool open_container(ValueType type) {
        if (!builder_.open_container(type)) {
            throw_error(
                last_key_.empty() ? "at the start" : "after the key " + quote_excerpt(last_key_),
                std::format("nested too deep; the limit is {} levels", limits::max_nesting_depth),
                ErrorCode::limit_exceeded);
        }
        return true;
    }

    std::string_view text_;
    DocumentBuilder builder_;
    std::string last_key_;
};

} // namespace

Document parse_json(std::string_view text, std::string_view name) {
    text = get_utf8_content(text, name);
    JsonSaxHandler handler(text, name);
    if (trim_whitespace(text).starts_with('{') && is_large_and_truncated(text, '}')) {
        handler.throw_error(format_line_and_column(text, text.size()),
                            JsonSaxHandler::truncation_message);
    }
    nlohmann::json::sax_parse(text.data(), text.data() + text.size(), &handler,
                              nlohmann::json::input_format_t::json, true, /*ignore_comments=*/true);
    return handler.release_document();
}

std::string to_json_string(std::string_view text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

} // namespace choque::io
