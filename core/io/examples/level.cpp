// Loads a level and drops its player to the floor.
#include <choque/choque.hpp>
#include <choque/io/level.hpp>

#include <algorithm>
#include <iostream>

using namespace choque;

int main(int argc, char** argv) {
    if (argc != 2) {
        std::cerr << "usage: example_level LEVEL\n";
        return 2;
    }
    const io::Level level = io::load_level(argv[1]);
    World world = io::make_world(level.scene);

    const auto& bodies = level.scene.bodies;
    const auto player = std::ranges::find(bodies, true, &io::SceneBody::player);
    const BodyId player_id = world.bodies().at(player - bodies.begin());
    world.set_options(player_id, {.walker = Walker{.snap = 4, .step_up = 2}});

    for (const std::string& message : level.report) {
        std::cout << message << '\n';
    }
    std::cout << (world.move(player_id, {0, 1000}).grounded ? "landed" : "fell") << '\n';
}
