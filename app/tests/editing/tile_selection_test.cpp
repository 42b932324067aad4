#include "tests/editing/fixture.hpp"

namespace choque::model {
namespace {

/// Starts with a full tile in cell (2, 2) and a rising slope in (3, 2), both selected.
class TileSelectionTest : public EditorTest {
protected:
    TileSelectionTest() {
        TileMap map = get_tile_map();
        map.set({2, 2}, solid_tile);
        map.set({3, 2}, map.add_kind({.polygons = {rising_slope}, .one_way = OneWay::left}));
        document.set_tiles(0, map);
        initial_hash = map.hash();
        editor.set_tool(Tool::tile_select);
        drag_pointer({get_center({2, 2}), get_center({3, 2})});
    }

    [[nodiscard]] Vec2 get_center(Cell cell) const {
        return get_shape_center(get_tile_map().cell_box(cell));
    }
    /// Returns the interior of `row`: '.' is empty, '#' is full, and '<' and '>' are slopes by
    /// their one-way side.
    [[nodiscard]] std::string format_row(int row) const {
        std::string text;
        for (int column = 1; column <= 8; ++column) {
            const Tile tile = get_tile_map().at({column, row});
            text += tile <= solid_tile ? ".#"[tile]
                                       : "?^v<>"[std::size_t(get_tile_map().kinds()[tile].one_way)];
        }
        return text;
    }

    const Polygon rising_slope{{{0, 15}, {16, 0}, {16, 15}}};
    const ToolContext tools = editor.get_tool_context();
    std::uint64_t initial_hash = 0;
};

TEST_F(TileSelectionTest, DragMovesTilesAndRestoresThoseItPassesOver) {
    drag_pointer({get_center({2, 2}), get_center({0, 3}), get_center({5, 4})});
    EXPECT_EQ(format_row(2), "........");
    EXPECT_EQ(format_row(3), "........");
    EXPECT_EQ(format_row(4), "....#<..");
    EXPECT_EQ(get_tile_map().at({0, 3}), solid_tile);
    EXPECT_EQ(editor.options.tile_selection, (CellRange{{5, 4}, {6, 4}}));
    undo_and_sync();
    EXPECT_EQ(get_tile_map().hash(), initial_hash);
}

TEST_F(TileSelectionTest, CtrlDragAndDuplicateCopy) {
    drag_pointer({get_center({2, 2}), get_center({2, 3})}, {.is_ctrl_pressed = true});
    duplicate_selection(tools);
    EXPECT_EQ(format_row(2), ".#<.....");
    EXPECT_EQ(format_row(3), ".#<#<...");
    EXPECT_EQ(get_tile_map().kinds().size(), 3U);
}

TEST_F(TileSelectionTest, FlipMirrorsPositionsShapesAndOneWaySides) {
    flip_tiles(tools, {.horizontal = true});
    EXPECT_EQ(format_row(2), ".>#.....");
    EXPECT_TRUE(contains(get_tile_map().shapes_at({2, 2}).at(0), {33, 33}));
    flip_tiles(tools, {.horizontal = true});
    EXPECT_EQ(format_row(2), ".#<.....");
}

TEST_F(TileSelectionTest, RotationIsClockwise) {
    flip_tiles(tools, {.horizontal = true, .diagonal = true});
    EXPECT_EQ(format_row(2), ".#......");
    EXPECT_EQ(format_row(3), ".^......");
    EXPECT_EQ(editor.options.tile_selection, (CellRange{{2, 2}, {2, 3}}));
}

TEST_F(TileSelectionTest, CutThenPasteStampsEdgeToEdgeInOneUndoStep) {
    editor.clipboard.copy_selection(tools);
    delete_selection(tools);
    editor.clipboard.paste_content(tools, {});
    drag_pointer({get_center({1, 5}), get_center({5, 5})});
    EXPECT_EQ(format_row(2), "........");
    EXPECT_EQ(format_row(5), "#<#<#<..");
    undo_and_sync();
    EXPECT_EQ(format_row(5), "........");
}

TEST_F(TileSelectionTest, StampKeepsTilesUnderItsEmptyCellsAndScalesToAnotherMap) {
    editor.set_tool(Tool::stamp);
    drag_pointer({get_center({3, 2}), get_center({4, 2})}, {}, PointerButton::right);
    drag_pointer({get_center({8, 4})});
    EXPECT_EQ(format_row(4), ".......<");
    EXPECT_EQ(get_tile_map().at({9, 4}), solid_tile);

    document.set_tiles(1, TileMap({32, 30}));
    editor.options.map_index = 1;
    drag_pointer({{1, 1}});
    EXPECT_EQ(get_shape_bounds(get_scene().tile_maps[1].shapes_at({0, 0}).at(0)),
              (Box{0, 0, 32, 30}));
}

} // namespace
} // namespace choque::model
