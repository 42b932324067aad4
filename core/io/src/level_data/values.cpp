#include "level_data/values.hpp"

namespace choque::io {
namespace {

void for_each_path(LevelData& data, const std::function<void(std::filesystem::path&)>& visitor) {
    const auto visit_value = [&](PropertyValue& value) {
        if (auto* path = std::get_if<std::filesystem::path>(&value);
            path != nullptr && !path->empty()) {
            visitor(*path);
        }
    };
    for (Room& room : data.rooms) {
        for_each_value(room.properties, visit_value);
    }
    for (LevelObject& object : data.objects) {
        for_each_value(object.properties, visit_value);
    }
    for (auto& [name, tile_data] : data.tile_data) {
        for_each_value(tile_data.properties, visit_value);
    }
}

std::filesystem::path make_absolute(const std::filesystem::path& path) {
    std::error_code ignored_error;
    return absolute(path, ignored_error).lexically_normal();
}

} // namespace

void for_each_value(Properties& properties, const std::function<void(PropertyValue&)>& visitor) {
    for (Property& property : properties) {
        visitor(property.value);
        if (auto* instance = std::get_if<ClassValue>(&property.value)) {
            for_each_value(instance->members, visitor);
        } else if (auto* list = std::get_if<ListValue>(&property.value)) {
            for_each_value(list->items, visitor);
        }
    }
}

void resolve_file_properties(LevelData& data, const std::filesystem::path& path) {
    for_each_path(data, [&](std::filesystem::path& value) {
        value = (path.parent_path() / value).lexically_normal();
    });
}

void relativize_file_properties(LevelData& data, const std::filesystem::path& path) {
    const std::filesystem::path directory = make_absolute(path).parent_path();
    for_each_path(data, [&](std::filesystem::path& value) {
        value = make_absolute(value).lexically_proximate(directory);
    });
}

} // namespace choque::io
