#pragma once

#include "document/bodies/prefabs.hpp"
#include "tools/gesture.hpp"

namespace choque::model {

/// Returns the prefab that `tool` places, if any.
[[nodiscard]] std::optional<Prefab> get_tool_prefab(Tool tool);
/// Returns `prefab` as place_prefab() would add it at `point`.
[[nodiscard]] io::SceneBody make_prefab_at(ToolContext context, Prefab prefab, Vec2 point);
/// Adds `prefab` in the cell at `point` (pixels) and selects it. If the scene has a player,
/// Prefab::player moves that player's start instead.
void place_prefab(ToolContext context, Prefab prefab, Vec2 point);

} // namespace choque::model
