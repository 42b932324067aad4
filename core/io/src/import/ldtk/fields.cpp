#include "import/ldtk/fields.hpp"

namespace choque::io::ldtk {
namespace {

/// Reads a value whose JSON type is all that is known about it.
PropertyValue read_untyped_value(Node value) {
    switch (value.get_type()) {
    case ValueType::boolean:
        return value.get_bool_or(false);
    case ValueType::integer:
    case ValueType::number:
        return value.get_number();
    case ValueType::string:
        return std::string(value.get_string());
    default:
        return std::monostate{};
    }
}

PropertyValue read_field_value(Node value, std::string_view type, const ImportedLayer& layer,
                               const std::filesystem::path& project_path) {
    constexpr std::string_view array_prefix = "Array<";
    constexpr std::int64_t max_integer = std::int64_t{1} << 53U;
    if (!value) {
        return std::monostate{};
    }
    if (type.starts_with(array_prefix) && type.ends_with('>')) {
        type = type.substr(array_prefix.size(), type.size() - array_prefix.size() - 1);
        ListValue list;
        for (const Node item : value.get_elements()) {
            list.items.push_back({{}, read_field_value(item, type, layer, project_path)});
        }
        return list;
    }
    if (type == "Int") {
        return value.get_integer(-max_integer, max_integer);
    }
    if (type.contains("Enum.")) {
        return EnumValue{std::string(type.substr(type.find('.') + 1)),
                         {std::string(value.get_string())}};
    }
    if (type == "Color") {
        return parse_color(value.get_string()).value_or(ColorValue{});
    }
    if (type == "FilePath") {
        return resolve_relative_path(project_path, value);
    }
    if (type == "EntityRef") {
        return ObjectReference{std::string(value["entityIid"].get_string())};
    }
    if (type == "Point") {
        return layer.offset + Vec2{(value["cx"].get_number() + 0.5) * layer.tile_size.x,
                                   (value["cy"].get_number() + 0.5) * layer.tile_size.y};
    }
    if (value.get_type() == ValueType::object) { // A Tile: the tileset's uid and a rectangle.
        ClassValue instance{std::string(type), {}};
        for (const Node member : value.get_members()) {
            instance.members.push_back(
                {std::string(member.get_key()),
                 read_field_value(member, member.get_type() == ValueType::integer ? "Int" : "",
                                  layer, project_path)});
        }
        return instance;
    }
    return read_untyped_value(value);
}

} // namespace

Properties read_fields(Node owner, const ImportedLayer& layer,
                       const std::filesystem::path& project_path) {
    Properties properties;
    for (const Node field : owner["fieldInstances"].get_elements()) {
        properties.push_back({std::string(field["__identifier"].get_string()),
                              read_field_value(field["__value"], field["__type"].get_string_or(),
                                               layer, project_path)});
    }
    return properties;
}

} // namespace choque::io::ldtk
