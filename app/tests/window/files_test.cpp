#include "tests/window/test_scene.hpp"

#include <choque/io/file.hpp>

namespace choque::test {
namespace {

namespace fs = std::filesystem;

class FileHandlingTest : public SandboxTest {
protected:
    void paint_tile() {
        press_keys("b");
        click_mouse(to_window_position(88, 22));
    }
    /// Opens a file dialog with `shortcut`, waits for it to take keyboard focus and enters `name`.
    void submit_file_dialog(const std::string& shortcut, const std::string& name) {
        press_keys(shortcut + " shift shift");
        display.type_text(name);
        press_keys("Return");
    }
    [[nodiscard]] bool has_backup() const {
        std::error_code error;
        for (const auto& entry :
             fs::directory_iterator(temp_directory / ".local/state/choque/recovery", error)) {
            if (fs::exists(entry.path() / "scene.json", error)) {
                return true;
            }
        }
        return false;
    }

    static constexpr Cell painted_cell{5, 1};
};

TEST_F(FileHandlingTest, SaveAsThenOpenRestoresScene) {
    open_without_panels(room_scene_json);
    paint_tile();
    EXPECT_TRUE(wait_for_title("*scene.json"));
    submit_file_dialog("ctrl+shift+s", "my 100% ##room");
    ASSERT_TRUE(wait_for_title("my 100% ##room.json"));
    EXPECT_EQ(io::read_file(get_scene_path()), room_scene_json);

    press_keys("ctrl+n");
    EXPECT_TRUE(wait_for_title("Untitled"));
    submit_file_dialog("ctrl+o", "my 100% ##room.json");
    EXPECT_TRUE(wait_for_title("my 100% ##room.json"));
    EXPECT_TRUE(wait_until_or_exit([&] {
        return capture_world_area({84, 18, 8, 8})
                   .count_pixels(to_screen_color(overlay::palette::tile), 24) > 200;
    }));
    EXPECT_EQ(io::load_scene(temp_directory / "my 100% ##room.json").tile_maps[0].at(painted_cell),
              solid_tile);
}

TEST_F(FileHandlingTest, DropRejectsInvalidFileAndOpensValidFile) {
    open_without_panels(room_scene_json);
    io::write_file(temp_directory / "bad.json",
                   R"({"format": 1, "bodies": [{"box": [0, 0, -1, 5]}]})");
    display.drop_file(temp_directory / "bad.json");
    find_widget("dialog/error");
    press_keys("Escape");
    EXPECT_EQ(save_and_load_scene().bodies.size(), 3U);

    io::write_file(temp_directory / "good.json", R"({"format": 1})");
    display.drop_file(temp_directory / "good.json");
    EXPECT_TRUE(wait_for_title("good.json"));
}

TEST_F(FileHandlingTest, ClosePromptsForUnsavedChanges) {
    open_without_panels(room_scene_json);
    paint_tile();
    ASSERT_TRUE(wait_until_or_exit([&] { return has_backup(); }));
    display.request_close();
    press_keys("Escape");
    EXPECT_EQ(io::read_file(get_scene_path()), room_scene_json);

    press_keys("ctrl+q Return");
    EXPECT_EQ(wait_for_exit(), 0) << read_output();
    EXPECT_EQ(io::load_scene(get_scene_path()).tile_maps[0].at(painted_cell), solid_tile);
    EXPECT_FALSE(has_backup());
}

TEST_F(FileHandlingTest, UnsavedChangesCanBeDiscarded) {
    open_without_panels(room_scene_json);
    paint_tile();
    press_keys("ctrl+n d Escape");
    EXPECT_TRUE(wait_for_title("*scene.json"));
    press_keys("ctrl+n ctrl+d");
    EXPECT_TRUE(wait_for_title("Untitled"));
    EXPECT_EQ(io::read_file(get_scene_path()), room_scene_json);
}

TEST_F(FileHandlingTest, EditedBuiltInSceneClosesWithoutPromptAndLeavesCopy) {
    start_application({"--scene", "maze", "--window", "640x480", "--no-panels"});
    press_keys("ctrl+a Delete ctrl+q");
    EXPECT_EQ(wait_for_exit(), 0) << read_output();
    const io::Scene copy =
        io::load_scene(temp_directory / ".local/state/choque/edited/The maze (edited).json");
    EXPECT_TRUE(copy.bodies.empty());
    EXPECT_GT(copy.tile_maps[0].filled(), 0U);
}

TEST_F(FileHandlingTest, RecoversUnsavedChangesAfterSigkill) {
    open_without_panels(room_scene_json);
    paint_tile();
    ASSERT_TRUE(wait_until_or_exit([&] { return has_backup(); }));
    kill_application();
    EXPECT_EQ(io::read_file(get_scene_path()), room_scene_json);

    start_application({"--window", "640x480"});
    press_keys("ctrl+shift+r");
    ASSERT_TRUE(wait_for_title("*scene.json"));
    EXPECT_EQ(save_and_load_scene().tile_maps[0].at(painted_cell), solid_tile);
    EXPECT_TRUE(wait_until_or_exit([&] { return !has_backup(); }));
}

TEST_F(FileHandlingTest, SigkillDuringSaveLeavesValidFile) {
    io::Scene large_scene = io::parse_scene(room_scene_json, "room");
    large_scene.tile_maps[0].set(
        {2000, 2000},
        solid_tile); // Megabytes of rows make the save slow enough to interrupt.
    open_without_panels(io::serialize_scene(large_scene));
    paint_tile();
    const auto count_directory_entries = [&] {
        return std::distance(fs::directory_iterator(temp_directory.get_path()), {});
    };
    const auto initial_entry_count = count_directory_entries();
    const auto initial_write_time = fs::last_write_time(get_scene_path());
    Process xdotool_process({{"xdotool", "key", "ctrl+s"}, display.get_environment()});
    // Busy-wait, so that SIGKILL is sent as soon as the write starts.
    while (count_directory_entries() == initial_entry_count &&
           fs::last_write_time(get_scene_path()) == initial_write_time &&
           !process->get_exit_status()) {
    }
    kill_application();
    xdotool_process.wait_for_exit();

    const io::Scene loaded_scene = io::load_scene(get_scene_path());
    EXPECT_EQ(loaded_scene.bodies, large_scene.bodies);
    EXPECT_GE(loaded_scene.tile_maps[0].filled(), large_scene.tile_maps[0].filled());
}

TEST_F(FileHandlingTest, ScreenshotCapturesRequestedFrame) {
    io::write_file(get_scene_path(), R"({"format": 1, "view": {"center": [0, 0], "zoom": 2},
        "bodies": [{"box": [0, 0, 8, 8], "moves": [[1, 0, 20]]}]})");
    const auto capture_png = [&](const char* frame_argument) {
        EXPECT_EQ(run_until_exit({"screenshot", "scene.json", "-o", "shot.png", "--step",
                                  frame_argument, "--window", "320x200", "--no-panels"}),
                  0)
            << read_output();
        return io::read_file(temp_directory / "shot.png");
    };
    const std::string first_png = capture_png("0");
    EXPECT_EQ(first_png.substr(0, 24),
              std::string("\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\x01\x40\0\0\0\xC8", 24));
    EXPECT_NE(capture_png("10"), first_png);
    EXPECT_FALSE(fs::exists(temp_directory / ".local"));
}

TEST_F(FileHandlingTest, ReportsMissingDisplayAndMissingFile) {
    EXPECT_EQ(run_until_exit({}, {"DISPLAY"}), 2);
    EXPECT_NE(read_output().find("no display"), std::string::npos) << read_output();
    EXPECT_NE(read_output().find("simulate"), std::string::npos) << read_output();

    EXPECT_EQ(run_until_exit({"missing.json"}), 2);
    EXPECT_NE(read_output().find("missing.json"), std::string::npos) << read_output();
}

} // namespace
} // namespace choque::test
