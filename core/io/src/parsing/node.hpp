#pragma once

#include "parsing/document.hpp"

#include <choque/error.hpp>

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace choque::io {

/// An optional reference to a Document value. Reading it as the wrong type throws Error with the
/// file and location. XML text is converted to the requested type.
class Node {
public:
    class Range;

    /// Constructs an absent node with no document.
    Node() = default;
    /// Constructs the root node. `document` must outlive every node.
    explicit Node(const Document& document) : document_(&document) {}

    /// Whether the value exists and is not null.
    explicit operator bool() const { return get_type() != ValueType::null; }
    [[nodiscard]] ValueType get_type() const;
    [[nodiscard]] bool is_xml() const { return document_ != nullptr && document_->is_xml; }
    /// Returns the key in the parent object, or the XML element name.
    [[nodiscard]] std::string_view get_key() const;

    /// Returns the first member named `key`, which must outlive the result. An absent node returns
    /// itself.
    [[nodiscard]] Node operator[](std::string_view key) const;
    /// Returns the array's elements; empty if the node is absent.
    [[nodiscard]] Range get_elements() const;
    /// Returns the object's members, filtered by `key` if given; empty if the node is absent.
    [[nodiscard]] Range get_members(std::string_view key = {}) const;

    [[nodiscard]] double get_number() const;
    [[nodiscard]] double get_number_or(double default_value) const {
        return *this ? get_number() : default_value;
    }
    [[nodiscard]] std::int64_t get_integer(std::int64_t min, std::int64_t max) const;
    [[nodiscard]] std::uint64_t get_unsigned_integer() const;
    /// Returns the value of a JSON number that is written as an integer, so not of 1.0.
    [[nodiscard]] std::optional<std::int64_t> get_integer_literal() const;
    [[nodiscard]] std::string_view get_string() const;
    [[nodiscard]] std::string_view get_string_or(std::string_view default_value = {}) const {
        return *this ? get_string() : default_value;
    }
    [[nodiscard]] bool get_bool_or(bool default_value) const;
    /// Returns a layer's array of tile numbers.
    [[nodiscard]] std::span<const std::uint32_t> get_cells() const;
    /// Reads an array of exactly `numbers.size()` numbers. `expected_syntax`, such as "[x, y]", is
    /// for errors.
    void read_numbers(std::span<double> numbers, std::string_view expected_syntax) const;
    /// Returns the index of the string value in `names`.
    [[nodiscard]] std::size_t get_enum_index(std::span<const std::string_view> names) const;

    /// Returns the file and location: "a.json: bodies[2].box" or "a.tmx: line 7, <layer> width".
    [[nodiscard]] std::string format_location() const;
    /// Throws Error with the file, the location and `cause`.
    [[noreturn]] void throw_error(std::string_view cause,
                                  ErrorCode code = ErrorCode::invalid_file) const;
    /// Throws Error stating `expectation` and the actual value.
    [[noreturn]] void throw_expected(std::string_view expectation) const;

private:
    Node(const Document* document, std::uint32_t index, std::string_view missing_key = {})
        : document_(document), index_(index), missing_key_(missing_key) {}
    [[nodiscard]] const Document::Item& get_item() const { return document_->items[index_]; }
    [[nodiscard]] Range get_children(std::string_view key) const;

    const Document* document_ = nullptr;
    std::uint32_t index_ = 0;
    std::string_view
        missing_key_; ///< If set, the node is absent and `index_` is its parent object.
};

/// The children of a node, for a range-based for loop. Also serves as the iterator.
class Node::Range {
public:
    Range() = default;
    Range(const Document* document, std::uint32_t begin_index, std::uint32_t end_index,
          std::string_view key)
        : document_(document), index_(begin_index), end_(end_index), key_(key) {
        skip_other_keys();
    }

    [[nodiscard]] Range begin() const { return *this; }
    [[nodiscard]] static std::nullptr_t end() { return nullptr; }
    [[nodiscard]] bool empty() const { return index_ == end_; }
    [[nodiscard]] std::size_t size() const;
    bool operator==(std::nullptr_t) const { return empty(); }
    Node operator*() const { return {document_, index_}; }
    Range& operator++() {
        index_ = document_->items[index_].end_index;
        skip_other_keys();
        return *this;
    }

private:
    void skip_other_keys() {
        while (!key_.empty() && !empty() &&
               document_->keys[document_->items[index_].key_index] != key_) {
            index_ = document_->items[index_].end_index;
        }
    }

    const Document* document_ = nullptr;
    std::uint32_t index_ = 0;
    std::uint32_t end_ = 0;
    std::string_view key_;
};

} // namespace choque::io
