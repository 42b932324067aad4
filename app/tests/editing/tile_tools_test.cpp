#include "document/tiles/tile_painting.hpp"
#include "tests/editing/fixture.hpp"

#include <random>
#include <set>

namespace choque::model {
namespace {

/// Returns the 4-connected cells that hold the same tile as `start`, within the extent of `map`.
std::set<Cell> find_connected_region(const TileMap& map, Cell start) {
    const CellRange extent = map.extent().value_or(CellRange{});
    std::set<Cell> region;
    for (std::vector<Cell> stack{start}; !stack.empty();) {
        const auto [column, row] = stack.back();
        stack.pop_back();
        if (column >= extent.first.column && column <= extent.last.column &&
            row >= extent.first.row && row <= extent.last.row &&
            map.at({column, row}) == map.at(start) && region.insert({column, row}).second) {
            stack.insert(
                stack.end(),
                {{column - 1, row}, {column + 1, row}, {column, row - 1}, {column, row + 1}});
        }
    }
    return region;
}

TEST(TilePainting, LineConnectsEndpointsWithMinimumCellCount) {
    const Cell start_cell{-2, -3};
    for (int column_offset = -9; column_offset <= 9; ++column_offset) {
        for (int row_offset = -9; row_offset <= 9; ++row_offset) {
            const Cell end_cell{start_cell.column + column_offset, start_cell.row + row_offset};
            TileMap four_connected_line;
            TileMap eight_connected_line;
            paint_line(four_connected_line, start_cell, end_cell, solid_tile, 1,
                       Connectivity::four_connected);
            paint_line(eight_connected_line, start_cell, end_cell, solid_tile, 1,
                       Connectivity::eight_connected);
            ASSERT_TRUE(find_connected_region(four_connected_line, start_cell).contains(end_cell));
            ASSERT_EQ(int(four_connected_line.filled()),
                      std::abs(column_offset) + std::abs(row_offset) + 1);
            ASSERT_EQ(int(eight_connected_line.filled()),
                      std::max(std::abs(column_offset), std::abs(row_offset)) + 1);
            ASSERT_EQ(eight_connected_line.extent(), make_cell_range(start_cell, end_cell));
        }
    }
}

TEST(TilePainting, FloodFillChangesOnlyConnectedRegion) {
    std::mt19937 rng(3);
    const auto generate_cell = [&] { return Cell{int(rng() % 16) - 8, int(rng() % 16) - 8}; };
    for (int iteration = 0; iteration < 60; ++iteration) {
        TileMap map;
        map.set({-8, -8}, solid_tile);
        map.set({7, 7}, solid_tile);
        for (int i = 0; i < 130; ++i) {
            map.set(generate_cell(), solid_tile);
        }
        const Cell start = generate_cell();
        const Tile tile = map.at(start) == empty_tile ? solid_tile : empty_tile;
        TileMap expected = map;
        for (const Cell cell : find_connected_region(map, start)) {
            expected.set(cell, tile);
        }
        flood_fill(map, start, tile);
        ASSERT_EQ(map.hash(), expected.hash());
    }
}

TEST_F(EditorTest, RectangleAppliesFinalSizeAndRightButtonErases) {
    const std::size_t initial_tile_count = get_tile_map().filled();
    editor.set_tool(Tool::rectangle);
    drag_pointer({{-8, -8}, {-200, -200}, {-40, -20}});
    EXPECT_EQ(get_tile_map().filled(), initial_tile_count + 6);
    drag_pointer({{-8, -8}, {-40, -8}}, {}, PointerButton::right);
    EXPECT_EQ(workspace.history.get_world().tiles().filled(), initial_tile_count + 3);
    undo_and_sync();
    undo_and_sync();
    EXPECT_FALSE(document.is_modified());
}

TEST_F(EditorTest, PaintingBeyondLimitThrowsAndLeavesDocumentUnchanged) {
    editor.set_tool(Tool::fill);
    EXPECT_THROW(drag_pointer({{-100, -100}}), Error);
    editor.set_tool(Tool::rectangle);
    EXPECT_THROW(drag_pointer({{-100, -100}, {-100'000, -100'000}}), Error);
    editor.set_tool(Tool::brush);
    EXPECT_THROW(editor.handle_press({{1e6, 0}}, PointerButton::left), Error);
    editor.handle_release();
    EXPECT_FALSE(document.is_modified());
}

TEST_F(EditorTest, FlipsProduceFourSlopesWithOneTileKindEach) {
    Brush& brush = editor.options.brush;
    brush.kind = get_tile_presets()[1].make_kind(brush.tile_size);
    editor.set_tool(Tool::brush);
    for (int iteration = 0; iteration < 8; ++iteration) {
        drag_pointer({{24.0 + 16 * iteration, 82}});
        brush.apply_flip({.horizontal = true, .diagonal = true});
    }
    EXPECT_EQ(get_tile_map().kinds().size(), 6U);
    EXPECT_EQ(get_tile_map().at({1, 5}), get_tile_map().at({5, 5}));

    brush.kind = {.name = "water", .trigger = true, .layers = 4};
    drag_pointer({{40, 22}});
    brush = {};
    editor.set_tool(Tool::picker);
    drag_pointer({{40, 22}});
    EXPECT_EQ(brush.kind, (TileKind{.name = "water", .trigger = true, .layers = 4}));
}

} // namespace
} // namespace choque::model
