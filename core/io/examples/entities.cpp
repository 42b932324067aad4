// Spawns the entities of a level or world, and walks its player to the right.
#include <choque/choque.hpp>
#include <choque/io/level.hpp>

#include <algorithm>
#include <iostream>
#include <map>

using namespace choque;

int main(int argc, char** argv) {
    if (argc != 2) {
        std::cerr << "usage: example_entities LEVEL\n";
        return 2;
    }
    const io::Scene scene = io::load_level(argv[1], {.whole_world = true}).scene;
    World world = io::make_world(scene);
    const auto player_entry = std::ranges::find(scene.bodies, true, &io::SceneBody::player);
    const BodyId player = world.bodies().at(player_entry - scene.bodies.begin());

    std::map<BodyId, std::int64_t> health_by_enemy;
    for (const io::LevelObject& object : scene.data.objects) {
        if (object.class_name == "Enemy") {
            const BodyId enemy = world.add(Circle{object.position.x, object.position.y, 3});
            health_by_enemy[enemy] =
                io::get_property_or<std::int64_t>(object.properties, "health", 1);

            const auto* reference =
                io::find_property<io::ObjectReference>(object.properties, "guards");
            const io::LevelObject* post = reference ? scene.data.find_object(*reference) : nullptr;
            std::cout << "enemy with " << health_by_enemy[enemy] << " health guards "
                      << (post ? post->name : "nothing") << '\n';
        }
    }

    std::int64_t score = 0;
    for (int frame = 0; frame < 12; ++frame) {
        const MoveResult result = world.move(player, {8, 4});
        double friction = 1;
        for (const Contact& contact : result.contacts) {
            if (const io::TileData* tile = io::find_tile_data(scene, contact.target)) {
                friction = io::get_property_or(tile->properties, "friction", 1.0);
            }
        }
        for (const Event& event : result.events) {
            const io::LevelObject* object = io::find_object(scene, event.other);
            if (event.type == EventType::enter && object && object->class_name == "Coin") {
                score += io::get_property_or<std::int64_t>(object->properties, "value", 1);
            }
        }
        if (const io::Room* room = scene.data.find_room_at(result.position)) {
            std::cout << "in " << room->name << ", friction " << friction << '\n';
        }
    }
    std::cout << "collected " << score << '\n';
}
