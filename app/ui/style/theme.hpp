#pragma once

#include <choque/overlay/palette.hpp>

struct ImFont;

namespace choque::ui {

/// Panel colors. Canvas colors are in overlay::palette.
namespace theme {

inline constexpr overlay::Color bar_background =
    overlay::make_rgb(0x161A22); ///< The menu and status bars.
inline constexpr overlay::Color panel_background = overlay::make_rgb(0x1C212B); ///< Panels.
inline constexpr overlay::Color popup_background =
    overlay::make_rgb(0x242B38); ///< Menus and dialogs.
inline constexpr overlay::Color control_background =
    overlay::make_rgb(0x2D3646); ///< Buttons and fields.
inline constexpr overlay::Color hover_background =
    overlay::make_rgb(0x3B465A);                                      ///< Hovered controls.
inline constexpr overlay::Color border = overlay::make_rgb(0x333C4D); ///< Borders and separators.
inline constexpr overlay::Color selection_background =
    overlay::make_rgb(0x23679A); ///< Selected items.
inline constexpr overlay::Color accent =
    overlay::palette::player; ///< Check marks and slider grabs.
inline constexpr overlay::Color warning = overlay::make_rgb(0xF2B441); ///< Warnings.

} // namespace theme

/// Sets the style and fonts. Must be called outside an ImGui frame. `scale` is window units per
/// layout unit; `density` is device pixels per window unit.
void apply_theme(float scale, float density);
/// Returns the medium-weight font used for headings.
[[nodiscard]] ImFont* get_heading_font();
/// Returns the large font used for page titles.
[[nodiscard]] ImFont* get_title_font();
/// Returns the monospaced font used for code.
[[nodiscard]] ImFont* get_code_font();
/// Converts `length_em`, a multiple of the font height, to window units. All layout uses em.
[[nodiscard]] float from_em(float length_em = 1);

} // namespace choque::ui
