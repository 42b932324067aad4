#include "ui/level_data/data_details.hpp"

#include "ui/style/widgets.hpp"

#include <choque/format.hpp>
#include <choque/io/file.hpp>

#include <algorithm>
#include <array>
#include <format>

namespace choque::ui {
namespace {

/// Bounds the cost of a frame.
constexpr std::size_t max_listed_value_count = 200;
constexpr float value_column_em = 7;

/// Indexed like the alternatives of io::PropertyValue.
constexpr std::array<std::string_view, std::variant_size_v<io::PropertyValue>> value_type_names{
    "unset", "bool",   "int",  "float", "string", "color",
    "enum",  "object", "file", "point", "class",  "list"};

std::string format_vector(Vec2 vector) {
    return std::format("{}, {}", format_decimal(vector.x), format_decimal(vector.y));
}

std::string format_bounds(const Box& box) {
    return std::format("{} x {} at {}", format_decimal(box.w), format_decimal(box.h),
                       format_vector({box.x, box.y}));
}

struct ValueFormatter {
    const io::LevelData& data;

    std::string operator()(std::monostate /*value*/) const { return "not set"; }
    std::string operator()(bool value) const { return value ? "true" : "false"; }
    std::string operator()(std::int64_t value) const { return std::to_string(value); }
    std::string operator()(double value) const { return format_decimal(value); }
    std::string operator()(const std::string& value) const { return "“" + value + "”"; }
    std::string operator()(io::ColorValue value) const { return io::format_color(value); }
    std::string operator()(const io::EnumValue& value) const {
        return value.names.empty() ? "none" : std::format("{:n:}", value.names);
    }
    std::string operator()(const io::ObjectReference& value) const {
        const io::LevelObject* object = data.find_object(value);
        return object != nullptr ? std::format("{} at {}", get_display_name(*object),
                                               format_vector(object->position))
                                 : value.object_id + " (not in this scene)";
    }
    std::string operator()(const std::filesystem::path& value) const {
        return io::path_to_utf8(value);
    }
    std::string operator()(Vec2 value) const { return format_vector(value); }
    std::string operator()(const io::ClassValue& value) const {
        return value.class_name.empty() ? "class" : value.class_name;
    }
    std::string operator()(const io::ListValue& value) const {
        return std::format("{} item{}", value.items.size(), value.items.size() == 1 ? "" : "s");
    }
};

/// Draws nothing if `value` is empty.
void draw_data_row(std::string_view name, std::string_view value, std::string_view type_name = {}) {
    if (value.empty()) {
        return;
    }
    const float left = ImGui::GetCursorPosX();
    draw_text(name, overlay::palette::secondary_text);
    if (!type_name.empty()) {
        show_tooltip(name, {}, type_name);
    }
    // A long name leaves no room for the value on its line.
    if (ImGui::GetItemRectSize().x < ImGui::GetContentRegionAvail().x - from_em(value_column_em)) {
        ImGui::SameLine();
        ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), left + from_em(value_column_em)));
    }
    draw_wrapped_text(value);
    register_widget("data", std::format("{}={}", name, value));
}

void draw_property_rows(const io::Properties& properties, const io::LevelData& data,
                        bool is_list = false) {
    for (std::size_t index = 0; index < std::min(properties.size(), max_listed_value_count);
         ++index) {
        const auto& [name, value] = properties[index];
        draw_data_row(is_list ? std::format("[{}]", index) : name,
                      std::visit(ValueFormatter{data}, value), value_type_names[value.index()]);
        ImGui::Indent(from_em(0.8F));
        if (const auto* instance = std::get_if<io::ClassValue>(&value)) {
            draw_property_rows(instance->members, data);
        } else if (const auto* list = std::get_if<io::ListValue>(&value)) {
            draw_property_rows(list->items, data, true);
        }
        ImGui::Unindent(from_em(0.8F));
    }
    if (properties.size() > max_listed_value_count) {
        draw_text(std::format("and {} more", properties.size() - max_listed_value_count),
                  overlay::palette::secondary_text);
    }
}

void draw_property_table(const io::Properties& properties, const io::LevelData& data) {
    if (!properties.empty()) {
        ImGui::Separator();
        draw_property_rows(properties, data);
    }
}

} // namespace

std::string get_display_name(const io::LevelObject& object) {
    return !object.name.empty() ? object.name
           : !object.class_name.empty()
               ? object.class_name
               : std::format("{} {}", io::object_shape_names[std::size_t(object.shape)], object.id);
}

void draw_data_details(const io::LevelObject& object, const io::LevelData& data) {
    const std::string_view shape_name = io::object_shape_names[std::size_t(object.shape)];
    draw_data_row("Name", object.name != object.class_name ? object.name : "");
    draw_data_row("Class", object.class_name);
    draw_data_row("Tags", std::format("{:n:}", object.tags));
    draw_property_rows(object.properties, data);
    ImGui::Separator();
    draw_data_row("Shape", object.shape >= io::ObjectShape::polygon
                               ? std::format("{} of {} points", shape_name, object.points.size())
                               : std::string(shape_name));
    draw_data_row("Position", format_vector(object.position));
    draw_data_row("Bounds",
                  object.shape != io::ObjectShape::point ? format_bounds(object.bounds) : "");
    draw_data_row("Rotation", object.rotation != 0 ? format_decimal(object.rotation) + "°" : "");
    draw_data_row("Tile",
                  object.tile_id ? std::format("{} of {}", *object.tile_id, object.tileset) : "");
    draw_data_row("Visible", object.is_visible ? "" : "false");
    draw_data_row("Layer", object.layer);
    draw_data_row("Room", object.room);
    draw_data_row("Id", object.id);
}

void draw_data_details(const io::TileData& tile, const io::LevelData& data) {
    draw_data_row("Name", tile.name);
    draw_data_row("Class", tile.class_name);
    draw_data_row("Tags", std::format("{:n:}", tile.tags));
    draw_data_row("Value", tile.value ? std::to_string(*tile.value) : "");
    draw_data_row("Layer", tile.layer);
    draw_property_table(tile.properties, data);
}

void draw_data_details(const io::Room& room, const io::LevelData& data) {
    draw_data_row("Name", room.name);
    draw_data_row("Class", room.class_name);
    draw_data_row("Bounds", format_bounds(room.bounds));
    draw_property_table(room.properties, data);
}

void draw_body_data_section(const io::Scene& scene, const io::SceneBody& body) {
    const io::LevelObject* object = io::find_object(scene, body);
    const io::TileData* tile = scene.data.find_tile_data(body.tile_name);
    if ((object != nullptr || tile != nullptr) && draw_section_header("Level data")) {
        object != nullptr ? draw_data_details(*object, scene.data)
                          : draw_data_details(*tile, scene.data);
    }
}

} // namespace choque::ui
