#include "tests/harness/sandbox.hpp"

#include "scenes/catalog.hpp"

namespace choque::test {
namespace {

class BuiltInSceneTest : public SandboxTest {
protected:
    void open_scene(std::string_view name, io::View view) {
        io::Scene scene = scenes::find_built_in_scene(name)->make_scene();
        scene.view = view;
        open_without_panels(io::serialize_scene(scene));
    }
    [[nodiscard]] bool is_color_visible(const Box& area, overlay::Color color) const {
        return capture_world_area(area).count_pixels(to_screen_color(color), 40) > 5;
    }
};

TEST_F(BuiltInSceneTest, TargetTurnsGreenWhenPointerBoxOverlapsIt) {
    open_scene("boxes", {{170, 110}, 1.5});
    const Box target_edge_area{196, 125, 6, 20};
    display.run_xdotool(format_mouse_move(to_window_position(125, 80)));
    EXPECT_TRUE(wait_until_or_exit(
        [&] { return is_color_visible(target_edge_area, overlay::palette::no_hit); }));
    display.run_xdotool(format_mouse_move(to_window_position(60, 80)));
    EXPECT_TRUE(wait_until_or_exit(
        [&] { return !is_color_visible(target_edge_area, overlay::palette::no_hit); }));
}

TEST_F(BuiltInSceneTest, PlatformerPlayerCrossesSlopeAndCollectsCoin) {
    open_scene("platformer", {{240, 152}, 1.25});
    const Box coin_area{154, 210, 12, 12};
    ASSERT_TRUE(
        wait_until_or_exit([&] { return is_color_visible(coin_area, overlay::palette::trigger); }));
    display.run_xdotool(format_mouse_move(to_window_position(240, 40)) + " keydown Right");
    EXPECT_TRUE(wait_until_or_exit(
        [&] { return is_color_visible({220, 200, 240, 90}, overlay::palette::player); }));
    display.run_xdotool("keyup Right");
    EXPECT_FALSE(is_color_visible(coin_area, overlay::palette::trigger));
}

} // namespace
} // namespace choque::test
