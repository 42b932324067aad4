#include "tests/harness/sandbox.hpp"

#include <choque/io/file.hpp>
#include <choque/io/recorder.hpp>

namespace choque::test {
namespace {

// The player moves 2 px per frame toward a wall that stops it at x = 64.
constexpr const char* corridor_scene_json =
    R"({"format": 1, "view": {"center": [48, 20], "zoom": 5},
    "tiles": {"size": [16, 16], "rows": ["000001", "111111"]},
    "bodies": [{"name": "hero", "box": [0, 0, 16, 16], "player": true}]})";

class TimelineTest : public SandboxTest {
protected:
    /// Pauses, then advances `frame_count` frames with the right arrow key held.
    void open_and_step_right(int frame_count) {
        open_with_panels(corridor_scene_json);
        step_right(frame_count);
    }
    void step_right(int frame_count) {
        press_keys("ctrl+3 p");
        display.run_xdotool("keydown Right key --repeat " + std::to_string(frame_count) +
                            " --delay 2 period keyup Right");
    }
    /// Clicks on `frame` in a timeline of `frame_count` frames.
    void scrub_to_frame(int frame, int frame_count) {
        const Box frames = find_widget("timeline frames");
        click_mouse({frames.x + frames.w * frame / frame_count, frames.y + frames.h / 2});
    }
    double read_player_x() { return read_watched_bounds().x; }
    /// Waits until more than `pixel_threshold` pixels of `area` have `color`.
    bool wait_for_color(const Box& area, overlay::Color color, int pixel_threshold) {
        return wait_until_or_exit([&] {
            return display.capture_screenshot(area).count_pixels(to_screen_color(color), 60) >
                   pixel_threshold;
        });
    }
    bool wait_for_canvas_color(overlay::Color color, int pixel_threshold) {
        return wait_for_color(find_widget("canvas"), color, pixel_threshold);
    }
    /// Plays 40 frames with `none`, which enters the wall at frame 33.
    void open_and_play_into_wall() {
        open_and_step_right(40);
        scrub_to_frame(1, 40);
        click_widget("resolver/none");
        find_widget("row/inside: hero, 2 px");
    }
    /// Saves the displayed playback state, which has no associated file, as shown.json.
    void save_playback() {
        press_keys("ctrl+s");
        display.type_text("shown.json");
        press_keys("Return");
        ASSERT_TRUE(wait_for_title("shown.json"));
    }
};

TEST_F(TimelineTest, ScrubsAndStepsInBothDirections) {
    open_and_step_right(40);
    EXPECT_EQ(read_player_x(), 64);
    for (const auto& [lane, color] : {std::pair{"lane/x", overlay::palette::player},
                                      {"lane/speed", overlay::palette::no_hit}}) {
        Box plot_area = find_widget("timeline frames");
        plot_area.y = find_widget(lane).y;
        plot_area.h = find_widget(lane).h;
        EXPECT_TRUE(wait_for_color(plot_area, color, 100)) << lane;
    }
    scrub_to_frame(10, 40);
    EXPECT_EQ(read_player_x(), 20);
    press_keys("comma comma");
    EXPECT_EQ(read_player_x(), 16);
    click_widget("Next frame");
    EXPECT_EQ(read_player_x(), 18);
    click_widget("First frame");
    EXPECT_EQ(read_player_x(), 0);
}

TEST_F(TimelineTest, BreakpointPausesAtFirstFault) {
    open_and_play_into_wall();
    click_widget("page/Break");
    click_widget("any fault");
    press_keys("p");
    EXPECT_TRUE(wait_until_or_exit([&] { return read_player_x() == 66; }));
    press_keys("period");
    EXPECT_EQ(read_player_x(), 68);
}

TEST_F(TimelineTest, EditAtEarlierFrameReplaysInputs) {
    open_and_step_right(40);
    scrub_to_frame(5, 40);
    press_keys("b");
    click_world({56, 8});
    scrub_to_frame(40, 40);
    const io::Scene scene = save_and_load_scene();
    EXPECT_EQ(scene.tile_maps[0].at({3, 0}), solid_tile);
    EXPECT_EQ(read_player_x(), 32);
    EXPECT_TRUE(wait_for_canvas_color(overlay::palette::secondary_text, 100)) << "the ghost";
}

TEST_F(TimelineTest, ResolverSelectorAppliesToEarlierFrame) {
    open_and_step_right(40);
    click_widget("resolver/none");
    EXPECT_EQ(read_player_x(), 66);
    scrub_to_frame(1, 40);
    click_widget("resolver/none");
    click_widget("Last frame");
    EXPECT_EQ(read_player_x(), 80);
}

TEST_F(TimelineTest, PlotsGrowWithThePanel) {
    open_and_step_right(5);
    const double initial_height = find_widget("lane/x").h;
    const Box splitter = find_widget("timeline/splitter");
    display.run_xdotool(format_mouse_move({100, splitter.y + 2}) +
                        " sleep 0.1 mousedown 1 sleep 0.1" +
                        format_mouse_move({100, splitter.y - 118}));
    EXPECT_TRUE(wait_until_or_exit([&] {
        return display.capture_screenshot({200, splitter.y - 100, 20, 4})
                   .count_pixels(to_screen_color(overlay::palette::background), 4) == 0;
    }));
    display.run_xdotool("mouseup 1");
    EXPECT_NEAR(find_widget("lane/x").h, initial_height + 40, 3);
}

TEST_F(TimelineTest, EventListMergesFiltersAndHasKeys) {
    open_with_panels(R"({"format": 1, "resolver": "predict", "speed": 3,
        "tiles": {"size": [16, 16], "rows": ["000001", "111111"]},
        "bodies": [{"name": "coin ##%s", "circle": [40, 5, 3], "kind": "trigger"},
                   {"name": "hero", "box": [0, 0, 16, 15], "player": true}]})");
    step_right(30);
    EXPECT_EQ(read_widgets().count("row/gap: hero, 1 px"), 1U);
    find_widget("Frames 22-30");
    click_widget("row/hero enters coin ##%s");
    find_widget("Frame 8 of 30");
    press_keys("F8");
    find_widget("Frame 15 of 30");
    click_widget("First frame");
    click_widget("filter/Triggers");
    EXPECT_FALSE(has_widget("row/hero enters coin ##%s"));
    press_keys("F8");
    find_widget("Frame 22 of 30");
    click_widget("filter/Triggers");
    press_keys("shift+F8");
    find_widget("Frame 15 of 30");
}

TEST_F(TimelineTest, SavedRunReopensWithItsFault) {
    open_and_play_into_wall();
    click_widget("Recording");
    click_widget("Save the run…");
    find_widget("dialog/files");
    display.type_text("wall.choque");
    press_keys("Return");
    ASSERT_TRUE(wait_until_or_exit([&] { return exists(temp_directory / "wall.choque"); }));
    display.drop_file(temp_directory / "wall.choque");
    ASSERT_TRUE(wait_for_title("wall.choque"));
    click_widget("row/inside: hero, 2 px");
    EXPECT_EQ(read_player_x(), 66);
}

TEST_F(TimelineTest, RestartKeepsRunWithFaultAndPauseDoesNotCarryOver) {
    open_and_play_into_wall();
    press_keys("ctrl+r");
    find_widget("notification");
    find_widget("Frame 0 of 0");
    find_widget("Play");
    click_widget("Recording");
    click_widget("earlier run");
    find_widget("Frame 40 of 40"); // The recording plays without a key press.
    find_widget("row/inside: hero, 2 px");
}

TEST_F(TimelineTest, FullyBlockedMoveIsInspected) {
    open_with_panels(R"({"format": 1, "tiles": {"size": [16, 16], "rows": ["00001", "11111"]},
        "bodies": [{"name": "crate", "box": [0, 0, 16, 16]},
                   {"name": "hero", "box": [48, 0, 16, 16], "player": true}]})");
    press_keys("ctrl+3");
    click_world({8, 8});
    EXPECT_EQ(read_player_x(), 0) << "the crate is watched";
    press_keys("Right");
    EXPECT_EQ(read_player_x(), 48);
    click_widget("Keep");
    find_widget("Copy as a C++ test");
}

TEST_F(TimelineTest, CompareCountsFaultsAndFindsDivergence) {
    open_and_step_right(40);
    click_widget("page/Compare");
    click_widget("compare/none");
    find_widget("1 fault");
    click_widget("Go to the first difference");
    find_widget("Frame 33 of 40");
}

TEST_F(TimelineTest, HuntShowsScaleAndCounterexampleWithoutReplacingLevel) {
    open_with_panels(corridor_scene_json);
    press_keys("ctrl+3");
    click_widget("resolver/snap");
    click_widget("page/Hunt");
    find_widget("heat scale");
    click_widget("Open the smallest");
    EXPECT_TRUE(wait_for_color(find_widget("counterexample canvas"), overlay::palette::fault, 100));
    press_keys("Escape");
    EXPECT_FALSE(has_widget("counterexample canvas"));
    EXPECT_EQ(save_and_load_scene().tile_maps[0].filled(), 7);

    click_widget("Open the smallest");
    click_widget("Open in place of the level");
    ASSERT_TRUE(wait_for_title("snap: inside"));
    find_widget("Frame 1 of 1");
    save_playback();
    EXPECT_EQ(io::load_scene(temp_directory / "shown.json").tile_maps[0].filled(), 1);
}

TEST_F(TimelineTest, DroppedTraceOpensAtFirstFault) {
    open_with_panels(corridor_scene_json);
    io::write_file(temp_directory / "my trace.csv",
                   "Frame;Body;X;Y;W;H\n7;hero;60;0;16;16\n8;hero;63;0;16;16\n"
                   "9;hero;66,5;0;16;16\n10;hero;50;0;16;16\n");
    display.drop_file(temp_directory / "my trace.csv");
    ASSERT_TRUE(wait_for_title("my trace.csv"));
    EXPECT_TRUE(wait_for_canvas_color(overlay::palette::fault, 20));
    EXPECT_EQ(read_player_x(), 66.5);
    EXPECT_EQ(io::read_file(get_scene_path()), corridor_scene_json);
}

TEST_F(TimelineTest, SelectingExactResolverFixesTraceFault) {
    io::write_file(get_scene_path(), corridor_scene_json);
    io::write_file(temp_directory / "t.csv",
                   "frame,body,x,y,w,h\n1,hero,63,0,16,16\n2,hero,66,0,16,16\n");
    start_application({get_scene_path(), "--trace", "t.csv", "--window", "1280x720"});
    click_widget("resolver/exact");
    EXPECT_EQ(read_player_x(), 64);
}

TEST_F(TimelineTest, TruncatedRecordingPlaysToLastCompleteFrame) {
    World world = io::make_world(io::parse_scene(corridor_scene_json, "corridor"));
    io::Recorder recorder(world);
    for (int frame = 0; frame < 4; ++frame) {
        world.move(world.bodies()[0], {5, 0});
        recorder.end_frame();
    }
    const std::string bytes = recorder.bytes();
    io::write_file(temp_directory / "run.choque", bytes.substr(0, bytes.size() - 3));
    start_application({"run.choque", "--window", "1280x720"});
    press_keys("period period period period");
    EXPECT_EQ(read_player_x(), 15);
}

} // namespace
} // namespace choque::test
