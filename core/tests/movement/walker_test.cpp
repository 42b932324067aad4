#include "support/printers.hpp"
#include "support/random_generator.hpp"

#include <gtest/gtest.h>

namespace choque::testing {
namespace {

std::vector<Reason> collect_correction_reasons(World& world, BodyId body, Vec2 displacement) {
    Trace trace;
    world.move(body, displacement, {.trace = &trace});
    std::vector<Reason> reasons;
    for (const Correction& correction : trace.corrections) {
        if (correction.reason != Reason::flush) {
            reasons.push_back(correction.reason);
        }
    }
    return reasons;
}

TEST(Walker, ReportsFloorWallAndCeiling) {
    World world(TileMap::from_rows({"110", "001", "111"}, {16, 16}));
    const BodyId player = world.add(Box{0, 16, 16, 16}, {.walker = Walker{}});
    const MoveResult result = world.move(player, {16, 0});
    EXPECT_TRUE(result.grounded && result.on_wall && result.on_ceiling);
    EXPECT_EQ(result.floor->target.cell, (Cell{1, 2}));
    EXPECT_EQ(result.floor->normal, (Vec2{0, -1}));
    EXPECT_TRUE(world.touching(player).right && !world.touching(player).left);
    EXPECT_TRUE(world.move(player, {-2 * subpixel, 0}).on_wall);
    EXPECT_FALSE(world.move(player, {-subpixel, 0}).on_wall);
}

TEST(Walker, ClimbsSlopesUpToMaxSlope) {
    for (const double max_slope : {45.0, 44.0}) {
        World world;
        world.add(Box{-50, 0, 200, 10});
        world.add(Polygon{{{0, 0}, {100, -100}, {100, 0}}});
        const BodyId player = world.add(Box{-12, -8, 8, 8}, {.walker = Walker{max_slope}});
        for (int move_index = 0; move_index < 12; ++move_index) {
            ASSERT_TRUE(world.move(player, {2, 1}).grounded);
        }
        EXPECT_EQ(world.position(player), (max_slope == 45 ? Vec2{12, -28} : Vec2{-8, -8}));
    }
}

TEST(Walker, SlidesDownSteepSlopeWhileMovingIntoIt) {
    World world;
    world.add(Box{-50, 0, 200, 10});
    world.add(Polygon{{{0, 0}, {30, -100}, {30, 0}}});
    const BodyId player = world.add(Circle{10, -80, 4}, {.walker = Walker{}});
    for (int move_index = 0; move_index < 100; ++move_index) {
        world.move(player, {3, 2});
    }
    EXPECT_NEAR(world.position(player).y, -4, 0.02);
    EXPECT_TRUE(world.move(player, {3, 2}).grounded);
}

TEST(Walker, ClimbsStepsUpToStepUpHeight) {
    for (const Shape& shape :
         {Shape(Box{0, -12, 8, 12}), Shape(Circle{0, -6, 6}), Shape(Circle{0, -2, 2})}) {
        for (const double height : {1.0, 4.0, 4 + subpixel}) {
            for (const double speed : {0.25, 2.0, -7.0}) {
                World world;
                world.add(Box{-200, 0, 400, 10});
                world.add(Box{speed > 0 ? 20.0 : -120.0, -height, 100, height});
                const BodyId player = world.add(shape, {.walker = Walker{.step_up = 4}});
                for (int move_index = 0; move_index < 56 / std::abs(speed); ++move_index) {
                    ASSERT_TRUE(world.move(player, {speed, 1}).grounded) << height << " " << speed;
                }
                const Vec2 total_displacement = world.position(player) - get_shape_position(shape);
                EXPECT_EQ(total_displacement.y, height <= 4 ? -height : 0)
                    << height << " " << speed;
                EXPECT_EQ(std::abs(total_displacement.x) == 56, height <= 4)
                    << height << " " << speed;
            }
        }
    }
}

TEST(Walker, DoesNotStepUpUnderLowCeilingOrWhileAirborne) {
    World world;
    world.add(Box{-50, 0, 200, 10});
    world.add(Box{20, -3, 50, 3});
    const BodyId player = world.add(Box{10, -9, 8, 8}, {.walker = Walker{.step_up = 4}});
    EXPECT_EQ(world.preview(player, {5, 0}).position, (Vec2{12, -9}));
    world.add(Box{20, -20, 50, 10});
    EXPECT_EQ(world.move(player, {5, 9}).position, (Vec2{12, -8}));
}

TEST(Walker, EachCorrectionIsSeparateSegment) {
    World world;
    world.add(Box{-50, 0, 200, 10});
    world.add(Box{10, -3, 10, 3});
    world.add(Box{0, -30, 22, 10});
    const BodyId player = world.add(Box{0, -8, 8, 8}, {.walker = Walker{50, 4, 4, 4}});
    EXPECT_EQ(collect_correction_reasons(world, player, {6, 0}), std::vector{Reason::step_up});
    EXPECT_EQ(collect_correction_reasons(world, player, {14, 0}), std::vector{Reason::ground_snap});
    EXPECT_EQ(collect_correction_reasons(world, player, {0, -30}),
              std::vector{Reason::corner_shift});
    EXPECT_EQ(world.position(player), (Vec2{22, -38}));
}

TEST(Walker, SkipsGroundSnapOnJumpAndCornerCorrectionOnLanding) {
    World world;
    world.add(Box{0, 0, 10, 10});
    const BodyId player = world.add(Box{9, -8, 8, 8}, {.walker = Walker{.snap = 8, .corner = 4}});
    EXPECT_EQ(world.move(player, {0, -2}).position, (Vec2{9, -10}));
    EXPECT_EQ(world.move(player, {0, 5}).position, (Vec2{9, -8}));
}

TEST(Walker, TopDownEntersExactFitGapInEveryDirection) {
    for (const Vec2 direction : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}}) {
        for (const Shape& shape : {Shape(Box{0, 0, 16, 16}), Shape(Circle{8, 8, 8})}) {
            World world(TileMap::from_rows({"11011", "10001", "00000", "10001", "11011"}, {16, 16},
                                           {-32, -32}));
            const BodyId player =
                world.add(shape, {.walker = Walker{.corner = 4, .top_down = true}});
            world.move(player, {direction.y * 3, direction.x * 3});
            for (int move_index = 0; move_index < 20; ++move_index) {
                world.move(player, direction * 2);
            }
            EXPECT_EQ(world.position(player), get_shape_position(shape) + direction * 40)
                << direction;
        }
    }
}

} // namespace
} // namespace choque::testing
