#pragma once

#include "tools/gesture.hpp"
#include "ui/commands/command.hpp"
#include "ui/style/icons.hpp"

#include <choque/overlay/palette.hpp>

#include <span>

namespace choque::ui {

/// UI metadata of a tool.
struct ToolInfo {
    model::Tool tool;          ///< The described tool.
    const char* name;          ///< Display name.
    Shortcut shortcut;         ///< Selects the tool.
    Icon icon;                 ///< Button icon.
    const char* help_text;     ///< One line of usage text.
    bool starts_group = false; ///< A gap precedes it in toolbars and menus.
    overlay::Color icon_color = overlay::palette::text; ///< That of the body that the tool adds.
};

/// UI metadata of a brush flip.
struct FlipInfo {
    Flip flip;        ///< The described flip.
    const char* name; ///< Display name.
    char key;         ///< Shortcut letter, with Shift.
    Icon icon;        ///< Button icon.
};

/// Returns the flips that generate all eight orientations.
[[nodiscard]] std::span<const FlipInfo> get_flip_descriptors();
/// Returns the metadata of `tool`.
[[nodiscard]] const ToolInfo& get_tool_info(model::Tool tool);

} // namespace choque::ui
