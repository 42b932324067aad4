#include "game/baseline_game.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <bit>

namespace choque::bench {
namespace {

using Entity = BaselineGame::State::Entity;

constexpr float tile_length = Level::tile_size;
constexpr auto actor_width = static_cast<float>(actor_size.x);
constexpr auto actor_height = static_cast<float>(actor_size.y);
constexpr float edge_inset = 0.01F; ///< Keeps an edge that is flush with a tile out of that tile.

int to_cell(float pixels) { return static_cast<int>(pixels * (1 / tile_length)); }
float get_cell_start(int cell) { return static_cast<float>(cell) * tile_length; }

Entity make_entity(const Spawn& spawn) {
    return {static_cast<float>(spawn.position.x), static_cast<float>(spawn.position.y),
            static_cast<float>(spawn.velocity.x), static_cast<float>(spawn.velocity.y)};
}

bool do_entities_overlap(const Entity& a, Vec2 size_a, const Entity& b, Vec2 size_b) {
    return a.x < b.x + static_cast<float>(size_b.x) && b.x < a.x + static_cast<float>(size_a.x) &&
           a.y < b.y + static_cast<float>(size_b.y) && b.y < a.y + static_cast<float>(size_a.y);
}

} // namespace

BaselineGame::BaselineGame(const GameSetup& setup, bool has_gravity, bool has_slopes)
    : setup_(setup), gravity_(has_gravity ? static_cast<float>(gravity) : 0),
      has_slopes_(has_slopes) {
    std::ranges::transform(setup.actors, std::back_inserter(state.actors), make_entity);
    std::ranges::transform(setup.bullets, std::back_inserter(state.bullets), make_entity);
    for (const Vec2 position : setup.coins) {
        state.coins.push_back(make_entity({position, {}}));
    }
    for (const Vec2 position : setup.platforms) {
        state.platforms.push_back(make_entity({position, {}}));
    }
}

bool BaselineGame::is_blocked(float x, float y, Vec2 size) const {
    const int last_row = to_cell(y + static_cast<float>(size.y) - edge_inset);
    const int last_column = to_cell(x + static_cast<float>(size.x) - edge_inset);
    for (int row = to_cell(y); row <= last_row; ++row) {
        for (int column = to_cell(x); column <= last_column; ++column) {
            if (setup_.level.get_tile(column, row) == TileType::solid) {
                return true;
            }
        }
    }
    return false;
}

/// Puts the actor on the surface if its foot sensor is in or just above a slope tile.
bool BaselineGame::snap_to_slope(Entity& actor) const {
    constexpr float snap_distance = 4;
    const float foot_x = actor.x + actor_width / 2;
    const float foot_y = actor.y + actor_height;
    const int column = to_cell(foot_x);
    for (int row = to_cell(foot_y - snap_distance); row <= to_cell(foot_y + snap_distance); ++row) {
        const TileType tile = setup_.level.get_tile(column, row);
        const float offset = foot_x - get_cell_start(column);
        const float surface_y =
            get_cell_start(row) + (tile == TileType::ascending ? tile_length - offset : offset);
        if (tile >= TileType::ascending && surface_y <= foot_y + snap_distance) {
            actor.y = surface_y - actor_height;
            actor.velocity_y = 0;
            return true;
        }
    }
    return false;
}

void BaselineGame::move_actor(Entity& actor) const {
    // On slopes the lower part of the body may enter a tile; the foot sensor lifts it.
    const Vec2 side_size = has_slopes_ ? Vec2{actor_size.x, 4} : actor_size;
    actor.x += actor.velocity_x;
    if (is_blocked(actor.x, actor.y, side_size)) {
        actor.x = actor.velocity_x > 0
                      ? get_cell_start(to_cell(actor.x + actor_width)) - actor_width
                      : get_cell_start(to_cell(actor.x) + 1);
        actor.velocity_x = -actor.velocity_x;
    }
    actor.velocity_y += gravity_;
    actor.y += actor.velocity_y;
    if (!(has_slopes_ && snap_to_slope(actor)) && is_blocked(actor.x, actor.y, actor_size)) {
        actor.y = actor.velocity_y > 0
                      ? get_cell_start(to_cell(actor.y + actor_height)) - actor_height
                      : get_cell_start(to_cell(actor.y) + 1);
        actor.velocity_y = 0;
    }
    for (const Entity& platform : state.platforms) {
        if (do_entities_overlap(actor, actor_size, platform, platform_size)) {
            actor.y = platform.y - actor_height;
            actor.velocity_y = 0;
        }
    }
}

void BaselineGame::move_bullets() {
    for (std::size_t index = 0; index < state.bullets.size(); ++index) {
        Entity& bullet = state.bullets[index];
        bullet.x += bullet.velocity_x;
        bullet.y += bullet.velocity_y;
        const auto is_hit = [&bullet](const Entity& actor) {
            return do_entities_overlap(bullet, bullet_size, actor, actor_size);
        };
        if (is_blocked(bullet.x, bullet.y, bullet_size) || bullet.y < 0 ||
            std::ranges::any_of(state.actors, is_hit)) {
            bullet = make_entity(setup_.bullets[index]);
        }
    }
}

void BaselineGame::run_step(std::size_t /*step_index*/) {
    for (Entity& platform : state.platforms) {
        platform.x += static_cast<float>(get_platform_displacement(frame_index_).x);
    }
    for (Entity& actor : state.actors) {
        move_actor(actor);
    }
    for (const Entity& coin : state.coins) {
        coin_overlap_count_ +=
            do_entities_overlap(state.actors.front(), actor_size, coin, coin_size) ? 1 : 0;
    }
    move_bullets();
    ++frame_index_;
    benchmark::DoNotOptimize(coin_overlap_count_);
}

OutputValues BaselineGame::get_output() const {
    OutputValues positions;
    for (const Entity& actor : state.actors) {
        positions.insert(positions.end(), {actor.x, actor.y});
    }
    return positions;
}

std::uint64_t BaselineGame::compute_hash() const {
    std::uint64_t hash = 0xCBF29CE484222325; // FNV-1a, on 64-bit words.
    for (const auto* entities : {&state.actors, &state.bullets, &state.coins, &state.platforms}) {
        for (const Entity& entity : *entities) {
            for (const std::uint64_t word : std::bit_cast<std::array<std::uint64_t, 2>>(entity)) {
                hash = (hash ^ word) * 0x100000001B3;
            }
        }
    }
    return hash;
}

} // namespace choque::bench
