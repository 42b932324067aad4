#pragma once

#include <choque/shapes.hpp>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

namespace choque::io {

struct Property;
/// Tiled's custom properties or LDtk's fields, in file order, followed by class defaults.
using Properties = std::vector<Property>;

/// An sRGB color with straight alpha.
struct ColorValue {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    std::uint8_t alpha = 255;

    bool operator==(const ColorValue&) const = default;
};

/// A value of an enum that the level's project defines.
struct EnumValue {
    std::string type_name;          ///< The enum's name.
    std::vector<std::string> names; ///< One name, or any number if the values are flags.

    bool operator==(const EnumValue&) const = default;
};

/// A reference to another object.
struct ObjectReference {
    std::string object_id; ///< Tiled's object id in decimal, or LDtk's entity iid.

    bool operator==(const ObjectReference&) const = default;
};

/// An instance of a class that the level's project defines.
struct ClassValue {
    std::string class_name; ///< Empty if neither the file nor its project names it.
    Properties members;     ///< Includes the class defaults.

    bool operator==(const ClassValue& other) const;
};

/// A Tiled list or an LDtk array.
struct ListValue {
    Properties items; ///< Their names are empty.

    bool operator==(const ListValue& other) const;
};

/// std::monostate is an unset value. A path is resolved against the file that contains it. A Vec2
/// is an LDtk point: the center of its cell, in level pixels.
using PropertyValue =
    std::variant<std::monostate, bool, std::int64_t, double, std::string, ColorValue, EnumValue,
                 ObjectReference, std::filesystem::path, Vec2, ClassValue, ListValue>;

/// A named, typed value.
struct Property {
    std::string name;
    PropertyValue value;

    bool operator==(const Property& other) const;
};

/// Returns the value of the property `name`, or null. "outer.inner" names a member of a ClassValue.
[[nodiscard]] const PropertyValue* find_property(const Properties& properties,
                                                 std::string_view name);

/// Returns the property `name` if it has the type `Value`, or null.
template <class Value>
[[nodiscard]] const Value* find_property(const Properties& properties, std::string_view name) {
    return std::get_if<Value>(find_property(properties, name));
}

/// Returns the property `name` if it has the type `Value`, or else `default_value`. An integer
/// counts as a double too.
template <class Value>
[[nodiscard]] Value get_property_or(const Properties& properties, std::string_view name,
                                    const Value& default_value) {
    const PropertyValue* value = find_property(properties, name);
    if constexpr (std::is_same_v<Value, double>) {
        if (const auto* integer = std::get_if<std::int64_t>(value)) {
            return static_cast<double>(*integer);
        }
    }
    const Value* match = std::get_if<Value>(value);
    return match != nullptr ? *match : default_value;
}

/// Replaces the value of the property `name`, or appends the property.
void set_property(Properties& properties, std::string_view name, PropertyValue value);

/// Parses "#RRGGBB" or "#AARRGGBB". The '#' is optional.
[[nodiscard]] std::optional<ColorValue> parse_color(std::string_view text);
/// Returns "#rrggbb", or "#aarrggbb" if `color` is not opaque.
[[nodiscard]] std::string format_color(ColorValue color);

} // namespace choque::io
