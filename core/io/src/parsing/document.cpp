#include "parsing/document.hpp"

#include "parsing/text.hpp"

#include <choque/error.hpp>
#include <choque/limits.hpp>

#include <format>

namespace choque::io {

DocumentBuilder::DocumentBuilder(std::string_view name, bool is_xml) {
    document_.name = name;
    document_.is_xml = is_xml;
}

void DocumentBuilder::set_key(std::string_view name) {
    constexpr std::size_t max_key_count = std::size_t{1} << 20U;
    auto entry = key_indices_.find(name);
    if (entry == key_indices_.end()) {
        if (document_.keys.size() == max_key_count) {
            throw Error(std::format("{}: too large: the limit is {} distinct keys", document_.name,
                                    max_key_count),
                        ErrorCode::limit_exceeded);
        }
        const auto key_index = static_cast<std::uint32_t>(document_.keys.size());
        entry = key_indices_.emplace(document_.keys.emplace_back(name), key_index).first;
    }
    pending_key_index_ = entry->second;
}

Document::Item& DocumentBuilder::add_item(ValueType type) {
    if (is_in_cell_array_) {
        unpack_cells();
    }
    Document::Item& item = document_.items.emplace_back();
    item.key_index = pending_key_index_ & 0x7FFFFFU;
    item.type = type;
    item.end_index = static_cast<std::uint32_t>(document_.items.size());
    pending_key_index_ = 0;
    return item;
}

void DocumentBuilder::add_text(std::string_view text) {
    add_item(ValueType::string).range = {static_cast<std::uint32_t>(document_.text.size()),
                                         static_cast<std::uint32_t>(text.size())};
    document_.text += text;
}

bool DocumentBuilder::open_container(ValueType type, std::uint64_t line) {
    if (open_item_indices_.size() == limits::max_nesting_depth) {
        return false;
    }
    Document::Item& item = add_item(type);
    open_item_indices_.push_back(item.end_index - 1);
    is_in_cell_array_ = type == ValueType::cell_array;
    if (is_in_cell_array_) {
        item.range = {static_cast<std::uint32_t>(document_.cells.size()), 0};
    } else {
        item.integer = line;
    }
    return true;
}

void DocumentBuilder::close_container() {
    document_.items[open_item_indices_.back()].end_index =
        static_cast<std::uint32_t>(document_.items.size());
    open_item_indices_.pop_back();
    is_in_cell_array_ = false;
}

void DocumentBuilder::add_cell(std::uint32_t value) {
    document_.cells.push_back(value);
    ++document_.items.back().range.size;
}

void DocumentBuilder::unpack_cells() {
    is_in_cell_array_ = false;
    document_.items.back().type = ValueType::array;
    const std::size_t first_index = document_.items.back().range.offset;
    for (std::size_t index = first_index; index < document_.cells.size(); ++index) {
        add_item(ValueType::integer).integer = document_.cells[index];
    }
    document_.cells.resize(first_index);
}

Document parse_document(std::string_view text, std::string_view name) {
    const bool is_xml = trim_whitespace(get_utf8_content(text, name)).starts_with('<');
    return is_xml ? parse_xml(text, name) : parse_json(text, name);
}

} // namespace choque::io
