#include "support/printers.hpp"

#include <gtest/gtest.h>

namespace choque {
namespace {

constexpr BodyOptions crate_options{.pushable = true};
constexpr BodyOptions walker_options{.walker = Walker{.snap = 4, .step_up = 4}};

class Pushable : public ::testing::Test {
protected:
    Pushable() { world.add(Box{-100, 0, 400, 8}); }

    World world;
};

TEST_F(Pushable, PushedCrateCarriesItsStack) {
    const BodyId player = world.add(Box{0, -14, 12, 14}, walker_options);
    const BodyId crate = world.add(Box{13, -16, 16, 16}, crate_options);
    const BodyId top_crate = world.add(Box{20, -24, 8, 8}, crate_options);
    const BodyId bird = world.add(Circle{24, -26, 2}, {.movable = true});
    Trace trace;
    const MoveResult preview_result = world.preview(player, {3, 0.5}, {.trace = &trace});
    const MoveResult result = world.move(player, {3, 0.5});
    EXPECT_TRUE(result == preview_result);
    EXPECT_EQ(result.position, (Vec2{3, -14}));
    EXPECT_TRUE(result.grounded && result.on_right_wall);
    EXPECT_EQ(result.carried.size(), 3U);
    EXPECT_EQ(world.position(crate), (Vec2{15, -16}));
    EXPECT_EQ(world.position(top_crate), (Vec2{22, -24}));
    EXPECT_EQ(world.position(bird), (Vec2{26, -26}));
    EXPECT_EQ(std::ranges::count(trace.steps, Reason::push, &Step::reason), 1);
    EXPECT_EQ(std::ranges::count(trace.steps, Reason::ride, &Step::reason), 2);
}

TEST_F(Pushable, BodyThatIsNotPushableBlocksTheRow) {
    const BodyId player = world.add(Box{0, -14, 12, 14}, walker_options);
    const BodyId crate = world.add(Box{12, -16, 16, 16}, crate_options);
    const BodyId guard = world.add(Box{30, -14, 12, 14}, walker_options);
    const MoveResult result = world.move(player, {10, 0});
    EXPECT_EQ(result.position, (Vec2{2, -14}));
    EXPECT_EQ(result.contacts.back().target.body, crate);
    EXPECT_EQ(world.position(guard), (Vec2{30, -14}));
}

TEST_F(Pushable, BlockedCrateStopsThePushOfAnother) {
    world.add(Box{22, -8, 8, 8});
    const BodyId pusher = world.add(Box{0, -30, 12, 30});
    const BodyId high_crate = world.add(Box{12, -30, 8, 8}, crate_options);
    world.add(Box{12, -8, 8, 8}, crate_options);
    EXPECT_EQ(world.move(pusher, {10, 0}).position, (Vec2{2, -30}));
    EXPECT_EQ(world.position(high_crate), (Vec2{14, -30}));
}

TEST_F(Pushable, WalkerPushesCratesOverSlopeAtFullSpeed) {
    world.add(Polygon{{{60, 0}, {92, -16}, {300, -16}, {300, 0}}});
    for (const Shape& shape : {Shape(Box{0, -14, 12, 14}), Shape(Circle{5, -7, 7})}) {
        World copy = world;
        const BodyId player = copy.add(shape, walker_options);
        const std::array crates{copy.add(Box{12, -16, 16, 16}, crate_options),
                                copy.add(Box{28, -16, 16, 16}, crate_options)};
        for (int frame = 0; frame < 60; ++frame) {
            copy.move(player, {2, 0.5});
            for (const BodyId crate : crates) {
                copy.move(crate, {0, frame < 58 ? 0.0 : 8.0});
            }
        }
        EXPECT_NEAR(copy.bounds(player).x, get_shape_bounds(shape).x + 120, 0.05);
        EXPECT_LT(length(copy.position(crates[1]) - Vec2{148, -32}), 0.05)
            << copy.position(crates[1]);
    }
}

TEST_F(Pushable, WalkerDoesNotPushItsFloor) {
    const BodyId crate = world.add(Box{0, -50, 16, 16}, crate_options);
    const BodyId player = world.add(Box{0, -64, 12, 14}, walker_options);
    EXPECT_EQ(world.move(player, {1, 3}).position, (Vec2{1, -64}));
    EXPECT_EQ(world.position(crate), (Vec2{0, -50}));
}

TEST_F(Pushable, TopDownWalkerPushesInEveryDirectionAndDragsNothing) {
    for (const Vec2 direction : up_directions) {
        World copy = world;
        const auto add_crate = [&](Vec2 offset, const BodyOptions& options) {
            return copy.add(Box{offset.x, offset.y - 100, 8, 8}, options);
        };
        const BodyId player = add_crate({}, {.walker = Walker{.top_down = true}});
        add_crate(direction * 8, crate_options);
        add_crate(direction * 16, crate_options);
        add_crate(direction * 8 + Vec2{direction.y, direction.x} * 8, crate_options);
        const MoveResult result = copy.move(player, direction * 3);
        EXPECT_EQ(result.position, (Vec2{0, -100} + direction * 3));
        EXPECT_EQ(result.carried.size(), 2U);
    }
}

TEST_F(Pushable, FilterAndMaskExcludeCrate) {
    const BodyId player = world.add(Box{0, -14, 12, 14}, {.mask = 3});
    const BodyId crate = world.add(Box{12, -16, 16, 16}, crate_options);
    world.add(Box{13, -16, 16, 16}, {.layers = 4, .pushable = true});
    const auto is_not_crate = [&](const Target& target) { return target.body != crate; };
    const MoveResult result = world.move(player, {5, 0}, {.filter = is_not_crate});
    EXPECT_EQ(result.position, (Vec2{5, -14}));
    EXPECT_TRUE(result.carried.empty());
}

TEST_F(Pushable, PushedCrateEmitsTriggerEvents) {
    const BodyId player = world.add(Box{0, -14, 12, 14}, walker_options);
    const BodyId crate = world.add(Box{12, -16, 16, 16}, crate_options);
    const BodyId button = world.add(Box{30, -2, 8, 2}, {.kind = Kind::trigger});
    const MoveResult result = world.move(player, {5, 0});
    ASSERT_EQ(result.events.size(), 1U);
    EXPECT_EQ(result.events[0], (Event{EventType::enter, crate, {.body = button}}));
}

TEST_F(Pushable, CarrierKeepsRiderOverStepsHillsAndJumps) {
    world.add(Box{30, -3, 30, 3});
    world.add(Polygon{{{80, 0}, {100, -10}, {120, 0}}});
    const BodyId horse =
        world.add(Box{0, -16, 24, 16}, {.walker = walker_options.walker, .carries_riders = true});
    const BodyId rider = world.add(Box{6, -30, 12, 14}, walker_options);
    for (int frame = 1; frame <= 60; ++frame) {
        const MoveResult result = world.move(horse, {2.5, frame > 55 ? -3 : 0.5});
        ASSERT_EQ(result.position.x, 2.5 * frame);
        ASSERT_FALSE(result.on_ceiling);
        ASSERT_EQ(world.position(rider), (result.position + Vec2{6, -14})) << frame;
        ASSERT_TRUE(world.move(rider, {0, 0.5}).grounded);
    }
}

TEST_F(Pushable, RiderAtCeilingStopsItsCarrier) {
    world.add(Box{0, -40, 100, 8});
    const BodyId horse =
        world.add(Box{0, -16, 24, 16}, {.walker = Walker{}, .carries_riders = true});
    const BodyId rider = world.add(Box{6, -30, 12, 14}, walker_options);
    const MoveResult result = world.move(horse, {3, -6});
    EXPECT_EQ(result.position, (Vec2{3, -18}));
    EXPECT_TRUE(result.on_ceiling);
    EXPECT_TRUE(result.events.empty());
    EXPECT_EQ(world.position(rider), (Vec2{9, -32}));
}

TEST_F(Pushable, OrdinaryBodyCarriesNothing) {
    const BodyId enemy = world.add(Box{0, -16, 24, 16}, walker_options);
    world.add(Box{6, -30, 12, 14}, walker_options);
    EXPECT_TRUE(world.move(enemy, {3, 0}).carried.empty());
}

} // namespace
} // namespace choque
