#include "support/golden_hashes.hpp"
#include "support/printers.hpp"

#include <gtest/gtest.h>

namespace choque::testing {
namespace {

TEST(Determinism, LongRunsMatchGoldenHashes) {
    EXPECT_EQ(compute_long_run_hashes(), golden_hashes);
}

TEST(Determinism, ReplayAfterRestoreGivesIdenticalResults) {
    for (int seed = 0; seed < 10; ++seed) {
        RandomWorldFixture fixture(seed, {}, FeatureSet::all);
        run_moves(fixture, 500);
        const Snapshot snapshot = fixture.world.snapshot();
        const std::uint64_t hash = fixture.world.hash();
        const RandomGenerator saved_rng = fixture.rng;
        const std::vector<Vec2> velocities = fixture.velocities;
        const World loaded_world(fixture.world.state());

        const std::vector<MoveResult> expected_results = run_moves(fixture, 500);
        const std::uint64_t end_hash = fixture.world.hash();
        EXPECT_NE(end_hash, hash);
        for (const bool should_load_state : {false, true}) {
            fixture.world.set_tile({5, 5}, solid_tile);
            fixture.world.remove(fixture.moving_bodies.front());
            if (should_load_state) {
                fixture.world = loaded_world;
            } else {
                fixture.world.restore(snapshot);
            }
            EXPECT_EQ(fixture.world.hash(), hash);
            fixture.rng = saved_rng;
            fixture.velocities = velocities;
            EXPECT_TRUE(run_moves(fixture, 500) == expected_results);
            EXPECT_EQ(fixture.world.hash(), end_hash);
        }
    }
}

TEST(Determinism, PreviewAndTraceHaveNoSideEffects) {
    Trace trace;
    for (int seed = 0; seed < 10; ++seed) {
        RandomWorldFixture fixture(seed, {}, FeatureSet::all);
        for (std::size_t iteration = 0; iteration < 1'000; ++iteration) {
            const std::size_t body_index = iteration % fixture.moving_bodies.size();
            const Vec2 displacement = fixture.generate_displacement(body_index);
            const std::uint64_t hash = fixture.world.hash();
            const MoveResult preview_result = fixture.world.preview(
                fixture.moving_bodies[body_index], displacement, {.trace = &trace});
            ASSERT_EQ(fixture.world.hash(), hash);
            ASSERT_TRUE(fixture.world.move(fixture.moving_bodies[body_index], displacement) ==
                        preview_result)
                << "seed " << seed << ", turn " << iteration;
            ASSERT_TRUE(trace.result == preview_result);
            ASSERT_EQ(trace.steps.back().to, preview_result.position);
        }
    }
}

TEST(Determinism, ResultsAreTranslationInvariant) {
    const Vec2 offset{-1'900'000, 1'234'567};
    for (int seed = 0; seed < 10; ++seed) {
        RandomWorldFixture origin_fixture(seed, {}, FeatureSet::all);
        RandomWorldFixture offset_fixture(seed, offset, FeatureSet::all);
        const std::vector<MoveResult> origin_results = run_moves(origin_fixture, 1'000);
        const std::vector<MoveResult> offset_results = run_moves(offset_fixture, 1'000);
        for (std::size_t iteration = 0; iteration < origin_results.size(); ++iteration) {
            ASSERT_EQ(origin_results[iteration].position + offset,
                      offset_results[iteration].position)
                << iteration;
        }
    }
}

TEST(Determinism, MirroredLevelGivesMirroredResults) {
    for (int seed = 0; seed < 40; ++seed) {
        RandomGenerator rng(seed);
        std::array<World, 2> worlds;
        for (int i = 0; i < 120; ++i) {
            const Cell cell{rng.generate_int(-10, 9), rng.generate_int(-10, 9)};
            worlds[0].set_tile(cell, cell == Cell{} ? empty_tile : solid_tile);
            worlds[1].set_tile({-1 - cell.column, cell.row}, worlds[0].tiles().at(cell));
        }
        const Shape shape = seed % 2 == 0 ? Shape(Box{2, 2, 12, 10}) : Shape(Circle{8, 8, 6});
        const auto mirror_position = [&](Vec2 position) {
            return Vec2{-position.x - (seed % 2 == 0 ? 12 : 0), position.y};
        };
        const BodyOptions options{.response = rng.pick_value({Response::slide, Response::bounce})};
        const BodyId body = worlds[0].add(shape, options);
        worlds[1].add(placed_at(shape, mirror_position(get_shape_position(shape))), options);
        for (int move_index = 0; move_index < 300; ++move_index) {
            const Vec2 displacement = rng.generate_point(-9, 9) * 0.9;
            ASSERT_EQ(mirror_position(worlds[0].move(body, displacement).position),
                      worlds[1].move(body, {-displacement.x, displacement.y}).position)
                << "seed " << seed << ", move " << move_index;
        }
    }
}

} // namespace
} // namespace choque::testing
