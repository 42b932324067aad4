#include "ui/panels/panels.hpp"

#include "ui/panels/tool_info.hpp"
#include "ui/style/fields.hpp"
#include "ui/style/widgets.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace choque::ui {
namespace {

constexpr float tool_indent = 3.4F;

bool draw_query_fields(io::SceneQuery& query) {
    static constexpr std::array<std::string_view, 3> shape_names{"ray", "box", "circle"};
    static constexpr std::array<std::string_view, 3> hit_mode_names{"closest", "all", "any"};
    const io::SceneQuery previous_query = query;
    draw_property_label("Shape", "With no displacement, the query lists what the shape overlaps.",
                        tool_indent);
    draw_segmented_control("shape", shape_names, query.shape);
    if (query.shape == io::QueryShape::point) {
        draw_property_label("Hits", nullptr, tool_indent);
        draw_segmented_control("hits", hit_mode_names, query.hit_mode);
    } else if (query.shape == io::QueryShape::box) {
        draw_property_label("Size", nullptr, tool_indent);
        draw_vec2_field("size", query.size, "w", "h");
    } else {
        draw_property_label("Radius", nullptr, tool_indent);
        if (double radius = query.size.x / 2; draw_number_field("##radius", radius)) {
            query.size = {2 * radius, 2 * radius};
        }
    }
    draw_property_label("Mask", "The layers that it tests.", tool_indent);
    draw_layers_field("##mask", query.mask);
    ImGui::Checkbox("Triggers too", &query.should_include_triggers);
    if (query.size.x <= 0 || query.size.y <= 0) {
        query.size = previous_query.size;
    }
    return query != previous_query;
}

} // namespace

void draw_tool_buttons(model::Editor& editor, Messages& messages,
                       std::span<const model::Tool> tools, float max_width) {
    const float gap = from_em(0.15F);
    const float group_gap = from_em(0.8F);
    float total_gap = 0;
    for (const model::Tool tool : tools.subspan(1)) {
        total_gap += get_tool_info(tool).starts_group ? group_gap : gap;
    }
    const float width = std::clamp(std::floor((max_width - total_gap) / float(tools.size())),
                                   from_em(), from_em(2.1F));
    for (const model::Tool tool : tools) {
        const ToolInfo& info = get_tool_info(tool);
        if (tool != tools.front()) {
            ImGui::SameLine(0, info.starts_group ? group_gap : gap);
        }
        if (draw_icon_button(info.name, info.icon, editor.options.tool == tool,
                             {width, from_em(1.8F)}, info.icon_color)) {
            messages.run_or_notify([&] { editor.set_tool(tool); });
        }
        show_tooltip(info.name, info.shortcut.to_string(), info.help_text);
    }
}

void draw_query_tool_options(PropertyEditor& properties, model::ToolOptions& options) {
    ImGui::PushID("tool options");
    if (options.tool == model::Tool::query) {
        // Start from the scene's query, so that an edit applies to both it and the next query.
        const auto& scene_query = properties.get_scene().query;
        io::SceneQuery query = scene_query.value_or(options.query);
        if (draw_query_fields(query) && scene_query) {
            properties.edit_settings("Query",
                                     [&](model::Settings& settings) { settings.query = query; });
        }
        options.query = scene_query.value_or(query);
    } else if (options.tool == model::Tool::probe) {
        draw_checkbox("Drop through", options.drop_through);
        show_tooltip("Drop through", {},
                     "Drags and probes pass one-way surfaces. For the player, hold Z.");
    }
    ImGui::PopID();
}

} // namespace choque::ui
