#include "ui/style/theme.hpp"

#include "embedded/fonts.hpp"

#include <choque/overlay/imgui_compat.hpp>

#include <array>
#include <cmath>

namespace choque::ui {
namespace {

constexpr float font_height = 15;

/// Latin, Greek, Cyrillic, punctuation and mathematical signs.
constexpr std::array<ImWchar, 11> glyph_ranges{0x0020, 0x017F, 0x0370, 0x03CE, 0x0400, 0x045F,
                                               0x2010, 0x203A, 0x2202, 0x2265, 0};

void add_font(std::string_view bytes, float scale, float density) {
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
    config.RasterizerMultiply = 1.15F; // Otherwise light text on a dark background is too thin.
    const float size =
        overlay::compat::configure_font_size(std::round(font_height * scale), density);
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()), int(bytes.size()),
                                               size, &config, glyph_ranges.data());
}

void set_sizes(ImGuiStyle& style) {
    style.WindowPadding = {10, 8};
    style.FramePadding = {7, 4};
    style.ItemSpacing = {6, 5};
    style.ItemInnerSpacing = {6, 4};
    style.CellPadding = {6, 2};
    style.IndentSpacing = 12;
    style.ScrollbarSize = 10;
    style.GrabMinSize = 9;
    style.WindowRounding = style.PopupRounding = 6;
    style.FrameRounding = style.ChildRounding = style.TabRounding = 4;
    style.GrabRounding = 3;
    style.ScrollbarRounding = 5;
    style.WindowMinSize = {8, 8};
}

void set_colors(ImGuiStyle& style) {
    const auto assign_color = [&style](overlay::Color color,
                                       std::initializer_list<ImGuiCol> color_indices) {
        for (const ImGuiCol color_index : color_indices) {
            style.Colors[color_index] = ImGui::ColorConvertU32ToFloat4(color);
        }
    };
    using overlay::scale_opacity;
    assign_color(overlay::palette::text, {ImGuiCol_Text});
    assign_color(overlay::palette::secondary_text,
                 {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
    assign_color(theme::bar_background, {ImGuiCol_MenuBarBg});
    assign_color(theme::panel_background, {ImGuiCol_WindowBg});
    assign_color(theme::popup_background,
                 {ImGuiCol_PopupBg, ImGuiCol_TableHeaderBg, ImGuiCol_TitleBgCollapsed});
    assign_color(theme::control_background,
                 {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_TitleBg, ImGuiCol_Tab,
                  ImGuiCol_TitleBgActive, ImGuiCol_ResizeGrip});
    assign_color(theme::hover_background,
                 {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
                  ImGuiCol_HeaderHovered, ImGuiCol_TabHovered, ImGuiCol_ScrollbarGrab,
                  ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ResizeGripHovered});
    assign_color(theme::border, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderLight,
                                 ImGuiCol_TableBorderStrong});
    assign_color(theme::selection_background,
                 {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg,
                  ImGuiCol_ResizeGripActive, ImGuiCol_SliderGrab, ImGuiCol_PlotHistogram});
    assign_color(scale_opacity(theme::selection_background, 0.6), {ImGuiCol_Header});
    assign_color(theme::accent,
                 {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_PlotLines});
    assign_color(scale_opacity(overlay::palette::label_background, 0.6),
                 {ImGuiCol_ModalWindowDimBg});
    assign_color(0, {ImGuiCol_ScrollbarBg, ImGuiCol_ChildBg});
}

} // namespace

void apply_theme(float scale, float density) {
    ImGuiStyle style;
    set_sizes(style);
    set_colors(style);
    style.ScaleAllSizes(scale);
    ImGui::GetStyle() = style;

    ImGui::GetIO().Fonts->Clear();
    add_font(embedded::roboto_regular_ttf, scale, density);
    add_font(embedded::roboto_medium_ttf, scale, density);
    add_font(embedded::roboto_medium_ttf, scale * 1.35F, density);
    add_font(embedded::code_ttf, scale * 0.93F, density);
}

ImFont* get_heading_font() { return ImGui::GetIO().Fonts->Fonts[1]; }
ImFont* get_title_font() { return ImGui::GetIO().Fonts->Fonts[2]; }
ImFont* get_code_font() { return ImGui::GetIO().Fonts->Fonts[3]; }

float from_em(float length_em) { return std::round(ImGui::GetFontSize() * length_em); }

} // namespace choque::ui
