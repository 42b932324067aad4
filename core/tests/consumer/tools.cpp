#include <choque/io/scene.hpp>
#include <choque/overlay/explain.hpp>

int main() {
    choque::io::Scene scene;
    scene.bodies.push_back({"hero", choque::Box{0, 0, 8, 8}});
    choque::io::save_scene("scene.json", scene);
    choque::World world = choque::io::make_world(choque::io::load_scene("scene.json"));
    choque::Trace trace;
    world.move(world.bodies().front(), {2, 0}, {.trace = &trace});
    return choque::overlay::explain_move(trace).empty() ? 1 : 0;
}
