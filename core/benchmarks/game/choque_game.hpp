#pragma once

#include "game/level.hpp"
#include "harness/benchmark_case.hpp"

#include <choque/world.hpp>

namespace choque::bench {

inline constexpr Layers actor_layer = 2;
inline constexpr Layers bullet_layer = 4;
/// Of an actor that collides with the level and ignores other actors.
inline constexpr BodyOptions box_options{.layers = actor_layer, .mask = default_layer};
inline constexpr BodyOptions walker_options{
    .layers = actor_layer, .mask = default_layer, .walker = Walker{.snap = 4, .step_up = 4}};

class ChoqueGame;

/// How Choque represents a GameSetup.
struct GameOptions {
    BodyOptions actor_options = box_options;
    MoveOptions move_options = {}; ///< Of the actors.
    bool has_gravity = true;
    bool is_idle = false;
    bool has_circle_actors = false;
    /// If not 0, each hill is a polygon body with this many points, instead of slope tiles.
    int hill_point_count = 0;
    /// Called after everything else is added.
    void (*modify_game)(ChoqueGame& game) = nullptr;
};

/// The same game as BaselineGame, through the public API. The level is rotated or reflected to
/// match the actors' `up_direction`.
class ChoqueGame final : public Implementation {
public:
    ChoqueGame(const GameSetup& setup, const GameOptions& options);

    void run_step(std::size_t step_index) override;
    /// Returns the top-left corners of the actors.
    [[nodiscard]] OutputValues get_output() const override;

    struct Entity {
        BodyId body;
        Vec2 velocity;
    };

    /// The state that is not in the world.
    struct Entities {
        std::vector<Entity> actors;
        std::vector<Entity> bullets;
    };

    World world;
    Entities entities;

private:
    [[nodiscard]] Box transform_box(const Box& box) const;
    void add_level(int hill_point_count);
    [[nodiscard]] BodyId add_bullet(const Spawn& spawn);
    template <double Vec2::* RunAxis, double Vec2::* FallAxis>
    void move_actors();
    void move_bullets();

    const GameSetup& setup_;
    MoveOptions move_options_;
    Vec2 up_direction_;
    double gravity_; ///< Signed, along the axis of `up_direction_`.
    std::vector<BodyId> platforms_;
    std::size_t frame_index_ = 0;
    std::size_t event_count_ = 0;
};

} // namespace choque::bench
