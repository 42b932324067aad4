#include "tests/harness/sandbox.hpp"

namespace choque::test {
namespace {

using OverlayGameTest = SandboxTest;

TEST_F(OverlayGameTest, HighlightsHitWallAndWritesReplayableRecording) {
    const std::string recording_path = (temp_directory / "run.choque").string();
    Process game_process(
        {{EXAMPLE_GAME, recording_path}, display.get_environment(), temp_directory.get_path()});
    const auto count_pixels = [&](const Box& area, overlay::Color color) {
        return display.capture_screenshot(area).count_pixels(to_screen_color(color), 40);
    };
    const auto is_hit_visible = [&](const Box& area) {
        return count_pixels(area, overlay::palette::hit) > 50;
    };
    const Box floor_area{346, 492, 768, 48};
    const Box left_wall_area{346, 444, 46, 44};
    ASSERT_TRUE(wait_until(
        [&] { return count_pixels(floor_area, overlay::palette::solid_neighbor) > 50; }));
    EXPECT_TRUE(wait_until([&] { return !is_hit_visible(floor_area); })) << "a resting contact";
    EXPECT_FALSE(is_hit_visible(left_wall_area));

    display.run_xdotool("mousemove 900 30 keydown Left");
    EXPECT_TRUE(wait_until([&] { return is_hit_visible(left_wall_area); }));
    display.run_xdotool("keyup Left keydown Escape");
    EXPECT_TRUE(wait_until([&] { return game_process.get_exit_status() == 0; }));
    display.run_xdotool("keyup Escape");
    EXPECT_EQ(run_until_exit({"replay", recording_path}), 0) << read_output();
}

} // namespace
} // namespace choque::test
