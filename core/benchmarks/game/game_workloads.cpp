#include "game/game_workloads.hpp"

#include "game/baseline_game.hpp"
#include "game/choque_game.hpp"
#include "game/comparison.hpp"

#include <benchmark/benchmark.h>

namespace choque::bench {
namespace {

/// One configuration of the game.
struct Variant {
    std::string name;
    GameOptions options = {};
    bool has_hills = false;
    EntityCounts counts = {.actors = 256};
};

/// A game that owns its setup.
template <class Game, class... Arguments>
std::shared_ptr<Game> make_game(const Variant& variant, std::uint32_t seed,
                                const Arguments&... arguments) {
    const double altitude = variant.options.has_gravity ? 0 : 49;
    auto setup = std::make_shared<GameSetup>(variant.has_hills, variant.counts, altitude, seed);
    return {new Game(*setup, arguments...), [setup](Game* game) { delete game; }};
}

std::shared_ptr<ChoqueGame> make_choque_game(const Variant& variant, std::uint32_t seed) {
    return make_game<ChoqueGame>(variant, seed, variant.options);
}

std::shared_ptr<BaselineGame> make_baseline_game(const Variant& variant, std::uint32_t seed) {
    auto game =
        make_game<BaselineGame>(variant, seed, variant.options.has_gravity, variant.has_hills);
    for (BaselineGame::State::Entity& actor : game->state.actors) {
        actor.velocity_x = variant.options.is_idle ? 0 : actor.velocity_x;
    }
    return game;
}

/// Times are per move, except that those of a game with both actors and bullets are per frame.
Comparison make_comparison(const Variant& variant, double max_cost_ratio) {
    const EntityCounts counts = variant.counts;
    const std::size_t move_count = counts.actors + counts.bullets;
    return {.name = variant.name,
            .create_subject = std::bind_front(make_choque_game, variant),
            .max_cost_ratio = max_cost_ratio,
            .step_count = 100'000 / move_count,
            .operation_count = counts.actors != 0 && counts.bullets != 0 ? 1 : move_count};
}

Workload compare_with_baseline(const Variant& variant, double max_cost_ratio) {
    Comparison comparison = make_comparison(variant, max_cost_ratio);
    comparison.reference_name = "baseline";
    comparison.create_reference = std::bind_front(make_baseline_game, variant);
    // A foot sensor stands lower on a slope than a box, and rounding can delay a turn by a frame.
    comparison.match_criteria = {.tolerance = 8, .min_match_fraction = 0.9};
    return make_workload(comparison);
}

Workload compare_variants(const Variant& variant, const Variant& reference, double max_cost_ratio) {
    Comparison comparison = make_comparison(variant, max_cost_ratio);
    comparison.reference_name = reference.name;
    comparison.create_reference = std::bind_front(make_choque_game, reference);
    return make_workload(comparison);
}

/// Returns `base` under another name, changed by `modify_options(options)`.
template <class Modifier>
Variant derive_variant(std::string name, Variant base, Modifier modify_options) {
    base.name = std::move(name);
    modify_options(base.options);
    return base;
}

Variant derive_scene(std::string name, Variant base, void (*modify_game)(ChoqueGame&)) {
    return derive_variant(std::move(name), std::move(base), [modify_game](GameOptions& options) {
        options.modify_game = modify_game;
    });
}

Variant make_open_air_variant() { return {"boxes-no-gravity", {.has_gravity = false}}; }
Variant make_flat_variant() { return {"walkers-flat", {.actor_options = walker_options}}; }
Variant make_slope_variant() { return {"walkers-slopes", {.actor_options = walker_options}, true}; }
Variant make_polygon_variant() {
    return {"walkers-polygons", {.actor_options = walker_options, .hill_point_count = 3}, true};
}
Variant make_small_game_variant() {
    return {"small-game-frame",
            {.actor_options = walker_options},
            true,
            {.actors = 101, .bullets = 500, .coins = 200, .platforms = 10}};
}

/// Compares two operations on the small game after its first second.
template <class ChoqueOperation, class BaselineOperation>
Workload compare_operations(std::string name, double max_cost_ratio, std::size_t step_count,
                            const ChoqueOperation& choque_operation,
                            const BaselineOperation& baseline_operation) {
    const auto make_creator = [](auto create_game, const auto& operation) -> Creator {
        return [=](std::uint32_t seed) {
            const auto game = create_game(make_small_game_variant(), seed);
            for (std::size_t frame_index = 0; frame_index < 60; ++frame_index) {
                game->run_step(frame_index);
            }
            return make_implementation([game, own_operation = auto(operation)](
                                           std::size_t) mutable { own_operation(*game); });
        };
    };
    return make_workload({std::move(name), make_creator(make_choque_game, choque_operation),
                          "baseline", make_creator(make_baseline_game, baseline_operation),
                          max_cost_ratio, step_count});
}

/// Copies element by element: vector assignment took ten times as long on the reference machine,
/// which would understate Choque's cost ratio.
void copy_state(const BaselineGame::State& source, BaselineGame::State& destination) {
    using State = BaselineGame::State;
    for (const auto member : {&State::actors, &State::bullets, &State::coins, &State::platforms}) {
        (destination.*member).resize((source.*member).size());
        State::Entity* output = (destination.*member).data();
        for (const State::Entity& entity : source.*member) {
            *output++ = entity;
        }
    }
}

/// Takes a snapshot, plays a frame if `plays_frame`, restores the snapshot, and queries a region.
/// The baseline only copies its arrays.
Workload make_rollback_workload(std::string name, bool plays_frame, double max_cost_ratio) {
    static constexpr Box region{64, 48, 64, 64};
    return compare_operations(
        std::move(name), max_cost_ratio, plays_frame ? 100 : 2000,
        [plays_frame, snapshot = Snapshot(), targets = std::vector<Target>(),
         entities = ChoqueGame::Entities()](ChoqueGame& game) mutable {
            game.world.snapshot(snapshot);
            if (plays_frame) {
                entities = game.entities;
                game.run_step(0);
                game.entities = entities;
            }
            game.world.restore(snapshot);
            game.world.query(region, targets);
        },
        [plays_frame, state = BaselineGame::State()](BaselineGame& game) mutable {
            copy_state(game.state, state);
            benchmark::ClobberMemory();
            if (plays_frame) {
                game.run_step(0);
            }
            copy_state(state, game.state);
            benchmark::ClobberMemory();
        });
}

std::vector<Workload> make_game_workloads() {
    const Variant open_air = make_open_air_variant();
    const Variant flat = make_flat_variant();
    const Variant slopes = make_slope_variant();
    return {
        compare_with_baseline(open_air, 1.5),
        compare_variants(
            {"boxes-no-gravity-full-mask", {.actor_options = {}, .has_gravity = false}}, open_air,
            1.75),
        compare_with_baseline({"boxes-gravity"}, 2.5),
        compare_with_baseline(
            {"walkers-no-gravity", {.actor_options = walker_options, .has_gravity = false}}, 2.5),
        compare_with_baseline({"walkers-idle", {.actor_options = walker_options, .is_idle = true}},
                              2.5),
        compare_with_baseline(flat, 3),
        compare_variants({"walkers-flat-20-triggers-4-platforms",
                          flat.options,
                          false,
                          {.actors = 256, .coins = 20, .platforms = 4}},
                         flat, 1.5),
        compare_with_baseline(slopes, 5),
        compare_variants(make_polygon_variant(), slopes, 1.5),
        compare_variants({"circle-walkers-slopes",
                          {.actor_options = walker_options, .has_circle_actors = true},
                          true},
                         slopes, 1.5),
        compare_with_baseline({"bullets-spawn-remove", {}, false, {.bullets = 500}}, 3),
        compare_with_baseline(make_small_game_variant(), 1.25),
        make_rollback_workload("snapshot-restore-query", false, 4),
        make_rollback_workload("snapshot-frame-restore-query", true, 0),
        compare_operations(
            "small-game-hash", 0, 500,
            [](const ChoqueGame& game) { benchmark::DoNotOptimize(game.world.hash()); },
            [](const BaselineGame& game) { benchmark::DoNotOptimize(game.compute_hash()); }),
    };
}

constexpr Box level_area{0, 0, Level::column_count * Level::tile_size,
                         Level::row_count * Level::tile_size};

void add_water_tiles(ChoqueGame& game) {
    TileMap tiles = game.world.tiles();
    const Tile water_tile = tiles.add_kind({.trigger = true});
    for (int row = 0; row < Level::row_count; ++row) {
        for (int column = 0; column < Level::column_count; ++column) {
            if (tiles.at({column, row}) == empty_tile) {
                tiles.set({column, row}, water_tile);
            }
        }
    }
    game.world.set_tiles(tiles);
}

void add_distant_solids(ChoqueGame& game) {
    double size = 8;
    for (const Vec2 direction : {Vec2{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}}) {
        game.world.add(Box{direction.x * 50'000, direction.y * 50'000, size, size});
        size *= 4;
    }
}

void add_level_trigger(ChoqueGame& game) { game.world.add(level_area, {.kind = Kind::trigger}); }

void visit_temporary_trigger(ChoqueGame& game) {
    const BodyId trigger = game.world.add(level_area, {.kind = Kind::trigger});
    game.run_step(0);
    game.world.remove(trigger);
}

void move_actors_to_one_position(ChoqueGame& game) {
    const ChoqueGame::Entity first_actor = game.entities.actors.front();
    for (ChoqueGame::Entity& actor : game.entities.actors) {
        game.world.set_position(actor.body, game.world.position(first_actor.body));
        actor.velocity = first_actor.velocity;
    }
}

/// One option, one distant body or one trigger must not double the cost of a move.
std::vector<Workload> make_cliff_workloads() {
    const Variant open_air = make_open_air_variant();
    const Variant pile =
        derive_scene("no-solid", {"", {.actor_options = walker_options}, false, {.actors = 1000}},
                     move_actors_to_one_position);
    const Variant single_box{"masked-box", {.has_gravity = false}, false, {.actors = 1}};
    return {
        compare_variants(derive_scene("masked-walkers-distant-solid", pile,
                                      [](ChoqueGame& game) {
                                          move_actors_to_one_position(game);
                                          game.world.add(Box{-50'000, 0, 16, 16});
                                      }),
                         pile, 2),
        compare_variants(
            derive_variant("walkers-32-point-polygons", make_polygon_variant(),
                           [](GameOptions& options) { options.hill_point_count = 32; }),
            make_polygon_variant(), 2),
        compare_variants(derive_scene("boxes-in-trigger", open_air, add_level_trigger), open_air,
                         2),
        compare_variants(
            derive_scene("walkers-slopes-in-trigger", make_slope_variant(), add_level_trigger),
            make_slope_variant(), 2),
        compare_variants(derive_scene("boxes-in-water", open_air, add_water_tiles), open_air, 2),
        compare_variants(derive_scene("six-distant-solids", open_air, add_distant_solids), open_air,
                         2),
        compare_variants(derive_variant("one-box-default-mask", single_box,
                                        [](GameOptions& options) { options.actor_options = {}; }),
                         single_box, 2),
        compare_variants(derive_scene("boxes-after-trigger", open_air, visit_temporary_trigger),
                         open_air, 2),
    };
}

/// Puts a pushable crate on each side of each actor, so that it pushes one whichever way it runs.
void add_crates(ChoqueGame& game) {
    for (const ChoqueGame::Entity& actor : game.entities.actors) {
        const Box bounds = game.world.bounds(actor.body);
        for (const double offset : {-bounds.w, bounds.w}) {
            game.world.add(Box{bounds.x + offset, bounds.y, bounds.w, bounds.h},
                           {.pushable = true});
        }
    }
}

/// Each actor carries a stack of three boxes.
void add_riders(ChoqueGame& game) {
    for (const ChoqueGame::Entity& actor : game.entities.actors) {
        const Box bounds = game.world.bounds(actor.body);
        for (int level = 1; level <= 3; ++level) {
            game.world.add(Box{bounds.x, bounds.y - level * bounds.h, bounds.w, bounds.h},
                           {.movable = true, .carries_riders = true});
        }
    }
}

/// Replaces the tiles of each floor with one box body.
void replace_floors_with_bodies(ChoqueGame& game) {
    for (int floor_index = 0; floor_index < Level::floor_count; ++floor_index) {
        const Box floor{0, Level::get_floor_y(floor_index), level_area.w, Level::tile_size};
        game.world.add(floor);
        const int row = game.world.tiles().cell_at({0, floor.y}).row;
        for (int column = 0; column < Level::column_count; ++column) {
            game.world.set_tile({column, row}, empty_tile);
        }
    }
}

std::vector<Workload> make_option_workloads() {
    static constexpr auto accepts_target = [](const Target& target) {
        return target.cell.row >= 0;
    };
    const Variant flat = make_flat_variant();
    const auto make_rotated_variant = [&flat](std::string name, Vec2 up_direction) {
        return derive_variant(std::move(name), flat, [up_direction](GameOptions& options) {
            options.actor_options.walker = {.snap = 4, .step_up = 4, .up_direction = up_direction};
        });
    };
    return {
        compare_variants(make_rotated_variant("walkers-upside-down", {0, 1}), flat, 2),
        compare_variants(make_rotated_variant("walkers-on-walls", {-1, 0}), flat, 2),
        compare_variants(derive_variant("walkers-overlap-mask", flat,
                                        [](GameOptions& options) {
                                            options.actor_options.overlap_mask = actor_layer;
                                        }),
                         flat, 2),
        compare_variants(derive_variant("walkers-filter", flat,
                                        [](GameOptions& options) {
                                            options.move_options.filter = accepts_target;
                                        }),
                         flat, 2),
        compare_variants(
            derive_variant("walkers-drop-through", flat,
                           [](GameOptions& options) { options.move_options.drop_through = true; }),
            flat, 2),
        compare_variants(
            derive_variant("walkers-pushable", flat,
                           [](GameOptions& options) { options.actor_options.pushable = true; }),
            flat, 2),
        compare_variants(derive_scene("walkers-on-box-bodies", flat, replace_floors_with_bodies),
                         flat, 2),
        compare_variants(derive_scene("walkers-pushing", flat, add_crates), flat, 0),
        compare_variants(derive_variant("walkers-carrying-stacks", flat,
                                        [](GameOptions& options) {
                                            options.actor_options.carries_riders = true;
                                            options.modify_game = add_riders;
                                        }),
                         flat, 0),
    };
}

} // namespace

std::vector<WorkloadGroup> make_game_groups() {
    return {{"Game workloads", make_game_workloads()},
            {"One change to a game", make_cliff_workloads()},
            {"Movement options", make_option_workloads()},
            {"Scaling", make_scaling_workloads()}};
}

} // namespace choque::bench
