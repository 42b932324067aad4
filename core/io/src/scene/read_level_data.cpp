#include "scene/read.hpp"

#include <choque/io/file.hpp>

#include <array>

namespace choque::io {
namespace {

Properties read_properties(Node node, KeyValidator& key_validator);

std::string read_optional_string(Node node) { return std::string(node.get_string_or()); }

std::optional<std::uint32_t> read_optional_id(Node node) {
    return node ? std::optional(std::uint32_t(node.get_integer(0, UINT32_MAX))) : std::nullopt;
}

std::vector<std::string> read_strings(Node node) {
    std::vector<std::string> strings;
    for (const Node element : node.get_elements()) {
        strings.emplace_back(element.get_string());
    }
    return strings;
}

Box read_bounds(Node node) {
    std::array<double, 4> numbers{};
    node.read_numbers(numbers, "[x, y, width, height]");
    return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

PropertyValue read_property_value(Node node, KeyValidator& key_validator);

/// Reads an object whose keys name a type that JSON lacks.
PropertyValue read_tagged_value(Node node, KeyValidator& key_validator) {
    key_validator.validate_keys(
        node, {"color", "enum", "names", "object", "file", "point", "class", "members", "list"});
    if (const Node color = node["color"]) {
        if (const std::optional<ColorValue> value = parse_color(color.get_string())) {
            return *value;
        }
        color.throw_expected("#RRGGBB or #AARRGGBB");
    }
    if (node["enum"]) {
        return EnumValue{read_optional_string(node["enum"]), read_strings(node["names"])};
    }
    if (node["object"]) {
        return ObjectReference{read_optional_string(node["object"])};
    }
    if (node["file"]) {
        return utf8_to_path(node["file"].get_string());
    }
    if (node["point"]) {
        return read_vec2(node["point"]);
    }
    if (node["class"]) {
        return ClassValue{read_optional_string(node["class"]),
                          read_properties(node["members"], key_validator)};
    }
    if (!node["list"]) {
        node.throw_expected("one of the keys color, enum, object, file, point, class, list");
    }
    ListValue list;
    for (const Node item : node["list"].get_elements()) {
        list.items.push_back({{}, read_property_value(item, key_validator)});
    }
    return list;
}

PropertyValue read_property_value(Node node, KeyValidator& key_validator) {
    switch (node.get_type()) {
    case ValueType::null:
        return std::monostate{};
    case ValueType::boolean:
        return node.get_bool_or(false);
    case ValueType::integer:
    case ValueType::number:
        if (const std::optional<std::int64_t> integer = node.get_integer_literal()) {
            return *integer;
        }
        return node.get_number();
    case ValueType::string:
        return read_optional_string(node);
    case ValueType::object:
        return read_tagged_value(node, key_validator);
    default:
        node.throw_expected(R"(a property value; a list is {"list": [...]})");
    }
}

Properties read_properties(Node node, KeyValidator& key_validator) {
    Properties properties;
    for (const Node member : node.get_members()) {
        properties.push_back(
            {std::string(member.get_key()), read_property_value(member, key_validator)});
    }
    return properties;
}

Room read_room(Node node, KeyValidator& key_validator) {
    key_validator.validate_keys(node, {"name", "class", "bounds", "properties"});
    return {read_optional_string(node["name"]), read_optional_string(node["class"]),
            read_bounds(node["bounds"]), read_properties(node["properties"], key_validator)};
}

LevelObject read_level_object(Node node, KeyValidator& key_validator) {
    key_validator.validate_keys(node, {"id", "name", "class", "tags", "layer", "room", "shape",
                                       "position", "bounds", "rotation", "points", "tileset",
                                       "tile_id", "visible", "properties"});
    const Vec2 position = read_vec2(node["position"]);
    return {.id = read_optional_string(node["id"]),
            .name = read_optional_string(node["name"]),
            .class_name = read_optional_string(node["class"]),
            .tags = read_strings(node["tags"]),
            .layer = read_optional_string(node["layer"]),
            .room = read_optional_string(node["room"]),
            .shape = read_enum<ObjectShape>(node["shape"], object_shape_names),
            .position = position,
            .bounds =
                node["bounds"] ? read_bounds(node["bounds"]) : Box{position.x, position.y, 0, 0},
            .rotation = node["rotation"].get_number_or(0),
            .points = read_polygon(node["points"]).points,
            .tileset = read_optional_string(node["tileset"]),
            .tile_id = read_optional_id(node["tile_id"]),
            .is_visible = node["visible"].get_bool_or(true),
            .properties = read_properties(node["properties"], key_validator)};
}

TileData read_tile_data(Node node, KeyValidator& key_validator) {
    key_validator.validate_keys(node, {"name", "class", "tags", "value", "layer", "properties"});
    return {.name = read_optional_string(node["name"]),
            .class_name = read_optional_string(node["class"]),
            .tags = read_strings(node["tags"]),
            .value = read_optional_id(node["value"]),
            .layer = read_optional_string(node["layer"]),
            .properties = read_properties(node["properties"], key_validator)};
}

DataLayer read_data_layer(Node node, KeyValidator& key_validator) {
    key_validator.validate_keys(node, {"name", "tiles"});
    Scene holder;
    read_tile_map(node["tiles"], key_validator, holder);
    return {read_optional_string(node["name"]), holder.tile_maps.back()};
}

} // namespace

LevelData read_level_data(Node root, KeyValidator& key_validator) {
    LevelData data;
    for (const Node node : root["rooms"].get_elements()) {
        data.rooms.push_back(read_room(node, key_validator));
    }
    for (const Node node : root["objects"].get_elements()) {
        data.objects.push_back(read_level_object(node, key_validator));
    }
    for (const Node node : root["tile_data"].get_members()) {
        if (!data.tile_data.emplace(node.get_key(), read_tile_data(node, key_validator)).second) {
            node.throw_error("duplicate key");
        }
    }
    for (const Node node : root["data_layers"].get_elements()) {
        data.data_layers.push_back(read_data_layer(node, key_validator));
    }
    return data;
}

} // namespace choque::io
