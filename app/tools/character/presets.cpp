#include "tools/character/presets.hpp"

#include <choque/format.hpp>

#include <algorithm>
#include <format>

namespace choque::model {
namespace {

// For tiles of 16 px.
CharacterSettings make_unscaled_preset(CharacterPreset preset) {
    switch (preset) {
    case CharacterPreset::precise:
        return {.run_speed = 2.5,
                .acceleration = 0.625,
                .air_control = 0.75,
                .gravity = 0.375,
                .jump_speed = 6,
                .wall_slide_speed = 1.5,
                .wall_jump_speed = 3};
    case CharacterPreset::floaty:
        return {.run_speed = 1.75,
                .acceleration = 0.25,
                .air_control = 0.5,
                .gravity = 0.125,
                .jump_speed = 3.25,
                .max_fall_speed = 3,
                .air_jumps = 1};
    case CharacterPreset::heavy:
        return {.run_speed = 1.5,
                .acceleration = 0.125,
                .air_control = 0.25,
                .gravity = 0.5,
                .jump_speed = 6,
                .jump_cut = 1,
                .max_fall_speed = 8};
    case CharacterPreset::top_down:
        return {.gravity = 0};
    case CharacterPreset::standard:
        break;
    }
    return {};
}

} // namespace

CharacterSettings make_character_preset(CharacterPreset preset, double tile_height) {
    CharacterSettings settings = make_unscaled_preset(preset);
    const double scale = std::clamp(tile_height / 16, 1.0 / 16, 64.0);
    for (double* value :
         {&settings.run_speed, &settings.acceleration, &settings.gravity, &settings.jump_speed,
          &settings.max_fall_speed, &settings.wall_slide_speed, &settings.wall_jump_speed,
          &settings.climb_speed}) {
        *value *= scale;
    }
    return settings;
}

std::string format_character_cpp(const CharacterSettings& settings) {
    std::string code = "const choque::CharacterSettings settings{\n";
    for (const CharacterSettingInfo& info : character_setting_infos) {
        code += std::format("    .{} = {},\n", info.name, format_decimal(info.get_value(settings)));
    }
    return code + "};\n";
}

} // namespace choque::model
