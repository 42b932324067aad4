#pragma once

#include "document/bodies/body_list.hpp"

namespace choque::model {

/// An io::Scene whose bodies are in a BodyList. It does not convert to an io::Scene implicitly,
/// because that copies every body.
class EditedScene : private io::Scene {
public:
    using io::Scene::caption, io::Scene::character, io::Scene::data, io::Scene::game,
        io::Scene::query, io::Scene::resolver, io::Scene::speed, io::Scene::tile_maps,
        io::Scene::title, io::Scene::view;
    BodyList bodies; ///< In movement order.

    explicit EditedScene(io::Scene scene = {});

    /// Returns a copy of the whole scene.
    [[nodiscard]] io::Scene copy_scene() const;
    /// Returns the scene with an empty list of bodies, for functions that read none.
    [[nodiscard]] const io::Scene& get_scene_without_bodies() const { return *this; }
    /// Returns io::get_character_settings of the whole scene.
    [[nodiscard]] CharacterSettings get_character_settings() const;
};

} // namespace choque::model
