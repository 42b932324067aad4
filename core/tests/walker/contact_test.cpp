#include "walker/walker_fixture.hpp"

namespace choque::testing {
namespace {

TEST(WalkerContacts, ResultNamesSideOfWall) {
    World world(TileMap::from_rows({"1001"}, {16, 16}));
    const BodyId body = world.add(Box{20, 0, 12, 14}, {.walker = Walker{}});
    const auto get_sides = [&](double dx) {
        const MoveResult result = world.move(body, {dx, 0});
        return std::pair(result.on_left_wall, result.on_right_wall);
    };
    EXPECT_EQ(get_sides(0), std::pair(false, false));
    EXPECT_EQ(get_sides(-50), std::pair(true, false));
    EXPECT_EQ(get_sides(50), std::pair(false, true));
    world.set_shape(body, Box{16, 0, 32, 14});
    EXPECT_EQ(get_sides(0), std::pair(true, true));
}

TEST(WalkerContacts, HeadBumpListsEveryTileNearestFirst) {
    World world(TileMap::from_rows({"1111"}, {16, 16}));
    const BodyId body = world.add(Box{14, 20, 22, 14}, {.walker = Walker{}});
    Trace trace;
    std::vector<int> columns;
    for (const Target& target : world.move(body, {0, -10}, {.trace = &trace}).bumped_targets) {
        columns.push_back(target.cell.column);
    }
    EXPECT_EQ(columns, (std::vector{1, 2, 0}));
    EXPECT_EQ(count_events(trace, StepKind::bump, Reason::none), 3);
    EXPECT_TRUE(world.move(body, {2, 0}).bumped_targets.empty());
}

TEST(WalkerContacts, CornerCorrectionIsNotHeadBump) {
    World world(TileMap::from_rows({"10"}, {16, 16}));
    const BodyId body = world.add(Box{14, 20, 12, 12}, {.walker = Walker{.corner = 4}});
    EXPECT_TRUE(world.move(body, {0, -16}).bumped_targets.empty());
}

TEST(WalkerContacts, StopsAtCeilingsPreventsSlideAlongSlopedCeiling) {
    for (const bool stops_at_ceilings : {false, true}) {
        World world;
        world.add(Polygon{{{0, 0}, {64, 0}, {0, 64}}});
        const BodyId body = world.add(Box{30, 40, 8, 8},
                                      {.walker = Walker{.stops_at_ceilings = stops_at_ceilings}});
        Trace trace;
        const MoveResult result = world.preview(body, {0, -10}, {.trace = &trace});
        EXPECT_EQ(result.position, stops_at_ceilings ? (Vec2{30, 34}) : (Vec2{32, 32}));
        EXPECT_TRUE(result.on_ceiling);
        EXPECT_EQ(count_events(trace, StepKind::respond, Reason::ceiling_stop), stops_at_ceilings);
        if (stops_at_ceilings) {
            EXPECT_EQ(world.preview(body, {-4, -8}).position, (Vec2{28, 36}));
            EXPECT_EQ(world.preview(body, {4, -16}).position, (Vec2{34, 32}));
        }
    }
}

TEST(StuckBodies, ReportEachSolidThatTheyOverlapDeepestFirst) {
    World world(TileMap::from_rows({"1111", "1111", "1111"}, {16, 16}));
    const BodyId bullet = world.add(Box{29, 22, 4, 4}, {.response = Response::touch});
    const MoveResult result = world.move(bullet, {5, 0});
    EXPECT_EQ(result.status, Status::stuck);
    ASSERT_EQ(result.contacts.size(), 2U);
    EXPECT_EQ(result.contacts[0],
              (Contact{{1, 0}, {32, 24}, {.cell = {1, 1}, .tile = solid_tile}}));
    EXPECT_EQ(result.contacts[1].target.cell, (Cell{2, 1}));

    const BodyId wall = world.add(Circle{500, 0, 50});
    world.set_position(bullet, {500, 0});
    EXPECT_EQ(world.move(bullet, {5, 0}).contacts.front().target.body, wall);
}

} // namespace
} // namespace choque::testing
