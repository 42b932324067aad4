#include "document/scene_query.hpp"
#include "tests/editing/fixture.hpp"

namespace choque::model {
namespace {

TEST_F(EditorTest, DragUsesSelectedResolverAndShowsPreview) {
    editor.handle_press({{70, 50}}, PointerButton::left);
    editor.handle_move({{70, 150}});
    EXPECT_EQ(get_shape(1), Shape(Box{60, 70, 20, 20}));
    EXPECT_EQ(editor.get_preview().outlines, std::vector<Shape>{(Box{60, 140, 20, 20})});
    EXPECT_TRUE(editor.cancel_gesture());
    EXPECT_EQ(get_shape(1), Shape(Box{60, 40, 20, 20}));
    EXPECT_FALSE(document.is_modified());

    Settings settings = document.get_settings();
    settings.resolver = "none";
    document.set_settings(settings);
    drag_pointer({{70, 50}, {70, 150}});
    EXPECT_EQ(get_shape(1), Shape(Box{60, 140, 20, 20}));
}

TEST_F(EditorTest, GroupDragIgnoresCollisionsWithinSelection) {
    workspace.set_shape(1, Box{80, 40, 20, 20});
    drag_pointer({{70, 30}, {130, 70}});
    EXPECT_EQ(get_selected_indices(), (std::vector<std::size_t>{1, 2}));
    drag_pointer({{90, 50}, {105, 50}});
    EXPECT_EQ(get_shape(1), Shape(Box{95, 40, 20, 20}));
    EXPECT_EQ(get_shape(2), Shape(Circle{125, 50, 10}));
}

TEST_F(EditorTest, ShiftClickExtendsSelectionAndShiftDragMovesOneBody) {
    drag_pointer({{70, 50}});
    drag_pointer({{110, 50}}, {.is_shift_pressed = true});
    EXPECT_EQ(get_selected_indices(), (std::vector<std::size_t>{1, 2}));
    EXPECT_FALSE(document.is_modified());
    drag_pointer({{24, 22}, {4, 22}}, {.is_shift_pressed = true});
    EXPECT_EQ(get_shape(0), Shape(Box{-4, 15, 16, 15}));
    EXPECT_EQ(get_shape(1), Shape(Box{60, 40, 20, 20}));
}

TEST_F(EditorTest, SnappingAlignsCornerToGrid) {
    editor.options.snap_mode = SnapMode::tiles;
    drag_pointer({{70, 50}, {59, 72}});
    EXPECT_EQ(get_shape(1), Shape(Box{48, 60, 20, 20}));
    editor.options.snap_mode = SnapMode::pixels;
    drag_pointer({{68, 80}, {71.3, 82.6}});
    EXPECT_EQ(get_shape(1), Shape(Box{48, 60, 23, 23}));
}

TEST_F(EditorTest, DragMovesBodySmallerThanResizeHandles) {
    workspace.camera.zoom = 0.4;
    workspace.selection.set_indices({1});
    drag_pointer({{70, 50}, {70, 60}});
    EXPECT_EQ(get_shape(1), Shape(Box{60, 50, 20, 20}));
}

TEST_F(EditorTest, CreatesAndPicksPolygonsAndSegmentsAndPreservesConvexity) {
    editor.set_tool(Tool::polygon);
    for (const Vec2 vertex : {Vec2{200, 0}, {240, 0}, {220, 10}, {240, 40}, {200, 40}, {200, 0}}) {
        drag_pointer({vertex});
    }
    EXPECT_EQ(get_shape(3), Shape(Polygon{{{200, 0}, {240, 0}, {240, 40}, {200, 40}}}));
    drag_pointer({{240, 40}, {230, 30}, {205, 5}});
    EXPECT_EQ(get_shape(3), Shape(Polygon{{{200, 0}, {240, 0}, {230, 30}, {200, 40}}}));

    editor.set_tool(Tool::segment);
    drag_pointer({{-50, -50}, {-10, -30}});
    workspace.selection.clear();
    drag_pointer({{-30, -40.25}, {-30, -30.25}});
    EXPECT_EQ(get_shape(4), Shape(Polygon{{{-50, -40}, {-10, -20}}}));
}

TEST_F(EditorTest, DragPassesOneWayBodyOnlyWithDropThrough) {
    document.add_bodies({{"ledge", Box{50, 65, 40, 2}, {.one_way = OneWay::up}}});
    drag_pointer({{70, 50}, {70, 80}});
    EXPECT_EQ(get_shape(1), Shape(Box{60, 45, 20, 20}));
    editor.options.drop_through = true;
    drag_pointer({{70, 55}, {70, 80}});
    EXPECT_EQ(get_shape(1), Shape(Box{60, 70, 20, 20}));
}

TEST_F(EditorTest, QueryToolRunsRayCastAndOverlapQueries) {
    const auto evaluate_current_query = [&] {
        return run_query(workspace.history.get_world(),
                         get_scene().query.value_or(io::SceneQuery{}));
    };
    editor.set_tool(Tool::query);
    editor.options.query.hit_mode = io::RayHitMode::all;
    drag_pointer({{40, 50}, {150, 50}});
    ASSERT_EQ(evaluate_current_query().hits.size(), 3U);
    EXPECT_EQ(evaluate_current_query().hits[0].point, (Vec2{60, 50}));

    editor.options.query.shape = io::QueryShape::box;
    drag_pointer({{40, 45}, {140, 45}});
    ASSERT_EQ(evaluate_current_query().hits.size(), 1U);
    EXPECT_EQ(evaluate_current_query().hits[0].position, (Vec2{44, 37}));

    drag_pointer({{55, 50}});
    EXPECT_EQ(evaluate_current_query().overlapping_targets,
              std::vector<Target>{{workspace.binding.get_body_id(1)}});
    drag_pointer({{55, 50}}, {}, PointerButton::right);
    EXPECT_EQ(get_scene().query, std::nullopt);
}

} // namespace
} // namespace choque::model
