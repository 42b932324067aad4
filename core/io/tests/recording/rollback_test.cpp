#include "support/random_edits.hpp"

#include <choque/io/recorder.hpp>
#include <choque/io/recording.hpp>

#include <gtest/gtest.h>

namespace choque::io {
namespace {

TEST(RecordedRollback, ReplayReachesTheSameStateAfterEveryRestore) {
    choque::testing::RandomGenerator rng(3);
    World world;
    Recorder recorder(world);
    std::vector<Snapshot> snapshots{world.snapshot()};
    std::vector<std::uint64_t> expected_hashes;
    for (int frame = 0; frame < 150; ++frame) {
        choque::testing::apply_random_edits(world, rng, 12);
        if (rng.is_one_in(2)) {
            snapshots.push_back(world.snapshot());
        } else if (rng.is_one_in(2)) {
            const int last_index = static_cast<int>(snapshots.size()) - 1;
            world.restore(snapshots[rng.generate_int(std::max(last_index - 4, 0), last_index)]);
        }
        recorder.end_frame();
        expected_hashes.push_back(world.hash());
    }
    World replayed_world;
    Replay replay(Recording(recorder.bytes(), "rollback"), replayed_world);
    for (std::size_t frame = 0; frame < expected_hashes.size(); ++frame) {
        ASSERT_FALSE(replay.play_frame(replayed_world)) << frame;
        ASSERT_EQ(replayed_world.hash(), expected_hashes[frame]) << frame;
    }

    // A user's edits during the replay must not make the recording appear damaged.
    replay = Replay(Recording(recorder.bytes(), "rollback"), replayed_world);
    while (!replay.is_finished()) {
        ASSERT_NO_THROW(replay.play_frame(replayed_world));
        replayed_world.remove(replayed_world.add(Box{0, 0, 9, 9}));
        replayed_world.add(Circle{50, 50, 30}, {.kind = Kind::trigger});
        replayed_world.remove(replayed_world.bodies().front());
    }
}

TEST(RecordedRollback, ARestoreTakesSpaceOnlyForWhatChanged) {
    World world(TileMap::from_rows(std::vector<std::string_view>(200, "1111111111111111")));
    for (int index = 0; index < 10'000; ++index) {
        world.add(Box{1000 + 10.0 * index, 0, 8, 8});
    }
    const BodyId player = world.add(Box{-100, 0, 8, 8});
    Recorder recorder(world);
    const Snapshot snapshot = world.snapshot();
    world.move(player, {3, 0});
    world.set_tile({2, 2}, empty_tile);
    world.add(Circle{-200, 0, 2});
    recorder.end_frame();
    const std::size_t size_before = recorder.bytes().size();
    world.restore(snapshot);
    recorder.end_frame();
    EXPECT_LT(recorder.bytes().size() - size_before, 200U);
}

} // namespace
} // namespace choque::io
