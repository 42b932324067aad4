// The files were written by the release with recording format version 1.
#include <choque/io/recording.hpp>

#include <gtest/gtest.h>

namespace choque::io {
namespace {

std::vector<ReplayDivergence> replay_file(const std::string& name, std::size_t frame_count) {
    const Recording recording = Recording::load_file(CHOQUE_IO_DATA "/recording/" + name);
    EXPECT_EQ(recording.get_frame_count(), frame_count);
    EXPECT_FALSE(recording.is_truncated());
    World world;
    std::vector<ReplayDivergence> divergences;
    for (Replay replay(recording, world); !replay.is_finished();) {
        if (const auto divergence = replay.play_frame(world)) {
            divergences.push_back(*divergence);
        }
    }
    return divergences;
}

TEST(ReleasedRecording, CorrectRidesPushesAndCrushesReplayUnchanged) {
    EXPECT_TRUE(replay_file("riders.choque", 24).empty());
}

// From frame 4, two platforms descend diagonally, and that release carried their rider twice.
TEST(ReleasedRecording, MoveThatAFixChangesIsADivergence) {
    const std::vector<ReplayDivergence> divergences = replay_file("rider_carried_twice.choque", 6);
    ASSERT_FALSE(divergences.empty());
    EXPECT_EQ(divergences.front().frame, 4);
    EXPECT_EQ(divergences.front().body_name, "right");
}

} // namespace
} // namespace choque::io
