#include "scene_runner.hpp"

namespace choque::scenes {
namespace {

class MechanicsScene : public ::testing::Test {
protected:
    static constexpr simulation::Input right_input{.is_right_pressed = true};
    static constexpr simulation::Input up_input{.is_up_pressed = true};

    /// Restarts the scene with the player at `position`.
    void start_at(Vec2 position) {
        io::SceneBody& player =
            *std::ranges::find(runner.scene.bodies, "player", &io::SceneBody::name);
        player.shape = placed_at(player.shape, position);
        runner.workspace.open_scene(runner.scene);
    }
    [[nodiscard]] Vec2 get_player_position() const { return runner.get_position("player"); }
    [[nodiscard]] bool has_body(std::string_view name) const {
        return runner.workspace.history.get_world().contains(runner.find_body(name));
    }

    SceneRunner runner{"mechanics"};
};

TEST_F(MechanicsScene, PlayerBreaksBricksPushesCratesAndCrouches) {
    start_at({58, 306});
    runner.hold_input(up_input, 30);
    EXPECT_FALSE(has_body("left brick") || has_body("right brick"));
    runner.hold_input_until(right_input,
                            [&] { return runner.get_position("second crate").y == 320; });
    runner.hold_input_until(right_input, [&] { return get_player_position().x > 140; });
    runner.hold_input({.is_right_pressed = true, .is_up_pressed = true}, 20);
    runner.hold_input_until(right_input, [&] { return get_player_position() == Vec2{196, 306}; });
    runner.hold_input({.is_right_pressed = true, .is_down_pressed = true}, 10);
    runner.hold_input_until(right_input, [&] { return get_player_position().x > 258; });
    EXPECT_FALSE(has_body("coin 1"));
    EXPECT_EQ(get_player_position().y, 306);
}

TEST_F(MechanicsScene, IceSlidesAndConveyorCarries) {
    start_at({256, 306});
    runner.hold_input(right_input, 15);
    const double release_x = get_player_position().x;
    runner.hold_input({}, 20);
    EXPECT_GT(get_player_position().x, release_x + 20);
    start_at({440, 304});
    runner.hold_input({}, 20);
    EXPECT_EQ(get_player_position(), (Vec2{420, 304}));
}

TEST_F(MechanicsScene, PressAndGuardRespawnThePlayer) {
    for (const Vec2 start_position : {Vec2{466, 306}, Vec2{540, 210}}) {
        start_at(start_position);
        runner.hold_input(right_input, 12);
        const double stop_x = get_player_position().x;
        EXPECT_GT(stop_x, start_position.x + 16);
        runner.hold_input_until({}, [&] { return get_player_position() == start_position; });
    }
}

TEST_F(MechanicsScene, HorseFerriesAndWedgeCarryThePlayer) {
    for (const auto& [carrier, position] : {std::pair{"horse", Vec2{576, 290}},
                                            {"left ferry", Vec2{456, 210}},
                                            {"wedge", Vec2{274, 198}}}) {
        start_at(position);
        const Vec2 carrier_start = runner.get_position(carrier);
        runner.hold_input({}, 70);
        EXPECT_NE(runner.get_position(carrier), carrier_start);
        EXPECT_EQ(get_player_position() - position, runner.get_position(carrier) - carrier_start);
    }
    EXPECT_EQ(runner.get_position("ferry crate") - runner.get_position("left ferry"),
              (Vec2{24, -16}));
}

TEST_F(MechanicsScene, LadderLiftAndWallJumpsLeadUp) {
    start_at({658, 306});
    runner.hold_input_until(up_input, [&] { return get_player_position().y <= 210; });
    start_at({126, 206});
    runner.hold_input_until({}, [&] { return runner.get_position("lift").y == 132; });
    EXPECT_FALSE(has_body("coin 4"));
    EXPECT_GT(get_player_position().y, 128);
    start_at({16, 210});
    for (int frame = 0; frame < 200 && get_player_position().y > 98; ++frame) {
        const bool is_rising_right = frame / 20 % 2 == 1;
        runner.hold_input({.is_left_pressed = !is_rising_right,
                           .is_right_pressed = is_rising_right,
                           .is_up_pressed = frame % 20 < 10},
                          1);
    }
    EXPECT_LE(get_player_position().y, 98);
}

TEST_F(MechanicsScene, FlippedPlayerCrossesOnTheCeiling) {
    start_at({290, 98});
    runner.hold_input_until(right_input, [&] { return get_player_position().x > 430; });
    EXPECT_EQ(get_player_position().y, 16);
    runner.hold_input_until(right_input, [&] { return !has_body("coin 7"); });
    EXPECT_FALSE(has_body("coin 6"));
}

} // namespace
} // namespace choque::scenes
