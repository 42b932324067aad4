#pragma once

#include <choque/overlay/palette.hpp>

#include <string_view>

namespace choque::overlay {

/// Draws `content` wrapped at the window's edge. It is never parsed as a format string or ImGui
/// label.
void draw_paragraph(std::string_view content, Color color = palette::text);

/// Draws a selectable row with a coloured stripe and wrapped text. Returns true if it was clicked.
bool draw_striped_row(int id, std::string_view content, Color stripe_color,
                      bool is_selected = false);

} // namespace choque::overlay
