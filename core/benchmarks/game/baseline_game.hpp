#pragma once

#include "game/level.hpp"
#include "harness/benchmark_case.hpp"

namespace choque::bench {

/// What games write by hand: a tile array, x then y, a foot sensor for slopes, and nested loops
/// over the entities. It has no sweep, contacts, events or carrying.
class BaselineGame final : public Implementation {
public:
    /// The arrays that a rollback copies.
    struct State {
        struct Entity {
            float x;
            float y;
            float velocity_x;
            float velocity_y;
        };
        std::vector<Entity> actors;
        std::vector<Entity> bullets;
        std::vector<Entity> coins;
        std::vector<Entity> platforms;
    };

    BaselineGame(const GameSetup& setup, bool has_gravity, bool has_slopes);

    void run_step(std::size_t step_index) override;
    /// Returns the positions of the actors.
    [[nodiscard]] OutputValues get_output() const override;

    [[nodiscard]] std::uint64_t compute_hash() const;

    State state;

private:
    [[nodiscard]] bool is_blocked(float x, float y, Vec2 size) const;
    bool snap_to_slope(State::Entity& actor) const;
    void move_actor(State::Entity& actor) const;
    void move_bullets();

    const GameSetup& setup_;
    float gravity_;
    bool has_slopes_;
    std::size_t frame_index_ = 0;
    std::size_t coin_overlap_count_ = 0;
};

} // namespace choque::bench
