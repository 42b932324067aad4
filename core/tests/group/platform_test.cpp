#include "support/printers.hpp"
#include "support/random_generator.hpp"

#include <gtest/gtest.h>

namespace choque::testing {
namespace {

constexpr BodyOptions movable_options{.movable = true};

TEST(Platform, CarriesStackedBodiesInEveryDirection) {
    for (const OneWay one_way : {OneWay::none, OneWay::up}) {
        RandomGenerator rng(1);
        World world;
        const BodyId platform =
            world.add(Box{0, 0, 48, 4}, {.kind = Kind::platform, .one_way = one_way});
        const std::array carried_bodies{world.add(Box{0, -8, 8, 8}, movable_options),
                                        world.add(Box{8, -8, 8, 8}, movable_options),
                                        world.add(Circle{4, -12, 4}, movable_options)};
        const std::array<Vec2, 3> expected_offsets{{{0, -8}, {8, -8}, {4, -12}}};
        for (int move_index = 0; move_index < 300; ++move_index) {
            const MoveResult result = world.move(platform, rng.generate_point(-30, 30) * 0.7);
            ASSERT_EQ(result.status, Status::ok);
            for (std::size_t i = 0; i < carried_bodies.size(); ++i) {
                ASSERT_EQ(world.position(carried_bodies[i]) - result.position, expected_offsets[i]);
            }
        }
    }
}

TEST(Platform, IgnoresTilesAndImmovableBodies) {
    World world(TileMap::from_rows({"01"}, {16, 16}));
    const BodyId static_body = world.add(Box{40, 0, 8, 8});
    const BodyId platform = world.add(Box{0, 0, 8, 8}, {.kind = Kind::platform});
    EXPECT_EQ(world.move(platform, {60, 0}).position, (Vec2{60, 0}));
    EXPECT_EQ(world.position(static_body), (Vec2{40, 0}));
}

TEST(Platform, PushesBodyUpSlopeAndStopsBeforeCrushing) {
    World world;
    world.add(Polygon{{{20, 8}, {60, -12}, {60, 8}}});
    world.add(Box{50, -100, 10, 100});
    const BodyId box = world.add(Box{10, 0, 8, 8}, movable_options);
    const BodyId platform = world.add(Box{0, -50, 8, 60}, {.kind = Kind::platform});
    EXPECT_EQ(world.move(platform, {22, 0}).status, Status::ok);
    EXPECT_LT(length(world.position(box) - Vec2{30, -9}), 0.02);

    const MoveResult result = world.move(platform, {22, 0});
    EXPECT_EQ(result.status, Status::crushing);
    EXPECT_EQ(result.position.x, 34);
    ASSERT_EQ(result.events.size(), 1U);
    EXPECT_EQ(result.events[0], (Event{EventType::crush, platform, {.body = box}}));
}

TEST(Platform, OneWayPlatformCarriesUpwardAndPassesDownward) {
    World world;
    world.add(Box{-50, -40, 100, 8});
    const BodyId player = world.add(Box{0, -8, 8, 8}, movable_options);
    const BodyId platform =
        world.add(Box{0, -20, 16, 2}, {.kind = Kind::platform, .one_way = OneWay::up});
    EXPECT_TRUE(world.move(platform, {0, 30}).carried.empty());
    EXPECT_EQ(world.move(platform, {0, -20}).carried.size(), 1U);
    EXPECT_EQ(world.position(player), (Vec2{0, -18}));
    // At the ceiling it passes through its rider.
    const MoveResult result = world.move(platform, {0, -20});
    EXPECT_EQ(result.status, Status::ok);
    EXPECT_TRUE(result.events.empty());
    EXPECT_EQ(result.position.y, -30);
    EXPECT_EQ(world.position(player), (Vec2{0, -32}));
}

TEST(Platform, TwoPlatformsCarrySharedBodyOnce) {
    World world;
    const BodyId front_platform = world.add(Box{16, 0, 16, 4}, {.kind = Kind::platform});
    const BodyId rear_platform = world.add(Box{0, 0, 16, 4}, {.kind = Kind::platform});
    const BodyId player = world.add(Box{14, -8, 12, 8}, movable_options);
    for (int move_index = 0; move_index < 10; ++move_index) {
        world.move(front_platform, {1, 0});
        world.move(rear_platform, {1, 0});
    }
    EXPECT_EQ(world.position(player).x, 24);
}

TEST(Platform, CarriedBodyEmitsTriggerEvent) {
    World world;
    const BodyId platform = world.add(Box{0, 0, 16, 4}, {.kind = Kind::platform});
    const BodyId player = world.add(Box{0, -8, 8, 8}, movable_options);
    const BodyId trigger_body = world.add(Circle{30, -6, 2}, {.kind = Kind::trigger});
    const MoveResult result = world.move(platform, {25, 0});
    ASSERT_EQ(result.events.size(), 1U);
    EXPECT_EQ(result.events[0], (Event{EventType::enter, player, {.body = trigger_body}}));
    EXPECT_TRUE(world.move(player, {1, 0}).events.empty());
}

std::vector<BodyId> list_crushed_bodies(const MoveResult& result) {
    std::vector<BodyId> bodies;
    for (const Event& event : result.events) {
        EXPECT_EQ(event.type, EventType::crush);
        bodies.push_back(event.other.body);
    }
    return bodies;
}

TEST(Platform, LiftsWalkerThatHasNeverMoved) {
    World world;
    const BodyId lift =
        world.add(Box{0, 0, 32, 4}, {.kind = Kind::platform, .one_way = OneWay::up});
    const BodyId player = world.add(Box{4, -8, 8, 8}, {.walker = Walker{}});
    world.move(lift, {0, -3});
    EXPECT_EQ(world.position(player), (Vec2{4, -11}));
}

TEST(Platform, ReportsEveryBodyWithoutRoom) {
    World world;
    world.add(Box{0, -30, 20, 4});
    const BodyId lift = world.add(Box{0, 0, 64, 4}, {.kind = Kind::platform});
    const BodyId crate = world.add(Box{4, -8, 8, 8}, movable_options);
    const BodyId player = world.add(Box{4, -20, 8, 12}, {.walker = Walker{}});
    const BodyId free_rider = world.add(Box{40, -8, 8, 8}, movable_options);
    const MoveResult result = world.move(lift, {5, -10});
    EXPECT_EQ(result.status, Status::crushing);
    EXPECT_EQ(result.position, (Vec2{3, -6}));
    EXPECT_EQ(list_crushed_bodies(result), (std::vector{crate, player}));
    EXPECT_EQ(world.position(player), (Vec2{7, -26}));
    EXPECT_EQ(world.position(free_rider), (Vec2{43, -14}));
}

TEST(Platform, ContinuesThroughCrushedBodyIfAsked) {
    World world;
    world.add(Box{0, 0, 64, 4});
    const BodyId press =
        world.add(Box{0, -20, 64, 8}, {.kind = Kind::platform, .continues_on_crush = true});
    const BodyId player = world.add(Box{4, -10, 8, 8}, movable_options);
    const MoveResult result = world.move(press, {0, 9});
    EXPECT_EQ(result.status, Status::crushing);
    EXPECT_EQ(result.position, (Vec2{0, -11}));
    EXPECT_EQ(list_crushed_bodies(result), std::vector{player});
    EXPECT_EQ(world.position(player), (Vec2{4, -8}));
}

TEST(Platform, SlidesRiderAsideUnderShallowCeiling) {
    World world;
    world.add(Polygon{{{0, -20}, {64, -20}, {0, -12}}});
    const BodyId lift = world.add(Box{0, 0, 200, 4}, {.kind = Kind::platform});
    const BodyId player = world.add(Box{8, -8, 8, 8}, movable_options);
    for (int frame = 0; frame < 20; ++frame) {
        ASSERT_EQ(world.move(lift, {0, -1}).status, Status::ok) << frame;
    }
    EXPECT_LT(length(world.position(player) - Vec2{64, -28}), 0.05) << world.position(player);
}

TEST(Platform, ShiftsWalkerPastCornerWithinReach) {
    for (const bool is_press : {false, true}) {
        World world;
        const BodyId floor = world.add(Box{0, 0, 64, 4}, {.kind = Kind::platform});
        const BodyId ceiling = world.add(Box{0, -20, 10, 10}, {.kind = Kind::platform});
        const BodyId player = world.add(Box{8, -8, 8, 8}, {.walker = Walker{.corner = 2}});
        EXPECT_EQ((is_press ? world.move(ceiling, {0, 6}) : world.move(floor, {0, -6})).status,
                  Status::ok);
        EXPECT_EQ(world.position(player), (Vec2{10, is_press ? -8.0 : -14.0}));
    }
}

TEST(Platform, PolygonCarriesAndPushes) {
    World world;
    world.add(Box{-100, 0, 400, 4});
    const BodyId ramp = world.add(Polygon{{{0, 0}, {32, -16}, {32, 0}}}, {.kind = Kind::platform});
    const BodyId rider = world.add(Box{8, -16, 8, 8}, {.walker = Walker{}});
    const BodyId crate = world.add(Box{36, -8, 8, 8}, movable_options);
    for (int frame = 0; frame < 10; ++frame) {
        ASSERT_EQ(world.move(ramp, {1.5, 0}).status, Status::ok);
    }
    EXPECT_EQ(world.position(ramp), (Vec2{15, -16}));
    EXPECT_EQ(world.position(rider), (Vec2{23, -16}));
    EXPECT_EQ(world.position(crate), (Vec2{47, -8}));
    for (const Vec2 displacement : {Vec2{-7, -3}, Vec2{5, 1}, Vec2{-9, 0.25}}) {
        const Vec2 ramp_position = world.move(ramp, displacement).position;
        EXPECT_EQ(world.position(rider), (ramp_position + Vec2{8, 0}));
    }
    EXPECT_THROW(world.move(world.add(Polygon{{{0, 50}, {8, 50}}}), {1, 0}), Error);
}

TEST(Platform, RiderFollowsThePlatformUnderItsCenter) {
    World world;
    const BodyId left = world.add(Box{0, 0, 32, 4}, {.kind = Kind::platform});
    const BodyId right = world.add(Box{30, 0, 32, 4}, {.kind = Kind::platform});
    const BodyId player = world.add(Box{22, -8, 10, 8}, {.walker = Walker{}});
    Trace trace;
    EXPECT_TRUE(world.move(right, {-1, 0}, {.trace = &trace}).carried.empty());
    EXPECT_EQ(std::ranges::count(trace.steps, Reason::other_carrier, &Step::reason), 1);
    EXPECT_EQ(world.move(left, {1, 0}).carried.size(), 1U);
    world.move(player, {7, 0});
    EXPECT_TRUE(world.move(left, {1, 0}).carried.empty());
    EXPECT_EQ(world.move(right, {-1, 0}).carried.size(), 1U);
}

TEST(Platform, WallsAndFloorOfOneVehicleMoveRiderOnceInAnyOrder) {
    std::array<std::size_t, 3> order{0, 1, 2};
    do {
        for (const double start_x : {4.0, 20.0}) {
            World world;
            const std::array parts{world.add(Box{0, 0, 32, 4}, {.kind = Kind::platform}),
                                   world.add(Box{0, -20, 4, 20}, {.kind = Kind::platform}),
                                   world.add(Box{28, -20, 4, 20}, {.kind = Kind::platform})};
            const BodyId player = world.add(Box{start_x, -8, 8, 8}, {.walker = Walker{}});
            for (int frame = 0; frame < 5; ++frame) {
                for (const std::size_t index : order) {
                    ASSERT_EQ(world.move(parts[index], {2, -1}).status, Status::ok);
                }
                world.move(player, {0, 0.5});
            }
            EXPECT_EQ(world.position(player), (Vec2{start_x + 10, -13}));
        }
    } while (std::ranges::next_permutation(order).found);
}

TEST(Platform, CarriesAndPushesThousandsOfTouchingBodies) {
    constexpr int body_count = 3000;
    World world;
    const BodyId floor = world.add(Box{-8, 0, 4 * body_count + 16, 4}, {.kind = Kind::platform});
    const BodyId wall = world.add(Box{-4, -20, 4, 18}, {.kind = Kind::platform});
    for (int index = 0; index < body_count; ++index) {
        world.add(Box{4.0 * index, -4, 4, 4}, movable_options);
    }
    EXPECT_EQ(world.move(floor, {3, 0}).carried.size(), body_count);
    EXPECT_EQ(world.move(wall, {5, 0}).carried.size(), body_count);
    EXPECT_EQ(world.position(world.bodies().back()), (Vec2{4 * body_count + 1, -4}));
}

} // namespace
} // namespace choque::testing
