#pragma once

#include "document/levels/imported_level.hpp"

// Widgets that the Level page and the CollisionRoleDialog share.
namespace choque::ui {

/// Returns the name of `part` for a list that mixes groups.
[[nodiscard]] std::string format_part_name(const io::LevelPart& part);
/// Draws a section for each group of parts, with a role selector for each part. Returns the changed
/// request if the user selects a role. `can_expand` opens the main sections by default.
[[nodiscard]] std::optional<model::ImportRequest>
draw_part_groups(const model::ImportedLevel& imported_level, bool can_expand);
/// Shows, as the last item's tooltip, where choices are saved and what uses them.
void show_save_tooltip(const model::ImportedLevel& imported_level);

} // namespace choque::ui
