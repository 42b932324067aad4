#include "tests/harness/sandbox.hpp"

namespace choque::test {
namespace {

/// The coin is on a ledge that is 64 px above the floor, and the default jump is 57.75 px high.
constexpr const char* ledge_scene_json = R"({
  "format": 1,
  "view": {"center": [96, 72], "zoom": 3},
  "tiles": {"size": [16, 16], "rows": [
    "111111111111", "100000000001", "100000000001", "100000000001", "100000000111",
    "100000000111", "100000000111", "100000000111", "111111111111"]},
  "bodies": [
    {"name": "hero", "box": [20, 114, 12, 14], "player": true},
    {"name": "coin", "box": [164, 56, 8, 8], "kind": "trigger"}
  ]
})";

using CharacterPageTest = SandboxTest;

TEST_F(CharacterPageTest, SliderChangesTheArcAndIsSavedAsOneUndoStep) {
    open_with_panels(ledge_scene_json);
    click_widget("page/Character");
    click_widget("Platformer");
    const double initial_height = find_widget("jump arc").h;
    const Box slider = find_widget("slider/Jump height");
    const double y = slider.y + slider.h / 2;
    drag_mouse({{slider.x + slider.w * 0.4, y}, {slider.x + slider.w * 0.5, y}});
    const double height = find_widget("jump arc").h;
    EXPECT_GT(height, initial_height);
    EXPECT_EQ(
        compute_jump_metrics(save_and_load_scene().character.value_or(CharacterSettings{})).height,
        height);
    press_keys("ctrl+z");
    EXPECT_EQ(find_widget("jump arc").h, initial_height);
}

TEST_F(CharacterPageTest, SearchFollowsTuningAndAClickPlaysTheRoute) {
    open_with_panels(ledge_scene_json);
    click_widget("page/Character");
    click_widget("Platformer");
    click_widget("Show what the player can reach");
    find_widget("reach/Reached 0 of 1 targets. Softlocks: 0");
    type_into_widget("jump_speed", "6");
    press_keys("Return");
    find_widget("reach/Reached 1 of 1 targets. Softlocks: 0");
    click_world({150, 64});
    EXPECT_TRUE(wait_until_or_exit([&] { return read_watched_bounds().y == 50; }));

    type_into_widget("jump_speed", "4");
    press_keys("Return");
    EXPECT_EQ(find_widget("character ghost").y, 50);
    EXPECT_GT(read_watched_bounds().y, 50);
}

} // namespace
} // namespace choque::test
