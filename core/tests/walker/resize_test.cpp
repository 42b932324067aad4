#include "walker/walker_fixture.hpp"

namespace choque::testing {
namespace {

TEST(SetShape, CrouchingByAnyHeightKeepsFeetOnOneWayFloor) {
    for (const bool is_circle : {false, true}) {
        World world;
        world.add(Box{-50, 16, 100, 4}, {.one_way = OneWay::up});
        double height = 14.3;
        const BodyId body =
            world.add(make_standing_shape(is_circle, {0, 10}, {12, height}), {.walker = Walker{}});
        world.move(body, {0, 20});
        for (int tenths = 40; tenths < 200; ++tenths) {
            // A game computes the new position from the position and its own, unrounded heights.
            const double new_height = tenths % 7 == 0 ? 8 + 1.0 / 512 : tenths / 10.0;
            const Vec2 position = world.position(body);
            world.set_shape(
                body,
                is_circle
                    ? Shape(Circle{0, position.y + (height - new_height) / 2, new_height / 2})
                    : Shape(Box{position.x, position.y + height - new_height, 12, new_height}));
            height = new_height;
            ASSERT_TRUE(world.move(body, {0, 1}).grounded) << height;
            ASSERT_EQ(get_feet_y(world, body), 16) << height;
        }
    }
}

TEST(SetShape, GrowingThroughThinFloorEndsAboveIt) {
    for (const bool is_circle : {false, true}) {
        World world;
        world.add(Box{-50, 0, 100, 1});
        const BodyId body = world.add(make_standing_shape(is_circle, {0, 0}, {4, 4}));
        world.move(body, {0, 1});
        world.set_shape(body, make_standing_shape(is_circle, {0, 8}, {12, 12}));
        world.set_shape(body, make_standing_shape(is_circle, {0, 10}, {14, 14}));
        World loaded_world(world.state());
        EXPECT_EQ(loaded_world.hash(), world.hash());
        EXPECT_EQ(loaded_world.move(body, {}).status, Status::pushed_out);
        EXPECT_EQ(get_feet_y(loaded_world, body), 0);
        EXPECT_FALSE(loaded_world.state().bodies[body.index].growth_origin);
    }
}

TEST(SetShape, GrowingInLowCorridorDoesNotLeaveIt) {
    for (const double top : {-4.0, -14.0}) {
        World world;
        world.add(Box{-50, 0, 100, 1});
        world.add(Box{-50, -6, 100, 1});
        const BodyId body = world.add(Box{0, -4, 8, 4}, {.walker = Walker{}});
        world.set_shape(body, Box{0, top, 8, 14});
        EXPECT_EQ(world.move(body, {0, 1}).status, Status::stuck);
    }
}

TEST(TryResize, KeepsEachAnchor) {
    for (const auto& [anchor, expected] : {std::pair{Anchor::feet, Vec2{2, 8}},
                                           {Anchor::center, {2, 4}},
                                           {Anchor::head, {2, 0}},
                                           {Anchor::top_left, {0, 0}}}) {
        World world;
        const BodyId body = world.add(Box{0, 0, 12, 14});
        EXPECT_TRUE(world.try_resize(body, {8, 6}, anchor));
        EXPECT_EQ(world.bounds(body), (Box{expected.x, expected.y, 8, 6}));
    }
}

TEST(TryResize, FeetFollowUpDirection) {
    const std::array<Vec2, 4> expected_positions{{{2, 8}, {2, 0}, {4, 4}, {0, 4}}};
    for (std::size_t index = 0; index < up_directions.size(); ++index) {
        World world;
        const BodyId body =
            world.add(Box{0, 0, 12, 14}, {.walker = Walker{.up_direction = up_directions[index]}});
        EXPECT_TRUE(world.try_resize(body, {8, 6}));
        EXPECT_EQ(world.position(body), expected_positions[index]);
    }
}

TEST(TryResize, RefusesToGrowIntoSolidButIgnoresOneWayAndFilteredTargets) {
    World world;
    world.add(Box{-50, 0, 100, 1});
    world.add(Box{-50, -10, 100, 1}, {.one_way = OneWay::down});
    const BodyId ceiling = world.add(Box{-50, -13, 100, 1});
    const BodyId body = world.add(Circle{0, -4, 4});
    const std::uint64_t hash = world.hash();
    EXPECT_FALSE(world.try_resize(body, {14, 14}));
    EXPECT_EQ(world.hash(), hash);
    EXPECT_TRUE(world.try_resize(body, {12, 12}));
    EXPECT_TRUE(world.try_resize(body, {14, 14}, Anchor::feet,
                                 [&](const Target& target) { return target.body != ceiling; }));
    EXPECT_EQ(world.position(body), (Vec2{0, -7}));
    EXPECT_TRUE(world.try_resize(body, {13, 13})) << "shrinking always succeeds";
}

TEST(TryResize, WideningOnSlopeStaysOnSlope) {
    for (const OneWay one_way : {OneWay::none, OneWay::up}) {
        World world;
        world.add(Polygon{{{-50, 50}, {50, -50}, {50, 50}}}, {.one_way = one_way});
        const BodyId body = world.add(Box{-8, -14, 8, 14}, {.walker = Walker{}});
        EXPECT_TRUE(world.try_resize(body, {14, 7}));
        EXPECT_EQ(world.position(body), (Vec2{-11, -10}));
        EXPECT_TRUE(world.move(body, {0, 1}).grounded);
    }
}

TEST(TryResize, RejectsInvalidArguments) {
    World world;
    const BodyId circle = world.add(Circle{0, 0, 4});
    EXPECT_THROW(world.try_resize(circle, {4, 6}), Error);
    EXPECT_THROW(world.try_resize(circle, {0, 0}), Error);
    EXPECT_THROW(world.try_resize(circle, {std::nan(""), 1}), Error);
    EXPECT_THROW(world.try_resize(circle, {4e6, 4e6}), Error);
    EXPECT_THROW(world.try_resize(world.add(Polygon{{{0, 0}, {1, 1}}}), {4, 4}), Error);
    EXPECT_THROW(world.try_resize({}, {4, 4}), Error);
}

TEST(CanFit, IgnoresOneWaySurfacesTriggersAndTouching) {
    World world(TileMap::from_rows({"101"}, {16, 16}));
    world.add(Box{16, 4, 16, 2}, {.one_way = OneWay::up});
    world.add(Box{16, 8, 16, 2}, {.kind = Kind::trigger});
    EXPECT_TRUE(world.can_fit(Box{16, 0, 16, 16}));
    EXPECT_FALSE(world.can_fit(Box{16, 0, 16 + subpixel, 16}));
    EXPECT_FALSE(world.can_fit(Box{16, 0, 16, 16}, {.triggers = true}));
    const BodyId body = world.add(Circle{24, 8, 2}, {.layers = 2});
    EXPECT_FALSE(world.can_fit(Circle{24, 8, 8}));
    EXPECT_TRUE(world.can_fit(Circle{24, 8, 8}, {.ignore = body}));
    EXPECT_TRUE(world.can_fit(Circle{24, 8, 8}, {.mask = default_layer}));
}

} // namespace
} // namespace choque::testing
