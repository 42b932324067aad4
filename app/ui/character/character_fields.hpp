#pragma once

#include <choque/character.hpp>

// Each function edits `settings`, and leaves a typed value for the document to validate.
namespace choque::ui {

/// Draws the presets and "Copy as C++". Returns true if the code was copied.
bool draw_character_presets(CharacterSettings& settings, Vec2 tile_size);
/// Draws sliders in tiles and seconds, each beside the raw value that it sets.
void draw_design_sliders(CharacterSettings& settings, Vec2 tile_size);
/// Draws a slider and a number field for each of the other settings.
void draw_setting_sliders(CharacterSettings& settings, Vec2 tile_size);

} // namespace choque::ui
