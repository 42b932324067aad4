#include "support/printers.hpp"
#include "support/random_world_fixture.hpp"
#include "support/run_length.hpp"

#include <choque/move_test_case.hpp>
#include <choque/validation.hpp>

#include <gtest/gtest.h>

#include <cstdlib>

namespace choque {
namespace {

World make_tile_world(std::initializer_list<Cell> cells, const TileKind* kind = nullptr) {
    TileMap tiles;
    const Tile tile = kind != nullptr ? tiles.add_kind(*kind) : solid_tile;
    for (const Cell cell : cells) {
        tiles.set(cell, tile);
    }
    return World(tiles);
}

std::string format_validation_result(const World& world, const ObservedMove& move,
                                     double tolerance = default_tolerance) {
    const auto fault = validate_move(world, move, tolerance);
    return fault ? std::string(name_of(fault->kind)) + ": " + describe(*fault) : "right";
}

std::string format_validation_result(World world, Vec2 start_position, Vec2 displacement,
                                     const Resolver& resolver) {
    const BodyId body = world.add(Box{start_position.x, start_position.y, 16, 15});
    const auto fault = validate_move(world, body, start_position, displacement,
                                     world.move(body, displacement, {.resolver = &resolver}));
    return fault ? std::string(name_of(fault->kind)) + ": " + describe(*fault) : "right";
}

TEST(Validation, DetectsEverySnapFaultAndAcceptsExactResolver) {
    const auto expect_snap_fault = [](const World& world, Vec2 start_position, Vec2 displacement,
                                      const char* expected_fault) {
        EXPECT_EQ(format_validation_result(world, start_position, displacement, resolvers::snap()),
                  expected_fault);
        EXPECT_EQ(format_validation_result(world, start_position, displacement, resolvers::exact()),
                  "right")
            << expected_fault;
    };
    expect_snap_fault(make_tile_world({{2, 2}}), {16, 15}, {1, 1},
                      "inside: ended 1 px inside tile (2, 2)");
    expect_snap_fault(make_tile_world({{3, 1}}), {23, 15}, {10, 0},
                      "inside: ended 1 px inside tile (3, 1)");
    expect_snap_fault(make_tile_world({{2, 1}}), {16, 15}, {32, 0},
                      "through: passed through tile (2, 1), 15 px deep");
    expect_snap_fault(make_tile_world({{2, 1}, {1, 2}}), {16, 15}, {16, 16},
                      "through: passed through tile (2, 1), 7.5 px deep");
    expect_snap_fault(make_tile_world({{1, 0}, {2, 1}}), {16, 15}, {15, -15},
                      "inside: ended 15 px inside tile (2, 1)");
    expect_snap_fault(make_tile_world({{1, 3}, {2, 3}, {2, 1}}), {16, 29}, {2, 2},
                      "snag: lost 2 px of its move to tile (2, 1), which was not in the way");
}

TEST(Validation, DetectsGapFaultOfPredictResolver) {
    EXPECT_EQ(
        format_validation_result(make_tile_world({{2, 1}}), {13, 15}, {4, 0}, resolvers::predict()),
        "gap: stopped 3 px short of tile (2, 1)");
}

TEST(Validation, ReportsSnagAtTileSeam) {
    const World floor_world = make_tile_world({{0, 1}, {1, 1}, {2, 1}});
    for (const Shape& shape : {Shape(Box{4, 5, 10, 10}), Shape(Circle{14, 10, 5})}) {
        const Vec2 start_position = get_shape_position(shape);
        EXPECT_EQ(format_validation_result(floor_world,
                                           {shape, start_position + Vec2{1, 0}, Vec2{5, 1}}, 0.05),
                  "snag: lost 4 px of its move with nothing in the way");
        EXPECT_EQ(format_validation_result(floor_world,
                                           {shape, start_position + Vec2{2, 0}, Vec2{5, 1}}, 0.05)
                      .substr(0, 15),
                  "snag: lost 3 px");
        EXPECT_EQ(format_validation_result(floor_world,
                                           {shape, start_position + Vec2{5, 0}, Vec2{5, 1}}, 0.05),
                  "right");
    }
    EXPECT_EQ(format_validation_result(floor_world, {Box{4, 5, 10, 10}, {6, 5}, Vec2{5, 1}}),
              "snag: lost 3 px of its move to tile (1, 1), which was not in the way");
}

TEST(Validation, AcceptsEitherAxisOrder) {
    const World corner_world = make_tile_world({{1, 1}});
    const Box box{5, 4, 10, 10};
    for (const Vec2 end_position : {Vec2{9, 5}, Vec2{6, 8}}) {
        EXPECT_EQ(format_validation_result(corner_world, {box, end_position, Vec2{4, 4}}), "right");
    }
    EXPECT_EQ(format_validation_result(corner_world, {box, {6, 5}, Vec2{4, 4}}, 0).substr(0, 4),
              "snag");
}

TEST(Validation, AcceptsStaircasePathBetweenCorners) {
    const World staircase_world = make_tile_world({{1, 0}, {0, 2}, {2, 1}});
    EXPECT_EQ(format_validation_result(staircase_world, {Box{0, 0, 16, 15}, {16, 30}}), "right");
    EXPECT_EQ(format_validation_result(make_tile_world({{1, 0}, {0, 2}, {1, 1}}),
                                       {Box{0, 0, 16, 15}, {16, 30}})
                  .substr(0, 7),
              "through");
}

TEST(Validation, OneWaySurfaceBlocksOnlyFromOpenSide) {
    const TileKind one_way_kind{.one_way = OneWay::up};
    const World world = make_tile_world({{0, 1}, {1, 1}}, &one_way_kind);
    const Box box_above{4, 5, 10, 10};
    EXPECT_EQ(format_validation_result(world, {box_above, {4, 8}}).substr(0, 7), "through");
    EXPECT_EQ(
        format_validation_result(world, {.shape = box_above, .to = {4, 8}, .drop_through = true}),
        "right");
    EXPECT_EQ(format_validation_result(world, {box_above, {4, 5}, Vec2{0, 3}}), "right");
    EXPECT_EQ(format_validation_result(world, {Box{4, 31, 10, 10}, {4, 2}, Vec2{0, -29}}), "right");
    EXPECT_EQ(
        format_validation_result(world, {Box{4, 31, 10, 10}, {4, 30}, Vec2{0, -9}}).substr(0, 4),
        "snag");
}

TEST(Validation, SupportsSlopesAndCircles) {
    const TileKind slope_kind{.polygons = {{{{0, 15}, {16, 0}, {16, 15}}}}};
    const World slope_world = make_tile_world({{0, 0}}, &slope_kind);
    EXPECT_EQ(format_validation_result(slope_world, {Box{-8, 0, 4, 4}, {2, 0}, Vec2{10, 0}}),
              "right");
    EXPECT_EQ(format_validation_result(slope_world, {Box{-8, 0, 4, 4}, {11, 0}}).substr(0, 6),
              "inside");
    EXPECT_EQ(
        format_validation_result(slope_world, {Box{-8, 0, 4, 4}, {2, 0}, Vec2{20, 0}}).substr(0, 3),
        "gap");
    const World block_world = make_tile_world({{0, 0}});
    EXPECT_EQ(format_validation_result(block_world, {Circle{-9, -9, 5}, {-3, -4}}), "right");
    EXPECT_EQ(format_validation_result(block_world, {Circle{-9, -9, 5}, {-3, -3}}),
              "inside: ended 0.757 px inside tile (0, 0)");
}

TEST(Validation, IgnoresMaskedBodiesAndTriggers) {
    World world;
    world.add(Box{10, 0, 10, 10}, {.layers = 2});
    world.add(Box{10, 0, 10, 10}, {.kind = Kind::trigger});
    ObservedMove move{Box{0, 0, 5, 5}, {8, 0}};
    EXPECT_EQ(format_validation_result(world, move), "inside: ended 3 px inside body 0");
    move.options.mask = 1;
    EXPECT_EQ(format_validation_result(world, move), "right");
}

TEST(Validation, RejectsInvalidArguments) {
    EXPECT_THROW((void)validate_move(World(), {Box{0, 0, 0, 5}, {}}), Error);
    EXPECT_THROW((void)validate_move(World(), {Box{0, 0, 5, 5}, {std::nan(""), 0}}), Error);
    EXPECT_THROW((void)validate_move(World(), {Box{0, 0, 5, 5}, {}}, -1), Error);
    EXPECT_FALSE(validate_move(World(), {Box{limits::max_coordinate - 5, 0, 5, 5}, {0, 0}}));
}

// Covers every type of moving solid body against every type of obstacle, including pushes by
// platforms.
TEST(Validation, FindsNoFaultInMillionExactMoves) {
    const long long target_move_count = testing::get_run_length("CHOQUE_JUDGED_MOVES", 1'000'000);
    long validated_move_count = 0;
    int fault_count = 0;
    for (std::uint64_t seed = 1; validated_move_count < target_move_count && fault_count < 5;
         ++seed) {
        testing::RandomWorldFixture fixture(seed,
                                            seed % 2 == 0 ? Vec2{} : Vec2{-1'000'000, 900'000});
        for (int iteration = 0; iteration < 2500; ++iteration) {
            const std::size_t body_index = iteration % fixture.moving_bodies.size();
            const BodyId body = fixture.moving_bodies[body_index];
            const Vec2 start_position = fixture.world.position(body);
            const Vec2 displacement = fixture.generate_displacement(body_index);
            const MoveOptions options{.drop_through = fixture.rng.is_one_in(20)};
            const MoveResult result = fixture.world.move(body, displacement, options);
            validated_move_count +=
                static_cast<long>(fixture.world.options(body).kind == Kind::solid);
            if (const auto fault = validate_move(fixture.world, body, start_position, displacement,
                                                 result, options)) {
                const MoveTestCase test_case = extract_test_case(
                    fixture.world, body, start_position, displacement, options.drop_through);
                ADD_FAILURE() << "seed " << seed << ": " << describe(*fault) << '\n'
                              << as_cpp_test(minimize_test_case(test_case, resolvers::exact()),
                                             resolvers::exact());
                ++fault_count;
                break;
            }
        }
    }
}

} // namespace
} // namespace choque
