#include <choque/character.hpp>

#include "math/argument_checks.hpp"

#include <choque/format.hpp>

namespace choque {
namespace {

// A weaker gravity would round to no displacement, and never ground a character.
constexpr double min_gravity = 1.0 / limits::subpixels_per_pixel;

} // namespace

void validate_character_settings(const CharacterSettings& settings) {
    for (const CharacterSettingInfo& info : character_setting_infos) {
        if (const double value = info.get_value(settings); !(value >= 0 && value <= info.max))
            [[unlikely]] {
            detail::throw_argument_error("character: " + std::string(info.name),
                                         format_decimal(value),
                                         "a value in [0, " + format_decimal(info.max) + "]");
        }
    }
    if (!settings.is_top_down() && settings.gravity < min_gravity) {
        detail::throw_argument_error("character: gravity", format_decimal(settings.gravity),
                                     "0, or at least 1/256");
    }
}

Walker make_character_walker(const CharacterSettings& settings) {
    return settings.is_top_down()
               ? Walker{.top_down = true}
               : Walker{.snap = 2 * settings.run_speed, .step_up = settings.run_speed};
}

JumpMetrics compute_jump_metrics(const CharacterSettings& settings) {
    validate_character_settings(settings);
    JumpMetrics metrics;
    for (double speed = settings.jump_speed;
         !settings.is_top_down() && round_to_subpixel(speed) > 0; ++metrics.apex_frames) {
        metrics.height += round_to_subpixel(speed);
        speed -= settings.gravity;
    }
    return metrics;
}

void set_jump_metrics(CharacterSettings& settings, const JumpMetrics& metrics) {
    if (!(metrics.height > 0) || metrics.apex_frames <= 0) {
        detail::throw_argument_error("set_jump_metrics: metrics",
                                     format_decimal(metrics.height) + " px in " +
                                         std::to_string(metrics.apex_frames) + " frames",
                                     "two positive values");
    }
    // The speeds of the rising frames are n, n - 1, ..., 1 times the gravity.
    settings.jump_speed = 2 * metrics.height / (metrics.apex_frames + 1.0);
    settings.gravity = settings.jump_speed / metrics.apex_frames;
}

} // namespace choque
