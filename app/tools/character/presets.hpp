#pragma once

#include <choque/character.hpp>

#include <array>
#include <string>

namespace choque::model {

/// A starting point for tuning.
enum class CharacterPreset : std::uint8_t { standard, precise, floaty, heavy, top_down };
/// Indexed by CharacterPreset.
inline constexpr std::array<std::string_view, 5> character_preset_names{
    "Standard", "Precise, with wall jumps", "Floaty, with a double jump", "Heavy", "Top-down"};

/// Returns the settings of `preset` for tiles that are `tile_height` pixels high.
[[nodiscard]] CharacterSettings make_character_preset(CharacterPreset preset, double tile_height);
/// Formats `settings` as a C++ declaration that reproduces every value exactly.
[[nodiscard]] std::string format_character_cpp(const CharacterSettings& settings);

} // namespace choque::model
