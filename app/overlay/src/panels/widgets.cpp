#include "panels/widgets.hpp"

#include <imgui.h>

#include <algorithm>
#include <string>

namespace choque::overlay {
namespace {

// Dear ImGui would break a line within "(16, 2.5)", so this breaks only at spaces outside
// parentheses.
std::string wrap_text(std::string_view content, float width) {
    std::string text(content);
    std::size_t line_start = 0;
    std::size_t last_space = 0;
    int depth = 0;
    for (std::size_t i = 0; i <= text.size(); ++i) {
        const char character = i < text.size() ? text[i] : '\n';
        depth += (character == '(' ? 1 : 0) - (character == ')' ? 1 : 0);
        if (character != '\n' && (character != ' ' || depth > 0)) {
            continue;
        }
        if (last_space > line_start &&
            ImGui::CalcTextSize(&text[line_start], &text[i]).x >= width) {
            text[last_space] = '\n';
            line_start = last_space + 1;
        }
        line_start = character == '\n' ? i + 1 : line_start;
        last_space = i;
    }
    return text;
}

} // namespace

void draw_paragraph(std::string_view content, Color color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::PushTextWrapPos(0);
    ImGui::TextUnformatted(wrap_text(content, ImGui::GetContentRegionAvail().x).c_str());
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

bool draw_striped_row(int id, std::string_view content, Color stripe_color, bool is_selected) {
    const float em = ImGui::GetFontSize();
    const float indent = em * 0.65F;
    const float width = std::max(ImGui::GetContentRegionAvail().x - indent, em * 4);
    const std::string text = wrap_text(content, width);
    const float height = ImGui::CalcTextSize(text.c_str(), nullptr, false, width).y;
    const ImVec2 corner = ImGui::GetCursorScreenPos();

    ImGui::PushID(id);
    const bool is_clicked = ImGui::Selectable("##row", is_selected, 0, {0, height});
    ImGui::PopID();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, {corner.x + em * 0.2F, corner.y + height}, stripe_color, em * 0.1F);
    list.AddText(ImGui::GetFont(), em, {corner.x + indent, corner.y},
                 stripe_color == palette::tile_edge ? palette::secondary_text : palette::text,
                 text.c_str(), nullptr, width);
    return is_clicked;
}

} // namespace choque::overlay
