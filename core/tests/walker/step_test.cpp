#include "walker/walker_fixture.hpp"

namespace choque::testing {
namespace {

double generate_walk_speed(RandomGenerator& rng) {
    return rng.pick_value({0.5, 1.0, 2.0, rng.generate_pixels(1, 6)});
}

TEST(Steps, WalkersClimbStairsWhoseRisersAreWithinStepUp) {
    for (int seed = 0; seed < 160; ++seed) {
        RandomGenerator rng(seed);
        const double step_up = rng.generate_pixels(1, 8);
        const OneWay one_way = seed % 4 == 3 || seed % 8 == 2 ? OneWay::up : OneWay::none;
        World world;
        world.add(Box{-50, 0, 400, 8});
        Vec2 corner{20, 0};
        for (int step_index = 0; step_index < 5; ++step_index) {
            corner.y -= rng.pick_value({step_up, step_up, 0.5, round_to_subpixel(step_up / 2)});
            world.add(Box{corner.x, corner.y, 300, 8}, {.one_way = one_way});
            corner.x += rng.generate_pixels(6, 16);
        }
        const Vec2 size{2.0 * rng.generate_int(2, 8), 2.0 * rng.generate_int(2, 12)};
        const BodyId body = world.add(make_standing_shape(seed % 2 == 0, {0, 0}, size),
                                      {.walker = Walker{.snap = 4, .step_up = step_up}});
        ASSERT_NO_FATAL_FAILURE(
            walk_at_full_speed(world, body, {generate_walk_speed(rng), 0.5}, corner.x + 12))
            << "seed " << seed;
        ASSERT_NEAR(get_feet_y(world, body), corner.y, 2 * subpixel) << "seed " << seed;
    }
}

TEST(Steps, WalkersStepFromSlopeOntoLip) {
    for (int seed = 0; seed < 160; ++seed) {
        RandomGenerator rng(seed);
        const double height = rng.pick_value({8.0, 16.0, 16.0});
        const double lip = rng.pick_value({0.5, 4.0, rng.generate_pixels(1, 4)});
        World world;
        world.add(Box{-50, 0, 200, 8});
        world.add(Polygon{{{16, 0}, {32, -height}, {32, 0}}});
        world.add(Box{32, -height - lip, 100, rng.pick_value({lip, 20.0})},
                  {.one_way = seed % 8 > 5 ? OneWay::up : OneWay::none});
        const Vec2 size{12, 2.0 * rng.generate_int(2, 12)};
        const BodyId body = world.add(make_standing_shape(seed % 2 == 0, {0, 0}, size),
                                      {.walker = Walker{.snap = 4, .step_up = 4}});
        ASSERT_NO_FATAL_FAILURE(
            walk_at_full_speed(world, body, {generate_walk_speed(rng), 0.5}, 50))
            << "seed " << seed;
        ASSERT_NEAR(get_feet_y(world, body), -height - lip, 2 * subpixel) << "seed " << seed;
    }
}

TEST(Steps, WalkersPassRoundObstaclesOnlyWithinStepUp) {
    for (const bool is_circle : {false, true}) {
        for (const double radius : {1.0, 4.0, 5.0}) {
            World world;
            world.add(Box{-50, 0, 200, 8});
            world.add(Circle{20, 0, radius});
            const BodyId body = world.add(make_standing_shape(is_circle, {0, 0}, {8, 8}),
                                          {.walker = Walker{.snap = 4, .step_up = 4}});
            for (int move_index = 0; move_index < 80; ++move_index) {
                world.move(body, {0.5, 0.5});
            }
            EXPECT_EQ(world.position(body).x > 25, radius <= 4) << is_circle << " " << radius;
        }
    }
}

TEST(Steps, CirclesStopAtRisersAboveStepUp) {
    for (const double radius : {3.0, 6.0, 8.0}) {
        World world;
        world.add(Box{-50, 0, 200, 8});
        world.add(Box{20, -4, 100, 4});
        world.add(Box{40, -8.5, 100, 8});
        const BodyId body = world.add(Circle{0, -radius, radius}, {.walker = Walker{.step_up = 4}});
        for (int move_index = 0; move_index < 40; ++move_index) {
            world.move(body, {2, 0.5});
        }
        EXPECT_EQ(get_feet_y(world, body), -4) << radius;
    }
}

TEST(Steps, OneWaySurfaceAboveStepUpIsPassed) {
    World world;
    world.add(Box{-50, 0, 200, 8});
    world.add(Box{20, -4 - subpixel, 100, 2}, {.one_way = OneWay::up});
    const BodyId body = world.add(Box{0, -14, 12, 14}, {.walker = Walker{.step_up = 4}});
    walk_at_full_speed(world, body, {2, 0.5}, 40);
    EXPECT_EQ(get_feet_y(world, body), 0);
}

TEST(Steps, OneWayStepIsTracedAndIsNotRepeatedAfterDroppingThrough) {
    World world;
    world.add(Box{-50, 0, 200, 8});
    world.add(Box{13, -3, 100, 2}, {.one_way = OneWay::up});
    const BodyId body = world.add(Box{0, -14, 12, 14}, {.walker = Walker{.step_up = 4}});
    Trace trace;
    EXPECT_EQ(world.move(body, {2, 0.5}, {.trace = &trace}).position, (Vec2{2, -17}));
    EXPECT_EQ(count_events(trace, StepKind::correct, Reason::step_up), 1);
    world.move(body, {0, 5}, {.drop_through = true});
    walk_at_full_speed(world, body, {2, 0.5}, 20);
    EXPECT_EQ(get_feet_y(world, body), 0);
}

TEST(Steps, WalkerPassesBehindOneWayStairs) {
    World world;
    world.add(Box{-50, 0, 200, 8});
    world.add(Polygon{{{0, 0}, {32, -32}, {32, 0}}}, {.one_way = OneWay::up});
    const BodyId body = world.add(Box{40, -14, 12, 14}, {.walker = Walker{.step_up = 4}});
    for (int move_index = 0; move_index < 60; ++move_index) {
        ASSERT_EQ(world.move(body, {-1, 0.5}).position.y, -14);
    }
}

} // namespace
} // namespace choque::testing
