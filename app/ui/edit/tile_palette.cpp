#include "ui/edit/edit_panels.hpp"

#include "document/tiles/tile_painting.hpp"
#include "ui/panels/tool_info.hpp"
#include "ui/style/fields.hpp"
#include "ui/style/widgets.hpp"

#include <choque/overlay/pen.hpp>

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <format>

namespace choque::ui {
namespace {

constexpr int swatches_per_row = 8;
constexpr int max_brush_width = 16;
constexpr float palette_indent = 5.4F;

float get_swatch_size() {
    const float total_spacing = (swatches_per_row - 1) * from_em(0.25F);
    return std::max(from_em(), std::floor((ImGui::GetContentRegionAvail().x - total_spacing) /
                                          swatches_per_row));
}

bool draw_tile_swatch(int swatch_index, const TileKind& kind, Vec2 tile_size, float side_length,
                      bool is_selected) {
    if (swatch_index % swatches_per_row != 0) {
        ImGui::SameLine(0, from_em(0.25F));
    }
    ImGui::PushID(swatch_index);
    ImGui::PushStyleColor(ImGuiCol_Button,
                          is_selected ? theme::selection_background : theme::bar_background);
    const bool is_clicked = ImGui::Button("##swatch", {side_length, side_length});
    ImGui::PopStyleColor();
    ImGui::PopID();
    const ImVec2 top_left = ImGui::GetItemRectMin();
    const double inset = std::round(side_length / 6);
    draw_tile_preview(
        kind, tile_size,
        {top_left.x + inset, top_left.y + inset, side_length - 2 * inset, side_length - 2 * inset});
    return is_clicked;
}

bool draw_presets(model::Brush& brush) {
    const float side_length = get_swatch_size();
    bool is_clicked = false;
    int swatch_index = 0;
    for (const model::TilePreset& preset : model::get_tile_presets()) {
        const TileKind kind = preset.make_kind(brush.tile_size);
        if (draw_tile_swatch(swatch_index++, kind, brush.tile_size, side_length,
                             kind == brush.kind)) {
            brush.kind = kind;
            is_clicked = true;
        }
        show_tooltip(preset.name);
    }
    return is_clicked;
}

void draw_flip_buttons(const std::function<void(Flip)>& apply_flip) {
    const float width =
        std::max(from_em(), (ImGui::GetContentRegionAvail().x - 2 * from_em(0.25F)) / 3);
    for (const FlipInfo& descriptor : get_flip_descriptors()) {
        if (&descriptor != get_flip_descriptors().data()) {
            ImGui::SameLine(0, from_em(0.25F));
        }
        if (draw_icon_button(descriptor.name, descriptor.icon, false, {width, from_em(1.8F)})) {
            apply_flip(descriptor.flip);
        }
        show_tooltip(descriptor.name, std::string("Shift+") + descriptor.key);
    }
}

void draw_tile_kind_fields(TileKind& kind) {
    draw_property_label("One-way",
                        "The side from which it blocks a body. Up is a floor to jump through.",
                        palette_indent);
    draw_enum_field("##one-way", one_way_names, kind.one_way);
    draw_property_label("Layers", "The layers that it is on.", palette_indent);
    draw_layers_field("##layers", kind.layers);
    draw_property_label("Name", nullptr, palette_indent);
    draw_text_field("##name", kind.name, "water, ladder…");
}

// An imported level can have thousands of tile kinds, so only the visible rows are drawn.
bool draw_kinds_in_map(model::Brush& brush, const TileMap& map) {
    const auto kinds = map.kinds().subspan(solid_tile);
    const int kind_count = int(kinds.size());
    const int row_count = (kind_count + swatches_per_row - 1) / swatches_per_row;
    const float row_height = get_swatch_size() + ImGui::GetStyle().ItemSpacing.y;
    draw_text("In this map", overlay::palette::secondary_text);
    ImGui::BeginChild("##kinds", {0, row_height * float(std::min(row_count, 2))});
    const float side_length = get_swatch_size();
    bool is_clicked = false;
    ImGuiListClipper clipper;
    clipper.Begin(row_count);
    while (clipper.Step()) {
        const int end = std::min(kind_count, clipper.DisplayEnd * swatches_per_row);
        for (int swatch_index = clipper.DisplayStart * swatches_per_row; swatch_index < end;
             ++swatch_index) {
            if (draw_tile_swatch(swatch_index, kinds[swatch_index], map.tile_size(), side_length,
                                 kinds[swatch_index] == brush.kind)) {
                brush.copy_tile_kind(map, Tile(swatch_index + solid_tile));
                is_clicked = true;
            }
            show_tooltip(kinds[swatch_index].name.empty()
                             ? std::format("Kind {}", swatch_index + solid_tile)
                             : kinds[swatch_index].name);
        }
    }
    ImGui::EndChild();
    return is_clicked;
}

} // namespace

void draw_tile_preview(const TileKind& kind, Vec2 tile_size, const Box& area) {
    const double zoom = std::min(area.w / tile_size.x, area.h / tile_size.y);
    const overlay::Pen pen(*ImGui::GetWindowDrawList(), {tile_size * 0.5, zoom, area});
    const auto color =
        overlay::get_body_color(kind.trigger ? Kind::trigger : Kind::solid, kind.one_way);
    std::vector<Shape> shapes(kind.polygons.begin(), kind.polygons.end());
    if (shapes.empty()) {
        shapes.emplace_back(Box{0, 0, tile_size.x, tile_size.y});
    }
    for (const Shape& shape : shapes) {
        pen.fill(shape, overlay::scale_opacity(color, 0.45));
        pen.outline(shape, {color, 1});
    }
    if (kind.one_way != OneWay::none) {
        constexpr std::array<Vec2, 5> directions{{{}, {0, -1}, {0, 1}, {-1, 0}, {1, 0}}};
        const Vec2 half_arrow =
            directions[std::size_t(kind.one_way)] * (std::min(tile_size.x, tile_size.y) / 3);
        pen.arrow(tile_size * 0.5 - half_arrow, tile_size * 0.5 + half_arrow,
                  {overlay::palette::text, 1.25F});
    }
}

bool draw_tile_palette(model::Editor& editor) {
    model::ToolOptions& options = editor.options;
    const TileMap& map = editor.get_tool_context().get_active_tile_map();
    options.brush.scale_to_tile_size(map.tile_size());
    bool is_clicked = draw_presets(options.brush);
    if (map.kinds().size() > solid_tile + 1) {
        is_clicked = draw_kinds_in_map(options.brush, map) || is_clicked;
    }
    if (is_clicked && (options.tool < model::Tool::line || options.tool > model::Tool::fill)) {
        editor.set_tool(model::Tool::brush);
    }
    return is_clicked;
}

void draw_pattern_properties(model::Editor& editor, Messages& messages) {
    const model::ToolOptions& options = editor.options;
    const bool is_stamp = options.tool == model::Tool::stamp;
    const std::optional<CellRange> range =
        is_stamp && options.stamp ? options.stamp->get_range_at({}) : options.tile_selection;
    if (!range) {
        draw_wrapped_text(is_stamp ? "Drag over tiles to copy them to the stamp."
                                   : "Drag over tiles to select them.",
                          overlay::palette::secondary_text);
        return;
    }
    draw_heading(std::format("{} of {}", is_stamp ? "Stamp" : "Selection",
                             model::format_range_size(*range)));
    draw_flip_buttons([&](Flip flip) {
        messages.run_or_notify([&] { model::flip_tiles(editor.get_tool_context(), flip); });
    });
    if (!is_stamp && draw_button("Use as a stamp", -FLT_MIN)) {
        messages.run_or_notify([&] { editor.set_tool(model::Tool::stamp); });
    }
}

void draw_brush_properties(model::ToolContext tools) {
    model::ToolOptions& options = tools.options;
    draw_tile_shape_editor(options.brush);
    ImGui::SameLine();
    ImGui::BeginGroup();
    draw_flip_buttons([&](Flip flip) { options.brush.apply_flip(flip); });
    ImGui::SetNextItemWidth(-1);
    ImGui::SliderInt("##side", &options.brush_size, 1, max_brush_width, "width %d",
                     ImGuiSliderFlags_AlwaysClamp);
    show_tooltip("The width of the brush, the eraser and the line, in tiles");
    ImGui::Checkbox("Trigger", &options.brush.kind.trigger);
    show_tooltip("Trigger", {},
                 "Blocks nothing, and reports when a body enters or leaves the region.");
    ImGui::EndGroup();

    draw_tile_kind_fields(options.brush.kind);
}

} // namespace choque::ui
