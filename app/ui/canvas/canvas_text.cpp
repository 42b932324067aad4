#include "ui/canvas/canvas_overlays.hpp"

#include "ui/style/widgets.hpp"

#include <choque/overlay/imgui_compat.hpp>

#include <algorithm>
#include <cmath>

namespace choque::ui {
namespace {

struct TextLayout {
    Box background; // Window units.
    Vec2 position;
    float wrap_width;
};

/// `anchor` is the text's position in `viewport`: (0, 0) is the top left and (1, 1) the bottom
/// right.
TextLayout layout_canvas_text(const std::string& text, Vec2 anchor, const Box& viewport) {
    const Vec2 padding{from_em(0.7F), from_em(0.35F)};
    const Vec2 margin = Vec2{from_em(0.7F), from_em(0.7F)} + padding;
    const float wrap_width = std::max(float(viewport.w - 2 * margin.x), from_em());
    const ImVec2 size = ImGui::CalcTextSize(text.c_str(), nullptr, false, wrap_width);
    const Vec2 top_left{
        std::round(viewport.x + margin.x + anchor.x * (viewport.w - 2 * margin.x - size.x)),
        std::round(viewport.y + margin.y + anchor.y * (viewport.h - 2 * margin.y - size.y))};
    return {{top_left.x - padding.x, top_left.y - padding.y, size.x + 2 * padding.x,
             size.y + 2 * padding.y},
            top_left,
            wrap_width};
}

/// Draws `text` on a dark background. See layout_canvas_text.
void draw_canvas_text(const std::string& text, overlay::Color color, Vec2 anchor,
                      const Box& viewport, ImDrawList& draw_list) {
    if (text.empty()) {
        return;
    }
    const auto [area, position, wrap_width] = layout_canvas_text(text, anchor, viewport);
    draw_list.AddRectFilled(
        to_imgui({area.x, area.y}), to_imgui({area.x + area.w, area.y + area.h}),
        overlay::scale_opacity(overlay::palette::label_background, 0.85), from_em(0.3F));
    draw_list.AddText(ImGui::GetFont(), ImGui::GetFontSize(), to_imgui(position), color,
                      text.c_str(), nullptr, wrap_width);
}

} // namespace

std::string get_hud_text(const model::Workspace& workspace) {
    return workspace.history.get_game().get_hud_text(workspace.history.get_scene_instance());
}

void reserve_hud(const model::Workspace& workspace, const overlay::Pen& pen) {
    if (const std::string text = get_hud_text(workspace); !text.empty()) {
        overlay::compat::push_font(get_heading_font());
        pen.reserve_window_area(layout_canvas_text(text, {0, 0}, pen.camera().viewport).background);
        ImGui::PopFont();
    }
}

void draw_hud(const model::Workspace& workspace, const overlay::Pen& pen) {
    overlay::compat::push_font(get_heading_font());
    const simulation::Tint tint =
        workspace.history.get_game().get_hud_tint(workspace.history.get_scene_instance());
    draw_canvas_text(get_hud_text(workspace), apply_tint(overlay::palette::text, tint), {0, 0},
                     pen.camera().viewport, pen.list());
    ImGui::PopFont();
}

void draw_status_banner(const std::string& status_text, const std::string& pause_reason,
                        const Box& viewport, ImDrawList& draw_list) {
    draw_canvas_text(status_text.empty() ? pause_reason : status_text,
                     status_text.empty() ? theme::warning : theme::accent, {0.5, 1}, viewport,
                     draw_list);
}

} // namespace choque::ui
