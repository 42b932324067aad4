#include "level_storage.hpp"

#include "common/property_text.hpp"

#include <algorithm>

namespace choque::c_api {
namespace {

template <class Value>
std::uint32_t get_count(const std::vector<Value>& values) {
    return static_cast<std::uint32_t>(values.size());
}

std::int64_t to_optional_integer(std::optional<std::uint32_t> value) {
    return value ? std::int64_t{*value} : -1;
}

} // namespace

template <class Value, class Converter>
auto LevelStorage::store_array(const std::vector<Value>& values, const Converter& convert) {
    const auto array = std::make_shared<std::vector<decltype(convert(values[0]))>>(values.size());
    arrays_.push_back(array);
    std::ranges::transform(values, array->begin(), convert);
    return array->data();
}

LevelStorage::LevelStorage(io::Level level) : choque_level{}, level_(std::move(level)) {
    const io::Scene& scene = level_.scene;
    has_bounds = scene.bounds.has_value();
    bounds = to_c(scene.bounds.value_or(Box{}));
    has_character = scene.character.has_value();
    character = to_c(scene.character.value_or(CharacterSettings{}));
    report = convert_strings(level_.report);
    warnings = convert_strings(level_.warnings);

    object_count = get_count(scene.data.objects);
    objects = store_array(scene.data.objects,
                          [&](const io::LevelObject& object) { return convert_object(object); });
    room_count = get_count(scene.data.rooms);
    rooms = store_array(scene.data.rooms, [&](const io::Room& room) {
        return choque_room{room.name.c_str(), room.class_name.c_str(), to_c(room.bounds),
                           convert_properties(room.properties)};
    });
    body_count = get_count(scene.bodies);
    bodies = store_array(scene.bodies, [&](const io::SceneBody& body) {
        const choque_body_id id = bindings::encode_scene_body_id(&body - scene.bodies.data());
        player = body.player && player == 0 ? id : player;
        return choque_level_body{id, body.name.c_str(), body.tag.c_str(),
                                 find_converted(io::find_object(scene, body))};
    });
    for (const auto& [kind_name, data] : scene.data.tile_data) {
        tile_data_[&data] = {.name = data.name.c_str(),
                             .class_name = data.class_name.c_str(),
                             .layer = data.layer.c_str(),
                             .tags = convert_strings(data.tags),
                             .value = to_optional_integer(data.value),
                             .properties = convert_properties(data.properties)};
    }
}

const choque_level_object* LevelStorage::find_converted(const io::LevelObject* object) const {
    return object != nullptr ? objects + (object - get_scene().data.objects.data()) : nullptr;
}

const choque_room* LevelStorage::find_converted(const io::Room* room) const {
    return room != nullptr ? rooms + (room - get_scene().data.rooms.data()) : nullptr;
}

const choque_tile_data* LevelStorage::find_converted(const io::TileData* data) const {
    return data != nullptr ? &tile_data_.at(data) : nullptr;
}

choque_strings LevelStorage::convert_strings(const std::vector<std::string>& strings) {
    return {store_array(strings, [](const std::string& text) { return text.c_str(); }),
            get_count(strings)};
}

choque_properties LevelStorage::convert_properties(const io::Properties& properties) {
    return {store_array(properties,
                        [&](const io::Property& property) { return convert_property(property); }),
            get_count(properties)};
}

choque_property LevelStorage::convert_property(const io::Property& property) {
    choque_property output{.name = property.name.c_str(), .text = ""};
    const io::PropertyValue* value = &property.value;
    if (const auto* boolean = std::get_if<bool>(value)) {
        output.type = CHOQUE_PROPERTY_BOOL;
        output.integer = *boolean ? 1 : 0;
    } else if (const auto* integer = std::get_if<std::int64_t>(value)) {
        output.type = CHOQUE_PROPERTY_INTEGER;
        output.integer = *integer;
        output.number = static_cast<double>(*integer);
    } else if (const auto* number = std::get_if<double>(value)) {
        output.type = CHOQUE_PROPERTY_NUMBER;
        output.number = *number;
    } else if (const auto* point = std::get_if<Vec2>(value)) {
        output.type = CHOQUE_PROPERTY_POINT;
        output.point = to_c(*point);
    } else if (const auto* instance = std::get_if<io::ClassValue>(value)) {
        output.type = CHOQUE_PROPERTY_CLASS;
        output.text = instance->class_name.c_str();
        output.children = convert_properties(instance->members);
    } else if (const auto* list = std::get_if<io::ListValue>(value)) {
        output.type = CHOQUE_PROPERTY_LIST;
        output.children = convert_properties(list->items);
    } else if (std::optional<std::string> text = bindings::format_property_text(*value)) {
        output.type = CHOQUE_PROPERTY_TEXT;
        output.text = property_texts_.emplace_back(*std::move(text)).c_str();
    }
    return output;
}

choque_level_object LevelStorage::convert_object(const io::LevelObject& object) {
    return {.id = object.id.c_str(),
            .name = object.name.c_str(),
            .class_name = object.class_name.c_str(),
            .layer = object.layer.c_str(),
            .room = object.room.c_str(),
            .tags = convert_strings(object.tags),
            .shape = io::object_shape_names[static_cast<std::size_t>(object.shape)].data(),
            .position = to_c(object.position),
            .bounds = to_c(object.bounds),
            .rotation = object.rotation,
            .points = store_array(object.points, [](Vec2 point) { return to_c(point); }),
            .point_count = get_count(object.points),
            .tileset = object.tileset.c_str(),
            .tile_id = to_optional_integer(object.tile_id),
            .is_visible = object.is_visible,
            .properties = convert_properties(object.properties)};
}

} // namespace choque::c_api
