#include "import/model/imported_world.hpp"

#include "level_data/values.hpp"

#include <choque/io/file.hpp>

#include <cmath>
#include <format>

namespace choque::io {
namespace {

/// The decompressed size limit of one map, in 4-byte cells.
constexpr std::size_t max_world_cell_count = limits::max_file_bytes / 4;

void translate_points(Properties& properties, Vec2 offset) {
    for_each_value(properties, [&](PropertyValue& value) {
        if (auto* point = std::get_if<Vec2>(&value)) {
            *point = *point + offset;
        }
    });
}

Box translate_bounds(const Box& box, Vec2 offset) {
    return {box.x + offset.x, box.y + offset.y, box.w, box.h};
}

void translate_object(ImportedObject& object, Vec2 offset) {
    object.position = object.position + offset;
    object.bounds = translate_bounds(object.bounds, offset);
    if (object.outline) {
        object.outline->apply_transform({offset});
    }
    for (ImportedShape& shape : object.shapes) {
        shape.outline.apply_transform({offset});
    }
    translate_points(object.attributes.properties, offset);
}

void translate_layer(ImportedLayer& layer, Vec2 offset) {
    // Move by whole cells where possible, so that rooms on one grid share one tile map.
    if (layer.cells.get_bounds()) {
        const Cell cell_offset{std::int32_t(std::floor(offset.x / layer.tile_size.x)),
                               std::int32_t(std::floor(offset.y / layer.tile_size.y))};
        layer.cells.translate_cells(cell_offset);
        layer.offset =
            layer.offset + offset -
            Vec2{cell_offset.column * layer.tile_size.x, cell_offset.row * layer.tile_size.y};
    }
    for (ImportedObject& object : layer.objects) {
        translate_object(object, offset);
    }
    for (Sprite& sprite : layer.sprites) {
        sprite.origin = sprite.origin + offset;
    }
}

} // namespace

void ImportedWorld::add_room(ImportedMap room, Vec2 offset) {
    const bool is_in_range = std::abs(offset.x) <= limits::max_coordinate &&
                             std::abs(offset.y) <= limits::max_coordinate;
    if (!is_in_range) {
        throw Error(std::format("{}: the level's position in the world is ({:g}, {:g}); expected "
                                "coordinates within +-2,000,000 px",
                                path_to_utf8(room.path), offset.x, offset.y),
                    ErrorCode::limit_exceeded);
    }
    for (ImportedLayer& layer : room.layers) {
        translate_layer(layer, offset);
        cell_count += layer.cell_capacity;
        object_count += layer.objects.size();
    }
    if (!rooms.empty() &&
        (cell_count > max_world_cell_count || object_count > limits::max_body_count)) {
        throw Error(std::format("{}: too large: with this level the world has {} cells and {} "
                                "objects; the limits are {} and {}",
                                path_to_utf8(room.path), cell_count, object_count,
                                max_world_cell_count, limits::max_body_count),
                    ErrorCode::limit_exceeded);
    }
    room.bounds = translate_bounds(room.bounds, offset);
    translate_points(room.attributes.properties, offset);
    rooms.push_back(std::move(room));
}

} // namespace choque::io
