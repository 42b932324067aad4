#include "support/printers.hpp"
#include "support/random_generator.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <map>

namespace choque::testing {
namespace {

TEST(TileMap, MatchesStdMapWhileGrowingInEveryDirection) {
    RandomGenerator rng(1);
    TileMap tiles;
    tiles.add_kind({.one_way = OneWay::up});
    std::map<Cell, Tile> expected;
    for (int iteration = 1; iteration < 600; ++iteration) {
        const Cell first_cell{rng.generate_int(-iteration, iteration),
                              rng.generate_int(-iteration / 4, iteration / 4)};
        std::vector<Tile> row_tiles(rng.generate_int(1, 90), Tile(rng.generate_int(0, 2)));
        row_tiles.back() = empty_tile;
        tiles.set_row(first_cell, row_tiles);
        for (int index = 0; index < int(row_tiles.size()); ++index) {
            expected[{first_cell.column + index, first_cell.row}] = row_tiles[index];
        }
    }
    TileMap rebuilt_map;
    rebuilt_map.add_kind({.one_way = OneWay::up});
    CellRange extent;
    std::size_t filled_count = 0;
    for (const auto& [cell, tile] : expected) {
        ASSERT_EQ(tiles.at(cell), tile);
        std::array<Tile, 2> read_buffer{};
        tiles.read_row({cell.column - 1, cell.row}, read_buffer);
        ASSERT_EQ(read_buffer[1], tile);
        rebuilt_map.set(cell, tile);
        if (tile != empty_tile) {
            ++filled_count;
            extent = {
                {std::min(extent.first.column, cell.column), std::min(extent.first.row, cell.row)},
                {std::max(extent.last.column, cell.column), std::max(extent.last.row, cell.row)}};
        }
    }
    EXPECT_EQ(tiles.filled(), filled_count);
    EXPECT_EQ(tiles.extent(), extent);
    EXPECT_EQ(tiles.hash(), rebuilt_map.hash());
}

TEST(TileMap, CellLookupUsesFloorDivisionForAnyGrid) {
    RandomGenerator rng(2);
    for (int trial = 0; trial < 5'000; ++trial) {
        const Vec2 size{rng.pick_value({subpixel, 3 * subpixel, 15.0, 1'999'999.0}),
                        rng.generate_pixels(1, 100)};
        const TileMap tiles(size, rng.generate_point(-2'000'000, 2'000'000));
        const Vec2 point = rng.generate_point(-2'000'000, 2'000'000);
        const Box box = tiles.cell_box(tiles.cell_at(point));
        ASSERT_TRUE(box.x <= point.x && point.x < box.x + box.w) << point;
        ASSERT_TRUE(box.y <= point.y && point.y < box.y + box.h) << point;
    }
    EXPECT_EQ(TileMap().cell_at({-0.0001, 15}), (Cell{-1, 1}));
}

TEST(TileMap, StoresOnlyNonEmptyChunks) {
    TileMap tiles;
    tiles.set({-8'000, -8'000}, solid_tile);
    tiles.set({8'000, 8'000}, solid_tile);
    EXPECT_EQ(tiles.chunks().size(), 2U);
    tiles.set({8'000, 8'000}, empty_tile);
    EXPECT_EQ(tiles.chunks().size(), 1U);
}

TEST(TileMap, CopyIsIndependent) {
    TileMap tiles = TileMap::from_rows({"10", ".#"});
    const TileMap copy = tiles;
    tiles.set({0, 0}, tiles.add_kind({.trigger = true}));
    EXPECT_EQ(copy.at({0, 0}), solid_tile);
    EXPECT_EQ(copy.kinds().size(), 2U);
    EXPECT_EQ(copy.filled(), 2U);
    EXPECT_NE(copy.hash(), tiles.hash());
}

TEST(TileMap, RejectsOutOfRangeValuesAndRemainsUnchanged) {
    TileMap tiles = TileMap::from_rows({"1"});
    tiles.set({limits::max_tiles_per_side - 1, 0}, solid_tile);
    const std::uint64_t hash = tiles.hash();
    EXPECT_THROW(tiles.set({-1, 0}, solid_tile), Error);
    EXPECT_THROW(tiles.set({0, 2'000'000'000}, solid_tile), Error);
    EXPECT_THROW(tiles.set({1, 0}, 7), Error);
    EXPECT_THROW(tiles.set_grid({0, 16}, {}), Error);
    EXPECT_THROW(tiles.set_grid({1'000, 16}, {}), Error);
    EXPECT_THROW(tiles.add_kind({.polygons = {{{{0, 0}, {17, 0}, {0, 9}}}}}), Error);
    EXPECT_EQ(tiles.hash(), hash);

    tiles.set({limits::max_tiles_per_side - 1, 0}, empty_tile);
    tiles.set({-9'000, 0}, solid_tile);
    EXPECT_EQ(tiles.filled(), 2U);
}

TEST(TileMap, PolygonsFlipAndScaleWithTile) {
    const TileKind slope_kind{.polygons = {{{{0, 16}, {16, 8}, {16, 16}}}}, .one_way = OneWay::up};
    const TileKind rotated_kind =
        flipped(slope_kind, {16, 16}, {.horizontal = true, .diagonal = true});
    EXPECT_EQ(rotated_kind.one_way, OneWay::right);
    EXPECT_EQ(rotated_kind.polygons[0], (Polygon{{{0, 0}, {8, 16}, {0, 16}}}));

    TileMap tiles({16, 16});
    tiles.set({1, 0}, tiles.add_kind(slope_kind));
    tiles.set_grid({32, 8}, {100, 0});
    EXPECT_EQ(get_shape_bounds(tiles.shapes_at({1, 0}).at(0)), (Box{132, 4, 32, 4}));
}

} // namespace
} // namespace choque::testing
