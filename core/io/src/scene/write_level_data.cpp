#include "scene/write.hpp"

#include <choque/format.hpp>

#include <format>

namespace choque::io {
namespace {

void write_properties(std::string& out, const Properties& properties, int depth);

void write_strings(std::string& out, const std::vector<std::string>& strings) {
    JsonWriter array_writer(out, "[]");
    for (const std::string& text : strings) {
        array_writer.begin_entry() += to_json_string(text);
    }
}

/// Writes a type that JSON lacks as an object whose first key names the type.
struct PropertyValueWriter {
    std::string& out;
    int depth; ///< Of the enclosing classes and lists.

    void operator()(std::monostate /*value*/) const { out += "null"; }
    void operator()(bool value) const { out += value ? "true" : "false"; }
    void operator()(std::int64_t value) const { out += std::to_string(value); }
    void operator()(double value) const {
        const std::string text = format_decimal(value);
        out += text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
    }
    void operator()(const std::string& value) const { out += to_json_string(value); }
    void operator()(ColorValue value) const {
        JsonWriter(out, "{}").write_string("color", format_color(value));
    }
    void operator()(const EnumValue& value) const {
        JsonWriter object_writer(out, "{}");
        object_writer.write_string("enum", value.type_name);
        write_strings(object_writer.write_key("names"), value.names);
    }
    void operator()(const ObjectReference& value) const {
        JsonWriter(out, "{}").write_string("object", value.object_id);
    }
    void operator()(const std::filesystem::path& value) const {
        const std::u8string text = value.generic_u8string();
        JsonWriter(out, "{}").write_string("file", std::string(text.begin(), text.end()));
    }
    void operator()(Vec2 value) const { JsonWriter(out, "{}").write_vec2("point", value); }
    void operator()(const ClassValue& value) const {
        JsonWriter object_writer(out, "{}");
        object_writer.write_string("class", value.class_name);
        write_properties(object_writer.write_key("members"), value.members, depth + 1);
    }
    void operator()(const ListValue& value) const {
        JsonWriter object_writer(out, "{}");
        JsonWriter array_writer(object_writer.write_key("list"), "[]");
        for (const Property& item : value.items) {
            write_value(array_writer.begin_entry(), item, depth + 1);
        }
    }

    static void write_value(std::string& text, const Property& property, int value_depth) {
        // Each level is two levels of JSON, and the file must stay readable.
        constexpr int max_depth = limits::max_nesting_depth / 2 - 4;
        if (value_depth > max_depth) {
            throw Error(std::format("the property {} is nested too deep; the limit is {} levels",
                                    to_json_string(property.name), max_depth),
                        ErrorCode::limit_exceeded);
        }
        std::visit(PropertyValueWriter{text, value_depth}, property.value);
    }
};

void write_properties(std::string& out, const Properties& properties, int depth) {
    JsonWriter object_writer(out, "{}");
    for (const Property& property : properties) {
        PropertyValueWriter::write_value(object_writer.write_escaped_key(property.name), property,
                                         depth);
    }
}

void write_if_not_empty(JsonWriter& object_writer, std::string_view key, const std::string& text) {
    if (!text.empty()) {
        object_writer.write_string(key, text);
    }
}

void write_if_not_empty(JsonWriter& object_writer, const std::vector<std::string>& tags) {
    if (!tags.empty()) {
        write_strings(object_writer.write_key("tags"), tags);
    }
}

void write_if_not_empty(JsonWriter& object_writer, const Properties& properties) {
    if (!properties.empty()) {
        write_properties(object_writer.write_key("properties"), properties, 0);
    }
}

void write_bounds(JsonWriter& object_writer, const Box& box) {
    append_numbers(object_writer.write_key("bounds"), {box.x, box.y, box.w, box.h});
}

void write_entry(std::string& out, const Room& room, int /*depth*/) {
    JsonWriter object_writer(out, "{}");
    object_writer.write_string("name", room.name);
    write_if_not_empty(object_writer, "class", room.class_name);
    write_bounds(object_writer, room.bounds);
    write_if_not_empty(object_writer, room.properties);
}

void write_entry(std::string& out, const LevelObject& object, int /*depth*/) {
    JsonWriter object_writer(out, "{}");
    write_if_not_empty(object_writer, "id", object.id);
    write_if_not_empty(object_writer, "name", object.name);
    write_if_not_empty(object_writer, "class", object.class_name);
    write_if_not_empty(object_writer, object.tags);
    write_if_not_empty(object_writer, "layer", object.layer);
    write_if_not_empty(object_writer, "room", object.room);
    object_writer.write_string("shape", object_shape_names[std::size_t(object.shape)]);
    object_writer.write_vec2("position", object.position);
    write_bounds(object_writer, object.bounds);
    if (object.rotation != 0) {
        object_writer.write_number("rotation", object.rotation);
    }
    if (!object.points.empty()) {
        write_points(object_writer.write_key("points"), object.points);
    }
    write_if_not_empty(object_writer, "tileset", object.tileset);
    if (object.tile_id) {
        object_writer.write_number("tile_id", *object.tile_id);
    }
    if (!object.is_visible) {
        object_writer.write_bool("visible", false);
    }
    write_if_not_empty(object_writer, object.properties);
}

void write_entry(std::string& out, const DataLayer& layer, int depth) {
    JsonWriter object_writer(out, "{}", depth);
    object_writer.write_string("name", layer.name);
    write_tile_map(object_writer.write_key("tiles"), layer.tiles, depth + 1);
}

template <class Entry>
void write_entries(JsonWriter& object_writer, std::string_view key,
                   const std::vector<Entry>& entries, bool should_write_empty) {
    if (should_write_empty || !entries.empty()) {
        JsonWriter array_writer(object_writer.write_key(key), "[]", 1);
        for (const Entry& entry : entries) {
            write_entry(array_writer.begin_entry(), entry, 2);
        }
    }
}

} // namespace

void write_tile_data(std::string& out, const TileData& data) {
    JsonWriter object_writer(out, "{}");
    write_if_not_empty(object_writer, "name", data.name);
    write_if_not_empty(object_writer, "class", data.class_name);
    write_if_not_empty(object_writer, data.tags);
    if (data.value) {
        object_writer.write_number("value", *data.value);
    }
    write_if_not_empty(object_writer, "layer", data.layer);
    write_if_not_empty(object_writer, data.properties);
}

void write_level_data(JsonWriter& object_writer, const LevelData& data, bool should_write_empty) {
    write_entries(object_writer, "rooms", data.rooms, should_write_empty);
    write_entries(object_writer, "objects", data.objects, should_write_empty);
    if (should_write_empty || !data.tile_data.empty()) {
        JsonWriter table_writer(object_writer.write_key("tile_data"), "{}", 1);
        for (const auto& [kind_name, tile_data] : data.tile_data) {
            write_tile_data(table_writer.write_escaped_key(kind_name), tile_data);
        }
    }
    write_entries(object_writer, "data_layers", data.data_layers, should_write_empty);
}

} // namespace choque::io
