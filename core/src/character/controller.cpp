#include <choque/character.hpp>

#include "math/argument_checks.hpp"
#include "sweep/up_frame.hpp"

#include <algorithm>

namespace choque {
namespace {

void count_down(std::uint8_t& frames) {
    if (frames > 0) {
        --frames;
    }
}

// Returns `speed` changed toward `target` by at most `acceleration`.
double approach_speed(double speed, double target, double acceleration) {
    return std::clamp(target, speed - acceleration, speed + acceleration);
}

double accelerate_axis(const CharacterSettings& settings, double speed, double direction,
                       double control) {
    const double target = direction * settings.run_speed;
    if (settings.acceleration == 0 && control == 1) {
        return target;
    }
    const double acceleration =
        settings.acceleration > 0 ? settings.acceleration : settings.run_speed;
    return approach_speed(speed, target, acceleration * control);
}

void update_climbing(const CharacterSettings& settings, CharacterState& state,
                     const CharacterInput& input) {
    // A character that jumps off a ladder rises before it can hold on again.
    const bool should_grab = input.direction.y != 0 && state.velocity.y >= -settings.climb_speed;
    state.is_climbing =
        input.can_climb && settings.climb_speed > 0 && (state.is_climbing || should_grab);
}

void apply_gravity(const CharacterSettings& settings, CharacterState& state,
                   const CharacterInput& input) {
    const bool is_sliding =
        settings.wall_slide_speed > 0 && input.direction.x * state.wall_side > 0;
    state.velocity.y = std::min(state.velocity.y + settings.gravity, settings.max_fall_speed);
    if (is_sliding) {
        state.velocity.y = std::min(state.velocity.y, settings.wall_slide_speed);
    }
    if (!input.is_jump_held) {
        state.velocity.y = std::max(state.velocity.y, -settings.jump_speed * settings.jump_cut);
    }
}

// Returns true if the character jumps: from a floor or ladder, else from a wall, else in the air.
bool try_jump(const CharacterSettings& settings, CharacterState& state, bool is_pressed) {
    if (state.is_grounded || state.coyote_frames > 0 || state.is_climbing) {
        return true;
    }
    if (settings.wall_jump_speed > 0 && state.wall_side != 0) {
        state.velocity.x = -state.wall_side * settings.wall_jump_speed;
        state.wall_jump_frames = static_cast<std::uint8_t>(settings.wall_jump_frames);
        return true;
    }
    if (is_pressed && state.air_jump_count < settings.air_jumps) {
        ++state.air_jump_count;
        return true;
    }
    return false;
}

void update_platformer_velocity(const CharacterSettings& settings, CharacterState& state,
                                const CharacterInput& input) {
    update_climbing(settings, state, input);
    if (state.wall_jump_frames > 0) {
        count_down(state.wall_jump_frames);
    } else {
        const bool has_grip = state.is_grounded || state.is_climbing;
        state.velocity.x = accelerate_axis(settings, state.velocity.x, input.direction.x,
                                           has_grip ? 1 : settings.air_control);
    }
    if (state.is_climbing) {
        state.velocity.y = input.direction.y * settings.climb_speed;
    } else {
        apply_gravity(settings, state, input);
    }

    const bool is_pressed = input.is_jump_held && !state.was_jump_held;
    if ((is_pressed || state.jump_buffer_frames > 0) && try_jump(settings, state, is_pressed)) {
        state.velocity.y = -settings.jump_speed;
        state.coyote_frames = 0;
        state.jump_buffer_frames = 0;
        state.is_climbing = false;
    } else if (is_pressed) {
        state.jump_buffer_frames = static_cast<std::uint8_t>(settings.jump_buffer_frames);
    } else {
        count_down(state.jump_buffer_frames);
    }
    if (!state.is_grounded) {
        count_down(state.coyote_frames);
    }
    state.was_jump_held = input.is_jump_held;
}

} // namespace

CharacterMove begin_character_move(const CharacterSettings& settings, CharacterState& state,
                                   const CharacterInput& input, Vec2 up_direction) {
    if (!detail::is_within_range(input.direction, 1)) [[unlikely]] {
        detail::throw_argument_error("move_character: input.direction",
                                     detail::format_vector(input.direction),
                                     "components in [-1, 1]");
    }
    if (settings.is_top_down()) {
        state.velocity = {accelerate_axis(settings, state.velocity.x, input.direction.x, 1),
                          accelerate_axis(settings, state.velocity.y, input.direction.y, 1)};
        return {detail::to_pixels(detail::to_subpixels(state.velocity)), input.should_drop};
    }
    update_platformer_velocity(settings, state, input);
    const detail::UpFrame up_frame(detail::to_subpixels(up_direction));
    return {detail::to_pixels(up_frame.to_world(detail::to_subpixels(state.velocity))),
            input.should_drop || (state.is_climbing && state.velocity.y > 0)};
}

void end_character_move(const CharacterSettings& settings, CharacterState& state,
                        const MoveResult& result) {
    if (settings.is_top_down()) {
        return;
    }
    state.is_grounded = result.grounded && state.velocity.y >= 0;
    state.wall_side = static_cast<std::int8_t>(result.on_right_wall  ? 1
                                               : result.on_left_wall ? -1
                                                                     : 0);
    if (state.is_grounded || (result.on_ceiling && state.velocity.y < 0)) {
        state.velocity.y = 0;
    }
    if (state.velocity.x < 0 ? result.on_left_wall : result.on_right_wall) {
        state.velocity.x = 0;
    }
    if (state.is_grounded) {
        state.coyote_frames = static_cast<std::uint8_t>(settings.coyote_frames);
        state.wall_jump_frames = 0;
        state.is_climbing = false;
    }
    if (state.is_grounded || state.is_climbing) {
        state.air_jump_count = 0;
    }
}

MoveResult move_character(World& world, BodyId body, const CharacterSettings& settings,
                          CharacterState& state, const CharacterInput& input, MoveOptions options) {
    validate_character_settings(settings);
    const std::optional<Walker> walker = world.options(body).walker;
    if (!settings.is_top_down() && (!walker || walker->top_down)) {
        detail::throw_argument_error(
            "move_character: body", detail::format_body_id(body),
            "a walker that is not top_down, since settings.gravity is not 0");
    }
    if (!detail::is_within_range(state.velocity, limits::max_displacement)) {
        detail::throw_argument_error("move_character: state.velocity",
                                     detail::format_vector(state.velocity), "a valid displacement");
    }
    CharacterState next_state = state;
    const CharacterMove move =
        begin_character_move(settings, next_state, input, walker.value_or(Walker{}).up_direction);
    options.drop_through = options.drop_through || move.drop_through;
    MoveResult result = world.move(body, move.displacement, options);
    end_character_move(settings, next_state, result);
    state = next_state;
    return result;
}

} // namespace choque
