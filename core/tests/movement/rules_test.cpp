#include "support/printers.hpp"
#include "support/random_generator.hpp"
#include "support/reference.hpp"

#include <gtest/gtest.h>

namespace choque::testing {
namespace {

TEST(MovementRules, CornerHitPreservesLongerAxisAndTiePrefersX) {
    World world;
    world.add(Box{32, 32, 32, 32});
    const BodyId player = world.add(Box{16, 16, 16, 16});
    EXPECT_EQ(world.preview(player, {3, 2}).position, (Vec2{19, 16}));
    EXPECT_EQ(world.preview(player, {2, 3}).position, (Vec2{16, 19}));
    EXPECT_EQ(world.preview(player, {2, 2}).position, (Vec2{18, 16}));
}

TEST(MovementRules, ContactReportsTileUnderCenter) {
    World world(TileMap::from_rows({"00", "00", "11"}, {16, 16}));
    const BodyId player = world.add(Box{10, 0, 16, 16});
    const MoveResult result = world.move(player, {0, 100});
    ASSERT_EQ(result.contacts.size(), 1U);
    EXPECT_EQ(result.contacts[0].target.cell, (Cell{1, 2}));
    EXPECT_EQ(result.contacts[0].point, (Vec2{21, 32}));
}

TEST(MovementRules, MaximumDisplacementStopsAtZeroThicknessWall) {
    for (const Shape& shape :
         {Shape(Box{0, 0, subpixel, subpixel}), Shape(Circle{0, 0, subpixel})}) {
        World world;
        world.add(Polygon{{{16'000, -2e6}, {16'000, 2e6}}});
        const MoveResult result =
            world.move(world.add(shape), {limits::max_displacement, -limits::max_displacement});
        EXPECT_EQ(result.position, (Vec2{16'000 - subpixel, -limits::max_displacement}));
    }
}

TEST(MovementRules, CircleSlidesOnLargestCircleAndLongestSlope) {
    for (const Shape& ground_shape :
         {Shape(Circle{0, 1e6, 1e6}), Shape(Polygon{{{-2e6, 1e6}, {2e6, -1e6}, {2e6, 2e6}}})}) {
        World world;
        world.add(ground_shape);
        const BodyId circle_body = world.add(Circle{1, -50, 8});
        for (int move_index = 0; move_index < 50; ++move_index) {
            const MoveResult result = world.move(circle_body, {-40, 120});
            ASSERT_TRUE(result.grounded);
            ASSERT_FALSE(overlaps(world.shape(circle_body), ground_shape));
        }
        EXPECT_LT(world.position(circle_body).x, -1'000);
    }
}

TEST(MovementRules, NearlyPerpendicularMoveSlides) {
    World world;
    world.add(Circle{0, 20, 10});
    const BodyId circle_body = world.add(Circle{0.5, 0.0078125, 10});
    EXPECT_NEAR(world.move(circle_body, {0, 3}).position.x, 0.575, 0.01);
}

TEST(MovementRules, TouchDiscardsRemainderAndBounceReflectsIt) {
    World world;
    world.add(Box{-100, 10, 200, 5});
    const BodyId touch_body = world.add(Circle{0, 0, 2}, {.response = Response::touch});
    EXPECT_EQ(world.move(touch_body, {20, 20}).position, (Vec2{8, 8}));
    const BodyId bounce_body = world.add(Circle{-50, 0, 2}, {.response = Response::bounce});
    EXPECT_EQ(world.move(bounce_body, {20, 20}).position, (Vec2{-30, -4}));
}

TEST(MovementRules, BounceOffSlopePreservesPathLength) {
    World world;
    world.add(Polygon{{{0, 40}, {40, 0}}});
    const BodyId box = world.add(Box{16, 0, 4, 4}, {.response = Response::bounce});
    EXPECT_EQ(world.move(box, {0, 26}).position, (Vec2{6, 16}));
}

TEST(MovementRules, BounceSlidesInExactFitGapAndReportsIterationLimitInNarrowGap) {
    World world;
    world.add(Box{-10, -500, 10, 1'000});
    world.add(Box{8, -500, 10, 1'000});
    const BodyId circle_body = world.add(Box{0, 0, 8, 8}, {.response = Response::bounce});
    EXPECT_EQ(world.move(circle_body, {5, 5}).position, (Vec2{0, 5}));
    world.set_shape(circle_body, Box{0, 0, 8 - subpixel, 8});
    const MoveResult result = world.move(circle_body, {1'000, 0});
    EXPECT_EQ(result.status, Status::gave_up);
    EXPECT_TRUE(result.position.x == 0 || result.position.x == subpixel);
}

TEST(MovementRules, OneWaySurfacesBlockOnlyFromOpenSide) {
    for (const auto& [one_way, open_normal] : {std::pair{OneWay::up, Vec2{0, -1}},
                                               {OneWay::down, {0, 1}},
                                               {OneWay::left, {-1, 0}},
                                               {OneWay::right, {1, 0}}}) {
        World world;
        world.add(Box{-8, -8, 16, 16}, {.one_way = one_way});
        const BodyId circle_body = world.add(Circle{open_normal.x * 20, open_normal.y * 20, 4});
        EXPECT_EQ(world.preview(circle_body, open_normal * -40).position, open_normal * 12);
        EXPECT_EQ(world.move(circle_body, open_normal * -40, {.drop_through = true}).position,
                  open_normal * -20);
        EXPECT_EQ(world.move(circle_body, open_normal * 31).position, open_normal * 11);
        EXPECT_EQ(world.move(circle_body, open_normal * -5).position, open_normal * 6);
    }
}

TEST(MovementRules, MasksAndFiltersSkipObstaclesAndTraceRecordsReason) {
    World world;
    const BodyId masked_body = world.add(Box{10, 0, 4, 8}, {.layers = 2});
    const BodyId filtered_body = world.add(Box{20, 0, 4, 8}, {.user_data = 7});
    const BodyId trigger_body = world.add(Box{30, 0, 4, 8}, {.kind = Kind::trigger});
    const BodyId one_way_body = world.add(Box{40, 0, 4, 8}, {.one_way = OneWay::right});
    const BodyId player = world.add(Box{0, 0, 8, 8}, {.mask = default_layer});
    EXPECT_EQ(world.preview(player, {45, 0}).position.x, 12);

    Trace trace;
    const auto accepts_target = [&](const Target& target) {
        return world.options(target.body).user_data != 7;
    };
    EXPECT_EQ(world.move(player, {45, 0}, {.trace = &trace, .filter = accepts_target}).position.x,
              45);
    std::vector<std::pair<BodyId, Reason>> skipped_bodies;
    for (const Step& event : trace.steps) {
        if (event.kind == StepKind::skip) {
            skipped_bodies.emplace_back(event.target.body, event.reason);
        }
    }
    EXPECT_EQ(skipped_bodies, (decltype(skipped_bodies){{masked_body, Reason::mask},
                                                        {filtered_body, Reason::filter},
                                                        {trigger_body, Reason::trigger},
                                                        {one_way_body, Reason::one_way_side}}));
}

TEST(MovementRules, TraceRecordsHiddenFace) {
    World world(TileMap::from_rows({"00", "11"}, {16, 16}));
    Trace trace;
    world.move(world.add(Box{0, 0, 16, 16}), {2, 3}, {.trace = &trace});
    EXPECT_TRUE(std::ranges::any_of(trace.steps, [](const Step& event) {
        return event.reason == Reason::hidden_face && event.keypad == 3;
    }));
    EXPECT_EQ(trace.neighbours[1].state, NeighborState::hit);
    EXPECT_EQ(trace.neighbours[2].state, NeighborState::solid);
    EXPECT_TRUE(trace.y_only.is_blocked && !trace.x_only.is_blocked);
    ASSERT_EQ(trace.corrections.size(), 1U);
    EXPECT_EQ(trace.corrections[0].to - trace.corrections[0].from, (Vec2{0, -3}));
}

TEST(MovementRules, TileMapsWithDifferentGridsAllCollide) {
    World world(TileMap::from_rows({"1111"}, {16, 16}, {0, 32}));
    world.set_tiles(TileMap::from_rows({"1", "1"}, {5, 9}, {41, 14}), 1);
    const MoveResult result = world.move(world.add(Box{0, 24, 8, 8}), {60, 1});
    EXPECT_EQ(result.position, (Vec2{33, 24}));
    EXPECT_EQ(result.contacts.back().target.map, 1);
}

TEST(Depenetration, ResolvesOverlapAfterTileChangeTeleportAndResize) {
    World world(TileMap({16, 16}));
    const BodyId player = world.add(Box{0, -13, 16, 16});
    world.set_tile({0, 0}, solid_tile);
    EXPECT_EQ(world.move(player, {}).position, (Vec2{0, -16}));
    world.set_position(player, {14, 1});
    EXPECT_EQ(world.move(player, {}).position, (Vec2{16, 1}));
    world.set_shape(player, Circle{19, 20, 10});
    const MoveResult result = world.move(player, {});
    EXPECT_EQ(result.status, Status::pushed_out);
    EXPECT_LT(length(result.position - Vec2{22, 24}), 2 * subpixel);
}

TEST(Depenetration, DoesNotCrossAnotherObstacle) {
    World world;
    world.add(Box{0, 0, 100, 100});
    world.add(Polygon{{{-50, -3}, {150, -3}}});
    EXPECT_EQ(world.move(world.add(Box{40, 1, 32, 2}), {}).position, (Vec2{40, -2}));
    EXPECT_EQ(world.move(world.add(Box{40, 1, 32, 4}), {}).status, Status::stuck);
}

TEST(Traces, TruncateCandidatesAtLimitButRetainContact) {
    TileMap tiles({1, 1});
    for (int row = 0; row < 40; ++row) {
        tiles.set_row({0, row}, std::vector<Tile>(600, solid_tile));
    }
    World world(tiles);
    Trace trace;
    world.move(world.add(Box{0, -9, 600, 8}), {0, 40}, {.trace = &trace});
    EXPECT_EQ(trace.result.position, (Vec2{0, -8}));
    EXPECT_NEAR(double(trace.steps.size()), double(limits::max_trace_event_count), 8);
    EXPECT_EQ(std::ranges::count(trace.steps, StepKind::contact, &Step::kind), 1);
}

TEST(Depenetration, ResolvesShallowOverlapOfLargeBodyAndAbortsWhenFullyEmbedded) {
    TileMap tiles({1, 1});
    for (int row = 0; row < 600; ++row) {
        tiles.set_row({0, row}, std::vector<Tile>(600, solid_tile));
    }
    World world(tiles);
    const BodyId body = world.add(Box{200, -195, 200, 200});
    EXPECT_EQ(world.move(body, {}).position, (Vec2{200, -200}));
    world.set_position(body, {200, 200});
    const MoveResult embedded_result = world.move(body, {1, 0});
    EXPECT_EQ(embedded_result.status, Status::gave_up);
    EXPECT_EQ(embedded_result.position, (Vec2{200, 200}));
}

TEST(Depenetration, UsesMinimumDisplacementAmongTiles) {
    int checked_count = 0;
    for (int seed = 0; seed < 150; ++seed) {
        RandomGenerator rng(seed);
        World world(TileMap({4, 3}, {-500, -20}));
        std::vector<Box> tiles;
        for (int i = 0; i < 25; ++i) {
            const Cell cell{rng.generate_int(-5, 5), rng.generate_int(-5, 5)};
            world.set_tile(cell, solid_tile);
            tiles.push_back(world.tiles().cell_box(cell));
        }
        const Box box{-502, -22, 6, 6};
        const auto is_collision_free = [&](Vec2 displacement) {
            return std::ranges::none_of(tiles, [&](const Box& tile) {
                return overlaps(placed_at(box, get_shape_position(box) + displacement), tile);
            });
        };
        const auto crosses_other_tile = [&](Vec2 displacement) {
            return std::ranges::any_of(tiles, [&](const Box& tile) {
                return !overlaps(box, tile) &&
                       reference_overlaps(ReferenceShape(box).compute_swept_shape(displacement),
                                          ReferenceShape(tile));
            });
        };
        Vec2 shortest_displacement{7, 0};
        for (int x = -6; x <= 6; ++x) {
            for (int y = -6; y <= 6; ++y) {
                const Vec2 displacement{double(x), double(y)};
                shortest_displacement = length(displacement) < length(shortest_displacement) &&
                                                is_collision_free(displacement)
                                            ? displacement
                                            : shortest_displacement;
            }
        }
        const MoveResult result = world.move(world.add(box), {});
        const Vec2 actual_displacement = result.position - get_shape_position(box);
        ASSERT_FALSE(crosses_other_tile(actual_displacement)) << seed;
        if (length(shortest_displacement) > 6) {
            ASSERT_EQ(result.status, Status::stuck) << seed;
        } else if (!crosses_other_tile(shortest_displacement)) {
            ASSERT_EQ(length(actual_displacement), length(shortest_displacement)) << seed;
            ++checked_count;
        }
    }
    EXPECT_GT(checked_count, 100);
}

TEST(Depenetration, UsesMinimumDisplacementAmongCirclesAndPolygons) {
    for (int seed = 0; seed < 300; ++seed) {
        RandomGenerator rng(seed);
        World world;
        const Shape shape = rng.generate_box_or_circle({-3, -3}, 16);
        std::vector<Shape> obstacles;
        while (obstacles.size() < 3) {
            if (const Shape obstacle = rng.generate_shape(rng.generate_point(-12, 12), 16);
                overlaps(shape, obstacle)) {
                obstacles.push_back(obstacle);
                world.add(obstacle);
            }
        }
        const MoveResult result = world.move(world.add(shape), {});
        const double size = std::max(get_shape_bounds(shape).w, get_shape_bounds(shape).h);
        const double depenetration_distance =
            result.status == Status::stuck ? size
                                           : length(result.position - get_shape_position(shape));
        for (int trial = 0; trial < 300; ++trial) {
            const double angle = trial * 0.021;
            const double shorter_distance = (depenetration_distance - 0.05) *
                                            (trial % 2 == 0 ? 1 : rng.generate_int(0, 99) / 100.0);
            const Shape moved_shape =
                placed_at(shape, get_shape_position(shape) +
                                     Vec2{std::cos(angle), std::sin(angle)} * shorter_distance);
            ASSERT_TRUE(std::ranges::any_of(
                obstacles, [&](const Shape& obstacle) { return overlaps(moved_shape, obstacle); }))
                << "seed " << seed << ": " << shorter_distance << " is enough, not "
                << depenetration_distance;
        }
    }
}

} // namespace
} // namespace choque::testing
