#include "ui/learn/page_widgets.hpp"

#include "scenes/catalog.hpp"
#include "scenes/course/course.hpp"
#include "ui/style/widgets.hpp"

#include <choque/overlay/imgui_compat.hpp>

#include <algorithm>
#include <cmath>
#include <format>

namespace choque::ui {
namespace {

const scenes::BuiltInScene& get_page_scene(std::size_t page_index) {
    return *scenes::find_built_in_scene(scenes::get_course_pages()[page_index].scene_name);
}

// Draws one mark per page, with a wider gap between chapters. Returns the clicked page.
std::optional<std::size_t> draw_progress_bar(std::size_t page_index) {
    const std::size_t page_count = scenes::get_course_pages().size();
    const ImVec2 size{std::max(ImGui::GetContentRegionAvail().x / float(page_count), 1.0F),
                      from_em(0.8F)};
    const ImVec2 origin = ImGui::GetCursorScreenPos();
    std::optional<std::size_t> clicked_index;
    for (std::size_t index = 0; index < page_count; ++index) {
        const scenes::BuiltInScene& scene = get_page_scene(index);
        const ImVec2 corner{origin.x + size.x * float(index), origin.y};
        ImGui::SetCursorScreenPos(corner);
        if (ImGui::InvisibleButton(scene.name, size)) {
            clicked_index = index;
        }
        const bool is_last = index + 1 == page_count;
        const bool ends_chapter =
            !is_last && std::string_view(get_page_scene(index + 1).group) != scene.group;
        const float gap = is_last ? 0 : from_em(ends_chapter ? 0.45F : 0.13F);
        const overlay::Color idle_color =
            index < page_index ? theme::selection_background : theme::hover_background;
        ImGui::GetWindowDrawList()->AddRectFilled(
            {std::round(corner.x), corner.y + size.y * 0.25F},
            {std::round(corner.x + size.x - gap), corner.y + size.y * 0.75F},
            index == page_index      ? theme::accent
            : ImGui::IsItemHovered() ? overlay::palette::text
                                     : idle_color,
            2);
        show_tooltip(scene.title, {}, scene.group);
    }
    return clicked_index;
}

void draw_exercise(std::string_view text) {
    const float padding = from_em(0.55F);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    const float label_width = from_em(2);
    const float wrap_width = std::max(width - 2 * padding - label_width, from_em());
    const float height =
        ImGui::CalcTextSize(text.data(), text.data() + text.size(), false, wrap_width).y +
        2 * padding;
    ImDrawList& draw_list = *ImGui::GetWindowDrawList();
    draw_list.AddRectFilled(corner, {corner.x + width, corner.y + height},
                            overlay::scale_opacity(overlay::palette::no_hit, 0.1),
                            ImGui::GetStyle().FrameRounding);
    draw_list.AddText(get_heading_font(), ImGui::GetFontSize(),
                      {corner.x + padding, corner.y + padding}, overlay::palette::no_hit, "Try");
    draw_list.AddText(ImGui::GetFont(), ImGui::GetFontSize(),
                      {corner.x + padding + label_width, corner.y + padding},
                      overlay::palette::text, text.data(), text.data() + text.size(), wrap_width);
    ImGui::Dummy({width, height});
}

} // namespace

std::optional<std::size_t> draw_page_navigation(std::size_t page_index) {
    const std::size_t page_count = scenes::get_course_pages().size();
    const float button_width = from_em(5);
    std::optional<std::size_t> requested_index;
    ImGui::BeginDisabled(page_index == 0);
    if (draw_button("Previous", button_width)) {
        requested_index = page_index - 1;
    }
    ImGui::EndDisabled();
    ImGui::SameLine();
    ImGui::BeginDisabled(page_index + 1 == page_count);
    if (draw_primary_button("Next", button_width)) {
        requested_index = page_index + 1;
    }
    ImGui::EndDisabled();
    ImGui::SameLine();
    draw_text(std::format("{} of {}", page_index + 1, page_count),
              overlay::palette::secondary_text);
    align_right(ImGui::GetFrameHeight());
    if (draw_icon_button("reset page", Icon::restart)) {
        requested_index = page_index;
    }
    show_tooltip("Reset the page");
    const std::optional<std::size_t> clicked_index = draw_progress_bar(page_index);
    return clicked_index ? clicked_index : requested_index;
}

void draw_page_text(std::size_t page_index) {
    const scenes::CoursePage& page = scenes::get_course_pages()[page_index];
    const scenes::BuiltInScene& scene = get_page_scene(page_index);
    draw_text(scene.group, overlay::palette::secondary_text);
    overlay::compat::push_font(get_title_font());
    draw_wrapped_text(scene.title);
    ImGui::PopFont();
    draw_wrapped_text(page.text);
    ImGui::Spacing();
    draw_exercise(page.exercise);
}

} // namespace choque::ui
