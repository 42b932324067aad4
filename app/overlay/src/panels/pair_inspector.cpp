#include <choque/overlay/inspector.hpp>

#include "panels/widgets.hpp"

#include <choque/geometry.hpp>

#include <imgui.h>

#include <format>

namespace choque::overlay {
namespace {

void show_comparison(int id, const std::string& condition_text, double left, double right,
                     bool is_satisfied) {
    draw_striped_row(id,
                     std::format("{}\n{} < {}   {}", condition_text, format_pixels(left),
                                 format_pixels(right), is_satisfied ? "true" : "false"),
                     is_satisfied ? palette::no_hit : palette::hit);
}

void show_box_test(const Box& a, const Box& b, std::string_view name_a, std::string_view name_b) {
    draw_paragraph("Boxes overlap when all four comparisons are true. A false one is a gap.",
                   palette::secondary_text);
    const std::array<EdgeComparison, 4> comparisons = compare_boxes(a, b);
    for (int i = 0; i < 4; ++i) {
        const bool is_swapped = i % 2 == 1;
        const std::string condition_text =
            std::format("{} of {} < {} of {}", i < 2 ? "left" : "top", is_swapped ? name_b : name_a,
                        i < 2 ? "right" : "bottom", is_swapped ? name_a : name_b);
        show_comparison(i, condition_text, comparisons[i].start, comparisons[i].end,
                        comparisons[i].is_satisfied);
    }
}

void show_distance_test(const Circle& circle, const Shape& other) {
    const DistanceTest test = compare_distance(circle, other);
    const bool is_circle_pair = std::holds_alternative<Circle>(other);
    draw_paragraph(std::format("From the centre {} to the {} {}.", format_point(test.from),
                               is_circle_pair ? "other centre" : "nearest point",
                               format_point(test.to)),
                   palette::secondary_text);
    show_comparison(0, is_circle_pair ? "distance < sum of the radii" : "distance < radius",
                    test.distance, test.radius_sum, test.is_overlapping);
    show_comparison(1, "the same, squared: no root is needed", test.distance_squared,
                    test.radius_sum_squared, test.is_overlapping);
}

} // namespace

void inspect_pair(const Shape& a, const Shape& b, std::string_view name_a,
                  std::string_view name_b) {
    if (const std::optional<Penetration> separation = penetration(a, b)) {
        draw_paragraph(std::format("{} overlaps {} by {} px. The shortest separation is along {}.",
                                   name_a, name_b, format_pixels(separation->depth),
                                   format_point(separation->normal)),
                       palette::no_hit);
    } else {
        draw_paragraph(std::format("{} does not overlap {}.", name_a, name_b));
    }
    ImGui::PushID("pair");
    if (const auto* circle = std::get_if<Circle>(&a)) {
        show_distance_test(*circle, b);
    } else if (const auto* circle_b = std::get_if<Circle>(&b)) {
        show_distance_test(*circle_b, a);
    } else if (std::holds_alternative<Box>(a) && std::holds_alternative<Box>(b)) {
        show_box_test(std::get<Box>(a), std::get<Box>(b), name_a, name_b);
    }
    ImGui::PopID();
}

} // namespace choque::overlay
