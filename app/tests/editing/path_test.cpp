#include "tests/editing/fixture.hpp"

#include "tools/path_tool.hpp"
#include "tools/prefab_tool.hpp"

#include <random>

namespace choque::model {
namespace {

Path make_random_path(std::mt19937& generator) {
    Path path{.mode = PathMode(generator() % 4)};
    const double speed = double(1 + generator() % 300) / 100;
    path.waypoints[0] = {{}, speed, std::int64_t(generator() % 3)};
    for (auto count = 2 + generator() % 3; count > 0; --count) {
        const Vec2 displacement{double(4 + generator() % 40), double(generator() % 80) - 40};
        path.waypoints.push_back(
            {path.waypoints.back().offset + displacement, speed, std::int64_t(generator() % 3)});
    }
    return path;
}

TEST(Path, RoundTripsThroughASceneFile) {
    std::mt19937 generator(1);
    for (int index = 0; index < 500; ++index) {
        const Path path = make_random_path(generator);
        io::Scene scene;
        scene.bodies = {{.name = "lift", .shape = Box{0, 0, 8, 8}}};
        encode_path(path, scene.bodies[0]);
        ASSERT_EQ(decode_path(io::parse_scene(io::serialize_scene(scene), "scene").bodies[0]), path)
            << io::serialize_scene(scene);
    }
}

TEST(Path, PlatformReachesEachWaypointExactlyAndNeverDrifts) {
    std::mt19937 generator(2);
    for (int index = 0; index < 10; ++index) {
        Path path = make_random_path(generator);
        path.mode = index % 2 == 0 ? PathMode::reverse : PathMode::cycle;
        io::SceneBody lift{
            .name = "lift", .shape = Box{0, 0, 8, 8}, .options = {.kind = Kind::platform}};
        encode_path(path, lift);
        World world;
        const BodyId body = world.add(lift.shape, lift.options);
        for (int period = 0; period < 5; ++period) {
            std::size_t next_index = 1;
            for (const io::ScriptedMove& move : lift.moves) {
                EXPECT_LE(length(move.displacement), path.waypoints[0].speed + 1e-9);
                for (std::int64_t frame = 0; frame < move.repeat_count; ++frame) {
                    world.move(body, move.displacement);
                }
                next_index += next_index < path.waypoints.size() &&
                                      world.position(body) == path.waypoints[next_index].offset
                                  ? 1
                                  : 0;
            }
            ASSERT_EQ(next_index, path.waypoints.size());
            ASSERT_EQ(world.position(body), Vec2{});
        }
    }
}

TEST(Path, KeepsTheSpeedsAndFlagsOfAHandWrittenScript) {
    const io::SceneBody original{.shape = Box{0, 0, 8, 8},
                                 .moves = {{{2, 0}, 10}, {{}, 5}, {{0, 0.5}, 8, true}}};
    io::SceneBody body = original;
    edit_path(body, [](Path&) {});
    EXPECT_EQ(body, original);
    EXPECT_THROW(edit_path(body, [](Path& path) { path.waypoints[1].speed = 0; }), Error);
    EXPECT_EQ(body, original);
}

TEST_F(EditorTest, WaypointsAreDraggedAndInsertedAsSingleUndoSteps) {
    editor.set_tool(Tool::lift);
    drag_pointer({{88, 80}});
    const auto get_path = [&] { return decode_path(get_scene().bodies.back()); };
    const Vec2 start = get_shape_center(get_scene().bodies.back().shape);
    ASSERT_EQ(get_path().waypoints.at(1).offset, (Vec2{0, -60}));

    drag_pointer({start + Vec2{0.5, -60}, start + Vec2{40.5, -20}});
    EXPECT_EQ(get_path().waypoints.at(1).offset, (Vec2{40, -20}));
    const Path dragged_path = get_path();
    drag_pointer({start + Vec2{20, -10}, start + Vec2{0, -30}});
    ASSERT_EQ(get_path().waypoints.size(), 3U);
    EXPECT_EQ(get_path().waypoints[1].offset, (Vec2{0, -30}));
    EXPECT_EQ(get_path().waypoints[2], dragged_path.waypoints[1]);
    undo_and_sync();
    EXPECT_EQ(get_path(), dragged_path);
}

TEST_F(EditorTest, EditingAPathInMidRouteKeepsThePlatformOnIt) {
    place_prefab(editor.get_tool_context(), Prefab::lift, {88, 80});
    const std::size_t index = get_scene().bodies.size() - 1;
    const Vec2 start = get_shape_center(get_scene().bodies[index].shape);
    for (int frame = 0; frame < 40; ++frame) {
        workspace.clock.step_frame({});
    }
    ASSERT_NE(workspace.get_play_offset(index), Vec2{});
    drag_pointer({start + Vec2{0, -60}, start + Vec2{30, 0}});
    for (int frame = 0; frame < 70; ++frame) {
        workspace.clock.step_frame({});
    }
    EXPECT_EQ(workspace.get_play_offset(index), (Vec2{30, 0}));
}

TEST_F(EditorTest, PrefabsStandInTheClickedCellAndThePlayerIsMoved) {
    editor.set_tool(Tool::crate);
    drag_pointer({{40, 80}});
    drag_pointer({{56, 80}});
    EXPECT_EQ(get_scene().bodies.back().name, "crate 3");
    EXPECT_EQ(get_shape(4), Shape(Box{48, 75, 16, 15}));
    EXPECT_TRUE(get_scene().bodies[4].options.pushable);
    editor.set_tool(Tool::coin);
    drag_pointer({{130, 20}});
    EXPECT_EQ(get_shape(5), Shape(Circle{136, 22.5, 3.75}));
    EXPECT_EQ(get_scene().bodies[5].options.kind, Kind::trigger);
    editor.set_tool(Tool::player);
    drag_pointer({{130, 80}});
    EXPECT_EQ(get_scene().bodies.size(), 6U);
    EXPECT_EQ(get_shape(0), Shape(Box{128, 75, 16, 15}));
}

TEST(NewScene, HasAPlayerThatStandsOnAFloorOfSquareTiles) {
    const io::Scene scene = make_new_scene();
    EXPECT_EQ(scene.tile_maps[0].tile_size(), (Vec2{16, 16}));
    ASSERT_TRUE(scene.bodies.at(0).player);
    World world = io::make_world(scene);
    const MoveResult result = world.move(world.bodies()[0], {0, 5});
    EXPECT_TRUE(result.grounded);
    EXPECT_EQ(result.position, get_shape_position(scene.bodies[0].shape));
}

TEST_F(EditorTest, ProbeIsMeasuredFromWhereItWasGrabbed) {
    editor.set_tool(Tool::probe);
    drag_pointer({{62, 42}, {72, 47}});
    EXPECT_EQ(get_scene().bodies[1].probe, (Vec2{10, 5}));
    workspace.inspection.set_watched_body(workspace.binding.get_body_id(1));
    drag_pointer({{81, 55}, {84, 55}}); // 1 px beside the tip.
    EXPECT_EQ(get_scene().bodies[1].probe, (Vec2{13, 5}));
}

} // namespace
} // namespace choque::model
