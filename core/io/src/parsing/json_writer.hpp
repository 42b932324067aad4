#pragma once

#include "parsing/document.hpp"

#include <choque/shapes.hpp>

#include <initializer_list>

namespace choque::io {

/// Appends the shortest representation of `value` that round-trips.
void append_number(std::string& out, double value);
/// Appends "[1, 2.5]".
void append_numbers(std::string& out, std::initializer_list<double> values);

/// Appends one JSON object or array to a string. The destructor writes the closing bracket.
class JsonWriter {
public:
    /// Value of `depth` that writes all entries on one line.
    static constexpr int single_line = -1;

    /// `brackets` is "{}" or "[]". If `depth` >= 0, each entry is on its own line, indented depth +
    /// 1 levels.
    JsonWriter(std::string& out, std::string_view brackets, int depth = single_line);
    JsonWriter(const JsonWriter&) = delete;
    JsonWriter& operator=(const JsonWriter&) = delete;
    ~JsonWriter();

    /// Starts the next entry and returns the output string.
    std::string& begin_entry();
    /// Starts the next entry with the key `name`, which must not need escaping.
    std::string& write_key(std::string_view name);
    /// Like write_key(), for any `name`.
    std::string& write_escaped_key(std::string_view name) {
        return begin_entry().append(to_json_string(name)).append(": ");
    }

    void write_string(std::string_view name, std::string_view value) {
        write_key(name) += to_json_string(value);
    }
    void write_number(std::string_view name, double value) {
        append_number(write_key(name), value);
    }
    void write_vec2(std::string_view name, Vec2 value) {
        append_numbers(write_key(name), {value.x, value.y});
    }
    void write_bool(std::string_view name, bool value) {
        write_key(name) += value ? "true" : "false";
    }

private:
    std::string& out_;
    char closing_bracket_;
    int depth_;
    bool is_empty_ = true;
};

} // namespace choque::io
