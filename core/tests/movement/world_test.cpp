#include "support/printers.hpp"
#include "support/random_generator.hpp"

#include <gtest/gtest.h>

#include <limits>

namespace choque::testing {
namespace {

TEST(World, InvalidArgumentsThrowAndLeaveStateUnchanged) {
    const double nan = std::numeric_limits<double>::quiet_NaN();
    World world;
    const BodyId removed_body = world.add(Box{0, 0, 8, 8});
    world.remove(removed_body);
    const BodyId player = world.add(Box{limits::max_coordinate - 10, 0, 8, 8});
    const BodyId polygon_body = world.add(Polygon{{{0, 0}, {8, 8}}});
    const std::uint64_t hash = world.hash();

    EXPECT_FALSE(world.contains(removed_body) || world.contains({}));
    EXPECT_THROW(world.move(removed_body, {1, 0}), Error);
    EXPECT_THROW(world.remove(removed_body), Error);
    EXPECT_THROW(world.move(polygon_body, {1, 0}), Error);
    EXPECT_THROW(world.move(player, {nan, 0}), Error);
    EXPECT_THROW(world.move(player, {0, limits::max_displacement + subpixel}), Error);
    EXPECT_THROW(world.move(player, {2.1, 0}), Error);
    EXPECT_THROW(world.set_position(player, {limits::max_coordinate, 0}), Error);
    EXPECT_THROW(world.set_positions(std::array{player, removed_body}, std::array<Vec2, 2>{}),
                 Error);
    EXPECT_THROW(world.set_positions(std::array{player}, std::array<Vec2, 2>{}), Error);
    EXPECT_THROW(world.set_shape(player, Circle{0, 0, -1}), Error);
    EXPECT_THROW(world.set_options(player, {.walker = Walker{.max_slope = 90}}), Error);
    EXPECT_THROW(world.add(Box{0, 0, 8, 8}, {.walker = Walker{.snap = nan}}), Error);
    EXPECT_THROW(world.set_tile({0, 0}, solid_tile, 1), Error);
    EXPECT_THROW(world.restore(Snapshot{}), Error);
    EXPECT_EQ(world.hash(), hash);
}

TEST(World, HalfSubpixelAccumulatesInRemainder) {
    World world;
    const BodyId body = world.add(Box{0, 0, 8, 8});
    const std::uint64_t initial_hash = world.hash();
    EXPECT_EQ(world.move(body, {subpixel / 2, -subpixel / 2}).position, Vec2{});
    EXPECT_NE(world.hash(), initial_hash);
    EXPECT_EQ(world.move(body, {}).position, Vec2{});
    EXPECT_EQ(world.move(body, {subpixel / 2, -subpixel / 2}).position,
              (Vec2{subpixel, -subpixel}));
}

TEST(World, StoresOptionsAndUserData) {
    World world;
    const BodyOptions options{
        Kind::platform, Response::bounce, OneWay::left, 6, 9, Walker{30, 1, 2, 3, true}, true, 42};
    const BodyId body = world.add(Circle{1, 2, 3}, options);
    EXPECT_EQ(world.options(body), options);
    world.remove(body);
    EXPECT_EQ(world.options(world.add(Box{0, 0, 1, 1})), BodyOptions{});
}

TEST(World, RejectsInconsistentState) {
    World world;
    world.add(Box{0, 0, 8, 8});
    WorldState state = world.state();
    state.free_indices = {0};
    EXPECT_THROW(World{state}, Error);
    state = world.state();
    state.bodies[0].trigger_overlaps = {{.body = {5, 1}}};
    EXPECT_THROW(World{state}, Error);
}

TEST(World, EnforcesMaxBodyCount) {
    World world;
    BodyId last_body;
    for (std::size_t i = 0; i < limits::max_body_count; ++i) {
        const std::size_t row = i / 2'000;
        last_body = world.add(Box{double(i % 2'000) * 4, double(row) * 4, 2, 2});
    }
    EXPECT_THROW(world.add(Box{0, 0, 1, 1}), Error);
    EXPECT_EQ(world.move(last_body, {-10, 0}).position, (Vec2{7'994, 7'996}));
}

} // namespace
} // namespace choque::testing
