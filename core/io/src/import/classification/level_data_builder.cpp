#include "import/classification/level_data_builder.hpp"

#include "import/data/objects.hpp"

#include <choque/io/file.hpp>

#include <algorithm>
#include <cmath>
#include <format>

namespace choque::io {
namespace {

/// Returns the data that solid_tile keeps: that of a grid's 1, or of all solid tiles if they have
/// the same.
TileData select_solid_data(const ImportedWorld& world,
                           std::span<const RoleClassifier> classifiers) {
    std::optional<TileData> common_data;
    bool is_uniform = true;
    std::optional<TileData> data_of_one;
    for (std::size_t index = 0; index < world.rooms.size(); ++index) {
        const Format format = world.rooms[index].format;
        for (const ImportedLayer& layer : world.rooms[index].layers) {
            for_each_occurrence(layer, [&](const ShapeOccurrence& occurrence) {
                if (occurrence.object == nullptr &&
                    classifiers[index].classify(occurrence).role == Role::solid) {
                    const TileData data = get_tile_data(layer, occurrence.get_tile_template(),
                                                        occurrence.shape, format);
                    is_uniform = is_uniform && data == common_data.value_or(data);
                    common_data = data;
                    data_of_one = format == Format::grid && data.value == 1U ? data : data_of_one;
                }
            });
        }
    }
    return (is_uniform ? common_data : data_of_one).value_or(TileData{});
}

} // namespace

LevelDataBuilder::LevelDataBuilder(ImportedWorld& world,
                                   std::span<const RoleClassifier> classifiers, LevelData& data)
    : world_(world), data_(data), format_(world.rooms.front().format) {
    if (world.is_export()) {
        for (const ImportedLayer& layer : world.rooms.front().layers) {
            add_objects(layer, {});
        }
        return;
    }
    tile_data_table_.set_solid_data(select_solid_data(world, classifiers));
    for (std::size_t index = 0; index < world.rooms.size(); ++index) {
        const ImportedMap& room = world.rooms[index];
        if (format_ != Format::grid) {
            data_.rooms.push_back(make_room(room));
        }
        for (const ImportedLayer& layer : room.layers) {
            room.call_in_layer(layer, [&] {
                add_objects(layer, world.is_whole_world ? room.attributes.name : "");
                add_data_layer(layer, classifiers[index]);
            });
        }
    }
}

void LevelDataBuilder::add_objects(const ImportedLayer& layer, const std::string& room_name) {
    for (const ImportedObject& object : layer.objects) {
        // A scene file cannot store an infinite number.
        if (const Box& box = object.bounds; !std::isfinite(box.x + box.y + box.w + box.h)) {
            throw Error(
                std::format(
                    "object {}: the bounds overflow; expected coordinates within +-2,000,000 px",
                    object.id),
                ErrorCode::limit_exceeded);
        }
        if (!world_.is_export() || object.attributes.metadata_json.empty()) {
            object_indices_[&object] = data_.objects.size();
            data_.objects.push_back(make_level_object(object, layer, room_name));
        }
    }
}

void LevelDataBuilder::add_data_layer(const ImportedLayer& layer,
                                      const RoleClassifier& classifier) {
    std::vector<bool> is_collider(layer.tile_templates.size());
    for_each_occurrence(layer, [&](const ShapeOccurrence& occurrence) {
        if (occurrence.object == nullptr && classifier.classify(occurrence).role != Role::ignore) {
            is_collider[occurrence.palette_index] = true;
        }
    });
    auto entry = std::ranges::find_if(
        data_layer_builders_, [&](const auto& candidate) { return candidate.first == layer.name; });
    std::vector<std::uint32_t> kind_ids(layer.tile_templates.size());
    for (std::size_t index = 1; index < kind_ids.size(); ++index) {
        const TileTemplate& tile_template = layer.tile_templates[index];
        if (is_collider[index] || !has_own_data(tile_template, format_)) {
            continue;
        }
        if (entry == data_layer_builders_.end()) {
            entry = data_layer_builders_.emplace(entry, layer.name, TileMapBuilder());
        }
        const std::string name =
            tile_data_table_.intern_data(get_tile_data(layer, tile_template, {}, format_), {});
        kind_ids[index] = name.empty() ? 0 : entry->second.intern_kind({.name = name});
    }
    if (entry != data_layer_builders_.end()) {
        entry->second.add_layer(layer, kind_ids, false);
    }
}

std::optional<std::size_t> LevelDataBuilder::find_object_index(const ImportedObject* object) const {
    const auto entry = object_indices_.find(object);
    return entry != object_indices_.end() ? std::optional(entry->second) : std::nullopt;
}

std::string LevelDataBuilder::intern_tile_data(const ShapeOccurrence& occurrence,
                                               const Classification& classification,
                                               bool is_full_tile) {
    const TileData tile_data = world_.is_export()
                                   ? TileData{}
                                   : get_tile_data(occurrence.layer, occurrence.get_tile_template(),
                                                   occurrence.shape, format_);
    if (is_full_tile && classification.role == Role::solid &&
        tile_data_table_.is_solid_data(tile_data)) {
        return {};
    }
    return tile_data_table_.intern_data(
        tile_data, classification.role == Role::trigger ? classification.deciding_part->name : "");
}

void LevelDataBuilder::finish_data() {
    data_.tile_data.merge(tile_data_table_.release_data());
    for (auto& [name, builder] : data_layer_builders_) {
        for (TileMap& map : builder.release_maps()) {
            data_.data_layers.push_back({name, std::move(map)});
        }
    }
    if (ImportedMap& room = world_.rooms.front(); tile_data_table_.has_overflowed()) {
        room.warnings.add_warning(
            [&] { return path_to_utf8(room.path); },
            "too many tiles differ in class, value or properties, so some have no data");
    }
}

} // namespace choque::io
