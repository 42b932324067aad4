#pragma once

#include "simulation/game.hpp"

#include <choque/io/scene.hpp>

#include <span>

namespace choque::scenes {

/// A scene that is compiled into the application.
struct BuiltInScene {
    const char* name;       ///< Stable identifier for the command line.
    const char* title;      ///< Display name.
    const char* group;      ///< The heading under which it is listed.
    io::Scene (*factory)(); ///< Creates the scene without its title.

    /// Returns a new copy of the scene.
    [[nodiscard]] io::Scene make_scene() const;
};

/// Returns all built-in scenes, ordered by group. The first is opened on first launch.
[[nodiscard]] std::span<const BuiltInScene> get_built_in_scenes();
/// Returns the scene called `name`, or null.
[[nodiscard]] const BuiltInScene* find_built_in_scene(std::string_view name);

/// Returns whether `name`, a scene's `game` value, is a built-in game.
[[nodiscard]] bool is_built_in_game(std::string_view name);
/// The simulation::GameFactory for the built-in games.
[[nodiscard]] std::unique_ptr<simulation::Game>
make_game(std::string_view name, simulation::SceneInstance& scene_instance);

} // namespace choque::scenes
