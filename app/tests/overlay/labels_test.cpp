#include "headless_imgui.hpp"

#include <choque/choque.hpp>
#include <choque/overlay/draw.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace choque::overlay {
namespace {

// What one call of draw() put on screen, in window units.
struct DrawnLayout {
    std::vector<Label> labels;
    std::optional<Box> magnifier_area;

    [[nodiscard]] std::ptrdiff_t count_labels(std::string_view prefix) const {
        return std::ranges::count_if(
            labels, [&](const Label& label) { return label.text.starts_with(prefix); });
    }
};

class OverlayLayoutTest : public testing::Test {
protected:
    void preview_move(Vec2 displacement, const Resolver& resolver = resolvers::exact()) {
        (void)world.preview(player, displacement, {.resolver = &resolver, .trace = &trace});
    }

    DrawnLayout capture_layout(OverlaySet overlays = default_overlays,
                               std::optional<std::size_t> event_index = {}) {
        DrawnLayout layout;
        imgui.run_frame([&] {
            ImDrawList& draw_list = *ImGui::GetBackgroundDrawList();
            const Pen pen(draw_list, camera);
            draw(pen, {.world = world, .move_trace = &trace, .event_index = event_index}, overlays);
            layout.labels.assign(pen.get_labels().begin(), pen.get_labels().end());
            // Only the magnifier paints the background color.
            Polygon background;
            for (const ImDrawVert& vertex : draw_list.VtxBuffer) {
                if (vertex.col == palette::background) {
                    background.points.push_back({vertex.pos.x, vertex.pos.y});
                }
            }
            if (!background.points.empty()) {
                layout.magnifier_area = get_shape_bounds(background);
            }
        });
        return layout;
    }

    void expect_no_overlaps(const DrawnLayout& layout, std::vector<Box> covered_areas) const {
        std::vector<Label> items = layout.labels;
        if (layout.magnifier_area) {
            items.push_back({"the magnifier", *layout.magnifier_area});
        }
        for (const Label& item : items) {
            for (const Box& area : covered_areas) {
                EXPECT_FALSE(overlaps(item.area, area)) << item.text;
            }
            covered_areas.push_back(item.area);
        }
    }

    [[nodiscard]] Box get_body_area(Vec2 position) const {
        return camera.to_window_box(get_shape_bounds(placed_at(trace.shape, position)));
    }

    HeadlessImGui imgui;
    Camera camera{{32, 30}, 6, {0, 0, 880, 620}};
    World world{TileMap::from_rows({"0010", "0010", "1110"})};
    BodyId player = world.add(Box{10, 12, 16, 15});
    Trace trace;
};

TEST_F(OverlayLayoutTest, NamesEachPrimaryOverlayOnce) {
    preview_move({14, 10});
    const DrawnLayout layout = capture_layout();
    EXPECT_EQ(layout.labels.size(), 3U);
    EXPECT_EQ(layout.count_labels("8 neighbour blocks"), 1);
    EXPECT_EQ(layout.count_labels("predicted displacement (14, 10)"), 1);
    EXPECT_EQ(layout.count_labels("snap correction 10.63 px"), 1);
    EXPECT_FALSE(layout.magnifier_area) << "the move is large enough to read";
}

TEST_F(OverlayLayoutTest, SmallBodyHasOneLabelAndMagnifier) {
    camera.zoom = 1.75;
    world.set_position(player, {15, 14});
    preview_move({2, 2});
    const DrawnLayout layout = capture_layout();
    ASSERT_EQ(layout.labels.size(), 1U);
    EXPECT_EQ(layout.labels.front().text, "snap correction 1.414 px");
    EXPECT_TRUE(layout.magnifier_area);
}

TEST_F(OverlayLayoutTest, LabelsAndMagnifierNeverCoverEachOtherOrTheBody) {
    world.add(Circle{22, 8, 4}, {.kind = Kind::trigger});
    world.add(Box{-8, 8, 10, 10});
    std::mt19937 random_engine(15);
    const auto generate_number = [&](int min, int max) {
        return min + static_cast<double>(random_engine() % (4 * (max - min))) / 4;
    };
    std::size_t label_count = 0;
    std::size_t magnifier_count = 0;
    for (int iteration = 0; iteration < 400 && !HasFailure(); ++iteration) {
        SCOPED_TRACE(iteration);
        camera.viewport = {20, 30, generate_number(420, 1200), generate_number(320, 680)};
        camera.zoom = generate_number(1, 12);
        // Puts the body anywhere in the viewport, including under each corner.
        camera.center = Vec2{18, 18} + Vec2{generate_number(-50, 50) * camera.viewport.w,
                                            generate_number(-50, 50) * camera.viewport.h} *
                                           (0.01 / camera.zoom);
        world.set_position(player, {generate_number(4, 16), generate_number(4, 15)});
        const int max_speed = iteration % 2 == 0 ? 3 : 20;
        preview_move(
            {generate_number(-max_speed, max_speed), generate_number(-max_speed, max_speed)},
            *resolvers::get_all()[random_engine() % 5]);
        std::optional<std::size_t> event_index;
        std::vector<Box> body_areas{get_body_area(trace.from), get_body_area(trace.predicted),
                                    get_body_area(trace.result.position)};
        if (iteration % 3 == 0) {
            event_index = random_engine() % trace.steps.size();
            body_areas.push_back(get_body_area(trace.steps[*event_index].position));
        }
        const DrawnLayout layout = capture_layout({~0U}, event_index);
        expect_no_overlaps(layout, body_areas);
        for (const NeighborCell& neighbor : trace.neighbours) {
            EXPECT_FALSE(neighbor.state != NeighborState::empty && layout.magnifier_area &&
                         overlaps(*layout.magnifier_area, camera.to_window_box(neighbor.box)));
        }
        label_count += layout.labels.size();
        magnifier_count += layout.magnifier_area ? 1 : 0;
    }
    EXPECT_GT(label_count, 1500U);
    EXPECT_GT(magnifier_count, 100U);
}

TEST_F(OverlayLayoutTest, MagnifierMovesAwayFromBodyInItsCorner) {
    camera.zoom = 3;
    preview_move({1, 1});
    const Box default_area = capture_layout().magnifier_area.value();
    camera.center =
        camera.center + (trace.center - camera.to_world(get_shape_center(default_area)));
    const Box moved_area = capture_layout().magnifier_area.value();
    EXPECT_TRUE(overlaps(default_area, get_body_area(trace.from)));
    EXPECT_FALSE(overlaps(moved_area, get_body_area(trace.from)));
}

TEST_F(OverlayLayoutTest, LabelIsOmittedIfNoAreaIsFree) {
    imgui.run_frame([&] {
        const Pen pen(*ImGui::GetBackgroundDrawList(), camera);
        pen.reserve(camera.visible());
        EXPECT_FALSE(pen.label(camera.center, "text", palette::text));
    });
}

TEST_F(OverlayLayoutTest, RestingContactHasNoLabel) {
    world.set_position(player, {10, 15});
    preview_move({2, 0.25});
    EXPECT_EQ(capture_layout().count_labels("snap"), 0);
}

TEST_F(OverlayLayoutTest, TeachingResolverMarksTheBodyThatItIgnores) {
    world.add(Box{-4, 12, 10, 10});
    preview_move({-8, 0}, resolvers::snap());
    EXPECT_EQ(capture_layout().count_labels("not a tile, so snap ignores it"), 1);
    EXPECT_TRUE(explain_ignored_bodies(trace).starts_with("snap ignores bodies"));
    preview_move({-8, 0});
    EXPECT_EQ(capture_layout().count_labels("not a tile"), 0);
    EXPECT_EQ(explain_ignored_bodies(trace), "");
}

TEST_F(OverlayLayoutTest, HoveringOverCorrectionShowsTooltip) {
    preview_move({14, 10});
    const auto is_tooltip_visible = [&](Vec2 mouse) {
        compat::set_input({.mouse = {static_cast<float>(mouse.x), static_cast<float>(mouse.y)}});
        capture_layout();
        capture_layout();
        return ImGui::GetDrawData()->TotalVtxCount >
               ImGui::GetDrawData()->CmdLists[0]->VtxBuffer.Size;
    };
    const Box label_area = capture_layout().labels.front().area;
    EXPECT_TRUE(is_tooltip_visible(get_shape_center(label_area)));
    EXPECT_FALSE(is_tooltip_visible({1, 1}));
}

TEST_F(OverlayLayoutTest, PairLabelsGiveIntervalsTriangleAndRadii) {
    camera = {{60, 50}, 3, camera.viewport};
    const auto capture_texts = [&](const Shape& a, const Shape& b) {
        DrawnLayout layout;
        imgui.run_frame([&] {
            const Pen pen(*ImGui::GetBackgroundDrawList(), camera);
            draw_pair(pen, a, b);
            layout.labels.assign(pen.get_labels().begin(), pen.get_labels().end());
        });
        expect_no_overlaps(layout, {camera.to_window_box(get_shape_bounds(a))});
        std::vector<std::string> texts;
        std::ranges::transform(layout.labels, std::back_inserter(texts), &Label::text);
        return texts;
    };
    using Texts = std::vector<std::string>;
    EXPECT_EQ(capture_texts(Box{0, 0, 44, 44}, Box{64, 30, 60, 60}),
              (Texts{"x: gap 20", "y: overlap 14"}));
    EXPECT_EQ(capture_texts(Box{20, 40, 44, 44}, Box{64, 30, 60, 60}),
              (Texts{"x: touching", "y: overlap 44"}));
    EXPECT_EQ(capture_texts(Circle{20, 20, 20}, Circle{80, 100, 34}),
              (Texts{"distance 100 >= 54", "dx 60", "dy 80", "r 20", "r 34"}));
}

} // namespace
} // namespace choque::overlay
