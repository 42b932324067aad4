#include "parsing/document.hpp"
#include "parsing/text.hpp"

#include <choque/error.hpp>
#include <choque/limits.hpp>

#include <pugixml.hpp>

#include <algorithm>
#include <charconv>
#include <format>

namespace choque::io {
namespace {

/// Copies pugixml's tree into a Document.
class XmlConverter {
public:
    XmlConverter(std::string_view text, std::string_view name)
        : text_(text), builder_(name, true) {}

    void copy_element(pugi::xml_node element) {
        const std::string_view name = element.name();
        open_container(element, name, ValueType::object);
        for (const pugi::xml_attribute attribute : element.attributes()) {
            builder_.set_key(attribute.name());
            builder_.add_text(attribute.value());
        }
        if ((name == "data" || name == "chunk") && !element.child("tile").empty()) {
            copy_tiles(element);
        } else {
            copy_children(element);
        }
        builder_.close_container();
    }

    Document release_document() { return std::move(builder_.get_document()); }

private:
    void copy_children(pugi::xml_node element) {
        for (const pugi::xml_node child : element.children()) {
            if (child.type() == pugi::node_element) {
                copy_element(child);
            } else {
                builder_.set_key("#text");
                builder_.add_text(child.value());
            }
        }
    }

    /// Packs a layer's <tile gid> elements, of which there can be millions, into "#cells".
    void copy_tiles(pugi::xml_node element) {
        open_container(element, "#cells", ValueType::cell_array);
        for (const pugi::xml_node tile : element.children("tile")) {
            const std::string_view digits = tile.attribute("gid").as_string("0");
            const char* end = digits.data() + digits.size();
            std::uint32_t gid = 0;
            const std::from_chars_result result = std::from_chars(digits.data(), end, gid);
            if (result.ec != std::errc{} || result.ptr != end) {
                throw_error(
                    tile, std::format("gid is {}; expected a tile number", quote_excerpt(digits)));
            }
            builder_.add_cell(gid);
        }
        builder_.close_container();
    }

    void open_container(pugi::xml_node element, std::string_view key, ValueType type) {
        builder_.set_key(key);
        if (!builder_.open_container(type, get_line_number(element))) {
            throw_error(
                element,
                std::format("nested too deep; the limit is {} levels", limits::max_nesting_depth),
                ErrorCode::limit_exceeded);
        }
    }

    /// Elements are visited in file order, so each call counts only the newlines since the previous
    /// call.
    std::uint64_t get_line_number(pugi::xml_node element) {
        const std::size_t offset = std::clamp(static_cast<std::size_t>(element.offset_debug()),
                                              scanned_offset_, text_.size());
        line_number_ += std::count(text_.begin() + scanned_offset_, text_.begin() + offset, '\n');
        scanned_offset_ = offset;
        return line_number_;
    }

    [[noreturn]] void throw_error(pugi::xml_node element, std::string_view cause,
                                  ErrorCode code = ErrorCode::invalid_file) {
        throw Error(std::format("{}: line {}: {}", builder_.get_document().name,
                                get_line_number(element), cause),
                    code);
    }

    std::string_view text_;
    DocumentBuilder builder_;
    std::size_t scanned_offset_ = 0;
    std::uint64_t line_number_ = 1;
};

} // namespace

Document parse_xml(std::string_view text, std::string_view name) {
    text = get_utf8_content(text, name);
    if (is_large_and_truncated(text, '>')) {
        throw Error(std::format("{}: {}: the file is truncated: unexpected end of XML", name,
                                format_line_and_column(text, text.size())),
                    ErrorCode::invalid_file);
    }
    pugi::xml_document xml;
    const pugi::xml_parse_result parse_result = xml.load_buffer(text.data(), text.size());
    if (!parse_result) {
        const auto offset = static_cast<std::size_t>(parse_result.offset);
        const bool is_truncated =
            offset + 1 >= text.size() || !trim_whitespace(text).ends_with('>');
        throw Error(std::format("{}: {}: {}: {}", name, format_line_and_column(text, offset),
                                is_truncated ? "the file is truncated" : "invalid XML",
                                to_lowercase(parse_result.description())),
                    ErrorCode::invalid_file);
    }
    XmlConverter converter(text, name);
    converter.copy_element(xml.document_element());
    return converter.release_document();
}

} // namespace choque::io
