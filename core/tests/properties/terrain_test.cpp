#include "support/printers.hpp"
#include "support/random_generator.hpp"
#include "support/reference.hpp"

#include <gtest/gtest.h>

namespace choque::testing {
namespace {

/// Generates terrain of flat tiles and slopes. Elevations are in quarters of the tile height.
TileMap generate_terrain(RandomGenerator& rng, Vec2 tile_size, Vec2 origin, int column_count,
                         OneWay one_way) {
    TileMap tiles(tile_size, origin);
    int elevation = 0;
    for (int column = 0; column < column_count; ++column) {
        int next_elevation = elevation + rng.pick_value({-4, -4, -2, -1, 0, 0, 1, 2, 4, 4});
        const int row = (std::min(elevation, next_elevation) + 4'000) / 4 - 1'000;
        if (std::max(elevation, next_elevation) > row * 4 + 4) {
            next_elevation = elevation;
        }
        const int top_row = (std::min(elevation, next_elevation) + 4'000) / 4 - 1'000;
        const auto compute_surface_y = [&](int surface_elevation) {
            return (surface_elevation - top_row * 4) * tile_size.y / 4;
        };
        const Polygon ground_polygon{{{0, compute_surface_y(elevation)},
                                      {tile_size.x, compute_surface_y(next_elevation)},
                                      tile_size,
                                      {0, tile_size.y}}};
        tiles.set({column, top_row},
                  tiles.add_kind({.polygons = {ground_polygon}, .one_way = one_way}));
        if (one_way == OneWay::none) {
            tiles.set({column, top_row + 1}, solid_tile);
        }
        elevation = next_elevation;
    }
    return tiles;
}

bool overlaps_tiles(const TileMap& tiles, const Shape& shape) {
    const Cell center_cell = tiles.cell_at(get_shape_center(shape));
    for (int row = -3; row <= 3; ++row) {
        for (int column = -3; column <= 3; ++column) {
            for (const Shape& tile :
                 tiles.shapes_at({center_cell.column + column, center_cell.row + row})) {
                if (reference_overlaps(ReferenceShape(shape), ReferenceShape(tile))) {
                    return true;
                }
            }
        }
    }
    return false;
}

void check_terrain_traversal(int seed, OneWay one_way) {
    constexpr int column_count = 24;
    RandomGenerator rng(seed);
    const Vec2 tile_size = rng.pick_value<Vec2>({{16, 16}, {16, 15}, {8, 8}, {32, 20}});
    const Vec2 origin = rng.pick_value<Vec2>({{0, 0}, {-200, 7}, {-1'500'000, -1'000'000}});
    World world(generate_terrain(rng, tile_size, origin, column_count, one_way));
    const double speed =
        rng.pick_value({0.25, 1.0, 2.0, rng.generate_pixels(1, 6), rng.generate_pixels(6, 20)});
    const double gravity = rng.pick_value({0.0, 0.25, 1.0, 8.0});
    const Shape shape =
        rng.generate_box_or_circle(origin + Vec2{2 * tile_size.x, -20 * tile_size.y}, 16);
    const BodyId player = world.add(shape, {.walker = Walker{.snap = speed + 0.1}});
    ASSERT_TRUE(world.move(player, {0, 2'000}).grounded);

    const int move_count = std::min(600, int((column_count - 6) * tile_size.x / speed));
    for (const double dx : {speed, -speed}) {
        for (int move_index = 0; move_index < move_count; ++move_index) {
            const Vec2 start_position = world.position(player);
            SCOPED_TRACE(::testing::Message()
                         << "from " << start_position << " by " << dx << ", " << gravity);
            const MoveResult result = world.move(player, {dx, gravity});
            ASSERT_EQ(result.position.x, start_position.x + dx) << "stalls";
            ASSERT_TRUE(result.grounded) << "flickers";
            ASSERT_FALSE(result.on_wall);
            ASSERT_EQ(result.status, Status::ok);
            if (move_index % 8 == 0) {
                const Shape lowered_shape =
                    placed_at(shape, result.position + Vec2{0, 3 * subpixel});
                ASSERT_FALSE(overlaps_tiles(world.tiles(), world.shape(player)));
                ASSERT_TRUE(overlaps_tiles(world.tiles(), lowered_shape)) << "hops";
                const Vec2 rest_position = world.move(player, {0, 3}).position;
                ASSERT_EQ(rest_position.x, result.position.x) << "drifts";
                ASSERT_EQ(world.move(player, {0, 3}).position, rest_position) << "drifts";
            }
        }
    }
}

TEST(Terrain, WalkerStaysGroundedAtFullSpeedInBothDirections) {
    for (int seed = 0; seed < 200; ++seed) {
        ASSERT_NO_FATAL_FAILURE(check_terrain_traversal(seed, OneWay::none)) << "seed " << seed;
    }
}

TEST(Terrain, WalkerStaysGroundedOnOneWayTerrain) {
    for (int seed = 0; seed < 100; ++seed) {
        ASSERT_NO_FATAL_FAILURE(check_terrain_traversal(seed, OneWay::up)) << "seed " << seed;
    }
}

TEST(Terrain, StraightTileSlopeReportsOnlySlopeNormal) {
    for (int seed = 0; seed < 200; ++seed) {
        RandomGenerator rng(seed);
        const Vec2 tile_size = rng.pick_value<Vec2>({{16, 16}, {16, 15}, {8, 16}, {32, 20}});
        const bool is_mirrored = seed % 2 == 0;
        TileMap tiles(tile_size);
        const Tile slope_tile = tiles.add_kind(
            flipped({.polygons = {{{{0, tile_size.y}, {tile_size.x, 0}, tile_size}}}}, tile_size,
                    {is_mirrored}));
        for (int column = -60; column < 60; ++column) {
            tiles.set({column, is_mirrored ? column : -column}, slope_tile);
            tiles.set({column, (is_mirrored ? column : -column) + 1}, solid_tile);
        }
        World world(tiles);
        const BodyId body = world.add(rng.generate_box_or_circle({0, -60}, 16));
        const Vec2 normal =
            Vec2{is_mirrored ? tile_size.y : -tile_size.y, -tile_size.x} * (1 / length(tile_size));
        int contact_count = 0;
        for (int move_index = 0; move_index < 60; ++move_index) {
            const Vec2 displacement =
                move_index == 0 ? Vec2{0, 100}
                                : Vec2{rng.generate_pixels(-4, 4), rng.generate_pixels(0, 4)};
            for (const Contact& contact : world.move(body, displacement).contacts) {
                ASSERT_LT(length(contact.normal - normal), 1e-4)
                    << "seed " << seed << " " << move_index;
                ++contact_count;
            }
        }
        ASSERT_GT(contact_count, 10);
    }
}

} // namespace
} // namespace choque::testing
