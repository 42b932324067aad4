#include <choque/choque.hpp>

#include <gtest/gtest.h>

namespace choque {
namespace {

std::string format_events(const MoveResult& result) {
    std::string text;
    for (const Event& event : result.events) {
        text += event.type == EventType::enter ? '+' : '-';
        text += std::to_string(event.other.is_tile() ? event.other.cell.column
                                                     : int(event.other.body.index));
    }
    return text;
}

TEST(Triggers, TileRegionEmitsOneEnterAndOneExit) {
    TileMap tiles({16, 16});
    const Tile trigger_tile = tiles.add_kind({.name = "water", .trigger = true});
    for (const int column : {1, 2, 3, 6, 7}) {
        tiles.set({column, 0}, trigger_tile);
    }
    World world(tiles);
    const BodyId player = world.add(Circle{4, 8, 4});
    EXPECT_EQ(format_events(world.preview(player, {200, 0})), "+1-3+6-7");
    std::string incremental_events;
    for (int move_index = 0; move_index < 100; ++move_index) {
        incremental_events += format_events(world.move(player, {2, 0}));
    }
    EXPECT_EQ(incremental_events, "+1-3+6-7");
}

TEST(Triggers, EventsFollowPathOrderThroughBounce) {
    World world;
    world.add(Box{10, -5, 2, 10}, {.kind = Kind::trigger});
    world.add(Box{20, -5, 20, 10}, {.kind = Kind::trigger});
    world.add(Box{30, -5, 2, 10});
    const BodyId circle_body = world.add(Circle{0, 0, 1}, {.response = Response::bounce});
    EXPECT_EQ(format_events(world.move(circle_body, {60, 0})), "+0-0+1-1+0-0");
}

TEST(Triggers, NextMoveReportsSpawnOrTeleportOverlap) {
    World world;
    world.add(Box{0, 0, 10, 10}, {.kind = Kind::trigger});
    const BodyId player = world.add(Box{2, 2, 4, 4});
    EXPECT_EQ(format_events(world.move(player, {})), "+0");
    world.set_position(player, {50, 50});
    EXPECT_EQ(format_events(world.move(player, {})), "-0");
}

TEST(Triggers, MovingTriggerSharesOverlapStateWithBody) {
    World world;
    const BodyId player = world.add(Box{20, 0, 4, 4});
    const BodyId trigger_body = world.add(Circle{0, 0, 8}, {.kind = Kind::trigger});
    EXPECT_EQ(format_events(world.move(trigger_body, {20, 0})), "+0");
    EXPECT_EQ(format_events(world.move(player, {1, 0})), "");
    EXPECT_EQ(format_events(world.move(player, {50, 0})), "-1");
}

TEST(Triggers, RemovedTriggerEmitsNoStaleEvent) {
    World world;
    const BodyId trigger_body = world.add(Circle{0, 0, 4}, {.kind = Kind::trigger});
    const BodyId player = world.add(Box{0, 0, 4, 4});
    EXPECT_EQ(format_events(world.move(player, {})), "+0");
    world.remove(trigger_body);
    EXPECT_EQ(format_events(world.move(player, {})), "");
    world.add(Circle{0, 0, 4}, {.kind = Kind::trigger});
    EXPECT_EQ(format_events(world.move(player, {})), "+0");
}

TEST(Triggers, ChangeOfKindEndsOverlapWithExit) {
    for (const std::uint32_t changed_index : {0U, 1U}) {
        World world;
        world.add(Box{0, 0, 10, 10}, {.kind = Kind::trigger});
        const BodyId player = world.add(Box{2, 2, 4, 4});
        const BodyId changed_body = world.bodies()[changed_index];
        const BodyOptions options = world.options(changed_body);
        EXPECT_EQ(format_events(world.move(player, {})), "+0");
        world.set_options(changed_body, {.kind = changed_index == 0 ? Kind::solid : Kind::trigger});
        EXPECT_EQ(format_events(world.move(player, {})), "-0");
        world.set_options(changed_body, options);
        world.set_position(player, {2, 2});
        EXPECT_EQ(format_events(world.move(player, {})), "+0");
        world.set_options(player, {.kind = Kind::trigger});
        world.set_options(player, {});
        EXPECT_EQ(format_events(world.move(player, {})), "");
    }
}

TEST(Triggers, TracksManyVisitorsThroughRemovals) {
    World world;
    const BodyId zone = world.add(Box{0, 0, 1000, 10}, {.kind = Kind::trigger});
    std::vector<BodyId> visitors;
    visitors.reserve(500);
    for (int index = 0; index < 500; ++index) {
        visitors.push_back(world.add(Box{2.0 * index, 2, 1, 1}));
    }
    EXPECT_EQ(world.move(zone, {}).events.size(), visitors.size());
    for (std::size_t index = 0; visitors.size() > 3; index = (index + 37) % visitors.size()) {
        world.remove(visitors[index]);
        visitors.erase(visitors.begin() + std::ptrdiff_t(index));
    }
    std::vector<BodyId> exited_bodies;
    for (const Event& event : world.move(zone, {0, 50}).events) {
        EXPECT_EQ(event.type, EventType::exit);
        exited_bodies.push_back(event.other.body);
    }
    EXPECT_EQ(exited_bodies, visitors);
}

TEST(Triggers, QueryListsCurrentTriggersOncePerTileKind) {
    TileMap tiles({16, 16});
    const Tile water = tiles.add_kind({.trigger = true});
    tiles.set({0, 0}, water);
    tiles.set({1, 0}, water);
    World world(tiles);
    const BodyId ladder = world.add(Box{16, 0, 4, 16}, {.kind = Kind::trigger});
    world.add(Box{20, 0, 4, 16}, {.kind = Kind::trigger});
    const BodyId player = world.add(Box{12, 0, 8, 8});
    std::vector<Target> targets;
    world.query_triggers(player, targets);
    EXPECT_EQ(targets, (std::vector<Target>{{.tile = water}, {.body = ladder}}));
    world.query_triggers(ladder, targets);
    EXPECT_EQ(targets, (std::vector<Target>{{.body = player}}));
    world.set_position(player, {100, 0});
    world.query_triggers(player, targets);
    EXPECT_TRUE(targets.empty());
}

TEST(OverlapMask, SweptEventsComeFromWhicheverBodyMoves) {
    World world;
    const BodyId enemy = world.add(Box{20, 0, 8, 8}, {.layers = 2, .overlap_mask = 4});
    const BodyId player = world.add(Box{0, 0, 8, 8}, {.layers = 4, .mask = 1});
    EXPECT_EQ(format_events(world.move(player, {100, 0})), "+0-0");
    const MoveResult result = world.move(enemy, {78, 0});
    EXPECT_EQ(format_events(result), "+1");
    EXPECT_EQ(result.position, (Vec2{98, 0}));
    EXPECT_EQ(world.move(enemy, {1, 0}).status, Status::ok);
    EXPECT_EQ(format_events(world.move(player, {1, 0})), "");
    world.set_options(enemy, {.layers = 2, .mask = 1});
    EXPECT_EQ(format_events(world.move(player, {})), "-0");
}

TEST(OverlapMask, DoesNotUnblockTiles) {
    World world(TileMap::from_rows({"01"}, {16, 16}));
    const BodyId body = world.add(Box{0, 0, 8, 8}, {.overlap_mask = all_layers});
    EXPECT_EQ(world.move(body, {50, 0}).position, (Vec2{8, 0}));
}

TEST(OverlapMask, BodiesOnOnePlatformKeepTheirOverlap) {
    World world;
    const BodyId platform = world.add(Box{0, 8, 64, 4}, {.kind = Kind::platform});
    const BodyOptions options{.layers = 2, .movable = true, .overlap_mask = 2};
    world.add(Box{0, 0, 8, 8}, options);
    world.add(Box{7, 0, 8, 8}, options);
    world.add(Box{16, 0, 8, 8}, options);
    EXPECT_EQ(format_events(world.move(platform, {5, 0})), "+2");
    EXPECT_EQ(format_events(world.move(platform, {30, -4})), "");
    EXPECT_EQ(format_events(world.move(platform, {-30, 4})), "");
}

} // namespace
} // namespace choque
