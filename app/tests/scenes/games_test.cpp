#include "scene_runner.hpp"

#include "document/bodies/prefabs.hpp"
#include "scenes/brute_force.hpp"

#include <random>

namespace choque::scenes {
namespace {

constexpr simulation::Input left_input{.is_left_pressed = true};
constexpr simulation::Input right_input{.is_right_pressed = true};

TEST(Platformer, PlayerPushesACrateOffALedgeAndItLands) {
    io::Scene scene = model::make_new_scene();
    TileMap& map = scene.tile_maps[0];
    for (int column = 5; column <= 8; ++column) {
        map.set({column, 8}, solid_tile);
    }
    scene.bodies = {model::make_prefab(model::Prefab::player, map.cell_box({6, 7})),
                    model::make_prefab(model::Prefab::crate, map.cell_box({8, 7}))};
    model::Workspace workspace{make_game};
    workspace.open_scene(scene);
    for (int frame = 0; frame < 80; ++frame) {
        workspace.clock.step_frame(frame < 17 ? right_input : simulation::Input{});
    }
    EXPECT_EQ(workspace.get_current_shape(1), Shape(Box{144, 176, 16, 16}));
    EXPECT_TRUE(workspace.history.get_log().get_faults().empty());
}

TEST(Platformer, IdlesUntilAKeyOrAnEditCanMoveThePlayer) {
    model::Workspace workspace{make_game};
    workspace.open_scene(model::make_new_scene());
    workspace.clock.step_frame({});
    const auto needs_tick = [&](const simulation::Input& input) {
        return workspace.history.get_game().needs_tick(workspace.history.get_scene_instance(),
                                                       input);
    };
    EXPECT_FALSE(needs_tick({}));
    EXPECT_TRUE(needs_tick(left_input));
    workspace.document.set_tiles(0, TileMap({16, 16}));
    workspace.sync_simulation();
    EXPECT_TRUE(needs_tick({}));
}

TEST(Platformer, ScriptedInputCollectsEveryCoin) {
    SceneRunner runner("platformer");
    const auto get_player_x = [&] { return runner.get_position("player").x; };
    const auto get_player_bottom = [&] { return runner.get_position("player").y + 14; };
    const auto is_grounded = [&] {
        return runner.workspace.history.get_simulation()
            .get_last_trace(runner.find_body("player"))
            ->result.grounded;
    };

    runner.hold_input_until(right_input, [&] {
        return get_player_x() >= 240 ||
               (runner.workspace.history.get_current_frame() > 0 && !is_grounded());
    });
    EXPECT_EQ(runner.workspace.history.get_current_frame(), 106)
        << "full speed over the step and the hill, with no hop";
    runner.hold_input_until(right_input, [&] { return get_player_x() >= 256; });
    runner.hold_input_until({}, [&] { return get_player_bottom() == 288; });
    runner.hold_input_until(right_input, [&] { return get_player_x() == 356; });
    runner.hold_input({.is_up_pressed = true}, 14);
    runner.hold_input_until(right_input, [&] { return get_player_x() >= 384; });
    EXPECT_FALSE(runner.workspace.history.get_world().contains(runner.find_body("coin 2")))
        << "the one under water";

    runner.hold_input_until({}, [&] { return runner.get_position("lift").y == 250; });
    runner.hold_input({.is_right_pressed = true, .is_up_pressed = true}, 12);
    runner.hold_input_until({}, [&] { return get_player_bottom() == 96; });
    runner.hold_input_until(left_input, [&] { return get_player_x() <= 196; });
    runner.hold_input({.is_left_pressed = true, .is_up_pressed = true}, 32);
    runner.hold_input_until({}, is_grounded);
    runner.hold_input({.is_down_pressed = true}, 4);
    runner.hold_input_until({}, is_grounded);
    EXPECT_EQ(get_player_bottom(), 128) << "dropped through one floor, and landed on the next";
    runner.hold_input({.is_up_pressed = true}, 40);
    EXPECT_EQ(get_player_bottom(), 96) << "jumped back up through it";
    runner.hold_input_until(left_input, [&] { return get_player_x() <= 110; });
    runner.hold_input({.is_left_pressed = true, .is_up_pressed = true}, 50);
    EXPECT_EQ(runner.get_hud_text(), "Score 6: all coins collected");
}

TEST(Games, RandomInputNeverPenetratesTilesAndReplaysDeterministically) {
    for (const char* name : {"platformer", "room", "breakout", "pong"}) {
        SceneRunner runner(name);
        std::minstd_rand rng(7);
        for (int iteration = 0; iteration < 60; ++iteration) {
            const auto key_bits = rng();
            runner.hold_input({.is_left_pressed = key_bits % 3 == 0,
                               .is_right_pressed = key_bits % 3 == 1,
                               .is_up_pressed = key_bits % 5 < 2,
                               .is_down_pressed = key_bits % 5 == 2},
                              15);
            for (const BodyId body : runner.workspace.history.get_world().bodies()) {
                ASSERT_FALSE(overlaps_solid_tile(runner.workspace.history.get_world(), body))
                    << name << ", turn " << iteration;
            }
        }
        const std::uint64_t hash = runner.workspace.history.get_world().hash();
        const std::string hud_text = runner.get_hud_text();
        runner.workspace.history.seek_to_frame(100);
        runner.workspace.history.seek_to_frame(runner.workspace.history.get_last_frame());
        EXPECT_EQ(runner.workspace.history.get_world().hash(), hash) << name;
        EXPECT_EQ(runner.get_hud_text(), hud_text) << name;
    }
}

TEST(Room, CornerCorrectionMovesPlayerThroughDoorway) {
    SceneRunner runner("room");
    runner.hold_input(right_input, 6);
    runner.hold_input({.is_down_pressed = true}, 50);
    EXPECT_GT(runner.get_position("player").y, 135);
}

TEST(Breakout, PaddleTrackingBallBreaksBricksWithoutLosingBall) {
    SceneRunner runner("breakout");
    EXPECT_FALSE(runner.workspace.clock.has_pending_work({})) << "the window idles until a serve";
    runner.hold_input({.is_up_pressed = true}, 1);
    for (int frame = 0; frame < 1500; ++frame) {
        const double paddle_offset =
            runner.get_position("ball").x - runner.get_position("paddle").x - 20;
        runner.hold_input(
            {.is_left_pressed = paddle_offset < -4, .is_right_pressed = paddle_offset > 4}, 1);
    }
    EXPECT_LE(runner.workspace.history.get_scene_instance().find_bodies_by_tag("brick").size(),
              42U);
    EXPECT_TRUE(runner.get_hud_text().ends_with("of 50 bricks, 0 balls lost"))
        << runner.get_hud_text();
}

TEST(Pong, OpponentReturnsServeAndScores) {
    SceneRunner runner("pong");
    runner.hold_input_until({.is_up_pressed = true},
                            [&] { return runner.get_hud_text() != "You 0 : 0 Rival"; });
    EXPECT_EQ(runner.get_hud_text(), "You 0 : 1 Rival");
}

TEST(Particles, MoveWithoutPenetratingTilesAndMatchBruteForcePairs) {
    SceneRunner runner("particles");
    runner.workspace.history.record_action(simulation::SetOption{0, 1'000});
    const World initial_world = runner.workspace.history.get_world();
    runner.hold_input({}, 240);
    const World& world = runner.workspace.history.get_world();
    ASSERT_EQ(world.body_count(), 1'000U);
    for (const BodyId body : world.bodies()) {
        EXPECT_FALSE(overlaps_solid_tile(world, body));
        EXPECT_NE(world.position(body), initial_world.position(body));
    }
    std::vector<BodyPair> actual_pairs;
    std::vector<BodyPair> expected_pairs;
    world.overlapping_pairs(actual_pairs);
    EXPECT_EQ(find_pairs_brute_force(world, expected_pairs).test_count, 1'000U * 999 / 2);
    EXPECT_GT(actual_pairs.size(), 20U);
    EXPECT_EQ(actual_pairs, expected_pairs);
}

} // namespace
} // namespace choque::scenes
