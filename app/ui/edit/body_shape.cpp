#include "ui/edit/edit_panels.hpp"

#include "document/shape_edits.hpp"
#include "tools/path_tool.hpp"
#include "ui/style/fields.hpp"
#include "ui/style/widgets.hpp"

#include <format>

namespace choque::ui {
namespace {

void draw_shape_fields(Box& box) {
    Vec2 top_left{box.x, box.y};
    Vec2 size{box.w, box.h};
    draw_property_label("Top left");
    draw_vec2_field("corner", top_left);
    draw_property_label("Size");
    draw_vec2_field("size", size, "w", "h");
    box = {top_left.x, top_left.y, size.x, size.y};
}

void draw_shape_fields(Circle& circle) {
    Vec2 center{circle.x, circle.y};
    draw_property_label("Centre");
    draw_vec2_field("center", center);
    draw_property_label("Radius");
    draw_number_field("##radius", circle.r);
    circle = {center.x, center.y, circle.r};
}

void draw_shape_fields(Polygon& polygon) {
    for (std::size_t i = 0; i < polygon.points.size(); ++i) {
        const std::string label = std::format("Point {}", i + 1);
        draw_property_label(label.c_str());
        draw_vec2_field(label.c_str(), polygon.points[i]);
    }
}

} // namespace

void draw_body_shape(PropertyEditor& properties, std::size_t index) {
    ImGui::PushID(int(index));
    std::string name = properties.get_scene().bodies[index].name;
    draw_property_label("Name");
    if (draw_text_field("##name", name)) {
        properties.edit_body("Rename", index, [&](io::SceneBody& body) { body.name = name; });
    }
    const Shape previous_shape = properties.get_scene().bodies[index].shape;
    Shape shape = previous_shape;
    std::visit([](auto& concrete_shape) { draw_shape_fields(concrete_shape); }, shape);
    if (shape != previous_shape) {
        properties.set_shape(index, shape);
    }
    ImGui::PopID();
}

void draw_body_sections(PropertyEditor& properties) {
    const model::Workspace& workspace = properties.get_workspace();
    const auto selected_indices = workspace.selection.get_indices();
    if (selected_indices.size() > 1) {
        draw_heading(std::format("{} bodies", selected_indices.size()));
    } else if (draw_section_header("Body")) {
        draw_body_shape(properties, selected_indices[0]);
    }
    if (const auto index = model::get_path_body_index(workspace)) {
        // The id gives bodies with and without a path separate expansion states.
        const bool has_path = !properties.get_scene().bodies[*index].moves.empty();
        ImGui::PushID(has_path ? "with path" : "without path");
        if (draw_section_header("Path", has_path)) {
            draw_body_path(properties, *index);
        }
        ImGui::PopID();
    }
    if (draw_section_header("Collision")) {
        draw_body_options(properties);
    }
}

} // namespace choque::ui
