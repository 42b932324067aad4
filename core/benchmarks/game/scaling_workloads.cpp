#include "game/choque_game.hpp"
#include "game/comparison.hpp"

#include <benchmark/benchmark.h>

namespace choque::bench {
namespace {

/// Lists the pairs of 30,000 moving bullets that ignore each other, spread over `side_length` px.
std::shared_ptr<Implementation> make_masked_pairs(double side_length, std::uint32_t seed) {
    RandomGenerator random(seed);
    World world;
    std::vector<BodyId> bodies;
    std::vector<Vec2> positions;
    for (int index = 0; index < 30'000; ++index) {
        positions.push_back(random.sample_point({0, 0, side_length, side_length}));
        bodies.push_back(world.add(Box{0, 0, bullet_size.x, bullet_size.y},
                                   {.layers = bullet_layer, .mask = default_layer}));
    }
    return make_implementation([=, pairs = std::vector<BodyPair>()](std::size_t) mutable {
        world.set_positions(bodies, positions);
        world.overlapping_pairs(pairs);
    });
}

/// Reads each restore as io::Recorder does, without serializing it.
class RestoreObserver final : public WorldObserver {
    void on_body_added(BodyId /*body*/, const Shape& /*shape*/,
                       const BodyOptions& /*options*/) override {}
    void on_body_removed(BodyId /*body*/) override {}
    void on_position_changed(BodyId /*body*/, Vec2 /*position*/) override {}
    void on_shape_changed(BodyId /*body*/, const Shape& /*shape*/) override {}
    void on_options_changed(BodyId /*body*/, const BodyOptions& /*options*/) override {}
    void on_tile_changed(std::size_t /*map_index*/, Cell /*cell*/, Tile /*tile*/) override {}
    void on_body_moved(const MoveRecord& /*move*/) override {}
    void on_world_replaced(const World& world) override {
        benchmark::DoNotOptimize(world.state().bodies.size());
    }
    void on_world_restored(const World& /*world*/, const WorldDelta& delta) override {
        benchmark::DoNotOptimize(delta.bodies.size());
    }
};

/// A snapshot, one move and a restore among `static_count` static bodies.
std::shared_ptr<Implementation> make_rollback(std::size_t static_count, bool is_observed,
                                              std::uint32_t seed) {
    RandomGenerator random(seed);
    const auto world = std::make_shared<World>();
    for (const Box& box : make_uniform_layout(static_count, random).boxes) {
        world->add(box);
    }
    const BodyId body = world->add(Box{-100, -100, actor_size.x, actor_size.y});
    const auto observer = std::make_shared<RestoreObserver>();
    if (is_observed) {
        world->add_observer(*observer);
    }
    return make_implementation([world, body, observer, snapshot = Snapshot()](std::size_t) mutable {
        world->snapshot(snapshot);
        world->move(body, {1.5, 0});
        world->restore(snapshot);
    });
}

/// A snapshot and one tile edit in a square map that has tiles in every chunk.
std::shared_ptr<Implementation> make_tile_edit(int side_tile_count, std::uint32_t /*seed*/) {
    TileMap tiles({16, 16});
    const std::vector<Tile> solid_row(side_tile_count, solid_tile);
    for (int row = 0; row < side_tile_count; row += 8) {
        tiles.set_row({0, row}, solid_row);
    }
    return make_implementation(
        [world = World(tiles), snapshot = Snapshot()](std::size_t step_index) mutable {
            world.snapshot(snapshot);
            world.set_tile({5, 5}, step_index % 2 == 0 ? empty_tile : solid_tile);
        });
}

constexpr int total_rider_count = 3000;

/// Moves one platform with `rider_count` riders, until 3,000 riders have been carried.
std::shared_ptr<Implementation> make_riders(int rider_count, std::uint32_t /*seed*/) {
    World world;
    const BodyId platform = world.add(Box{0, 0, 16.0 * rider_count, 8}, {.kind = Kind::platform});
    for (int index = 0; index < rider_count; ++index) {
        world.add(Box{16.0 * index, -actor_size.y, actor_size.x, actor_size.y}, {.movable = true});
    }
    return make_implementation([=](std::size_t step_index) mutable {
        for (int count = 0; count < total_rider_count; count += rider_count) {
            world.move(platform, {step_index % 2 == 0 ? 1.5 : -1.5, 0});
        }
    });
}

constexpr int total_visitor_count = 10'000;

/// Adds `visitor_count` bodies inside one trigger and removes them, until 10,000 were removed.
std::shared_ptr<Implementation> make_trigger_visitors(int visitor_count, std::uint32_t /*seed*/) {
    World world;
    world.add(Box{0, 0, 2000, 2000}, {.kind = Kind::trigger});
    return make_implementation([=, bodies = std::vector<BodyId>()](std::size_t) mutable {
        for (int count = 0; count < total_visitor_count; count += visitor_count) {
            bodies.clear();
            for (int index = 0; index < visitor_count; ++index) {
                const int row = index / 100;
                bodies.push_back(world.add(Box{index % 100 * 16.0, row * 16.0, 8, 8}, box_options));
                world.move(bodies.back(), {1, 0});
            }
            for (const BodyId body : bodies) {
                world.remove(body);
            }
        }
    });
}

} // namespace

std::vector<Workload> make_scaling_workloads() {
    using std::bind_front;
    return {
        make_workload({"masked-pile", bind_front(make_masked_pairs, 1), "spread-out",
                       bind_front(make_masked_pairs, 2000), 2, 4}),
        make_workload({"snapshot-10k-static", bind_front(make_rollback, 10'000, false),
                       "100-static", bind_front(make_rollback, 100, false), 2, 500}),
        make_workload({"observed-restore-10k-static", bind_front(make_rollback, 10'000, true),
                       "100-static", bind_front(make_rollback, 100, true), 2, 200}),
        make_workload({"tile-edit-4096", bind_front(make_tile_edit, 4096), "256-tiles-wide",
                       bind_front(make_tile_edit, 256), 2, 1000}),
        make_workload({"riders-3000", bind_front(make_riders, total_rider_count), "300-riders",
                       bind_front(make_riders, total_rider_count / 10), 2, 2, total_rider_count}),
        make_workload({"trigger-visitors-10k",
                       bind_front(make_trigger_visitors, total_visitor_count), "1k-visitors",
                       bind_front(make_trigger_visitors, total_visitor_count / 10), 2, 1,
                       total_visitor_count}),
    };
}

} // namespace choque::bench
