#include "tests/window/test_scene.hpp"

namespace choque::test {
namespace {

using CanvasTest = SandboxTest;
namespace palette = overlay::palette;

TEST_F(CanvasTest, DragSlidesAlongWallAndShiftDisablesCollision) {
    open_without_panels(room_scene_json);
    press_keys("v");
    drag_mouse(
        {to_window_position(115, 70), to_window_position(150, 70), to_window_position(230, 100)});
    EXPECT_EQ(get_body_shape(save_and_load_scene(), 1), (Box{146, 90, 30, 20}));
    EXPECT_TRUE(wait_until_or_exit([&] {
        return capture_world_area({102, 62, 10, 10})
                   .count_pixels(to_screen_color(palette::background)) > 300;
    }));

    display.run_xdotool("keydown shift");
    drag_mouse({to_window_position(160, 100), to_window_position(220, 100)});
    display.run_xdotool("keyup shift");
    EXPECT_EQ(get_body_shape(save_and_load_scene(), 1), (Box{206, 90, 30, 20}));

    press_keys("ctrl+z");
    EXPECT_EQ(get_body_shape(save_and_load_scene(), 1), (Box{146, 90, 30, 20}));
    press_keys("ctrl+z");
    EXPECT_EQ(get_body_shape(save_and_load_scene(), 1), (Box{100, 60, 30, 20}));
    press_keys("ctrl+shift+z");
    EXPECT_EQ(get_body_shape(save_and_load_scene(), 1), (Box{146, 90, 30, 20}));
}

TEST_F(CanvasTest, HandlesResizeAndShortcutsAddDuplicateAndDelete) {
    open_without_panels(room_scene_json);
    click_mouse(to_window_position(115, 70));
    drag_mouse({to_window_position(130, 80), to_window_position(140, 95)});
    click_mouse(to_window_position(60, 100));
    drag_mouse({to_window_position(70, 100), to_window_position(75, 100)});
    press_keys("x");
    drag_mouse({to_window_position(120, 20), to_window_position(140, 30)});
    press_keys("ctrl+d");
    click_mouse(to_window_position(40, 37));
    press_keys("Delete");

    const io::Scene scene = save_and_load_scene();
    ASSERT_EQ(scene.bodies.size(), 4U);
    EXPECT_EQ(get_body_shape(scene, 0), (Box{100, 60, 40, 35}));
    EXPECT_EQ(get_body_shape<Circle>(scene, 1), (Circle{60, 100, 15}));
    EXPECT_EQ(get_body_shape(scene, 2), (Box{120, 20, 20, 10}));
    EXPECT_EQ(get_body_shape(scene, 3), (Box{136, 35, 20, 10}));
}

TEST_F(CanvasTest, FastBrushStrokeIsContiguousAndOneUndoEntry) {
    open_without_panels(room_scene_json);
    const std::size_t initial_tile_count = io::load_scene(get_scene_path()).tile_maps[0].filled();
    const auto is_tile_visible = [&] {
        return capture_world_area({84, 124, 8, 8}).count_pixels(to_screen_color(palette::tile)) >
               200;
    };
    ASSERT_FALSE(is_tile_visible());
    press_keys("b");
    drag_mouse(
        {to_window_position(24, 127), to_window_position(100, 127), to_window_position(168, 127)});
    EXPECT_EQ(save_and_load_scene().tile_maps[0].filled(), initial_tile_count + 10);
    EXPECT_TRUE(wait_until_or_exit(is_tile_visible));

    click_mouse(to_window_position(56, 127), 3);
    EXPECT_EQ(save_and_load_scene().tile_maps[0].at({3, 8}), empty_tile);
    press_keys("ctrl+z");
    EXPECT_EQ(save_and_load_scene().tile_maps[0].filled(), initial_tile_count + 10);
    press_keys("ctrl+z");
    EXPECT_EQ(save_and_load_scene().tile_maps[0].filled(), initial_tile_count);
    EXPECT_TRUE(wait_until_or_exit([&] { return !is_tile_visible(); }));
}

TEST_F(CanvasTest, ShortcutTogglesOverlay) {
    open_without_panels(room_scene_json);
    const Box player_area{16, 15, 48, 45};
    const Screenshot initial_screenshot = capture_world_area(player_area);
    press_keys("2");
    EXPECT_TRUE(
        wait_until_or_exit([&] { return capture_world_area(player_area) != initial_screenshot; }));
    press_keys("2");
    EXPECT_TRUE(
        wait_until_or_exit([&] { return capture_world_area(player_area) == initial_screenshot; }));
}

TEST_F(CanvasTest, KeyboardMovesPlayerUntilWallContact) {
    open_without_panels(room_scene_json);
    display.run_xdotool("keydown Left keydown w");
    EXPECT_TRUE(wait_until_or_exit([&] {
        return capture_world_area({33, 31, 14, 13})
                   .count_pixels(to_screen_color(palette::player)) == 0;
    }));
    display.run_xdotool("keyup Left keyup w");
    // Each key press moves the player for at least one frame, however short the press.
    press_keys("Left Up Left Up Left Up Left Up Left Up Left Up Left Up Left Up");
    EXPECT_EQ(read_watched_bounds(), (Box{16, 15, 16, 15}));

    display.run_xdotool("key p keydown Right key period key period key period keyup Right");
    EXPECT_EQ(read_watched_bounds(), (Box{22, 15, 16, 15}));

    const Box spawn = get_body_shape(io::parse_scene(room_scene_json, "room"), 0);
    EXPECT_EQ(get_body_shape(save_and_load_scene(), 0), spawn);
    EXPECT_EQ(find_widget("spawn marker"), spawn);
}

TEST_F(CanvasTest, CreatesAndSavesProbeAndRay) {
    open_without_panels(room_scene_json);
    press_keys("q");
    drag_mouse({to_window_position(44, 34), to_window_position(4, 34)});
    press_keys("t");
    drag_mouse({to_window_position(150, 110), to_window_position(200, 110)});
    io::Scene scene = save_and_load_scene();
    EXPECT_EQ(scene.bodies[0].probe, (Vec2{-40, 0}));
    EXPECT_EQ(get_body_shape(scene, 0), (Box{32, 30, 16, 15}));
    EXPECT_EQ(scene.query, (io::SceneQuery{.origin = {150, 110}, .displacement = {50, 0}}));
    EXPECT_TRUE(wait_until_or_exit([&] {
        return capture_world_area({172, 106, 8, 8}).count_pixels(to_screen_color(palette::hit)) > 0;
    }));

    press_keys("Return");
    EXPECT_EQ(get_body_shape(save_and_load_scene(), 0), (Box{16, 30, 16, 15}));
}

TEST_F(CanvasTest, WheelZoomsAtPointerAndMiddleButtonPans) {
    open_without_panels(room_scene_json);
    const Vec2 pointer_position = to_window_position(115, 70);
    display.run_xdotool(format_mouse_move(pointer_position) + "click 4");
    drag_mouse({pointer_position, pointer_position + Vec2{30, 10}}, 2);
    const io::View view = save_and_load_scene().view.value_or(io::View{});
    const Vec2 panned_position =
        overlay::Camera{view.center, view.zoom, camera.viewport}.to_window({115, 70});
    EXPECT_GT(view.zoom, 2);
    EXPECT_NEAR(panned_position.x, pointer_position.x + 30, 0.05);
    EXPECT_NEAR(panned_position.y, pointer_position.y + 10, 0.05);
}

} // namespace
} // namespace choque::test
