#include "ui/layout/layout.hpp"

#include "ui/style/widgets.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

namespace choque::ui {
namespace {

// Fractions of the remaining area.
constexpr double max_slice_fraction = 0.7;
constexpr double max_default_fraction = 0.36;

constexpr float collapsed_size_em = 1.1F;
constexpr float splitter_size_em = 0.55F;
constexpr float collapse_button_length_em = 3;
constexpr ImGuiWindowFlags no_scroll_flags =
    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

bool is_horizontal(Side side) { return side == Side::left || side == Side::right; }

Side get_opposite_side(Side side) { return Side(std::to_underlying(side) ^ 1U); }

double get_extent(const Box& area, Side side) { return is_horizontal(side) ? area.w : area.h; }

/// Returns the part of `area` within `size` of `side`.
Box get_strip(const Box& area, Side side, double size) {
    if (is_horizontal(side)) {
        return {side == Side::left ? area.x : area.x + area.w - size, area.y, size, area.h};
    }
    return {area.x, side == Side::top ? area.y : area.y + area.h - size, area.w, size};
}

double get_distance_to_side(const Box& area, Side side, ImVec2 point) {
    return std::array{point.x - area.x, area.x + area.w - point.x, point.y - area.y,
                      area.y + area.h - point.y}[std::to_underlying(side)];
}

/// Places an invisible button over `area`, which may lie in the window's padding.
bool draw_area_button(const char* panel_id, const char* part, const Box& area) {
    ImGui::PushClipRect(to_imgui({area.x, area.y}), to_imgui({area.x + area.w, area.y + area.h}),
                        false);
    ImGui::SetCursorScreenPos(to_imgui({area.x, area.y}));
    const bool is_clicked =
        ImGui::InvisibleButton(part, to_imgui({std::max(area.w, 1.0), std::max(area.h, 1.0)}));
    register_widget(panel_id, part);
    ImGui::PopClipRect();
    return is_clicked;
}

/// Fills `area` and draws a chevron in it that points to `direction`, if there is one.
void draw_edge_decoration(const Box& area, overlay::Color color, std::optional<Side> direction) {
    constexpr std::array chevrons{Icon::chevron_left, Icon::chevron_right, Icon::chevron_up,
                                  Icon::chevron_down};
    const ImVec2 min = to_imgui({area.x, area.y});
    const ImVec2 max = to_imgui({area.x + area.w, area.y + area.h});
    ImDrawList& draw_list = *ImGui::GetWindowDrawList();
    draw_list.PushClipRect(min, max);
    draw_list.AddRectFilled(min, max, color);
    if (direction) {
        draw_icon(draw_list, chevrons[std::to_underlying(*direction)],
                  to_imgui(get_shape_center(area)), from_em(0.9F),
                  ImGui::IsItemHovered() ? overlay::palette::text
                                         : overlay::palette::secondary_text);
    }
    draw_list.PopClipRect();
}

void draw_expand_button(const PanelOptions& options, const Box& area, PanelState& state) {
    state.is_collapsed = !draw_area_button(options.id, "expand", area);
    draw_edge_decoration(area, ImGui::IsItemHovered() ? theme::hover_background : 0,
                         get_opposite_side(options.side));
    show_tooltip("Expand the panel");
}

void draw_collapse_button(const PanelOptions& options, const Box& edge, PanelState& state) {
    const double length = from_em(collapse_button_length_em);
    const Vec2 center = get_shape_center(edge);
    const Box area = is_horizontal(options.side)
                         ? Box{edge.x, std::round(center.y - length / 2), edge.w, length}
                         : Box{std::round(center.x - length / 2), edge.y, length, edge.h};
    state.is_collapsed = draw_area_button(options.id, "collapse", area);
    draw_edge_decoration(
        area, ImGui::IsItemHovered() ? theme::selection_background : theme::popup_background,
        options.side);
    show_tooltip("Collapse the panel", {}, "Drag its edge to resize it.");
}

void draw_splitter(const PanelOptions& options, const Box& area, const Box& edge,
                   PanelState& state) {
    draw_area_button(options.id, "splitter", edge);
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
        ImGui::SetMouseCursor(is_horizontal(options.side) ? ImGuiMouseCursor_ResizeEW
                                                          : ImGuiMouseCursor_ResizeNS);
        draw_edge_decoration(get_strip(area, get_opposite_side(options.side), 2), theme::accent,
                             {});
    }
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) {
        const auto size_em =
            float(get_distance_to_side(area, options.side, ImGui::GetMousePos())) / from_em();
        state.is_collapsed = size_em < options.min_size_em / 2;
        state.size_em = state.is_collapsed ? 0 : std::max(size_em, options.min_size_em);
    }
}

} // namespace

Box Layout::take_slice(Side side, double size) {
    const double extent = get_extent(bounds_, side);
    const double slice_size = std::floor(std::min(size, extent * max_slice_fraction));
    const Box slice = get_strip(bounds_, side, slice_size);
    bounds_ = get_strip(bounds_, get_opposite_side(side), std::max(extent - slice_size - 1, 1.0));
    return slice;
}

void Layout::draw_panel(const PanelOptions& options, const std::function<void()>& draw_content) {
    PanelState& state = states_[options.id];
    if (state.is_collapsed) {
        const Box area = take_slice(options.side, from_em(collapsed_size_em));
        begin_panel(options.id, area, theme::panel_background, no_scroll_flags);
        draw_expand_button(options, area, state);
        ImGui::End();
        return;
    }
    const double size =
        state.size_em > 0
            ? from_em(state.size_em)
            : std::min<double>(from_em(options.default_size_em),
                               get_extent(bounds_, options.side) * max_default_fraction);
    const Box area = take_slice(options.side, std::max<double>(size, from_em(options.min_size_em)));
    begin_panel(options.id, area, theme::panel_background, no_scroll_flags);
    const ImVec2 content_position = ImGui::GetCursorScreenPos();
    const Box edge = get_strip(area, get_opposite_side(options.side), from_em(splitter_size_em));
    // The button comes first, because the first of two overlapping items takes the pointer.
    draw_collapse_button(options, edge, state);
    draw_splitter(options, area, edge, state);
    ImGui::SetCursorScreenPos(content_position);
    ImGui::BeginChild("##content", {}, false, options.is_scrollable ? 0 : no_scroll_flags);
    draw_content();
    ImGui::EndChild();
    ImGui::End();
}

void Layout::draw_header(const char* id, const std::function<void()>& draw_content) {
    static std::map<std::string, float> heights; // A height is known only after drawing.
    float& height = heights.try_emplace(id, from_em(2.4F)).first->second;
    const ImVec2 padding{ImGui::GetStyle().WindowPadding.x, from_em(0.35F)};
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
    begin_panel(id, Layout(*this).take_slice(Side::top, height), theme::panel_background,
                no_scroll_flags);
    ImGui::PopStyleVar();
    draw_content();
    height = ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y + padding.y;
    ImGui::End();
    take_slice(Side::top, height);
}

void Layout::draw_footer(const char* id, const std::function<void()>& draw_content) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {from_em(0.7F), from_em(0.3F)});
    begin_panel(id, take_slice(Side::bottom, from_em(1.6F)), theme::bar_background,
                no_scroll_flags);
    ImGui::PopStyleVar();
    draw_content();
    ImGui::End();
}

} // namespace choque::ui
