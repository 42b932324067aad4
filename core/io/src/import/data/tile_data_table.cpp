#include "import/data/tile_data_table.hpp"

#include "scene/write.hpp"

#include <format>

namespace choque::io {
namespace {

/// Leaves room in a tile map for kinds that differ in shape.
constexpr std::size_t max_tile_data_count = limits::max_tile_kind_count / 2;

std::string suggest_kind_name(const TileData& data, std::string_view default_name) {
    const std::string tag = data.tags.empty() ? "" : data.tags.front();
    for (const std::string_view name :
         {std::string_view(data.name), std::string_view(data.class_name), std::string_view(tag),
          default_name}) {
        if (!name.empty()) {
            return std::string(name);
        }
    }
    if (data.value) {
        return std::format("{}/{}", data.layer, *data.value);
    }
    for (const Property& property : data.properties) {
        const auto* text = std::get_if<std::string>(&property.value);
        if (const auto* value = std::get_if<EnumValue>(&property.value);
            value != nullptr && !value->names.empty()) {
            text = value->names.data();
        }
        if (constexpr std::size_t max_length = 24;
            text != nullptr && !text->empty() && text->size() <= max_length) {
            return *text;
        }
    }
    return data.layer.empty() ? "tile" : data.layer;
}

} // namespace

TileData get_tile_data(const ImportedLayer& layer, const TileTemplate& tile_template,
                       const ImportedShape& shape, Format format) {
    Attributes attributes = layer.attributes;
    if (tile_template.tile.tileset) {
        attributes.override_with({.properties = tile_template.tile.tileset->properties});
    }
    attributes.override_with(tile_template.attributes);
    if (!tile_template.is_stack) {
        attributes.override_with(shape.attributes);
    }
    const bool has_layer_data = layer.kind == LayerKind::int_grid ||
                                !layer.attributes.class_name.empty() ||
                                !layer.attributes.properties.empty();
    // A Tiled gid only selects the art, which would make every tile a kind of its own.
    return {.name = tile_template.attributes.name,
            .class_name = std::move(attributes.class_name),
            .tags = std::move(attributes.tags),
            .value = format == Format::tiled ? std::nullopt : tile_template.value,
            .layer = has_layer_data ? layer.name : "",
            .properties = std::move(attributes.properties)};
}

bool has_own_data(const TileTemplate& tile_template, Format format) {
    const Attributes& attributes = tile_template.attributes;
    return !attributes.name.empty() || !attributes.class_name.empty() || !attributes.tags.empty() ||
           !attributes.properties.empty() || (tile_template.value && format != Format::tiled);
}

void TileDataTable::set_solid_data(const TileData& data) {
    solid_data_ = data;
    if (data != TileData{}) {
        data_by_name_[TileMap().kinds()[solid_tile].name] = data;
    }
}

std::string TileDataTable::intern_data(const TileData& data, std::string_view default_name) {
    const bool is_empty = data == TileData{};
    if (is_empty && default_name.empty()) {
        return {};
    }
    std::string key = is_empty ? std::string(default_name) : "";
    write_tile_data(key, data);
    if (const auto match = names_by_key_.find(key); match != names_by_key_.end()) {
        return match->second;
    }
    if (names_by_key_.size() == max_tile_data_count) {
        has_overflowed_ = true;
        return {};
    }
    const std::string base_name = suggest_kind_name(data, default_name);
    std::string name = base_name;
    while (use_counts_[name]++ > 0) {
        name = std::format("{} #{}", base_name,
                           name == base_name ? use_counts_[base_name] : ++use_counts_[base_name]);
    }
    if (!is_empty) {
        data_by_name_[name] = data;
    }
    return names_by_key_[key] = name;
}

} // namespace choque::io
