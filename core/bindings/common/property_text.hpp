#pragma once

#include <choque/io/file.hpp>
#include <choque/io/properties.hpp>

#include <optional>
#include <string>

namespace choque::bindings {

/// Returns the text of a string, color, enum, object reference or path, or else nullopt. The names
/// of a flags enum are separated by commas, as in Tiled.
inline std::optional<std::string> format_property_text(const io::PropertyValue& value) {
    if (const auto* text = std::get_if<std::string>(&value)) {
        return *text;
    }
    if (const auto* color = std::get_if<io::ColorValue>(&value)) {
        return io::format_color(*color);
    }
    if (const auto* reference = std::get_if<io::ObjectReference>(&value)) {
        return reference->object_id;
    }
    if (const auto* path = std::get_if<std::filesystem::path>(&value)) {
        return io::path_to_utf8(*path);
    }
    if (const auto* enum_value = std::get_if<io::EnumValue>(&value)) {
        std::string text;
        for (const std::string& name : enum_value->names) {
            text += text.empty() ? name : "," + name;
        }
        return text;
    }
    return std::nullopt;
}

} // namespace choque::bindings
