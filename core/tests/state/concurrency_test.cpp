#include "support/random_edits.hpp"

#include <gtest/gtest.h>

#include <array>
#include <thread>

namespace choque::testing {
namespace {

// These const calls update caches: the last snapshot, and the grid of each mask.
TEST(Concurrency, SnapshotsCopiesAndPreviewsAgree) {
    RandomGenerator rng(5);
    World world;
    apply_random_edits(world, rng, 400);
    std::vector<BodyId> bodies;
    for (Layers mask = 1; mask <= 4; ++mask) {
        bodies.push_back(world.add(Box{-200, 0, 12, 14}, {.layers = 8, .mask = mask | 16U}));
    }
    std::array<std::uint64_t, 4> hashes{};
    std::array<Vec2, 4> positions{};
    const auto read_world = [&](std::size_t index) {
        World copy = world;
        copy.restore(world.snapshot());
        hashes[index] = copy.hash();
        for (int iteration = 0; iteration < 20; ++iteration) {
            positions[index] = world.preview(bodies[index], {400, 9}).position;
        }
    };
    {
        std::vector<std::jthread> threads;
        threads.reserve(bodies.size());
        for (std::size_t index = 0; index < bodies.size(); ++index) {
            threads.emplace_back(read_world, index);
        }
    }
    for (std::size_t index = 0; index < bodies.size(); ++index) {
        EXPECT_EQ(hashes[index], world.hash());
        EXPECT_TRUE(positions[index] == World(world).move(bodies[index], {400, 9}).position);
    }
}

} // namespace
} // namespace choque::testing
