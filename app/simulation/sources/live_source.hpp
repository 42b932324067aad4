#pragma once

#include "simulation/sources/frame_source.hpp"

namespace choque::simulation {

/// Runs the game that a scene names on the user's input.
class LiveSource : public FrameSource {
public:
    /// An empty `game_factory` selects DefaultGame for every scene.
    explicit LiveSource(GameFactory game_factory = {}) : game_factory_(std::move(game_factory)) {}

    [[nodiscard]] Simulation create_simulation(const io::Scene& scene) const override {
        SceneInstance scene_instance(scene);
        std::unique_ptr<Game> game =
            game_factory_ ? game_factory_(select_game_name(scene), scene_instance) : nullptr;
        return {std::move(scene_instance),
                game ? std::move(game) : std::make_unique<DefaultGame>()};
    }
    [[nodiscard]] bool is_interactive() const override { return true; }
    [[nodiscard]] int get_frame_count() const override { return 0; }

private:
    GameFactory game_factory_;
};

} // namespace choque::simulation
