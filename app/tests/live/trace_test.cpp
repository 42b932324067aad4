#include "simulation/trace_session.hpp"
#include "tests/harness/sandbox.hpp"

#include <choque/io/file.hpp>

#include <format>
#include <fstream>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace choque::test {
namespace {

// A wall stops the player at x = 64.
constexpr const char* level_json = R"({"format": 1, "view": {"center": [48, 20], "zoom": 5},
    "tiles": {"size": [16, 16], "rows": ["000001", "111111"]}})";
constexpr const char* header = "frame,body,x,y,w,h,dx,dy\n";

class TraceWindowTest : public SandboxTest {
protected:
    void start_with_trace(const std::string& trace_name) {
        io::write_file(get_scene_path(), level_json);
        start_application({get_scene_path(), "--trace", trace_name, "--window", "1280x720"});
    }
    bool wait_for_player_x(double x) {
        return wait_until_or_exit([&] { return read_watched_bounds().x == x; });
    }
};

TEST_F(TraceWindowTest, StreamBreaksOnFaultWhileTheGameRunsOn) {
    input_path = temp_directory / "pipe";
    ASSERT_EQ(mkfifo(input_path.c_str(), S_IRUSR | S_IWUSR), 0);
    const int pipe_descriptor = open(input_path.c_str(), O_RDWR | O_CLOEXEC);
    const auto write_rows = [&](const std::string& text) {
        EXPECT_EQ(write(pipe_descriptor, text.data(), text.size()), std::ssize(text));
    };
    start_with_trace("-");
    find_widget("trace summary/Waiting for the first frame");
    write_rows(std::string(header) + "1,hero,60,0,16,16,0,0\n2,hero,63,0,16,16,3,0\n");
    EXPECT_TRUE(wait_for_player_x(63));
    click_widget("page/Break");
    click_widget("any fault");
    read_widgets();
    write_rows("3,hero,66,0,16,16,3,0\n4,hero,60,0,16,16,-6,0\n5,hero,50,0,16,16,-10,0\n");
    find_widget("Frame 3 of 5");
    EXPECT_EQ(read_watched_bounds().x, 66);
    click_widget("Follow the game");
    EXPECT_TRUE(wait_for_player_x(50));
    close(pipe_descriptor);
}

TEST_F(TraceWindowTest, LoggedEngineIsInResolverBarAndCompare) {
    io::write_file(temp_directory / "t.csv",
                   std::string(header) + "1,hero,63,0,16,16,0,0\n2,hero,66,0,16,16,3,0\n");
    start_with_trace("t.csv");
    click_widget("resolver/exact");
    EXPECT_TRUE(wait_for_player_x(64));
    click_widget("page/Compare");
    find_widget("compare/logged");
    find_widget("1 fault");
    click_widget("resolver/logged");
    EXPECT_TRUE(wait_for_player_x(66));
}

TEST_F(TraceWindowTest, FileIsFollowedAsItGrowsAndIsRewritten) {
    const std::filesystem::path path = temp_directory / "t.csv";
    io::write_file(path, std::string(header) + "1,hero,10,0,16,16,0,0\n2,hero,12,0,16,1");
    start_with_trace("t.csv");
    std::ofstream(path, std::ios::app) << "6,2,0\n3,hero,14,0,16,16,2,0\n";
    EXPECT_TRUE(wait_for_player_x(14));
    std::ofstream(path, std::ios::app) << "4,hero,16,0,16,16,2,0\n";
    find_widget("trace summary/No fault in 3 judged moves");
    io::write_file(path, std::string(header) + "7,hero,63,0,16,16,0,0\n8,hero,66,0,16,16,3,0");
    find_widget("Frame 8 of 8");
    EXPECT_EQ(read_watched_bounds().x, 66);
}

TEST_F(TraceWindowTest, ClickWatchesBodyThatAppearsLater) {
    const std::filesystem::path path = temp_directory / "t.csv";
    io::write_file(path, std::string(header) + "1,hero,10,0,16,16,0,0\n");
    start_with_trace("t.csv");
    click_world({18, 8});
    std::ofstream(path, std::ios::app) << "2,hero,12,0,16,16,2,0\n2,bat,50,0,8,8,0,0\n"
                                          "3,hero,14,0,16,16,2,0\n3,bat,52,0,8,8,2,0\n";
    EXPECT_TRUE(wait_for_player_x(14));
    click_world({56, 4});
    EXPECT_EQ(read_watched_bounds(), (Box{52, 0, 8, 8}));
    click_world({22, 8});
    EXPECT_EQ(read_watched_bounds().x, 14);
}

TEST_F(TraceWindowTest, SuggestedConventionIsOneClick) {
    std::string text = header;
    for (int frame = 1; frame <= 60; ++frame) {
        text += std::format("{},hero,{},8,16,16,2,1\n", frame, std::min(8 + 2 * frame, 72));
    }
    io::write_file(temp_directory / "t.csv", text);
    start_with_trace("t.csv");
    click_widget("Use this convention");
    find_widget("trace summary/No fault in 59 judged moves");
}

TEST(TraceSessionTest, LongTraceKeepsBoundedFramesAndEarlierTileChanges) {
    const TemporaryDirectory directory;
    const std::filesystem::path path = directory / "t.csv";
    io::write_file(path, "frame,body,x,y,w,h,dx,dy,kind\n1,hero,64,0,16,16,0,0,\n"
                         "1,wall,80,0,16,16,0,0,clear_tile\n");
    model::Workspace workspace;
    simulation::TraceSession session(io::parse_scene(level_json, "level"), path, {}, 40);
    session.show_frames(workspace);
    for (int frame = 2; frame <= 301; frame += 100) {
        std::ofstream file(path, std::ios::app);
        for (int offset = 0; offset < 100; ++offset) {
            file << std::format("{},hero,{},0,16,16,{},0,\n", frame + offset,
                                offset % 2 == 0 ? 66 : 64, offset % 2 == 0 ? 2 : -2);
        }
        file.close();
        const simulation::History& history = workspace.history;
        ASSERT_TRUE(wait_until([&] {
            session.process_input();
            if (session.should_show_frames(workspace)) {
                session.show_frames(workspace);
            }
            workspace.update_external_resolver();
            workspace.clock.advance_time(0, {});
            return history.get_source().get_frame_label(history.get_current_frame()) == frame + 99;
        }));
        EXPECT_LE(history.get_last_frame(), 40);
    }
    EXPECT_EQ(workspace.history.get_world().tiles().at({5, 0}), empty_tile);
    EXPECT_EQ(session.format_summary(), "No fault in 300 judged moves");
}

} // namespace
} // namespace choque::test
