#include "tests/window/test_scene.hpp"

#include <choque/io/file.hpp>

#include <array>

namespace choque::test {
namespace {

constexpr std::array workspace_labels{"Learn", "Edit", "Debug"};

using LayoutTest = SandboxTest;

TEST_F(LayoutTest, OpensInTheWorkspaceOfTheFile) {
    start_application({"--window", "1280x720"});
    EXPECT_TRUE(has_widget("learn panel"));
    io::write_file(get_scene_path(), room_scene_json);
    display.drop_file(get_scene_path());
    ASSERT_TRUE(wait_for_title("scene.json"));
    EXPECT_TRUE(has_widget("edit panel"));
    EXPECT_FALSE(has_widget("learn panel") || has_widget("timeline"));
    io::write_file(temp_directory / "t.csv",
                   "frame,body,x,y,w,h\n1,hero,32,30,16,15\n2,hero,34,30,16,15\n");
    display.drop_file(temp_directory / "t.csv");
    ASSERT_TRUE(wait_for_title("t.csv"));
    EXPECT_TRUE(has_widget("timeline"));
    EXPECT_FALSE(has_widget("edit panel"));
}

TEST_F(LayoutTest, CanvasHasSixtyPercentOfTheWindowInEveryWorkspace) {
    start_application({"--window", "1280x720"});
    for (const std::string label : workspace_labels) {
        click_widget("workspace/" + label);
        const Box canvas = find_widget("canvas");
        EXPECT_GE(canvas.w * canvas.h, 0.6 * 1280 * 720) << label;
    }
}

TEST_F(LayoutTest, WidgetsFitInASmallWindow) {
    start_application({"--window", "800x600"});
    for (const std::string label : workspace_labels) {
        click_widget("workspace/" + label);
        const Box canvas = find_widget("canvas");
        EXPECT_GE(canvas.w * canvas.h, 0.45 * 800 * 600) << label;
        for (const auto& [id, area] : read_widgets()) {
            EXPECT_TRUE(id == "visible world" || area.x + area.w <= 800) << label << ": " << id;
        }
    }
}

TEST_F(LayoutTest, PanelSizesAndOverlaysPersist) {
    open_with_panels(room_scene_json);
    const double initial_width = find_widget("edit panel").w;
    const Box splitter = find_widget("edit panel/splitter");
    drag_mouse({{splitter.x + 2, splitter.y + 20},
                {splitter.x - 50, splitter.y + 20},
                {splitter.x - 90, splitter.y + 20}});
    EXPECT_EQ(find_widget("edit panel").w, initial_width + 90);
    const Box empty_area{140, 20, 30, 30};
    const Screenshot area_with_grid = capture_world_area(empty_area);
    press_keys("g");
    read_widgets();
    const Screenshot area_without_grid = capture_world_area(empty_area);
    EXPECT_NE(area_without_grid, area_with_grid);
    click_widget("workspace/Debug");
    click_widget("timeline/collapse");
    find_widget("timeline/expand");
    kill_application();

    open_with_panels(room_scene_json);
    EXPECT_EQ(find_widget("edit panel").w, initial_width + 90);
    EXPECT_EQ(capture_world_area(empty_area), area_without_grid);
    click_widget("workspace/Debug");
    click_widget("timeline/expand");
    find_widget("timeline/collapse");

    click_widget("workspace/Edit");
    click_widget("menu/View");
    click_widget("command/Reset the layout");
    EXPECT_EQ(find_widget("edit panel").w, initial_width);
}

TEST_F(LayoutTest, InvalidPreferencesFileGivesTheDefaultLayout) {
    std::filesystem::create_directories(temp_directory / ".local/state/choque");
    io::write_file(temp_directory / ".local/state/choque/layout.json",
                   R"({"panels": {"edit panel": {"size": "wide"}})");
    open_with_panels(room_scene_json);
    EXPECT_TRUE(has_widget("edit panel/collapse"));
}

/// The X11 key codes that type each character, so that the test fails if the layout is not active.
struct KeyboardLayout {
    std::string name, plus, minus, q, y, z;
};

void PrintTo(const KeyboardLayout& layout, std::ostream* stream) { *stream << layout.name; }

class KeyboardLayoutTest : public SandboxTest, public testing::WithParamInterface<KeyboardLayout> {
protected:
    void SetUp() override { ASSERT_EQ(set_keyboard_layout(GetParam().name), 0); }
    void TearDown() override {
        SandboxTest::TearDown();
        set_keyboard_layout("us");
    }
    int set_keyboard_layout(const std::string& name) {
        display.run_xdotool("key shift"); // The first XTEST key would replace the server's keymap.
        return Process({{"setxkbmap", name}, display.get_environment()}).wait_for_exit();
    }
};

TEST_P(KeyboardLayoutTest, ShortcutsFollowTheKeyLabels) {
    open_without_panels(room_scene_json);
    const KeyboardLayout& layout = GetParam();
    press_keys(layout.plus + " " + layout.plus + " " + layout.minus);
    read_widgets();
    EXPECT_NEAR(camera.zoom, 3, 1e-9);

    press_keys(layout.q);
    drag_world({{40, 37.5}, {60, 37.5}});
    press_keys(layout.y);
    for (const Vec2 vertex : {Vec2{120, 20}, {150, 20}, {150, 45}, {120, 20}}) {
        click_world(vertex);
    }
    const io::Scene scene = save_and_load_scene();
    EXPECT_TRUE(scene.bodies[0].probe);
    EXPECT_EQ(scene.bodies.size(), 4U);
    press_keys("ctrl+" + layout.z);
    EXPECT_EQ(save_and_load_scene().bodies.size(), 3U);
}

INSTANTIATE_TEST_SUITE_P(GermanAndFrench, KeyboardLayoutTest,
                         testing::Values(KeyboardLayout{"de", "35", "61", "24", "52", "29"},
                                         KeyboardLayout{"fr", "shift+21", "15", "38", "29", "25"}));

} // namespace
} // namespace choque::test
