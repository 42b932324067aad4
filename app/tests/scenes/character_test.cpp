#include "scene_runner.hpp"

#include "tools/character/jump_arc.hpp"
#include "tools/character/presets.hpp"
#include "tools/character/route_playback.hpp"

#include <thread>

namespace choque::scenes {
namespace {

/// A room of 16 px tiles. The coin is on a ledge that is 64 px above the floor.
class CharacterScene : public ::testing::Test {
protected:
    CharacterScene() {
        scene.tile_maps[0] = TileMap::from_rows({"111111111111", "100000000001", "100000000001",
                                                 "100000000001", "100000000111", "100000000111",
                                                 "100000000111", "100000000111", "111111111111"});
        scene.tile_maps[0].set_grid({16, 16}, {});
        scene.bodies = {{.name = "player", .shape = Box{20, 114, 12, 14}, .player = true},
                        {.name = "coin",
                         .shape = Box{164, 56, 8, 8},
                         .options = trigger_options,
                         .tag = "coin"}};
        scene.character = CharacterSettings{};
        workspace.open_scene(scene);
    }

    void hold_input(const simulation::Input& input, int frame_count) {
        for (int frame = 0; frame < frame_count; ++frame) {
            workspace.clock.step_frame(input);
        }
    }
    void set_character(const CharacterSettings& character) {
        model::Settings settings = workspace.document.get_settings();
        settings.character = character;
        workspace.document.set_settings(settings);
        workspace.sync_simulation();
    }
    [[nodiscard]] Vec2 get_player_position() const {
        return get_shape_position(workspace.get_current_shape(0));
    }
    const ReachResult& wait_for_result() {
        for (analysis.update_search(); !analysis.is_current(); analysis.update_search()) {
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
        }
        if (analysis.get_report() == nullptr) {
            throw Error(analysis.get_error());
        }
        return analysis.get_report()->result;
    }

    static constexpr BodyOptions trigger_options{.kind = Kind::trigger};
    io::Scene scene;
    model::Workspace workspace{make_game};
    model::ReachAnalysis analysis{workspace.document};
};

TEST_F(CharacterScene, SandboxMatchesMoveCharacterForEveryPreset) {
    for (std::size_t index = 0; index < model::character_preset_names.size(); ++index) {
        scene.character = model::make_character_preset(model::CharacterPreset(index), 16);
        workspace.open_scene(scene);
        ReachProblem problem = io::make_scene_reach(scene).problem;
        CharacterState state;
        for (int frame = 0; frame < 150; ++frame) {
            const bool is_jump_held = frame % 23 > 6;
            hold_input({.is_right_pressed = true, .is_jump_pressed = is_jump_held}, 1);
            ASSERT_EQ(get_player_position(),
                      move_character(problem.world, problem.player, problem.character, state,
                                     {{1, 0}, is_jump_held})
                          .position)
                << "preset " << index << ", frame " << frame;
        }
    }
}

TEST_F(CharacterScene, ChangeRerunsTheInputsAndUndoRestoresThem) {
    hold_input({.is_right_pressed = true}, 20);
    set_character({.run_speed = 3});
    EXPECT_EQ(workspace.history.get_current_frame(), 20);
    EXPECT_EQ(get_player_position().x, 80);
    EXPECT_TRUE(workspace.document.is_modified());
    EXPECT_THROW(set_character({.air_control = 2}), Error);
    workspace.document.undo();
    workspace.sync_simulation();
    EXPECT_EQ(get_player_position().x, 60);
    EXPECT_EQ(workspace.document.get_scene().character, CharacterSettings{});
}

TEST_F(CharacterScene, UpClimbsALadderAndAHazardRespawns) {
    scene.bodies.push_back({"ladder", Box{16, 32, 16, 96}, trigger_options});
    scene.bodies.push_back({"spikes", Box{64, 120, 16, 8}, trigger_options});
    workspace.open_scene(scene);
    hold_input({}, 1);
    hold_input({.is_up_pressed = true}, 20);
    hold_input({}, 10);
    EXPECT_EQ(get_player_position(), (Vec2{20, 84}));
    hold_input({.is_down_pressed = true}, 25);
    hold_input({.is_right_pressed = true}, 17);
    EXPECT_EQ(get_player_position(), (Vec2{20, 114}));
}

TEST_F(CharacterScene, JumpArcIsThePlayedJump) {
    const std::vector<model::JumpArc> arcs = model::predict_jump_arcs(
        workspace.history.get_world(), workspace.binding.get_body_id(0), {}, {20, 60});
    ASSERT_EQ(arcs.size(), 4U);
    EXPECT_EQ(arcs[1].positions.back(), (Vec2{16, 114})) << "the left wall stops it";
    hold_input({}, 1);
    for (const Vec2 position : arcs[0].positions) {
        ASSERT_EQ(get_player_position(), position);
        hold_input({.is_right_pressed = true, .is_jump_pressed = true}, 1);
    }
}

TEST_F(CharacterScene, SearchFollowsEditsAndItsRouteCollectsTheCoin) {
    EXPECT_FALSE(wait_for_result().targets.at(0).route);
    set_character({.jump_speed = 4});
    analysis.update_search();
    set_character({.jump_speed = 6});
    EXPECT_FALSE(analysis.is_current());
    const std::optional<RouteId> route = wait_for_result().targets.at(0).route;
    ASSERT_TRUE(route);
    EXPECT_EQ(model::find_route_at(*analysis.get_report(), {168, 60}, 1), route);
    EXPECT_FALSE(model::play_route(workspace, *analysis.get_report(), route.value_or(0)));
    EXPECT_EQ(workspace.history.get_current_frame(), 0);
    workspace.history.seek_to_frame(workspace.history.get_last_frame());
    EXPECT_FALSE(workspace.binding.get_body_id(1));
}

TEST(CharacterCode, ListsEverySettingInDeclarationOrder) {
    const std::string code = model::format_character_cpp({.run_speed = 1.1});
    EXPECT_TRUE(code.starts_with("const choque::CharacterSettings settings{\n"
                                 "    .run_speed = 1.1,\n    .acceleration = 0,\n"));
    EXPECT_TRUE(code.ends_with("    .wall_jump_frames = 8,\n    .climb_speed = 1.5,\n};\n"));
}

} // namespace
} // namespace choque::scenes
