#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

// A common tree for JSON and XML, so that Tiled's two syntaxes share a reader and every value can
// report its location.
namespace choque::io {

/// The type of a value. An XML element is an object of its attributes, children and "#text".
enum class ValueType : std::uint8_t {
    null,
    boolean,
    integer,
    number,
    string,
    cell_array,
    array,
    object
};

/// A parsed file: all values in one array, in preorder.
struct Document {
    /// A range of `text` or `cells`.
    struct Range {
        std::uint32_t offset;
        std::uint32_t size;
    };
    /// One value.
    struct Item {
        std::uint32_t key_index : 23; ///< Index into `keys`.
        std::uint32_t is_negative_integer
            : 1; ///< A `number` that was written with no fraction or exponent.
        ValueType type : 8;
        std::uint32_t end_index; ///< One past the index of its last descendant.
        union {
            std::uint64_t integer; ///< Also stores a boolean or an XML element's line number.
            double number;
            Range range;
        };
    };

    std::string name; ///< File name for messages.
    bool is_xml = false;
    std::vector<Item> items;
    std::deque<std::string> keys{""};
    std::string text;
    std::vector<std::uint32_t> cells; ///< Layer data; 4 bytes per value, against 16 for an Item.
};

/// Appends values to a Document in file order.
class DocumentBuilder {
public:
    DocumentBuilder(std::string_view name, bool is_xml);

    /// Sets the key of the next value.
    void set_key(std::string_view name);
    /// Appends a value; the caller sets its content.
    Document::Item& add_item(ValueType type);
    void add_text(std::string_view text);
    /// Appends a container for the values added until close_container. Returns false at the nesting
    /// limit.
    [[nodiscard]] bool open_container(ValueType type, std::uint64_t line = 0);
    void close_container();
    /// Appends `value` to the open `cell_array`.
    void add_cell(std::uint32_t value);
    /// Whether the innermost open container is a `cell_array`. add_item converts it to an `array`.
    [[nodiscard]] bool is_in_cell_array() const { return is_in_cell_array_; }
    [[nodiscard]] Document& get_document() { return document_; }

private:
    void unpack_cells();

    Document document_;
    std::unordered_map<std::string_view, std::uint32_t> key_indices_;
    std::vector<std::uint32_t> open_item_indices_;
    std::uint32_t pending_key_index_ = 0;
    bool is_in_cell_array_ = false;
};

/// Parses JSON. Throws Error with the line and column.
[[nodiscard]] Document parse_json(std::string_view text, std::string_view name);
/// Parses XML. Throws Error with the line and column.
[[nodiscard]] Document parse_xml(std::string_view text, std::string_view name);
/// Parses XML if `text` starts with '<', and JSON otherwise.
[[nodiscard]] Document parse_document(std::string_view text, std::string_view name);
/// Returns `text` as a quoted, escaped JSON string.
[[nodiscard]] std::string to_json_string(std::string_view text);

} // namespace choque::io
