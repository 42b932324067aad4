#include "support/files.hpp"

#include <choque/io/recorder.hpp>
#include <choque/io/recording.hpp>

#include <array>
#include <set>

#ifndef _WIN32
#include <csignal>
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace choque::test {
namespace {

class RecorderFileTest : public ::testing::Test {
protected:
    /// Moves `body` right by 1 px in each of `frame_count` frames.
    void record_moves(io::Recorder& recorder, int frame_count) {
        for (int frame = 0; frame < frame_count; ++frame) {
            world.move(body, {1, 0});
            recorder.end_frame();
        }
    }

    /// Replays the file `name`, checks the body's final position, and returns the last frame
    /// number.
    std::int64_t replay_file(std::string_view name, double start_x = 0) const {
        const auto recording = io::Recording::load_file(directory / name);
        World replayed_world;
        for (io::Replay replay(recording, replayed_world); !replay.is_finished();) {
            EXPECT_FALSE(replay.play_frame(replayed_world));
        }
        const std::int64_t last_frame =
            recording.get_first_frame() + std::int64_t(recording.get_frame_count());
        EXPECT_EQ(replayed_world.position(body).x, start_x + double(last_frame));
        return last_frame;
    }

    [[nodiscard]] std::set<std::string> list_file_names() const {
        std::set<std::string> names;
        for (const auto& entry : std::filesystem::directory_iterator(directory / "")) {
            names.insert(io::path_to_utf8(entry.path().filename()));
        }
        return names;
    }

    TemporaryDirectory directory;
    std::filesystem::path path = directory / "run.choque";
    World world;
    BodyId body = world.add(Box{0, 0, 1, 1});
};

TEST_F(RecorderFileTest, ReplacedRecorderKeepsBothRecordings) {
    auto recorder = std::make_unique<io::Recorder>(world, path);
    record_moves(*recorder, 3);
    world.move(body, {1, 0});
    recorder = std::make_unique<io::Recorder>(world, path);
    record_moves(*recorder, 5);
    EXPECT_EQ(replay_file("run.previous.choque"), 4);
    EXPECT_EQ(replay_file("run.choque", 4), 5);
}

TEST_F(RecorderFileTest, ShortLivedRecorderDoesNotStopAnother) {
    io::Recorder recorder(world, {.file = path, .most_bytes = 2'000});
    record_moves(recorder, 2);
    EXPECT_FALSE(io::Recorder(world).bytes().empty());
    record_moves(recorder, 2);
    EXPECT_EQ(replay_file("run.choque"), 4);
    EXPECT_FALSE(io::Recorder(world, path).bytes().empty());
    record_moves(recorder, 200);
    EXPECT_EQ(replay_file("run.previous.choque"), 204);
    EXPECT_EQ(replay_file("run.choque", 4), 0);
}

TEST_F(RecorderFileTest, RotatesBackupsAndSkipsOtherFiles) {
    directory.write_file("run.previous.choque", "notes");
    for (int frame_count = 1; frame_count <= 4; ++frame_count) {
        world.set_position(body, {});
        io::Recorder recorder(world, {.file = path, .backup_count = 2});
        record_moves(recorder, frame_count);
    }
    EXPECT_EQ(io::read_file(directory / "run.previous.choque"), "notes");
    EXPECT_EQ(replay_file("run.choque"), 4);
    EXPECT_EQ(replay_file("run.previous-2.choque"), 3);
    EXPECT_EQ(replay_file("run.previous-3.choque"), 2);
    EXPECT_EQ(list_file_names().size(), 4U);
}

TEST_F(RecorderFileTest, RejectsFileThatIsNotARecording) {
    directory.write_file("run.choque", "a level");
    EXPECT_TRUE(
        contains_all(capture_error_message([&] { return io::Recorder(world, path).bytes(); }),
                     {"run.choque", "not a recording"}));
    EXPECT_THROW(io::Recorder(world).save(path), Error);
    EXPECT_EQ(io::read_file(path), "a level");
}

TEST_F(RecorderFileTest, RepeatedSaveKeepsOnlyTheEarlierRecording) {
    io::Recorder(world).save(path);
    io::Recorder recorder(world, directory / "live.choque");
    for (int save_count = 0; save_count < 3; ++save_count) {
        record_moves(recorder, 1);
        recorder.save(path);
        recorder.save(directory / "live.choque");
    }
    EXPECT_EQ(replay_file("run.previous.choque"), 0);
    EXPECT_EQ(replay_file("run.choque"), 3);
    EXPECT_EQ(replay_file("live.choque"), 3);
    EXPECT_EQ(list_file_names().size(), 3U);
}

TEST_F(RecorderFileTest, FileEqualsMemoryWhileTheWorldGrows) {
    io::Recorder file_recorder(world, {.file = path, .most_bytes = 1'000});
    io::Recorder memory_recorder(world, {.most_bytes = 1'000});
    for (int frame = 1; frame <= 150; ++frame) {
        for (int index = 0; index < (frame % 30 == 0 ? frame : 0); ++index) {
            world.add(Box{0, 9, 1, 1});
        }
        record_moves(file_recorder, 1);
        memory_recorder.end_frame();
        ASSERT_EQ(io::read_file(path), memory_recorder.bytes());
        ASSERT_EQ(replay_file("run.choque"), frame);
    }
}

#ifndef _WIN32
TEST_F(RecorderFileTest, KillLeavesOnlyACompleteRecording) {
    for (int iteration = 0; iteration < 40; ++iteration) {
        std::array<int, 2> pipe_ends{};
        ASSERT_EQ(pipe(pipe_ends.data()), 0);
        const pid_t child = fork();
        ASSERT_GE(child, 0);
        if (child == 0) {
            // This limit drops the older group every few frames.
            io::Recorder recorder(world, {.file = path, .most_bytes = 1, .backup_count = 0});
            record_moves(recorder, 50);
            close(pipe_ends[1]);
            record_moves(recorder, 1'000'000);
            _exit(0);
        }
        close(pipe_ends[1]);
        char byte = 0;
        EXPECT_EQ(read(pipe_ends[0], &byte, 1), 0);
        usleep(37 * iteration);
        kill(child, SIGKILL);
        waitpid(child, nullptr, 0);
        close(pipe_ends[0]);
        ASSERT_GE(replay_file("run.choque"), 50);
        ASSERT_EQ(list_file_names(), std::set<std::string>{"run.choque"});
    }
}
#endif

} // namespace
} // namespace choque::test
