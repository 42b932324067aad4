#include <choque/io/scene.hpp>
#include <choque/io/world_options.hpp>

namespace choque::io {

BodyOptions make_world_options(const SceneBody& body) {
    BodyOptions options = body.options;
    options.movable = options.movable || body.player || !body.moves.empty();
    return options;
}

World make_world(const Scene& scene) {
    World world;
    for (std::size_t map_index = 0; map_index < scene.tile_maps.size(); ++map_index) {
        world.set_tiles(scene.tile_maps[map_index], map_index);
    }
    for (const SceneBody& body : scene.bodies) {
        world.add(body.shape, make_world_options(body));
    }
    return world;
}

} // namespace choque::io
