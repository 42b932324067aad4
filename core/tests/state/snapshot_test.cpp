#include "queries/brute_force_index.hpp"
#include "support/random_edits.hpp"

#include <gtest/gtest.h>

#include <array>

namespace choque::testing {
namespace {

void expect_equal_worlds(const World& world, const World& expected) {
    ASSERT_EQ(world.hash(), expected.hash());
    ASSERT_TRUE(world.bodies() == expected.bodies());
    const BruteForceIndex reference(expected);
    ASSERT_TRUE(BruteForceIndex(world).options == reference.options);
    std::vector<BodyPair> pairs;
    world.overlapping_pairs(pairs);
    ASSERT_TRUE(pairs == reference.find_pairs());
    std::vector<Target> targets;
    std::vector<Target> expected_targets;
    world.query(Box{-90, -90, 180, 180}, targets, {.triggers = true});
    expected.query(Box{-90, -90, 180, 180}, expected_targets, {.triggers = true});
    ASSERT_TRUE(targets == expected_targets);
}

// The reference is a full copy of the world, taken with each snapshot.
TEST(Snapshots, MatchFullCopiesInAnyOrderAndAcrossWorlds) {
    RandomGenerator rng(11);
    std::array<World, 2> worlds;
    apply_random_edits(worlds[0], rng, 500);
    std::array<Snapshot, 5> snapshots;
    std::array<World, 5> copies;
    snapshots.fill(worlds[1].snapshot());
    for (int iteration = 0; iteration < 300; ++iteration) {
        World& world = worlds[iteration > 20 && rng.is_one_in(5) ? 1 : 0];
        const int index = rng.generate_int(0, 4);
        if (iteration < 20 || rng.is_one_in(2)) {
            world.snapshot(snapshots[index]);
            copies[index] = world;
        } else {
            world.restore(snapshots[index]);
            ASSERT_NO_FATAL_FAILURE(expect_equal_worlds(world, copies[index])) << iteration;
        }
        // The same edits must have the same effect, so no index has kept an undone change.
        World expected = world;
        RandomGenerator copied_rng = rng;
        const int edit_count = iteration % 7 == 0 ? 60 : iteration % 5;
        apply_random_edits(world, rng, edit_count);
        apply_random_edits(expected, copied_rng, edit_count);
        ASSERT_EQ(world.hash(), expected.hash()) << iteration;
    }
}

TEST(Snapshots, RestoreAFreeListOfSeveralPages) {
    World world;
    for (int index = 0; index < 700; ++index) {
        world.add(Box{0, 0, 1, 1});
    }
    for (const BodyId body : world.bodies()) {
        world.remove(body);
    }
    const World empty_world = world;
    const Snapshot empty_snapshot = world.snapshot();
    for (int index = 0; index < 600; ++index) {
        world.add(Box{2.0 * index, 0, 1, 1});
    }
    const World full_world = world;
    const Snapshot full_snapshot = world.snapshot();
    world.restore(empty_snapshot);
    expect_equal_worlds(world, empty_world);
    world.restore(full_snapshot);
    expect_equal_worlds(world, full_world);
}

} // namespace
} // namespace choque::testing
