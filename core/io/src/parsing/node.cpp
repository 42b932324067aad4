#include "parsing/node.hpp"

#include "parsing/text.hpp"

#include <choque/error.hpp>
#include <choque/format.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <format>

namespace choque::io {

ValueType Node::get_type() const {
    return document_ == nullptr || !missing_key_.empty() ? ValueType::null : get_item().type;
}

std::string_view Node::get_key() const { return document_->keys[get_item().key_index]; }

Node Node::operator[](std::string_view key) const {
    if (!*this) {
        return *this;
    }
    const Range matches = get_members(key);
    return matches.empty() ? Node(document_, index_, key) : *matches;
}

Node::Range Node::get_children(std::string_view key) const {
    return *this ? Range(document_, index_ + 1, get_item().end_index, key) : Range();
}

Node::Range Node::get_elements() const {
    if (*this && get_type() != ValueType::array &&
        (get_type() != ValueType::cell_array || !get_cells().empty())) {
        throw_expected("an array");
    }
    return get_children({});
}

Node::Range Node::get_members(std::string_view key) const {
    if (*this && get_type() != ValueType::object) {
        throw_expected(is_xml() ? "an element" : "an object");
    }
    return get_children(key);
}

std::size_t Node::Range::size() const {
    std::size_t count = 0;
    for (Range remaining = *this; !remaining.empty(); ++remaining) {
        ++count;
    }
    return count;
}

double Node::get_number() const {
    if (get_type() == ValueType::integer) {
        return static_cast<double>(get_item().integer);
    }
    if (get_type() == ValueType::number) {
        return get_item().number;
    }
    if (is_xml() && get_type() == ValueType::string) {
        if (const std::optional<double> value = parse_number(trim_whitespace(get_string()))) {
            return *value;
        }
    }
    throw_expected("a number");
}

std::int64_t Node::get_integer(std::int64_t min, std::int64_t max) const {
    const double value = get_number();
    if (value != std::floor(value) || value < double(min) || value > double(max)) {
        throw_expected(std::format("an integer in [{}, {}]", min, max));
    }
    return static_cast<std::int64_t>(value);
}

std::uint64_t Node::get_unsigned_integer() const {
    return get_type() == ValueType::integer ? get_item().integer
                                            : get_integer(0, std::int64_t{1} << 53U);
}

std::optional<std::int64_t> Node::get_integer_literal() const {
    if (get_type() == ValueType::integer && get_item().integer <= INT64_MAX) {
        return std::int64_t(get_item().integer);
    }
    if (get_type() == ValueType::number && get_item().is_negative_integer != 0) {
        return std::int64_t(get_item().number);
    }
    return std::nullopt;
}

std::string_view Node::get_string() const {
    if (get_type() != ValueType::string) {
        throw_expected("a string");
    }
    return std::string_view(document_->text).substr(get_item().range.offset, get_item().range.size);
}

bool Node::get_bool_or(bool default_value) const {
    if (!*this) {
        return default_value;
    }
    if (get_type() == ValueType::boolean) {
        return get_item().integer != 0;
    }
    if (!is_xml()) {
        throw_expected("true or false");
    }
    constexpr std::array<std::string_view, 4> spellings{"0", "1", "false", "true"};
    return get_enum_index(spellings) % 2 == 1;
}

std::span<const std::uint32_t> Node::get_cells() const {
    if (get_type() == ValueType::array) {
        for (const Node value : get_elements()) {
            if (value.get_type() != ValueType::integer || value.get_item().integer > UINT32_MAX) {
                value.throw_expected("a tile number");
            }
        }
    }
    if (get_type() != ValueType::cell_array) {
        throw_expected("an array of tile numbers");
    }
    return std::span(document_->cells).subspan(get_item().range.offset, get_item().range.size);
}

void Node::read_numbers(std::span<double> numbers, std::string_view expected_syntax) const {
    if (get_type() != ValueType::array || get_elements().size() != numbers.size()) {
        throw_expected(expected_syntax);
    }
    auto output = numbers.begin();
    for (const Node value : get_elements()) {
        *output++ = value.get_number();
    }
}

std::size_t Node::get_enum_index(std::span<const std::string_view> names) const {
    const auto match = get_type() == ValueType::string
                           ? std::ranges::find(names, to_lowercase(get_string()))
                           : names.end();
    if (match == names.end()) {
        throw_expected(std::format("one of {:n:}", names));
    }
    return match - names.begin();
}

std::string Node::format_location() const {
    if (document_ == nullptr) {
        return "the file";
    }
    // Items have no parent links, so descend from the root.
    std::string location;
    const auto append_key = [&](std::string_view key) {
        location += std::format("{}{}", location.empty() ? "" : is_xml() ? " " : ".", key);
    };
    for (Node current(*document_);;) {
        if (is_xml() && current.get_type() == ValueType::object) {
            location = std::format("line {}, <{}>", current.get_item().integer, current.get_key());
        }
        if (current.index_ == index_) {
            break;
        }
        std::size_t child_index = 0;
        Range child = current.get_children({});
        for (; (*child).get_item().end_index <= index_; ++child) {
            ++child_index;
        }
        if (current.get_type() == ValueType::array) {
            location += std::format("[{}]", child_index);
        } else if (!(*child).get_key().starts_with('#')) {
            append_key((*child).get_key().substr(0, 60));
        }
        current = *child;
    }
    if (!missing_key_.empty() && !missing_key_.starts_with('#')) {
        append_key(missing_key_);
    }
    return std::format("{}: {}", document_->name, location.empty() ? "top level" : location);
}

void Node::throw_error(std::string_view cause, ErrorCode code) const {
    throw Error(std::format("{}: {}", format_location(), cause), code);
}

void Node::throw_expected(std::string_view expectation) const {
    std::string actual;
    switch (get_type()) {
    case ValueType::null:
        throw_error(std::format("is missing; expected {}", expectation));
    case ValueType::boolean:
        actual = get_item().integer != 0 ? "true" : "false";
        break;
    case ValueType::integer:
    case ValueType::number:
        actual = format_decimal(get_number());
        break;
    case ValueType::string:
        actual = quote_excerpt(get_string());
        break;
    case ValueType::cell_array:
        actual = "an array of numbers";
        break;
    case ValueType::array:
        actual = "an array of " + format_count(get_elements().size(), "value");
        break;
    case ValueType::object:
        actual = is_xml() ? "an element" : "an object";
        break;
    }
    throw_error(std::format("expected {}, found {}", expectation, actual));
}

} // namespace choque::io
