#pragma once

#include "parsing/node.hpp"

#include <choque/error.hpp>
#include <choque/filter.hpp>
#include <choque/shapes.hpp>

#include <initializer_list>
#include <set>

// Helpers shared by the scene tile and body readers.
namespace choque::io {

/// The version that is written, and the newest that is read.
inline constexpr int scene_format_version = 1;

/// Reports unknown keys in a scene file.
class KeyValidator {
public:
    /// If `warnings` is null, an unknown key throws Error.
    explicit KeyValidator(std::vector<std::string>* warnings) : warnings_(warnings) {}
    /// Checks that `object` is an object with only `valid_keys`, each at most once.
    void validate_keys(Node object, std::span<const std::string_view> valid_keys);
    void validate_keys(Node object, std::initializer_list<std::string_view> valid_keys) {
        validate_keys(object, std::span(valid_keys));
    }

private:
    std::vector<std::string>* warnings_;
    std::set<std::string_view> reported_keys_;
};

/// Reads [x, y].
[[nodiscard]] Vec2 read_vec2(Node node, std::string_view expected_syntax = "[x, y]");
/// Reads an array of [x, y].
[[nodiscard]] Polygon read_polygon(Node node);
/// Reads a set of collision layers.
[[nodiscard]] Layers read_layers(Node node, Layers default_value);

/// Reads an enum by name. An absent node yields the first enumerator.
template <class Enum>
[[nodiscard]] Enum read_enum(Node node, std::span<const std::string_view> names) {
    return static_cast<Enum>(node ? node.get_enum_index(names) : 0);
}

/// Invokes `callback` and prefixes any Error that it throws with the location of `node`.
template <class Callback>
auto call_with_location(Node node, const Callback& callback) {
    try {
        return callback();
    } catch (const Error& error) {
        node.throw_error(error.what(), error.get_code() == ErrorCode::limit_exceeded
                                           ? ErrorCode::limit_exceeded
                                           : ErrorCode::invalid_file);
    }
}

} // namespace choque::io
