#include "queries/brute_force_index.hpp"
#include "queries/mutating_world_fixture.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <future>

namespace choque::testing {
namespace {

Shape generate_region(MutatingWorldFixture& fixture) {
    const Vec2 position = fixture.generate_position();
    if (fixture.rng.is_one_in(3)) {
        const Vec2 size{fixture.rng.pick_value({3.0, 900.0}), fixture.rng.pick_value({3.0, 900.0})};
        return Box{position.x - size.x / 2, position.y - size.y / 2, size.x, size.y};
    }
    return fixture.rng.generate_shape(position, 80);
}

void expect_queries_match(MutatingWorldFixture& fixture, const BruteForceIndex& brute_force) {
    const QueryOptions options{.mask = fixture.rng.pick_value({all_layers, 2U}),
                               .triggers = fixture.rng.is_one_in(2),
                               .ignore = fixture.bodies.front()};
    std::vector<Target> results;
    const Shape region = generate_region(fixture);
    fixture.world.query(region, results, options);
    EXPECT_EQ(results, brute_force.find_targets(
                           options, [&](auto& shape) { return overlaps(shape, region); }));
    const Vec2 point = fixture.generate_position();
    fixture.world.query(point, results, options);
    EXPECT_EQ(results, brute_force.find_targets(
                           options, [&](auto& shape) { return contains(shape, point); }));
}

TEST(BroadPhase, MatchesBruteForceAfterRandomMutations) {
    std::vector<BodyPair> pairs;
    for (const Distribution distribution : distributions) {
        for (const int body_count :
             {3, 30, distribution == Distribution::dense_cluster ? 90 : 330}) {
            MutatingWorldFixture fixture(distribution, body_count, 7);
            for (int frame = 0; frame < 70 && !HasFailure(); ++frame) {
                SCOPED_TRACE(::testing::Message() << static_cast<int>(distribution) << ' '
                                                  << body_count << ' ' << frame);
                fixture.apply_random_mutations();
                const BruteForceIndex brute_force(fixture.world);
                for (int remaining_query_count = fixture.rng.generate_int(0, 4);
                     remaining_query_count > 0; --remaining_query_count) {
                    expect_queries_match(fixture, brute_force);
                }
                if (!fixture.rng.is_one_in(4)) {
                    const PairCounts counts = fixture.world.overlapping_pairs(pairs);
                    EXPECT_EQ(pairs, brute_force.find_pairs());
                    EXPECT_EQ(counts.pair_count, pairs.size());
                }
            }
        }
    }
}

// The same few bodies move slowly for many frames, which exercises the candidate pair cache.
TEST(BroadPhase, MatchesBruteForceWhileFewBodiesMoveSlowly) {
    std::vector<BodyPair> pairs;
    for (const double speed : {0.4, 2.0, 9.0}) {
        RandomGenerator rng(11);
        World world;
        std::vector<BodyId> bodies;
        std::vector<Vec2> velocities;
        for (int i = 0; i < 240; ++i) {
            const Vec2 position{rng.generate_int(-200, 100) * 1.0,
                                rng.generate_int(-200, 100) * 1.0};
            bodies.push_back(world.add(i % 3 == 0
                                           ? Shape(Circle{position.x, position.y, 7})
                                           : Box{position.x, position.y, i == 1 ? 150.0 : 14, 12}));
            velocities.push_back(
                Vec2{rng.generate_int(-8, 8) / 8.0, rng.generate_int(-8, 8) / 8.0} * speed);
        }
        for (int frame = 0; frame < 90 && !HasFailure(); ++frame) {
            for (std::size_t i = 0; i < 30; ++i) {
                if (world.contains(bodies[i])) {
                    world.set_position(bodies[i], world.position(bodies[i]) + velocities[i]);
                }
            }
            if (frame == 33) {
                world.remove(bodies[4]);
            } else if (frame == 45) {
                bodies[4] = world.add(Box{-60, -60, 40, 40});
            } else if (frame == 57) {
                world.set_options(bodies[1], {.layers = 2, .mask = 2});
            } else if (frame == 69) {
                world.set_position(bodies[200], world.position(bodies[2]));
            }
            world.overlapping_pairs(pairs);
            EXPECT_EQ(pairs, BruteForceIndex(world).find_pairs()) << speed << ' ' << frame;
        }
    }
}

/// The results of a fixed set of pair, region, ray and cast queries.
struct QueryResults {
    QueryResults(const World& world, const std::vector<Vec2>& positions) {
        world.overlapping_pairs(pairs);
        std::vector<Target> results;
        for (std::size_t index = 1; index < positions.size(); ++index) {
            const Vec2 position = positions[index];
            world.query(Box{position.x, position.y, 70, 700}, results);
            targets.insert(targets.end(), results.begin(), results.end());
            hits.push_back(world.ray(position, positions[index - 1] - position));
            hits.push_back(world.cast(Circle{position.x, position.y, 3}, {200, -90}));
        }
    }
    bool operator==(const QueryResults&) const = default;

    std::vector<BodyPair> pairs;
    std::vector<Target> targets;
    std::vector<std::optional<Hit>> hits;
};

std::vector<Vec2> generate_positions(MutatingWorldFixture& fixture) {
    std::vector<Vec2> positions(12);
    std::generate(positions.begin(), positions.end(), [&] { return fixture.generate_position(); });
    return positions;
}

TEST(BroadPhase, GivesIdenticalResultsAtEveryVectorWidth) {
    std::vector<std::vector<QueryResults>> runs;
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        std::vector<QueryResults>& run = runs.emplace_back();
        for (const Distribution distribution : distributions) {
            MutatingWorldFixture fixture(distribution, 200, 11);
            for (int frame = 0; frame < 6; ++frame) {
                run.emplace_back(fixture.world, generate_positions(fixture));
                fixture.apply_random_mutations();
            }
        }
        EXPECT_TRUE(run == runs.front()) << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(BroadPhase, ConcurrentQueriesMatchCopiedWorld) {
    MutatingWorldFixture fixture(Distribution::mixed_sizes, 600, 3);
    for (int frame = 0; frame < 25; ++frame) {
        fixture.apply_random_mutations();
        const std::vector<Vec2> positions = generate_positions(fixture);
        const QueryResults expected(World(fixture.world), positions);
        std::array<std::future<QueryResults>, 4> futures;
        for (std::future<QueryResults>& future : futures) {
            future = std::async(std::launch::async, [&] {
                EXPECT_EQ(fixture.world.ray(positions[1], positions[0] - positions[1]),
                          expected.hits[0]);
                return QueryResults(fixture.world, positions);
            });
        }
        for (std::future<QueryResults>& future : futures) {
            EXPECT_TRUE(future.get() == expected);
        }
    }
}

TEST(BroadPhase, UsesCurrentBodyIdAndOptions) {
    World world;
    for (int i = 0; i < 100; ++i) {
        world.add(Box{i * 20.0, 40, 8, 8});
    }
    BodyId body = world.add(Box{0, 0, 8, 8});
    std::vector<Target> results;
    for (int generation = 0; generation < 300 && !HasFailure(); ++generation) {
        world.remove(body);
        body = world.add(Box{generation % 7 == 0 ? 900.0 : 0, 0, 8, 8});
        for (const Kind kind : {Kind::solid, Kind::trigger, Kind::solid}) {
            world.set_options(body, {.kind = kind});
            const BodyId expected = kind == Kind::solid ? body : BodyId{};
            world.query(Box{-5, 0, 1000, 4}, results);
            EXPECT_EQ(results.empty() ? BodyId{} : results.front().body, expected) << generation;
            EXPECT_EQ(world.ray({-5, 2}, {1000, 1}).value_or(Hit{}).target.body, expected)
                << generation;
        }
    }
}

TEST(BroadPhase, SortsResultsOfAnySize) {
    RandomGenerator rng(6);
    World world(TileMap::from_rows({"1"}, {16, 16}));
    for (int i = 0; i < 6000; ++i) {
        const Vec2 position = rng.generate_point(-1000, 1000);
        world.add(Box{position.x, position.y, 10, 10});
    }
    const BruteForceIndex brute_force(world);
    std::vector<Target> results;
    for (const double side_length : {60.0, 110.0, 150.0, 300.0, 400.0, 420.0, 900.0, 3000.0}) {
        const Box area{-side_length / 2, -side_length / 2, side_length, side_length};
        std::vector<Target> expected =
            brute_force.find_targets({}, [&](auto& shape) { return overlaps(shape, area); });
        expected.insert(expected.begin(), Target{.tile = solid_tile});
        world.query(area, results);
        EXPECT_TRUE(results == expected) << side_length;
    }
}

TEST(BroadPhase, StoresEachBodyInOneCell) {
    MutatingWorldFixture fixture(Distribution::mixed_sizes, 300, 5);
    for (int frame = 0; frame < 10; ++frame) {
        fixture.apply_random_mutations();
        std::size_t binned_body_count = 0;
        for (const BroadPhaseCell& cell : fixture.world.broad_phase_cells({-1e7, -1e7, 2e7, 2e7})) {
            binned_body_count += cell.body_count;
        }
        EXPECT_EQ(binned_body_count, fixture.bodies.size());
    }
    EXPECT_TRUE(fixture.world.broad_phase_cells({1e6, 1e6, 100, 100}).empty());
}

TEST(BroadPhase, SetPositionsIsAtomic) {
    World world;
    const std::vector bodies{world.add(Box{0, 0, 8, 8}), world.add(Circle{0, 0, 4})};
    world.set_positions(bodies, std::vector<Vec2>{{1.001, -2.5}, {-30, 7}});
    EXPECT_EQ(world.shape(bodies[0]), Shape(Box{1, -2.5, 8, 8}));
    EXPECT_EQ(world.shape(bodies[1]), Shape(Circle{-30, 7, 4}));
    const std::uint64_t initial_hash = world.hash();
    for (const double invalid_coordinate : {std::nan(""), 1'999'997.0, -1e300}) {
        EXPECT_THROW(
            world.set_positions(bodies, std::vector<Vec2>{{5, 5}, {0, invalid_coordinate}}), Error);
    }
    EXPECT_THROW(world.set_positions(std::vector{bodies[0], BodyId{}}, std::vector<Vec2>(2)),
                 Error);
    EXPECT_EQ(world.hash(), initial_hash);
    world.set_positions(bodies, std::vector<Vec2>{{-2'000'000, 0}, {1'999'996, 0}});
    EXPECT_EQ(world.position(bodies[1]).x, 1'999'996);
}

} // namespace
} // namespace choque::testing
