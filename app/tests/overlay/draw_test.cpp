#include "headless_imgui.hpp"

#include <choque/choque.hpp>
#include <choque/overlay/overlay.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <set>

namespace choque::overlay {
namespace {

// Fixture with a body that has just moved diagonally into a wall, and two other bodies that
// overlap.
class OverlayDrawTest : public testing::Test {
protected:
    OverlayDrawTest() {
        world.add(Box{0, 50, 10, 10});
        world.add(Circle{10, 58, 5}, {.kind = Kind::trigger});
        world.overlapping_pairs(pairs);
        world.move(player, {4, 2}, {.trace = &trace});
        history.record_move(trace);
    }

    [[nodiscard]] DrawInput make_draw_input() const {
        return {.world = world, .history = &history, .pairs = pairs};
    }

    std::vector<ImDrawVert> capture_vertices(const DrawInput& input, OverlaySet overlays) const {
        std::vector<ImDrawVert> vertices;
        imgui.run_frame([&] {
            ImDrawList& draw_list = *ImGui::GetBackgroundDrawList();
            draw(Pen(draw_list, camera), input, overlays);
            vertices.assign(draw_list.VtxBuffer.begin(), draw_list.VtxBuffer.end());
        });
        return vertices;
    }

    // Returns the world-space bounds of the `vertices` that have `color`.
    [[nodiscard]] Box compute_color_bounds(const std::vector<ImDrawVert>& vertices,
                                           Color color) const {
        Polygon polygon;
        for (const ImDrawVert& vertex : vertices) {
            if (vertex.col == color) {
                polygon.points.push_back(camera.to_world({vertex.pos.x, vertex.pos.y}));
            }
        }
        return polygon.points.empty() ? Box{} : get_shape_bounds(polygon);
    }

    static void expect_near(const Box& actual, const Box& expected) {
        EXPECT_NEAR(actual.x, expected.x, 0.6);
        EXPECT_NEAR(actual.y, expected.y, 0.6);
        EXPECT_NEAR(actual.w, expected.w, 0.6);
        EXPECT_NEAR(actual.h, expected.h, 0.6);
    }

    HeadlessImGui imgui;
    Camera camera{{24, 30}, 8, {0, 0, 1280, 720}};
    World world{TileMap::from_rows({"100", "001", "000"})};
    BodyId player = world.add(Box{15, 15, 16, 15});
    std::vector<BodyPair> pairs;
    Trace trace;
    History history;
};

TEST_F(OverlayDrawTest, DrawsEachOverlayOnlyWhenEnabled) {
    EXPECT_TRUE(capture_vertices(make_draw_input(), {}).empty());
    for (const OverlayInfo& info : overlay_infos) {
        EXPECT_FALSE(
            capture_vertices(make_draw_input(), OverlaySet::from_types({info.type})).empty())
            << info.label;
    }
}

TEST_F(OverlayDrawTest, DrawsHitNeighborAndPredictedShapeAtTracePositions) {
    const auto vertices =
        capture_vertices(make_draw_input(),
                         OverlaySet::from_types({OverlayType::neighbors, OverlayType::predicted}));
    expect_near(compute_color_bounds(vertices, palette::hit), {32, 15, 16, 15});
    expect_near(compute_color_bounds(vertices, scale_opacity(palette::predicted, 0.85)),
                {19, 17, 16, 15});
}

TEST_F(OverlayDrawTest, DrawsTraceStateInsteadOfCurrentWorld) {
    world.set_tile({2, 1}, empty_tile);
    expect_near(
        compute_color_bounds(
            capture_vertices(make_draw_input(), OverlaySet::from_types({OverlayType::neighbors})),
            palette::hit),
        {32, 15, 16, 15});
}

TEST_F(OverlayDrawTest, OmitsHitHighlightBeforeItsTraceEvent) {
    DrawInput first_event_input = make_draw_input();
    first_event_input.event_index = 0;
    EXPECT_EQ(
        compute_color_bounds(
            capture_vertices(first_event_input, OverlaySet::from_types({OverlayType::neighbors})),
            palette::hit),
        Box{});
}

TEST_F(OverlayDrawTest, OverlapRegionIsShapeIntersection) {
    expect_near(
        compute_color_bounds(
            capture_vertices(make_draw_input(), OverlaySet::from_types({OverlayType::overlaps})),
            palette::no_hit),
        {5, 53, 5, 7});
}

TEST_F(OverlayDrawTest, VertexCountIsBoundedAtAnyZoom) {
    world.add(Circle{0, 0, 500'000}, {.kind = Kind::trigger});
    world.add(Box{-1'000'000, 29, 2'000'000, 4}, {.one_way = OneWay::up});
    for (const double zoom : {1e-5, 0.01, 1.0, 300.0, 1e5}) {
        camera.zoom = zoom;
        const auto vertices = capture_vertices(make_draw_input(), {~0U});
        EXPECT_LT(vertices.size(), 60'000U) << zoom;
        for (const ImDrawVert& vertex : vertices) {
            ASSERT_TRUE(std::isfinite(vertex.pos.x + vertex.pos.y)) << zoom;
        }
    }
}

TEST_F(OverlayDrawTest, EachOverlayHasUniqueToggleKey) {
    OverlaySet enabled_overlays;
    for (const OverlayInfo& info : overlay_infos) {
        ImGui::GetIO().AddInputCharacter(static_cast<unsigned>(std::tolower(info.key)));
        const OverlaySet previous_overlays = enabled_overlays;
        imgui.run_frame([&] { toggle_by_keys(enabled_overlays); });
        EXPECT_EQ(enabled_overlays.bits ^ previous_overlays.bits,
                  OverlaySet::from_types({info.type}).bits)
            << info.label;
    }
}

TEST_F(OverlayDrawTest, HoverReportsInspectorRowsInOrder) {
    std::set<std::size_t> hovered_rows;
    std::optional<std::size_t> selected_event_index;
    for (int y = 0; y < 400; y += 4) {
        ImGui::GetIO().MousePos = {100, static_cast<float>(y)};
        imgui.run_frame([&] {
            ImGui::SetNextWindowPos({0, 0});
            ImGui::SetNextWindowSize({500, 700});
            ImGui::Begin("inspector");
            if (const auto row =
                    inspect_move(trace, selected_event_index, [](BodyId) { return "%s##%n"; })) {
                EXPECT_GE(*row + 1, hovered_rows.size());
                hovered_rows.insert(*row);
            }
            ImGui::End();
        });
    }
    EXPECT_EQ(hovered_rows.size(), trace.steps.size());
}

TEST_F(OverlayDrawTest, OverlayFacadeDrawsRecordedTrace) {
    Overlay overlay;
    overlay.note(trace);
    imgui.run_frame([&] {
        overlay.draw(world, {camera.center, camera.zoom});
        overlay.window();
        const auto& vertices = ImGui::GetBackgroundDrawList()->VtxBuffer;
        EXPECT_GT(compute_color_bounds({vertices.begin(), vertices.end()}, palette::correction).w,
                  0);
    });
}

} // namespace
} // namespace choque::overlay
