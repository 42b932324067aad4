#include "support/random_world_fixture.hpp"

#include <choque/io/file.hpp>
#include <choque/io/recorded_position_resolver.hpp>
#include <choque/io/recorder.hpp>
#include <choque/io/recording.hpp>

#include <gtest/gtest.h>

namespace choque::io {
namespace {

// Exercises every World mutation with random arguments.
class RandomGameFixture : public choque::testing::RandomWorldFixture {
public:
    RandomGameFixture() : RandomWorldFixture(5, {}, choque::testing::FeatureSet::all) {
        for (int frame = 0; frame < 30; ++frame) {
            simulate_frame();
        }
    }

    void simulate_frame() {
        const auto is_outside_row_five = [](const Target& target) { return target.cell.row != 5; };
        for (std::size_t mover_index = 0; mover_index < moving_bodies.size(); ++mover_index) {
            const RecordedPositionResolver custom_resolver(
                world.position(moving_bodies[mover_index]));
            world.move(
                moving_bodies[mover_index], generate_displacement(mover_index) * 0.999,
                {.resolver = rng.pick_value<const Resolver*>(
                     {nullptr, nullptr, &resolvers::snap(), &custom_resolver}),
                 .filter = rng.is_one_in(4) ? TargetFilter(is_outside_row_five) : TargetFilter(),
                 .drop_through = rng.is_one_in(4)});
        }
        apply_random_mutation();
    }

private:
    void apply_random_mutation() {
        const BodyId body = moving_bodies[rng.generate_int(2, 9)];
        switch (rng.generate_int(0, 12)) {
        case 0:
            world.remove(world.add(rng.generate_shape({50, 50}, 9)));
            world.add(rng.generate_shape(rng.generate_point(20, 200), 9),
                      {.kind = Kind::trigger, .user_data = 7});
            break;
        case 1:
            world.set_position(body, rng.generate_point(20, 100));
            break;
        case 2:
            world.set_shape(body, rng.generate_box_or_circle(rng.generate_point(20, 100), 12));
            break;
        case 3:
            world.set_options(body, {.response = Response::bounce});
            break;
        case 4:
            world.set_tile({rng.generate_int(-70, 9), rng.generate_int(1, 9)},
                           Tile(rng.generate_int(0, 5)));
            break;
        case 5:
            snapshot_ = world.snapshot();
            break;
        case 6:
            world.restore(snapshot_);
            break;
        default:
            break;
        }
    }

    Snapshot snapshot_ = world.snapshot();
};

// Records `frame_count` frames. Returns the initial world hash and the hash after each frame.
std::vector<std::uint64_t> record_frames(RandomGameFixture& game, Recorder& recorder,
                                         int frame_count) {
    std::vector<std::uint64_t> hashes{game.world.hash()};
    for (int frame = 0; frame < frame_count; ++frame) {
        game.simulate_frame();
        recorder.end_frame();
        hashes.push_back(game.world.hash());
    }
    return hashes;
}

void expect_replay(const Recording& recording, const std::vector<std::uint64_t>& hashes) {
    World world;
    Replay replay(recording, world);
    std::size_t frame = recording.get_first_frame();
    ASSERT_EQ(world.hash(), hashes[frame]);
    while (!replay.is_finished()) {
        ASSERT_FALSE(replay.play_frame(world)) << frame;
        ASSERT_EQ(world.hash(), hashes[++frame]) << frame;
    }
}

std::filesystem::path make_temporary_path() {
    return std::filesystem::path(::testing::TempDir()) /
           ("recording é " + std::to_string(std::random_device()()) + ".choque");
}

TEST(Recording, ReplaysEveryMutationWhenStartedMidGame) {
    RandomGameFixture game;
    Recorder recorder(game.world);
    const auto hashes = record_frames(game, recorder, 300);
    const Recording recording(recorder.bytes(), "run");
    EXPECT_EQ(recording.get_frame_count(), 300);
    EXPECT_FALSE(recording.is_truncated());
    expect_replay(recording, hashes);
}

TEST(Recording, FlushesEachFrameAndLoadsTruncatedFiles) {
    const auto path = make_temporary_path();
    RandomGameFixture game;
    Recorder recorder(game.world, path);
    const std::size_t header_size = read_file(path).size();
    const auto hashes = record_frames(game, recorder, 4);
    const std::string bytes = read_file(path);
    std::size_t complete_frame_count = 0;
    for (std::size_t size = header_size; size <= bytes.size(); ++size) {
        const Recording truncated_recording(bytes.substr(0, size), "run");
        complete_frame_count +=
            static_cast<std::size_t>(size > header_size && !truncated_recording.is_truncated());
        ASSERT_EQ(truncated_recording.get_frame_count(), complete_frame_count);
    }
    EXPECT_EQ(complete_frame_count, 4);
    expect_replay(Recording(bytes.substr(0, bytes.size() - 1), "run"), hashes);
    EXPECT_EQ(Recording(bytes + std::string(99, '\0'), "run").get_frame_count(), 4);
    EXPECT_THROW(Recording(bytes.substr(0, header_size - 1), "run"), Error);
    std::error_code ignored_error;
    remove(path, ignored_error);
}

TEST(Recording, SizeLimitKeepsLatestFrames) {
    for (const auto& path : {std::filesystem::path(), make_temporary_path()}) {
        constexpr std::size_t max_byte_count = 100'000;
        RandomGameFixture game;
        {
            Recorder recorder(game.world, {.file = path, .most_bytes = max_byte_count});
            recorder.name(game.moving_bodies[2], "hero");
            const auto hashes = record_frames(game, recorder, 400);
            const Recording recording(recorder.bytes(), "run");
            EXPECT_LE(recorder.bytes().size(), max_byte_count);
            EXPECT_GT(recorder.bytes().size(), max_byte_count / 3);
            EXPECT_GT(recording.get_first_frame(), 0);
            EXPECT_EQ(recording.get_first_frame() + recording.get_frame_count(), 400);
            expect_replay(recording, hashes);
            World world;
            EXPECT_EQ(Replay(recording, world).get_body_name(game.moving_bodies[2]), "hero");
        }
        remove(path);
    }
}

std::string record_wall_collision() {
    World world(TileMap::from_rows({"0001"}));
    const BodyId player = world.add(Box{0, 0, 16, 15});
    Recorder recorder(world);
    recorder.name(player, "hero");
    for (int frame = 0; frame < 9; ++frame) {
        world.move(player, {5, 0});
        recorder.end_frame();
    }
    return recorder.bytes();
}

TEST(Recording, ReportsFirstDivergentFrame) {
    World world;
    Replay replay(Recording(record_wall_collision(), "run"), world);
    world.set_tile({2, 0}, solid_tile);
    std::optional<ReplayDivergence> divergence;
    while (!divergence && !replay.is_finished()) {
        divergence = replay.play_frame(world);
    }
    ASSERT_TRUE(divergence);
    EXPECT_EQ(divergence->frame, 4);
    EXPECT_EQ(divergence->body_name, "hero");
    EXPECT_EQ(divergence->recorded_position, (Vec2{20, 0}));
    EXPECT_EQ(divergence->replayed_position, (Vec2{16, 0}));
}

TEST(Recording, EncodingIsPlatformIndependent) {
    const std::string bytes = record_wall_collision();
    using namespace std::string_literals;
    EXPECT_EQ(bytes.substr(0, 12), "\x89"
                                   "CHOQUE\r\n\x1A\n\x02"s);
    // Length, frame, move, body 0, displacement (5, 0), end position (8192, 0) subpixels, one
    // contact.
    EXPECT_EQ(bytes.substr(bytes.size() - 38), "\x22\0\0\0"
                                               "\x02"
                                               "\0"
                                               "\0\0\0\0"
                                               "\0\0\0\0\0\0\x14\x40"
                                               "\0\0\0\0\0\0\0\0"
                                               "\0\x20\0\0"
                                               "\0\0\0\0"
                                               "\x10\0\0\0"s);
}

TEST(Recording, ReplaysVersionOneFile) {
    World world;
    Replay replay(Recording::load_file(CHOQUE_IO_DATA "/recording/every_entry.choque"), world);
    int frame_count = 0;
    for (; !replay.is_finished(); ++frame_count) {
        EXPECT_FALSE(replay.play_frame(world));
    }
    EXPECT_EQ(frame_count, 8);
    EXPECT_EQ(replay.get_body_name(world.bodies().front()), "hero");
}

TEST(Recording, RejectsInvalidInput) {
    const auto capture_replay_error = [](const std::string& bytes) -> std::string {
        try {
            World world;
            for (Replay replay(Recording(bytes, "run"), world); !replay.is_finished();) {
                replay.play_frame(world);
            }
            return "";
        } catch (const Error& error) {
            return error.what();
        }
    };
    std::string bytes = record_wall_collision();
    EXPECT_EQ(capture_replay_error("frame,body"), "run: byte 0: this is not a Choque recording");
    bytes[bytes.size() - 32] = 9;
    EXPECT_EQ(capture_replay_error(bytes),
              "run: frame 9: the recording is corrupt: there is no body 9");
    bytes[11] = 3;
    EXPECT_EQ(capture_replay_error(bytes),
              "run: byte 0: the recording's version is 3; expected 1 to 2");
    World world;
    EXPECT_THROW(Recorder(world, make_temporary_path() / "no such directory" / "run.choque"),
                 Error);
}

} // namespace
} // namespace choque::io
