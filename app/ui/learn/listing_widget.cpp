#include "ui/learn/listing_widget.hpp"

#include "ui/style/widgets.hpp"

#include <choque/overlay/imgui_compat.hpp>

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>
#include <ranges>

namespace choque::ui {
namespace {

namespace palette = overlay::palette;

constexpr overlay::Color keyword_color = palette::swept;
constexpr overlay::Color value_color = palette::player;
constexpr std::array<std::string_view, 6> keywords{"for",   "in",       "if",
                                                   "while", "continue", "return"};

float measure_code_width(std::string_view text) {
    // CalcTextSize rounds up, which would add up over the words of a line.
    return ImGui::GetFont()
        ->CalcTextSizeA(ImGui::GetFontSize(), FLT_MAX, 0, text.data(), text.data() + text.size())
        .x;
}

// Returns the x coordinate of the end of the text.
float draw_code_text(ImVec2 position, std::string_view text, overlay::Color color) {
    ImGui::GetWindowDrawList()->AddText(position, color, text.data(), text.data() + text.size());
    return position.x + measure_code_width(text);
}

std::string_view get_condition_text(const scenes::ListingLine& line) {
    if (!line.condition) {
        return "";
    }
    return *line.condition ? "  true" : " false";
}

float measure_values_width(const scenes::ListingLine& line) {
    return measure_code_width(line.values) + measure_code_width(get_condition_text(line));
}

void draw_code(ImVec2 position, const scenes::ListingLine& line) {
    const double opacity = line.is_executed() ? 1 : 0.5;
    const float space_width = measure_code_width(" ");
    for (const auto word_range : std::views::split(line.code, ' ')) {
        const std::string_view word(word_range);
        const overlay::Color color =
            std::ranges::contains(keywords, word) ? keyword_color : palette::text;
        position.x =
            draw_code_text(position, word, overlay::scale_opacity(color, opacity)) + space_width;
    }
}

void draw_values(ImVec2 top_right, const scenes::ListingLine& line) {
    ImVec2 position{top_right.x - measure_values_width(line), top_right.y};
    position.x = draw_code_text(position, line.values, value_color);
    draw_code_text(position, get_condition_text(line),
                   line.condition.value_or(false) ? palette::no_hit : palette::hit);
}

} // namespace

void draw_listing(const scenes::Listing& listing) {
    if (listing.lines.empty()) {
        return;
    }
    const float padding = from_em(0.5F);
    const float row_height = from_em(1.25F);
    const float rounding = ImGui::GetStyle().FrameRounding;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    overlay::compat::push_font(get_code_font());
    const float text_offset = std::round((row_height - ImGui::GetFontSize()) / 2);
    // In a narrow panel, values that do not fit beside their code take a second row.
    const auto measure_line_height = [&](const scenes::ListingLine& line) {
        const bool fits =
            measure_code_width(line.code) + measure_values_width(line) + 2.75F * padding <= width;
        return fits || !line.is_executed() ? row_height : 2 * row_height;
    };
    float height = padding;
    for (const scenes::ListingLine& line : listing.lines) {
        height += measure_line_height(line);
    }
    ImDrawList& draw_list = *ImGui::GetWindowDrawList();
    const float right = corner.x + width;
    draw_list.AddRectFilled(corner, {right, corner.y + height}, palette::background, rounding);
    float top = corner.y + std::round(padding / 2);
    for (std::size_t index = 0; index < listing.lines.size(); ++index) {
        const scenes::ListingLine& line = listing.lines[index];
        const float bottom = top + measure_line_height(line);
        if (index == listing.current_line_index) {
            draw_list.AddRectFilled({corner.x, top}, {right, bottom},
                                    overlay::scale_opacity(theme::selection_background, 0.45));
            draw_list.AddRectFilled({corner.x, top}, {corner.x + padding * 0.35F, bottom},
                                    theme::accent);
            register_area("current line/" +
                              std::string(line.code.substr(line.code.find_first_not_of(' '))),
                          {corner.x, top, width, bottom - top});
        }
        draw_code({corner.x + padding, top + text_offset}, line);
        draw_values({right - padding, bottom - row_height + text_offset}, line);
        top = bottom;
    }
    ImGui::PopFont();
    ImGui::Dummy({width, height});
    register_widget("listing");
}

} // namespace choque::ui
