#include "parsing/json_writer.hpp"

#include <choque/format.hpp>

#include <cmath>

namespace choque::io {

void append_number(std::string& out, double value) {
    // Fast path for integers, the common case.
    const bool is_integer = std::abs(value) < 1e15 && value == double(std::int64_t(value));
    out += is_integer ? std::to_string(std::int64_t(value)) : format_decimal(value);
}

void append_numbers(std::string& out, std::initializer_list<double> values) {
    JsonWriter array_writer(out, "[]");
    for (const double value : values) {
        append_number(array_writer.begin_entry(), value);
    }
}

JsonWriter::JsonWriter(std::string& out, std::string_view brackets, int depth)
    : out_(out), closing_bracket_(brackets.back()), depth_(depth) {
    out_ += brackets.front();
}

JsonWriter::~JsonWriter() {
    if (depth_ != single_line && !is_empty_) {
        out_.append(1, '\n').append(2 * depth_, ' ');
    }
    out_ += closing_bracket_;
}

std::string& JsonWriter::begin_entry() {
    if (!is_empty_) {
        out_ += ',';
    }
    if (depth_ != single_line) {
        out_.append(1, '\n').append(2 * (depth_ + 1), ' ');
    } else if (!is_empty_) {
        out_ += ' ';
    }
    is_empty_ = false;
    return out_;
}

std::string& JsonWriter::write_key(std::string_view name) {
    begin_entry() += '"';
    return out_.append(name).append("\": ");
}

} // namespace choque::io
