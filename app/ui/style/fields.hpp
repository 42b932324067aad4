#pragma once

#include "ui/style/widgets.hpp"

#include <choque/filter.hpp>
#include <choque/shapes.hpp>

#include <span>
#include <string>
#include <string_view>
#include <utility>

// Input fields. Each returns true once, when a changed value is committed by Enter or loss of
// focus. With `is_mixed`, a field shows "mixed" in place of its value.
namespace choque::ui {

/// Starts a row with `label`; the next item fills the remaining width. `indent` is in em.
void draw_property_label(const char* label, const char* help_text = nullptr, float indent = 5.4F);

/// Unlike the fields, updates `value` on every keystroke. Returns true if it changed.
bool draw_text_box(const char* id, std::string& value, const char* hint = "", int imgui_flags = 0);

/// Edits one line of text.
bool draw_text_field(const char* id, std::string& value, const char* hint = "",
                     bool is_mixed = false);
/// Edits a finite number, with "." or "," as the decimal separator. Invalid input is discarded.
bool draw_number_field(const char* id, double& value, bool is_mixed = false);
/// Edits both components of `value`, labeled `first_label` and `second_label`.
bool draw_vec2_field(const char* id, Vec2& value, const char* first_label = "x",
                     const char* second_label = "y");
/// Draws a combo box of `names`, indexed by enumerator value.
template <class Enum>
bool draw_enum_field(const char* id, std::span<const std::string_view> names, Enum& value) {
    const auto selected_value = Enum(draw_combo_box(id, names, std::size_t(value)));
    return std::exchange(value, selected_value) != selected_value;
}
/// Draws a summary of `layers` that opens a grid of all 32 layer toggles.
bool draw_layers_field(const char* id, Layers& layers, bool is_mixed = false);

} // namespace choque::ui
