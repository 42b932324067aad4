#include "ui/edit/edit_panels.hpp"

#include "ui/panels/tool_info.hpp"
#include "ui/style/widgets.hpp"

#include <format>

namespace choque::ui {
namespace {

std::string format_pointer_status(model::Editor& editor, bool is_canvas_hovered) {
    const double percent = editor.get_tool_context().workspace.camera.zoom * 100;
    std::string zoom_text = std::format("zoom {:.{}f}%", percent, percent < 10 ? 2 : 0);
    if (!is_canvas_hovered) {
        return zoom_text;
    }
    const Vec2 position = editor.get_pointer_position();
    const Cell cell = editor.get_tool_context().get_active_tile_map().cell_at(position);
    return std::format("x {:.1f}  y {:.1f}     cell ({}, {})     {}", position.x, position.y,
                       cell.column, cell.row, zoom_text);
}

void draw_status_text(model::Editor& editor, const Messages& messages) {
    const std::string& pause_reason = editor.get_tool_context().workspace.clock.get_pause_reason();
    if (!messages.get_status_text().empty()) {
        draw_text(messages.get_status_text(), theme::accent);
    } else if (!pause_reason.empty()) {
        draw_text(pause_reason, theme::warning);
        show_tooltip(pause_reason);
    } else {
        const ToolInfo& tool = get_tool_info(editor.options.tool);
        draw_text(tool.name);
        ImGui::SameLine(0, from_em(0.7F));
        draw_text(tool.help_text, overlay::palette::secondary_text);
    }
}

} // namespace

void draw_status_bar(model::Editor& editor, const Messages& messages, bool is_canvas_hovered) {
    const std::string pointer_status = format_pointer_status(editor, is_canvas_hovered);
    const ImVec2 start = ImGui::GetCursorScreenPos();
    const float pointer_status_left =
        start.x + ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(pointer_status.c_str()).x;
    ImGui::PushClipRect(start, {pointer_status_left - from_em(), start.y + from_em(2)}, true);
    draw_status_text(editor, messages);
    ImGui::PopClipRect();
    ImGui::SetCursorScreenPos({pointer_status_left, start.y});
    draw_text(pointer_status, overlay::palette::secondary_text);
}

} // namespace choque::ui
