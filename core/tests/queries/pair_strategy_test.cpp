#include "queries/brute_force_index.hpp"
#include "support/random_generator.hpp"

#include <gtest/gtest.h>

#include <functional>

namespace choque::testing {
namespace {

/// An input that forces one strategy.
struct StrategyScene {
    PairStrategy strategy;
    int body_count;
    int side_length;
    int moving_count;
    std::function<Vec2(RandomGenerator&, int body_index)> generate_size;
    std::function<BodyOptions(RandomGenerator&, int body_index)> generate_options;
};

Vec2 generate_small_size(RandomGenerator& rng, int /*body_index*/) {
    return rng.generate_point(8, 16);
}

BodyOptions generate_mostly_default_options(RandomGenerator& rng, int /*body_index*/) {
    return rng.is_one_in(9) ? BodyOptions{.layers = 2, .mask = rng.pick_value({1U, 4U})}
                            : BodyOptions{};
}

/// Mostly bullets that ignore each other, with more distinct masks than there are groups.
BodyOptions generate_bullet_options(RandomGenerator& rng, int body_index) {
    if (body_index % 100 == 0) {
        return {.layers = rng.pick_value({1U, 4U}), .mask = rng.pick_value({1U, all_layers})};
    }
    return {.layers = 2, .mask = 4 * static_cast<Layers>(rng.generate_int(0, 40))};
}

void expect_strategy_matches_brute_force(const StrategyScene& scene) {
    RandomGenerator rng(7);
    World world;
    std::vector<BodyId> bodies;
    const auto add_body = [&](int index) {
        const Vec2 position = rng.generate_point(-scene.side_length / 2, scene.side_length / 2);
        const Vec2 size = scene.generate_size(rng, index);
        return world.add(index % 31 == 5 ? Shape(Circle{position.x, position.y, 5})
                                         : Shape(Box{position.x, position.y, size.x, size.y}),
                         scene.generate_options(rng, index));
    };
    bodies.reserve(scene.body_count);
    for (int index = 0; index < scene.body_count; ++index) {
        bodies.push_back(add_body(index));
    }
    std::vector<BodyPair> pairs;
    int selection_count = 0;
    for (int frame = 0; frame < 10; ++frame) {
        for (const BodyId body : std::span(bodies).first(scene.moving_count)) {
            world.set_position(body, world.position(body) + rng.generate_point(-1, 1));
        }
        if (frame == 6) {
            world.remove(bodies[3]);
            bodies[3] = add_body(3);
            world.remove(bodies.back());
            bodies.pop_back();
        } else if (frame == 8) {
            world.set_options(bodies[4], {.layers = 0, .mask = 0});
        }
        selection_count += world.overlapping_pairs(pairs).strategy == scene.strategy ? 1 : 0;
        ASSERT_FALSE(pairs.empty());
        ASSERT_TRUE(pairs == BruteForceIndex(world).find_pairs()) << "frame " << frame;
    }
    EXPECT_GE(selection_count, 7);
}

TEST(PairStrategies, BruteForce) {
    expect_strategy_matches_brute_force({PairStrategy::brute_force, 30, 60, 20, generate_small_size,
                                         generate_mostly_default_options});
}

TEST(PairStrategies, Dense) {
    expect_strategy_matches_brute_force(
        {PairStrategy::dense, 300, 40, 290, generate_small_size, generate_mostly_default_options});
}

TEST(PairStrategies, Grid) {
    expect_strategy_matches_brute_force(
        {PairStrategy::grid, 600, 700, 590, generate_small_size, generate_mostly_default_options});
}

TEST(PairStrategies, Incremental) {
    expect_strategy_matches_brute_force({PairStrategy::incremental, 600, 700, 30,
                                         generate_small_size, generate_mostly_default_options});
}

TEST(PairStrategies, LargeBody) {
    const auto generate_size = [](RandomGenerator& rng, int index) {
        return index % 50 == 7 ? rng.generate_point(300, 600) : rng.generate_point(8, 16);
    };
    expect_strategy_matches_brute_force(
        {PairStrategy::large_body, 900, 800, 890, generate_size, generate_mostly_default_options});
}

TEST(PairStrategies, CandidateCache) {
    const auto generate_size = [](RandomGenerator& rng, int index) {
        const double length = rng.generate_pixels(400, 1000);
        return index % 2 == 0 ? Vec2{length, 2} : Vec2{2, length};
    };
    expect_strategy_matches_brute_force({PairStrategy::candidate_cache, 600, 7000, 590,
                                         generate_size, generate_mostly_default_options});
}

TEST(PairStrategies, LayerGroups) {
    expect_strategy_matches_brute_force(
        {PairStrategy::layer_groups, 700, 10, 690, generate_small_size, generate_bullet_options});
}

TEST(PairStrategies, MaskedOutPileTakesLinearWork) {
    constexpr std::size_t bullet_count = 30'000;
    World world;
    for (std::size_t index = 0; index < bullet_count; ++index) {
        world.add(Box{0, 0, 4, 4}, {.layers = 2, .mask = 1});
    }
    world.add(Box{2, 2, 16, 16});
    std::vector<BodyPair> pairs;
    const PairCounts counts = world.overlapping_pairs(pairs);
    EXPECT_EQ(counts.pair_count, bullet_count);
    EXPECT_LT(counts.test_count, 4 * bullet_count);
    EXPECT_LT(pairs.capacity(), 4 * bullet_count);
}

} // namespace
} // namespace choque::testing
