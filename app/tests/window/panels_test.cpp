#include "tests/window/test_scene.hpp"

namespace choque::test {
namespace {

class PanelsTest : public SandboxTest {
protected:
    void select_box_body() {
        click_widget("page/Bodies");
        click_widget("row/crate");
        click_widget("page/Properties");
    }
};

TEST_F(PanelsTest, GravityLandsPlayerOnFloorAndIsNoUnsavedEdit) {
    open_with_panels(room_scene_json);
    click_widget("Gravity");
    EXPECT_TRUE(wait_until_or_exit([&] { return read_watched_bounds().y == 120; }));
    EXPECT_TRUE(wait_for_title("scene.json"));
    const io::Scene scene = save_and_load_scene();
    EXPECT_EQ(scene.game, "platformer");
    EXPECT_EQ(scene.bodies, io::parse_scene(room_scene_json, "room").bodies);
}

TEST_F(PanelsTest, NumericFieldsStoreExactValuesAndRejectInvalidInput) {
    open_with_panels(room_scene_json);
    select_box_body();
    type_into_widget("corner/x", "101,5");
    press_keys("Return");
    type_into_widget("size/w", "-3");
    press_keys("Return");
    type_into_widget("size/h", "b12");
    press_keys("Return");
    type_into_widget("corner/y", "64.25");
    EXPECT_EQ(get_body_shape(save_and_load_scene(), 1),
              (Box{101.5, 64.25, 30, 20})); // Saved while the field still has focus.

    press_keys("ctrl+z");
    EXPECT_EQ(get_body_shape(save_and_load_scene(), 1), (Box{101.5, 60, 30, 20}));
}

TEST_F(PanelsTest, InspectorConfiguresOneWayMovingPlatform) {
    open_with_panels(room_scene_json);
    select_box_body();
    click_widget("Path");
    click_widget("Add a waypoint");
    type_into_widget("path speed", "2");
    press_keys("Return");
    click_widget("waypoint wait", 1);
    display.type_text("15");
    press_keys("Return");
    click_widget("kind/platform");
    click_widget("one-way/up");

    const io::SceneBody platform = save_and_load_scene().bodies[1];
    EXPECT_EQ(platform.options.kind, Kind::platform);
    EXPECT_EQ(platform.options.one_way, OneWay::up);
    EXPECT_EQ(platform.moves,
              (std::vector<io::ScriptedMove>{{{2, 0}, 32}, {{}, 15}, {{-2, 0}, 32}}));
}

TEST_F(PanelsTest, PalettePaintsFlippedSlopeAndTileSizeIsEditable) {
    open_with_panels(room_scene_json);
    click_widget("Brush");
    click_widget("Slope");
    click_widget("Flip horizontally");
    click_world({88, 100});
    click_widget("page/Scene");
    click_widget("resolver/snap");
    io::Scene scene = save_and_load_scene();
    EXPECT_EQ(scene.resolver, "snap");
    ASSERT_EQ(scene.tile_maps[0].kinds().size(), 3U);
    EXPECT_EQ(scene.tile_maps[0].kinds()[2].polygons,
              (std::vector<Polygon>{{{{0, 0}, {16, 15}, {0, 15}}}}));

    type_into_widget("tile size/w", "32");
    scene = save_and_load_scene();
    EXPECT_EQ(scene.tile_maps[0].tile_size(), (Vec2{32, 15}));
}

TEST_F(PanelsTest, MixedSelectionShowsMixedAndAChangeAppliesToAll) {
    open_with_panels(room_scene_json);
    select_box_body();
    click_widget("kind/trigger");
    click_widget("one-way/up");
    press_keys("ctrl+a");
    EXPECT_TRUE(has_widget("Keyboard control/mixed"));
    click_widget("kind/mixed");
    click_widget("row/solid");
    const io::Scene scene = save_and_load_scene();
    EXPECT_EQ(scene.bodies[1].options.kind, Kind::solid);
    EXPECT_EQ(scene.bodies[0].options.one_way, OneWay::none);
    EXPECT_EQ(scene.bodies[1].options.one_way, OneWay::up);
}

TEST_F(PanelsTest, ContextMenuAddsAndDeletesBodiesAndARightDragPans) {
    open_with_panels(room_scene_json);
    click_world({152, 37}, 3);
    click_widget("command/Add a coin");
    click_world({60, 100}, 3);
    click_widget("command/Delete");
    drag_world({{150, 110}, {130, 110}}, 3);
    EXPECT_FALSE(has_widget("command/Delete"));
    const io::Scene scene = save_and_load_scene();
    ASSERT_EQ(scene.bodies.size(), 3U);
    EXPECT_EQ(get_body_shape<Circle>(scene, 2), (Circle{152, 37.5, 3.75}));
    EXPECT_EQ(scene.view.value_or(io::View{}).center, (Vec2{116, 75}));
}

} // namespace
} // namespace choque::test
