#include "ui/style/widgets.hpp"

#include <choque/overlay/imgui_compat.hpp>

#include <algorithm>
#include <cmath>

namespace choque::ui {
namespace {

constexpr double tooltip_delay = 0.35; // Seconds.

float measure_text_width(std::string_view text) {
    return ImGui::CalcTextSize(text.data(), text.data() + text.size()).x;
}

void draw_text_at(ImVec2 position, std::string_view text, overlay::Color color) {
    ImGui::GetWindowDrawList()->AddText({std::round(position.x), std::round(position.y)},
                                        ImGui::GetColorU32(color), text.data(),
                                        text.data() + text.size());
}

ImVec2 get_item_center() {
    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 max = ImGui::GetItemRectMax();
    return {std::round((min.x + max.x) / 2), std::round((min.y + max.y) / 2)};
}

bool has_hover_delay_elapsed() {
    static ImVec2 last_item_position;
    static double hover_start_time = 0;
    static int last_frame = 0;
    const ImVec2 top_left = ImGui::GetItemRectMin();
    if (top_left.x != last_item_position.x || top_left.y != last_item_position.y ||
        ImGui::GetFrameCount() > last_frame + 1 || ImGui::IsAnyMouseDown()) {
        hover_start_time = ImGui::GetTime();
    }
    last_item_position = top_left;
    last_frame = ImGui::GetFrameCount();
    return ImGui::GetTime() - hover_start_time > tooltip_delay;
}

} // namespace

void draw_text(std::string_view text, overlay::Color color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextUnformatted(text.empty() ? "" : text.data(),
                           text.empty() ? nullptr : text.data() + text.size());
    ImGui::PopStyleColor();
}

void draw_wrapped_text(std::string_view text, overlay::Color color) {
    ImGui::PushTextWrapPos(0);
    draw_text(text, color);
    ImGui::PopTextWrapPos();
}

void draw_heading(std::string_view text, overlay::Color color) {
    overlay::compat::push_font(get_heading_font());
    draw_text(text, color);
    ImGui::PopFont();
}

void show_tooltip(std::string_view title, std::string_view shortcut_text,
                  std::string_view help_text) {
    register_widget(title);
    if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || !has_hover_delay_elapsed()) {
        return;
    }
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(from_em(21));
    help_text.empty() ? draw_text(title) : draw_heading(title);
    if (!shortcut_text.empty()) {
        ImGui::SameLine(0, from_em(0.8F));
        draw_text(shortcut_text, theme::accent);
    }
    if (!help_text.empty()) {
        draw_text(help_text);
    }
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
    ImGui::PopStyleVar();
}

void align_right(float width) {
    ImGui::SameLine();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                         std::max(0.0F, ImGui::GetContentRegionAvail().x - width));
}

bool draw_section_header(const char* title, bool is_open_by_default) {
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const ImGuiID id = ImGui::GetID(title);
    const ImVec2 top_left = ImGui::GetCursorScreenPos();
    const float width = std::max(1.0F, ImGui::GetContentRegionAvail().x);
    const bool is_clicked = ImGui::InvisibleButton(title, {width, from_em(1.6F)});
    register_widget(title);
    const bool is_open = storage.GetBool(id, is_open_by_default) != is_clicked;
    storage.SetBool(id, is_open);

    const auto color = ImGui::IsItemHovered() ? theme::accent : overlay::palette::text;
    ImDrawList& draw_list = *ImGui::GetWindowDrawList();
    const float center_y = top_left.y + from_em(0.9F);
    draw_icon(draw_list, is_open ? Icon::chevron_down : Icon::chevron_right,
              {top_left.x + from_em(0.35F), center_y}, from_em(0.9F),
              overlay::palette::secondary_text);
    overlay::compat::push_font(get_heading_font());
    draw_text_at({top_left.x + from_em(), center_y - from_em() / 2}, title, color);
    const float separator_left = top_left.x + from_em(1.6F) + measure_text_width(title);
    ImGui::PopFont();
    draw_list.AddRectFilled({separator_left, center_y}, {top_left.x + width, center_y + 1},
                            theme::border);
    return is_open;
}

bool draw_icon_button(const char* id, Icon icon, bool is_selected, ImVec2 size,
                      overlay::Color icon_color) {
    const float side_length = size.y > 0 ? size.y : ImGui::GetFrameHeight();
    ImGui::PushID(id);
    ImGui::PushStyleColor(ImGuiCol_Button,
                          is_selected ? theme::selection_background : theme::control_background);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                          is_selected ? theme::selection_background : theme::hover_background);
    const bool is_clicked =
        ImGui::Button("##icon", {size.x > 0 ? size.x : side_length, side_length});
    register_widget(id);
    ImGui::PopStyleColor(2);
    ImGui::PopID();
    draw_icon(*ImGui::GetWindowDrawList(), icon, get_item_center(), std::round(side_length * 0.6F),
              ImGui::GetColorU32(icon_color));
    return is_clicked;
}

bool draw_button(const char* label, float width) {
    const bool is_clicked = ImGui::Button(label, {width, 0});
    register_widget(label);
    return is_clicked;
}

bool draw_checkbox(const char* label, bool& value, bool is_mixed) {
    value = value && !is_mixed;
    const bool has_changed = ImGui::Checkbox(label, &value);
    register_widget(label);
    if (is_mixed) {
        register_widget(label, "mixed");
        const ImVec2 corner = ImGui::GetItemRectMin();
        const float size = ImGui::GetFrameHeight();
        ImGui::GetWindowDrawList()->AddRectFilled(
            {corner.x + size * 0.25F, corner.y + size * 0.43F},
            {corner.x + size * 0.75F, corner.y + size * 0.57F}, theme::accent);
        draw_text_at({ImGui::GetItemRectMax().x + from_em(0.5F),
                      corner.y + ImGui::GetStyle().FramePadding.y},
                     "mixed", overlay::palette::secondary_text);
    }
    return has_changed;
}

bool draw_primary_button(const char* label, float width) {
    ImGui::PushStyleColor(ImGuiCol_Button, theme::selection_background);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, overlay::scale_opacity(theme::accent, 0.65));
    const bool is_clicked = draw_button(label, width);
    ImGui::PopStyleColor(2);
    return is_clicked;
}

bool draw_list_row(int id, std::string_view text, std::string_view detail_text, bool is_selected,
                   std::optional<Icon> icon, overlay::Color icon_color) {
    const ImVec2 top_left = ImGui::GetCursorScreenPos();
    const float right = top_left.x + ImGui::GetContentRegionAvail().x;
    ImGui::PushID(id);
    const bool is_clicked =
        ImGui::Selectable("##row", is_selected, ImGuiSelectableFlags_AllowDoubleClick);
    register_widget("row", text);
    ImGui::PopID();
    ImDrawList& draw_list = *ImGui::GetWindowDrawList();
    if (icon) {
        draw_icon(draw_list, *icon, {top_left.x + from_em(0.5F), top_left.y + from_em(0.5F)},
                  from_em(0.9F), icon_color);
    }
    const float detail_left = right - measure_text_width(detail_text);
    draw_text_at({detail_left, top_left.y}, detail_text, overlay::palette::secondary_text);
    draw_list.PushClipRect(top_left, {detail_left - from_em(0.5F), top_left.y + from_em(1.1F)},
                           true);
    draw_text_at({top_left.x + (icon ? from_em(1.5F) : 0), top_left.y}, text,
                 overlay::palette::text);
    draw_list.PopClipRect();
    return is_clicked;
}

std::size_t draw_combo_box(const char* id, std::span<const std::string_view> names,
                           std::size_t selected_index) {
    if (ImGui::BeginCombo(id, std::string(selected_index < names.size()
                                              ? names[selected_index]
                                              : (selected_index == mixed_index ? "mixed" : ""))
                                  .c_str())) {
        for (std::size_t i = 0; i < names.size(); ++i) {
            selected_index =
                draw_list_row(int(i), names[i], "", i == selected_index) ? i : selected_index;
        }
        ImGui::EndCombo();
    } else {
        register_widget(id);
        if (selected_index == mixed_index) {
            register_widget(id, "mixed");
        }
    }
    return selected_index;
}

bool draw_segmented_control(const char* id, std::span<const std::string_view> names,
                            std::size_t& selected_index,
                            std::span<const std::string_view> help_texts) {
    float remaining_width = ImGui::CalcItemWidth();
    for (const std::string_view name : names) {
        remaining_width -= measure_text_width(name);
    }
    const std::size_t previous_index = selected_index;
    if (selected_index == mixed_index || remaining_width < from_em(0.3F) * float(names.size())) {
        selected_index = draw_combo_box(("##" + std::string(id)).c_str(), names, selected_index);
        return selected_index != previous_index;
    }
    ImDrawList& draw_list = *ImGui::GetWindowDrawList();
    const ImVec2 top_left = ImGui::GetCursorScreenPos();
    const float height = ImGui::GetFrameHeight();
    const float rounding = ImGui::GetStyle().FrameRounding;
    draw_list.AddRectFilled(top_left, {top_left.x + ImGui::CalcItemWidth(), top_left.y + height},
                            ImGui::GetColorU32(theme::control_background), rounding);
    ImGui::PushID(id);
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i > 0) {
            ImGui::SameLine(0, 0);
        }
        const float width = measure_text_width(names[i]) + remaining_width / float(names.size());
        ImGui::PushID(int(i));
        selected_index = ImGui::InvisibleButton("##choice", {width, height}) ? i : selected_index;
        register_widget(id, names[i]);
        ImGui::PopID();
        if (i == previous_index || ImGui::IsItemHovered()) {
            draw_list.AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                    ImGui::GetColorU32(i == previous_index
                                                           ? theme::selection_background
                                                           : theme::hover_background),
                                    rounding);
        }
        draw_text_at({get_item_center().x - measure_text_width(names[i]) / 2,
                      top_left.y + (height - from_em()) / 2},
                     names[i], overlay::palette::text);
        if (i < help_texts.size()) {
            show_tooltip(names[i], {}, help_texts[i]);
        }
    }
    ImGui::PopID();
    return selected_index != previous_index;
}

void begin_panel(const char* id, const Box& area, overlay::Color background_color,
                 ImGuiWindowFlags flags) {
    register_area(id, area);
    ImGui::SetNextWindowPos(to_imgui({area.x, area.y}));
    ImGui::SetNextWindowSize(to_imgui({std::max(area.w, 1.0), std::max(area.h, 1.0)}));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, background_color);
    ImGui::Begin(id, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar(2);
}

bool begin_dialog(const char* id, std::string_view title, float width) {
    if (!ImGui::IsPopupOpen(id)) {
        ImGui::OpenPopup(id);
    }
    const ImVec2 display_size = ImGui::GetIO().DisplaySize;
    const float clamped_width = std::max(from_em(4), std::min(width, display_size.x - from_em()));
    ImGui::SetNextWindowPos({display_size.x / 2, display_size.y / 2}, ImGuiCond_Always, {0.5, 0.5});
    ImGui::SetNextWindowSizeConstraints(
        {clamped_width, 0}, {clamped_width, std::max(from_em(4), display_size.y - from_em())});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {from_em(1.2F), from_em()});
    const bool is_visible = ImGui::BeginPopupModal(
        id, nullptr,
        ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::PopStyleVar();
    if (is_visible) {
        draw_heading(title);
        register_widget("dialog", id);
        ImGui::Spacing();
    }
    return is_visible;
}

} // namespace choque::ui
