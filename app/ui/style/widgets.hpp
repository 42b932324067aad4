#pragma once

#include "ui/style/icons.hpp"
#include "ui/style/theme.hpp"
#include "ui/style/widget_map.hpp"

#include <choque/shapes.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

// Button and text widgets. A string_view is displayed verbatim, never parsed as a format string or
// an ID.
namespace choque::ui {

/// A selected index that stands for differing values.
inline constexpr std::size_t mixed_index = SIZE_MAX;

/// Draws one line of text.
void draw_text(std::string_view text, overlay::Color color = overlay::palette::text);
/// Draws text that wraps at the window's edge.
void draw_wrapped_text(std::string_view text, overlay::Color color = overlay::palette::text);
/// Draws text in the heading font.
void draw_heading(std::string_view text, overlay::Color color = overlay::palette::text);
/// Shows a tooltip for the last item after the hover delay.
void show_tooltip(std::string_view title, std::string_view shortcut_text = {},
                  std::string_view help_text = {});
/// Right-aligns the next item, which is `width` window units wide, on the current line.
void align_right(float width);

/// Draws a collapsible header. Returns true if the section is expanded.
bool draw_section_header(const char* title, bool is_open_by_default = true);
/// Draws an icon button. It is square if `size` is zero.
bool draw_icon_button(const char* id, Icon icon, bool is_selected = false, ImVec2 size = {},
                      overlay::Color icon_color = overlay::palette::text);
/// Draws a text button. A `width` of 0 fits the label.
bool draw_button(const char* label, float width = 0);
/// Draws a check box. Returns true if it was clicked. If `is_mixed`, it says "mixed" and a click
/// sets `value`.
bool draw_checkbox(const char* label, bool& value, bool is_mixed = false);
/// Draws a dialog's default button.
bool draw_primary_button(const char* label, float width = 0);
/// Draws a full-width list or menu row with `detail_text` right-aligned. Returns true if clicked.
bool draw_list_row(int id, std::string_view text, std::string_view detail_text, bool is_selected,
                   std::optional<Icon> icon = {},
                   overlay::Color icon_color = overlay::palette::secondary_text);

/// Draws a combo box that shows `names[selected_index]`, or "mixed" for mixed_index. Returns the
/// new selected index.
std::size_t draw_combo_box(const char* id, std::span<const std::string_view> names,
                           std::size_t selected_index);
/// Draws mutually exclusive buttons that fill the item width. Returns true if `selected_index`
/// changed.
bool draw_segmented_control(const char* id, std::span<const std::string_view> names,
                            std::size_t& selected_index,
                            std::span<const std::string_view> help_texts = {});
/// Overload for an enum whose values index `names`.
template <class Enum>
bool draw_segmented_control(const char* id, std::span<const std::string_view> names, Enum& value,
                            std::span<const std::string_view> help_texts = {}) {
    auto selected_index = std::size_t(value);
    const bool has_changed = draw_segmented_control(id, names, selected_index, help_texts);
    value = Enum(selected_index);
    return has_changed;
}

/// Begins a fixed window over `area`, in window units. End it with ImGui::End.
void begin_panel(const char* id, const Box& area,
                 overlay::Color background_color = theme::panel_background,
                 ImGuiWindowFlags flags = 0);
/// Begins a centered modal dialog, opening it if necessary. If it returns true, call
/// ImGui::EndPopup.
bool begin_dialog(const char* id, std::string_view title, float width);

/// Converts `point` to an ImVec2.
inline ImVec2 to_imgui(Vec2 point) { return {float(point.x), float(point.y)}; }

} // namespace choque::ui
