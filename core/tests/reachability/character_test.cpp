#include <choque/choque.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

namespace choque {
namespace {

constexpr CharacterInput right{.direction = {1, 0}};
constexpr CharacterInput jump{.is_jump_held = true};

// A floor at y = 0 from x = -160 to 0, and a wall at x = -176.
class CharacterTest : public ::testing::Test {
protected:
    CharacterTest() {
        world.add(Box{-160, 0, 160, 16});
        world.add(Box{-176, -1000, 16, 2000});
        run_frames({}, 1);
    }

    // Returns the greatest height of the player's feet.
    double run_frames(const CharacterInput& input, int frame_count) {
        double height = -1e9;
        for (int frame = 0; frame < frame_count; ++frame) {
            height = std::max(
                height, -14 - move_character(world, player, settings, state, input).position.y);
        }
        return height;
    }

    World world;
    BodyId player = world.add(Box{-100, -14, 12, 14}, {.walker = Walker{}});
    CharacterSettings settings;
    CharacterState state;
};

TEST_F(CharacterTest, JumpHasComputedHeightAndReleaseShortensIt) {
    set_jump_metrics(settings, {48, 15});
    EXPECT_EQ(compute_jump_metrics(settings).apex_frames, 15);
    EXPECT_NEAR(compute_jump_metrics(settings).height, 48, 0.03);
    EXPECT_EQ(run_frames(jump, 60), compute_jump_metrics(settings).height);
    EXPECT_EQ(run_frames(jump, 10), 0) << "holding the button must not jump again";
    run_frames({}, 1);
    run_frames(jump, 1);
    EXPECT_LT(run_frames({}, 60), 16);
}

TEST_F(CharacterTest, CoyoteTimeLastsExactlyItsFrames) {
    while (state.is_grounded) {
        run_frames(right, 1);
    }
    run_frames(right, settings.coyote_frames - 1);
    const auto saved = std::pair(world.snapshot(), state);
    run_frames(jump, 1);
    EXPECT_EQ(state.velocity.y, -settings.jump_speed);

    world.restore(saved.first);
    state = saved.second;
    run_frames(right, 1);
    run_frames(jump, 1);
    EXPECT_GT(state.velocity.y, 0);
}

TEST_F(CharacterTest, BufferedPressJumpsOnLanding) {
    for (const int buffer_frames : {0, 4}) {
        settings.jump_buffer_frames = buffer_frames;
        world.set_position(player, {-100, -14 - 10});
        state = {.velocity = {0, 4}};
        EXPECT_EQ(run_frames(jump, 20) > 20, buffer_frames > 0);
    }
}

TEST_F(CharacterTest, AirJumpsAreCounted) {
    settings.air_jumps = 1;
    const JumpMetrics metrics = compute_jump_metrics(settings);
    double height = 0;
    for (int press = 0; press < 3; ++press) {
        height = std::max(height, run_frames(jump, metrics.apex_frames));
        run_frames({}, 1);
    }
    EXPECT_EQ(height, 2 * metrics.height);
}

TEST_F(CharacterTest, AccelerationIsScaledInAir) {
    settings.acceleration = 0.5;
    settings.air_control = 0.25;
    run_frames(right, 2);
    EXPECT_EQ(state.velocity.x, 1);
    run_frames({{1, 0}, true}, 3);
    EXPECT_EQ(state.velocity.x, 1.75);
}

TEST_F(CharacterTest, SlidesDownWallAndJumpsAway) {
    settings.wall_slide_speed = 0.5;
    settings.wall_jump_speed = 3;
    world.set_position(player, {-160, -200});
    state = {};
    run_frames({{-1, 0}}, 20);
    EXPECT_EQ(state.velocity.y, 0.5);
    run_frames({{-1, 0}, true}, 1 + settings.wall_jump_frames);
    EXPECT_EQ(world.position(player).x, -160 + 3 * (1 + settings.wall_jump_frames));
    EXPECT_LT(state.velocity.y, 0);
}

TEST_F(CharacterTest, ClimbsThroughOneWayFloorAndDropsBack) {
    world.add(Box{-160, -30, 160, 2}, {.one_way = OneWay::up});
    EXPECT_EQ(run_frames({.direction = {0, -1}, .can_climb = true}, 24), 36);
    EXPECT_EQ(run_frames({.can_climb = true}, 10), 36);
    run_frames({}, 30);
    EXPECT_EQ(run_frames({}, 1), 30);
    run_frames({.should_drop = true}, 30);
    EXPECT_EQ(run_frames({}, 1), 0);
}

TEST_F(CharacterTest, FollowsUpDirection) {
    world.set_options(player, {.walker = Walker{.up_direction = {1, 0}}});
    world.set_position(player, {-150, -300});
    state = {};
    run_frames({}, 30);
    EXPECT_TRUE(state.is_grounded);
    run_frames(jump, compute_jump_metrics(settings).apex_frames);
    EXPECT_EQ(world.position(player), (Vec2{-160 + compute_jump_metrics(settings).height, -300}));
}

TEST_F(CharacterTest, InvalidArgumentChangesNothing) {
    const CharacterState expected_state = state;
    EXPECT_THROW(run_frames({{std::nan(""), 0}}, 1), Error);
    settings.gravity = -1;
    EXPECT_THROW(run_frames(jump, 1), Error);
    settings = {};
    world.set_options(player, {});
    EXPECT_THROW(run_frames(jump, 1), Error);
    EXPECT_EQ(state, expected_state);
}

} // namespace
} // namespace choque
