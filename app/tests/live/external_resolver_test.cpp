#include "tests/harness/sandbox.hpp"

#include <choque/io/file.hpp>

#include <csignal>

namespace choque::test {
namespace {

class ResolverWindowTest : public SandboxTest {
protected:
    ResolverWindowTest() {
        copy_manual_file("walkthrough/walk.json", "walk.json");
        copy_manual_file("walkthrough/resolver.py", "mine.py");
    }
    void copy_manual_file(const std::string& source_name, const std::string& name) {
        io::write_file(temp_directory / name,
                       io::read_file(std::filesystem::path(CHOQUE_DOCS) / source_name));
    }
    void start_with_command() {
        start_application(
            {"walk.json", "--resolver-command", "python3 mine.py", "--window", "1280x720"});
    }
    bool wait_for_player_x(double x) {
        return wait_until_or_exit([&] { return read_watched_bounds().x == x; });
    }
};

TEST_F(ResolverWindowTest, SavingTheScriptRunsTheRecordedInputAgain) {
    start_with_command();
    find_widget("Frame 30 of 30");
    find_widget("debug output/leaving the solid at 48, 48 sideways by 1.5");
    EXPECT_EQ(read_watched_bounds().x, 36);
    click_widget("page/Compare");
    find_widget("22 faults");
    copy_manual_file("adapters/resolver.py", "mine.py");
    EXPECT_TRUE(wait_for_player_x(69));
    find_widget("no fault", 1);
}

TEST_F(ResolverWindowTest, CommandEnteredInWindowDecidesDragsAndIsNotSaved) {
    io::write_file(
        temp_directory / "mine.py",
        "import sys\nfor _ in sys.stdin: print('{\"position\": [70, 5]}', flush=True)\n");
    open_with_panels(R"({"format": 1, "view": {"center": [48, 20], "zoom": 5},
        "bodies": [{"name": "hero", "box": [0, 0, 16, 16], "player": true}]})");
    press_keys("ctrl+3");
    click_widget("Use your own resolver…");
    type_into_widget("resolver command", "python3 mine.py");
    press_keys("Return");
    find_widget("resolver/external");
    drag_world({{8, 8}, {20, 8}});
    EXPECT_TRUE(wait_for_player_x(70));
    EXPECT_EQ(save_and_load_scene().resolver, "exact");
    EXPECT_FALSE(io::read_file(get_scene_path()).contains("mine.py"));
}

TEST_F(ResolverWindowTest, CrashIsShownUntilTheScriptIsFixed) {
    io::write_file(temp_directory / "mine.py", "1 / 0\n");
    start_with_command();
    find_widget("resolver failure");
    copy_manual_file("adapters/resolver.py", "mine.py");
    EXPECT_TRUE(wait_until_or_exit([&] { return !has_widget("resolver failure"); }));
    click_widget("Play");
    EXPECT_TRUE(wait_for_player_x(69));
}

TEST_F(ResolverWindowTest, HungScriptEndsWithTheWindow) {
    io::write_file(temp_directory / "mine.py",
                   "import os, time\nopen('new', 'w').write(str(os.getpid()))\n"
                   "os.rename('new', 'pid')\ntime.sleep(600)\n");
    start_with_command();
    ASSERT_TRUE(wait_until_or_exit([&] { return exists(temp_directory / "pid"); }));
    click_widget("resolver/exact");
    display.request_close();
    EXPECT_EQ(wait_for_exit(), 0);
    EXPECT_NE(kill(std::stoi(io::read_file(temp_directory / "pid")), 0), 0);
}

TEST_F(ResolverWindowTest, HuntKeepsSceneAndRequestLine) {
    start_with_command();
    find_widget("Frame 30 of 30");
    click_widget("page/Hunt");
    click_widget("Open the smallest");
    click_widget("Save as a scene…");
    read_widgets();
    press_keys("Return");
    ASSERT_TRUE(wait_until_or_exit([&] { return exists(temp_directory / "move.request.jsonl"); }));
    EXPECT_TRUE(io::read_file(temp_directory / "move.request.jsonl").starts_with("{\"box\":"));
    EXPECT_FALSE(io::read_file(temp_directory / "move.json").contains("mine.py"));
}

TEST_F(ResolverWindowTest, KeepingMoveAsksBeforeReplacingRequestLine) {
    const std::filesystem::path request_path = temp_directory / "move.request.jsonl";
    io::write_file(request_path, "earlier work");
    start_with_command();
    find_widget("Frame 30 of 30");
    click_widget("Keep");
    click_widget("Save as a scene…");
    click_widget("Save");
    find_widget("Replace");
    EXPECT_EQ(io::read_file(request_path), "earlier work");
    EXPECT_FALSE(exists(temp_directory / "move.json"));
    click_widget("Replace");
    EXPECT_TRUE(
        wait_until_or_exit([&] { return io::read_file(request_path).starts_with("{\"box\":"); }));
}

TEST_F(ResolverWindowTest, CommandDecidesProbeWithoutMovingTheBody) {
    io::write_file(temp_directory / "mine.py", R"(import json, sys
for line in sys.stdin:
    dx, dy = json.loads(line)["displacement"]
    print("asked for", round(dx), round(dy))
    print('{"position": [5, 0]}', flush=True)
)");
    io::write_file(temp_directory / "walk.json",
                   R"({"format": 1, "view": {"center": [48, 20], "zoom": 5},
        "bodies": [{"name": "hero", "box": [0, 0, 16, 16], "player": true, "probe": [40, 0]}]})");
    start_with_command();
    find_widget("debug output/asked for 40 0");
    drag_world({{48, 8}, {60, 8}, {68, 8}});
    find_widget("debug output/asked for 60 0");
    EXPECT_EQ(read_watched_bounds().x, 0);
}

TEST_F(ResolverWindowTest, ScreenshotReportsMalformedReply) {
    io::write_file(temp_directory / "mine.py", "input()\nprint('{\"position\": 3}')\n");
    EXPECT_EQ(run_until_exit({"screenshot", "walk.json", "--resolver-command", "python3 mine.py",
                              "--step", "2", "-o", "a.png"}),
              2);
    EXPECT_TRUE(read_output().contains("malformed reply")) << read_output();
}

} // namespace
} // namespace choque::test
