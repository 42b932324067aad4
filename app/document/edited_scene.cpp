#include "document/edited_scene.hpp"

#include <choque/io/reach.hpp>

#include <utility>

namespace choque::model {

EditedScene::EditedScene(io::Scene scene)
    : io::Scene(std::move(scene)), bodies(std::exchange(io::Scene::bodies, {})) {}

io::Scene EditedScene::copy_scene() const {
    io::Scene scene = get_scene_without_bodies();
    scene.bodies = bodies.copy_bodies();
    return scene;
}

CharacterSettings EditedScene::get_character_settings() const {
    const std::optional<std::size_t> player_index = bodies.find_player_index();
    return io::get_character_settings(get_scene_without_bodies(),
                                      player_index ? &bodies[*player_index] : nullptr);
}

} // namespace choque::model
