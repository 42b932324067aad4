#pragma once

#include "scenes/catalog.hpp"
#include "simulation/workspace.hpp"

#include <gtest/gtest.h>

namespace choque::scenes {

/// Simulates a built-in scene without a window.
class SceneRunner {
public:
    explicit SceneRunner(std::string_view name) : scene(find_built_in_scene(name)->make_scene()) {
        workspace.open_scene(scene);
    }

    /// Applies `input` for `frame_count` frames.
    void hold_input(const simulation::Input& input, int frame_count) {
        for (int i = 0; i < frame_count; ++i) {
            workspace.clock.step_frame(input);
        }
    }
    /// Applies `input` until `is_done` returns true. Fails the test after 1800 frames (30 s).
    template <class Predicate>
    void hold_input_until(const simulation::Input& input, const Predicate& is_done) {
        for (int i = 0; i < 1800 && !is_done(); ++i) {
            workspace.clock.step_frame(input);
        }
        const Vec2 player_position = get_position("player");
        EXPECT_TRUE(is_done()) << "the player is at " << player_position.x << ", "
                               << player_position.y;
    }

    [[nodiscard]] BodyId find_body(std::string_view name) const {
        for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
            if (scene.bodies[i].name == name) {
                return workspace.binding.get_body_id(i);
            }
        }
        return {};
    }
    [[nodiscard]] Vec2 get_position(std::string_view name) const {
        return workspace.history.get_world().contains(find_body(name))
                   ? workspace.history.get_world().position(find_body(name))
                   : Vec2{};
    }
    [[nodiscard]] std::string get_hud_text() const {
        return workspace.history.get_game().get_hud_text(workspace.history.get_scene_instance());
    }

    io::Scene scene;
    model::Workspace workspace{make_game};
};

/// Returns whether `body` overlaps a tile that is not one-way.
inline bool overlaps_solid_tile(const World& world, BodyId body) {
    std::vector<Target> results;
    world.query(world.shape(body), results);
    return std::any_of(results.begin(), results.end(), [&](const Target& target) {
        return target.is_tile() && world.tiles().kinds()[target.tile].one_way == OneWay::none;
    });
}

} // namespace choque::scenes
