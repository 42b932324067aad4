#pragma once

#include "ui/canvas/inspection_cache.hpp"
#include "ui/property_editor.hpp"

// Inspector sections. Each function draws into the current Dear ImGui window.
namespace choque::ui {

/// Draws the scene's query and the overlap test of the compared pair, if there are any.
void draw_query_sections(PropertyEditor& properties, const InspectionCache& inspection);
/// Draws the probe's fields and one sentence for each test of the inspected move.
void draw_move_section(PropertyEditor& properties, model::Editor& editor,
                       InspectionCache& inspection, Messages& messages);

} // namespace choque::ui
