#include <choque/io/scene.hpp>

#include <algorithm>
#include <ranges>

namespace choque::io {
namespace {

const SceneBody* find_scene_body(const Scene& scene, const Target& target) {
    // A later generation is a body that the game added after it removed the scene's.
    const bool is_scene_body =
        !target.is_tile() && target.body.index < scene.bodies.size() && target.body.generation == 1;
    return is_scene_body ? &scene.bodies[target.body.index] : nullptr;
}

} // namespace

const LevelObject* LevelData::find_object(const ObjectReference& reference) const {
    const auto match = std::ranges::find(objects, reference.object_id, &LevelObject::id);
    return match != objects.end() ? &*match : nullptr;
}

const TileData* LevelData::find_tile_data(std::string_view kind_name) const {
    const auto match = tile_data.find(kind_name);
    return match != tile_data.end() ? &match->second : nullptr;
}

const TileData* LevelData::find_tile_data_at(Vec2 point) const {
    for (const DataLayer& layer : std::views::reverse(data_layers)) {
        if (const Tile tile = layer.tiles.at(layer.tiles.cell_at(point)); tile != empty_tile) {
            return find_tile_data(layer.tiles.kinds()[tile].name);
        }
    }
    return nullptr;
}

const Room* LevelData::find_room_at(Vec2 point) const {
    const auto match = std::ranges::find_if(rooms, [&](const Room& room) {
        const Box& box = room.bounds;
        return point.x >= box.x && point.x < box.x + box.w && point.y >= box.y &&
               point.y < box.y + box.h;
    });
    return match != rooms.end() ? &*match : nullptr;
}

const LevelObject* find_object(const Scene& scene, const SceneBody& body) {
    return body.object_index && *body.object_index < scene.data.objects.size()
               ? &scene.data.objects[*body.object_index]
               : nullptr;
}

const LevelObject* find_object(const Scene& scene, const Target& target) {
    const SceneBody* body = find_scene_body(scene, target);
    return body != nullptr ? find_object(scene, *body) : nullptr;
}

const TileData* find_tile_data(const Scene& scene, const Target& target) {
    if (!target.is_tile()) {
        const SceneBody* body = find_scene_body(scene, target);
        return body != nullptr ? scene.data.find_tile_data(body->tile_name) : nullptr;
    }
    if (target.map >= scene.tile_maps.size() ||
        target.tile >= scene.tile_maps[target.map].kinds().size()) {
        return nullptr;
    }
    const TileMap& map = scene.tile_maps[target.map];
    const TileData* data = scene.data.find_tile_data(map.kinds()[target.tile].name);
    return data != nullptr
               ? data
               : scene.data.find_tile_data_at(get_shape_center(map.cell_box(target.cell)));
}

} // namespace choque::io
