#include "walker/walker_fixture.hpp"

namespace choque::testing {
namespace {

/// Returns a one-way slope of 16 px tiles that rises to the right along y = -x.
TileMap make_one_way_slope() {
    TileMap tiles({16, 16});
    const Tile slope =
        tiles.add_kind({.polygons = {{{{0, 16}, {16, 0}, {16, 16}}}}, .one_way = OneWay::up});
    for (int column = -8; column < 8; ++column) {
        tiles.set({column, -column - 1}, slope);
    }
    return tiles;
}

TEST(OneWaySlopes, HoldWalkerThatOverlapsOtherOneWayPolygons) {
    for (int seed = 0; seed < 100; ++seed) {
        RandomGenerator rng(seed);
        World world(make_one_way_slope());
        for (int column = -3; column < 3; ++column) {
            // A parallel slope, or a switchback that ends on a tile corner of the slope.
            const Vec2 corner{16.0 * column, -16.0 * column};
            const Vec2 top = corner + Vec2{rng.pick_value({0.0, -16.0}), -16};
            world.add(Polygon{{corner, top, corner + Vec2{-16, 0}}}, {.one_way = OneWay::up});
        }
        const BodyId body =
            world.add(rng.generate_box_or_circle({80, -140}, 24), {.walker = Walker{.snap = 8}});
        const auto is_tile = [](const Target& target) { return target.is_tile(); };
        world.move(body, {0, 100}, {.filter = is_tile});
        world.move(body, {-160, 170}, {.filter = is_tile});
        const Vec2 start = world.position(body);
        ASSERT_NO_FATAL_FAILURE(
            walk_at_full_speed(world, body, {rng.generate_pixels(1, 5), 1}, 150))
            << "seed " << seed;
        const Vec2 displacement = world.position(body) - start;
        ASSERT_NEAR(displacement.y, -displacement.x, 4 * subpixel) << "seed " << seed;
    }
}

TEST(OneWaySlopes, DoNotCatchBodyThatIsPartlyThrough) {
    for (int seed = 0; seed < 200; ++seed) {
        RandomGenerator rng(seed);
        World world(make_one_way_slope());
        const BodyId body =
            world.add(rng.generate_box_or_circle({rng.generate_pixels(-20, 20), -90}, 40));
        const Hit hit = world.cast(world.shape(body), {0, 200}, {.ignore = body}).value();
        world.set_position(body, hit.position + Vec2{0, rng.generate_pixels(1, 3)});
        const Vec2 velocity{rng.generate_pixels(0, 2), rng.pick_value({1.0, 5.0, 70.0})};
        for (int move_index = 0; move_index < 60 / velocity.y; ++move_index) {
            ASSERT_TRUE(world.move(body, velocity).contacts.empty()) << "seed " << seed;
        }
    }
}

/// Returns a level corridor of 16 px, a 45-degree tunnel that rises to the right, and another
/// corridor. If `has_stepped_ceiling`, the tunnel's ceiling consists of square tiles.
TileMap make_tunnel(bool has_stepped_ceiling) {
    TileMap tiles({16, 16});
    const Tile floor_tile = tiles.add_kind({.polygons = {{{{0, 16}, {16, 0}, {16, 16}}}}});
    const Tile ceiling_tile = tiles.add_kind({.polygons = {{{{0, 0}, {16, 0}, {0, 16}}}}});
    const std::array rows{"11111111111", "11111F00000", "1111F0/1111",
                          "111F0/11111", "0000/111111", "11111111111"};
    for (int row = 0; row < 6; ++row) {
        for (int column = 0; column < 11; ++column) {
            const char mark = rows[row][column];
            const Tile edge_tile =
                mark == '/' ? floor_tile : (has_stepped_ceiling ? empty_tile : ceiling_tile);
            tiles.set({column, row},
                      mark == '0' ? empty_tile : (mark == '1' ? solid_tile : edge_tile));
        }
    }
    return tiles;
}

TEST(Tunnels, WalkersKeepFullSpeedInBothDirections) {
    for (int seed = 0; seed < 200; ++seed) {
        RandomGenerator rng(seed);
        World world(make_tunnel(seed % 3 == 0));
        const Vec2 size{rng.pick_value({8.0, 14.0, 16.0}),
                        rng.pick_value({12.0, 15.0, 16.0, 16.0})};
        const double speed = rng.pick_value({2.0, 6.0, rng.generate_pixels(1, 12)});
        const BodyId body =
            world.add(make_standing_shape(seed % 2 == 0, {rng.generate_pixels(10, 20), 80}, size),
                      {.walker = Walker{.snap = speed + 1, .step_up = rng.pick_value({0.0, 4.0})}});
        for (const double dx : {speed, -speed}) {
            ASSERT_NO_FATAL_FAILURE(
                walk_at_full_speed(world, body, {dx, rng.pick_value({0.0, 0.25, 2.0})}, 120))
                << "seed " << seed << ", size " << size;
        }
    }
}

TEST(Tunnels, WalkerFollowsSlopeUnderLintel) {
    World world;
    world.add(Polygon{{{0, 0}, {100, 100}, {0, 100}}});
    world.add(Box{32, -40, 4, 45});
    const BodyId body = world.add(Box{17, 3, 12, 14}, {.walker = Walker{.snap = 12}});
    EXPECT_EQ(world.preview(body, {10, 0}).position, (Vec2{27, 13}));
    world.add(Box{32, -40, 4, 47});
    const MoveResult blocked_result = world.move(body, {10, 0});
    EXPECT_EQ(blocked_result.position, (Vec2{20, 6}));
    EXPECT_TRUE(blocked_result.on_right_wall && blocked_result.grounded);
}

TEST(Wedges, WalkerThatCannotDescendIsGroundedAndCanJumpOut) {
    for (int seed = 0; seed < 200; ++seed) {
        RandomGenerator rng(seed);
        World world;
        const double right_x = rng.pick_value({0.0, 100.0, rng.generate_pixels(0, 160)});
        world.add(Polygon{{{0, 0}, {-rng.generate_pixels(40, 160), -200}, {-200, 0}}});
        world.add(Polygon{{{0, 0}, {right_x, -200}, {200, 0}}});
        const BodyId body =
            world.add(rng.generate_box_or_circle({-16, -150}, 14), {.walker = Walker{}});
        const double gravity = rng.pick_value({2.0, 5.0, rng.generate_pixels(2, 30)});
        for (Vec2 start; start != world.position(body);) {
            start = world.position(body);
            world.move(body, {0, gravity});
        }
        for (const double dx : {0.0, 1.0, -1.0}) {
            const Vec2 start = world.position(body);
            Trace trace;
            const MoveResult result = world.move(body, {dx, gravity}, {.trace = &trace});
            ASSERT_TRUE(result.grounded) << "seed " << seed << ", dx " << dx;
            ASSERT_LT(length(result.position - start), 4 * subpixel) << "seed " << seed;
            ASSERT_EQ(count_events(trace, StepKind::ground, Reason::wedged), 1);
        }
        const double start_y = world.position(body).y;
        ASSERT_EQ(world.move(body, {0, -5}).position.y, start_y - 5);
    }
}

TEST(Wedges, WalkerInSteepChuteIsNotGrounded) {
    World world;
    world.add(Polygon{{{0, 0}, {50, 100}, {0, 100}}});
    world.add(Polygon{{{12, 0}, {62, 0}, {62, 100}}});
    const BodyId body = world.add(Box{10, 12, 8, 8}, {.walker = Walker{}});
    const MoveResult result = world.move(body, {0, 5});
    EXPECT_FALSE(result.grounded);
    EXPECT_EQ(result.position, (Vec2{12, 16}));
}

} // namespace
} // namespace choque::testing
