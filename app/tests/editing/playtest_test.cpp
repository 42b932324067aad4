// Playing never changes the document, and an edit during play changes only what the user edited.
#include "tests/editing/fixture.hpp"

namespace choque::model {
namespace {

class PlaytestTest : public EditorTest {
protected:
    void play_frames(const simulation::Input& input, int frame_count) {
        for (int frame = 0; frame < frame_count; ++frame) {
            workspace.clock.step_frame(input);
        }
    }
    /// Adds body 3, which travels 20 px to the right and back, and restarts.
    void add_lift() {
        document.add_bodies({{.name = "lift",
                              .shape = Box{16, 40, 16, 4},
                              .options = {.kind = Kind::platform},
                              .moves = {{{1, 0}, 20}, {{-1, 0}, 20}},
                              .loop = true}});
        workspace.sync_simulation();
        workspace.restart_simulation();
    }
    [[nodiscard]] Vec2 get_spawn(std::size_t index) const {
        return get_shape_position(get_scene().bodies.at(index).shape);
    }
    [[nodiscard]] Vec2 get_position(std::size_t index) const {
        return get_shape_position(workspace.get_current_shape(index));
    }
};

TEST_F(PlaytestTest, PlayAndEditsOfOtherBodiesKeepTheSpawn) {
    EXPECT_TRUE(workspace.find_spawn_marker_indices().empty());
    play_frames({.is_down_pressed = true}, 5);
    EXPECT_FALSE(document.is_modified());
    EXPECT_EQ(workspace.find_spawn_marker_indices(), std::vector<std::size_t>{0});
    drag_pointer({{70, 50}, {70, 55}});
    EXPECT_EQ(get_shape_position(workspace.make_scene_with_view().bodies[0].shape), (Vec2{16, 15}));
    EXPECT_EQ(get_position(0), (Vec2{16, 25}));
}

TEST_F(PlaytestTest, DraggedPlayerSpawnsWhereItWasDropped) {
    play_frames({.is_down_pressed = true}, 5);
    drag_pointer({{24, 32}, {34, 32}});
    EXPECT_EQ(get_shape(0), Shape(Box{26, 25, 16, 15}));
    undo_and_sync();
    EXPECT_EQ(get_shape(0), Shape(Box{16, 15, 16, 15}));
    EXPECT_FALSE(document.is_modified());
}

TEST_F(PlaytestTest, SpawnMarkerCanBeDragged) {
    play_frames({.is_down_pressed = true}, 20);
    drag_pointer({{24, 22}, {44, 22}});
    EXPECT_EQ(get_shape(0), Shape(Box{36, 15, 16, 15}));
}

TEST_F(PlaytestTest, ResizeAndProbedMoveKeepTheSpawn) {
    play_frames({.is_down_pressed = true}, 10);
    workspace.selection.set_indices({0});
    drag_pointer({{32, 50}, {36, 54}});
    EXPECT_EQ(get_scene().bodies[0].shape, Shape(Box{16, 15, 20, 19}));
    EXPECT_EQ(workspace.get_current_shape(0), Shape(Box{16, 35, 20, 19}));

    io::SceneBody body = get_scene().bodies[0];
    body.probe = Vec2{5, 0};
    document.set_body(0, body);
    editor.execute_probe_move();
    EXPECT_EQ(get_position(0), (Vec2{21, 35}));
    EXPECT_EQ(get_spawn(0), (Vec2{16, 15}));
}

TEST_F(PlaytestTest, DraggingLiftInMidRouteShiftsItsWholeRoute) {
    add_lift();
    for (const bool is_shift_pressed : {false, true}) {
        play_frames({}, 12);
        drag_pointer({{36, 42}, {37, 50}, {39, 62}}, {.is_shift_pressed = is_shift_pressed});
        EXPECT_EQ(get_position(3), (Vec2{31, 60}));
        EXPECT_EQ(get_spawn(3), (Vec2{19, 60}));
        play_frames({}, 28);
        EXPECT_EQ(get_position(3), get_spawn(3)) << "one full loop";
        undo_and_sync();
        EXPECT_EQ(get_shape(3), Shape(Box{16, 40, 16, 4}));
        workspace.selection.clear();
    }
}

TEST_F(PlaytestTest, ChangedRouteRestartsAtTheSpawn) {
    add_lift();
    play_frames({}, 12);
    io::SceneBody lift = get_scene().bodies[3];
    lift.moves = {{{0, 1}, 5}};
    lift.loop = false;
    document.set_body(3, lift);
    workspace.sync_simulation();
    play_frames({}, 10);
    EXPECT_EQ(get_position(3), (Vec2{16, 45}));
}

TEST_F(PlaytestTest, DraggedLiftKeepsSpawnOfPlayerThatWalkedOntoIt) {
    add_lift();
    play_frames({.is_down_pressed = true}, 8);
    const Vec2 player_position = get_position(0);
    ASSERT_EQ(player_position.y, 25);
    drag_pointer({{35, 43}, {35, 38}});
    EXPECT_EQ(get_position(0), (player_position + Vec2{0, -5}));
    EXPECT_EQ(get_spawn(0), (Vec2{16, 15}));
}

} // namespace
} // namespace choque::model
