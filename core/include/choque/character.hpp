#pragma once

#include <choque/world.hpp>

#include <array>
#include <cstdint>
#include <string_view>

// An optional platformer controller: input and state in, one move out. Units are pixels and frames.
namespace choque {

/// How a character moves.
struct CharacterSettings {
    double run_speed = 2;      ///< The top horizontal speed.
    double acceleration = 0;   ///< The change of speed per frame; 0 reaches any speed at once.
    double air_control = 1;    ///< The fraction of the acceleration that applies in the air.
    double gravity = 0.25;     ///< 0 selects top-down movement, at `run_speed` on both axes.
    double jump_speed = 5.25;  ///< The upward speed in the first frame of a jump.
    double jump_cut = 0.4;     ///< Releasing the button limits the rise to this times `jump_speed`.
    double max_fall_speed = 6; ///< The top downward speed.
    int coyote_frames = 5;     ///< A jump still works for this long after leaving a floor.
    int jump_buffer_frames = 4;  ///< A press this long before a jump is possible still jumps.
    int air_jumps = 0;           ///< The number of jumps between two landings, after the first.
    double wall_slide_speed = 0; ///< The top downward speed while pressing on a wall; 0 is off.
    double wall_jump_speed = 0;  ///< The horizontal speed of a jump off a wall; 0 is off.
    int wall_jump_frames = 8;    ///< Horizontal input is ignored for this long after a wall jump.
    double climb_speed = 1.5;    ///< The speed on a ladder; 0 is off.

    /// Whether there is no gravity.
    [[nodiscard]] bool is_top_down() const { return gravity == 0; }
    bool operator==(const CharacterSettings&) const = default;
};

/// The name and valid range of a member of CharacterSettings. One of the two pointers is set.
struct CharacterSettingInfo {
    std::string_view name;                      ///< As in C++ and in scene files.
    double max;                                 ///< The minimum is 0.
    double CharacterSettings::* real = nullptr; ///< The member, if it is a double.
    int CharacterSettings::* integer = nullptr; ///< The member, if it is an int.

    /// Returns the member's value in `settings`.
    [[nodiscard]] double get_value(const CharacterSettings& settings) const {
        return real != nullptr ? settings.*real : settings.*integer;
    }
};

/// Every member of CharacterSettings, in order.
inline constexpr std::array<CharacterSettingInfo, 14> character_setting_infos{{
    {"run_speed", 1024, &CharacterSettings::run_speed},
    {"acceleration", 1024, &CharacterSettings::acceleration},
    {"air_control", 1, &CharacterSettings::air_control},
    {"gravity", 1024, &CharacterSettings::gravity},
    {"jump_speed", 1024, &CharacterSettings::jump_speed},
    {"jump_cut", 1, &CharacterSettings::jump_cut},
    {"max_fall_speed", 1024, &CharacterSettings::max_fall_speed},
    {"coyote_frames", 120, nullptr, &CharacterSettings::coyote_frames},
    {"jump_buffer_frames", 120, nullptr, &CharacterSettings::jump_buffer_frames},
    {"air_jumps", 15, nullptr, &CharacterSettings::air_jumps},
    {"wall_slide_speed", 1024, &CharacterSettings::wall_slide_speed},
    {"wall_jump_speed", 1024, &CharacterSettings::wall_jump_speed},
    {"wall_jump_frames", 120, nullptr, &CharacterSettings::wall_jump_frames},
    {"climb_speed", 1024, &CharacterSettings::climb_speed},
}};

/// The controls in one frame.
struct CharacterInput {
    Vec2 direction = {}; ///< From -1 to 1 on each axis. y climbs, or moves a top-down character.
    bool is_jump_held = false; ///< The state of the button; the controller detects presses.
    bool should_drop = false;  ///< Passes through one-way surfaces.
    bool can_climb = false;    ///< The game sets this while the character is at a ladder.

    bool operator==(const CharacterInput&) const = default;
};

/// What the controller keeps between frames. It is plain data: copy it with a Snapshot to roll
/// back.
struct CharacterState {
    Vec2 velocity;                       ///< x is sideways and y is along gravity.
    std::uint8_t coyote_frames = 0;      ///< Frames left in which a floor jump works.
    std::uint8_t jump_buffer_frames = 0; ///< Frames left in which a press is remembered.
    std::uint8_t wall_jump_frames = 0;   ///< Frames left without horizontal control.
    std::uint8_t air_jump_count = 0;     ///< Air jumps since the last landing.
    std::int8_t wall_side = 0;           ///< -1 or 1 while it touches a wall on that side.
    bool is_grounded = false;            ///< It stands on a floor.
    bool is_climbing = false;            ///< It holds on to a ladder.
    bool was_jump_held = false;          ///< The previous frame's input.

    bool operator==(const CharacterState&) const = default;
};

/// The move that the controller requests for one frame.
struct CharacterMove {
    Vec2 displacement;         ///< A multiple of a subpixel on each axis.
    bool drop_through = false; ///< For MoveOptions.
};

/// Throws Error if a value of `settings` is outside its range.
void validate_character_settings(const CharacterSettings& settings);
/// Returns walker settings that keep a character with `settings` on 45-degree slopes.
[[nodiscard]] Walker make_character_walker(const CharacterSettings& settings);

/// Advances a character by one frame, with one World::move. `body` must be a walker unless the
/// character is top-down. Throws Error, and changes nothing, if an argument is invalid.
MoveResult move_character(World& world, BodyId body, const CharacterSettings& settings,
                          CharacterState& state, const CharacterInput& input,
                          MoveOptions options = {});

/// The first half of move_character, for a game that makes the move itself: updates `state` and
/// returns the move. It does not validate `settings`. `up_direction` is the walker's.
[[nodiscard]] CharacterMove begin_character_move(const CharacterSettings& settings,
                                                 CharacterState& state, const CharacterInput& input,
                                                 Vec2 up_direction = {0, -1});
/// The second half: updates `state` from the result of that move.
void end_character_move(const CharacterSettings& settings, CharacterState& state,
                        const MoveResult& result);

/// A full jump in a designer's terms.
struct JumpMetrics {
    double height = 0;   ///< Pixels from the floor to the apex.
    int apex_frames = 0; ///< Frames from the press to the apex.
};

/// Returns the exact height and duration of a full jump. Both are 0 for a top-down character.
[[nodiscard]] JumpMetrics compute_jump_metrics(const CharacterSettings& settings);
/// Sets `gravity` and `jump_speed` so that a full jump has `metrics`, up to rounding to subpixels.
/// Throws Error unless both of its values are positive.
void set_jump_metrics(CharacterSettings& settings, const JumpMetrics& metrics);

} // namespace choque
