#include "reachability/state_filter.hpp"

#include <choque/format.hpp>

#include <algorithm>
#include <cmath>

namespace choque::reachability {
namespace {

// Pixels by which a state must exceed the others of its cell.
constexpr float min_height_gain = 0.25F;
// The same for its range, as a fraction of the cell size.
constexpr double min_range_gain = 0.5;
// Ranges are compared at this many cells below the state's cell.
constexpr double range_reference_depth = 2;

} // namespace

StateFilter::StateFilter(const ReachProblem& problem, const FrameStepper& stepper)
    : settings_(problem.character), stepper_(stepper),
      has_inertia_(settings_.acceleration > 0 || settings_.air_control < 1),
      has_scripted_bodies_(!problem.scripted_bodies.empty()),
      cell_size_(std::min({problem.world.tiles().tile_size().x / 2,
                           problem.world.tiles().tile_size().y / 2,
                           problem.world.bounds(problem.player).w})),
      floor_cell_size_(cell_size_ / (has_inertia_ || settings_.is_top_down() ? 8 : 16)),
      speed_cell_size_(std::max(std::sqrt(2 * settings_.gravity * cell_size_), 0.01)) {}

std::uint64_t StateFilter::compute_key(const PlayerState& state) const {
    const CharacterState& character = state.character;
    const std::uint64_t phases =
        has_scripted_bodies_ ? stepper_.hash_phases(state, 3 * cell_size_, frames_per_phase) : 0;
    // Where the player touches a solid, a pixel decides whether it fits an opening.
    const bool is_fine =
        phases == 0 && (settings_.is_top_down() ? state.has_contact : character.is_grounded);
    const double inverse_size = 1 / (is_fine ? floor_cell_size_ : cell_size_);
    const double inverse_run_speed = has_inertia_ ? 1.5 / std::max(settings_.run_speed, 0.01) : 0;
    const bool is_jump_relevant = character.velocity.y < 0 || character.is_grounded ||
                                  settings_.air_jumps > 0 || settings_.wall_jump_speed > 0;
    std::uint64_t flags = character.air_jump_count;
    for (const bool flag :
         {is_fine, character.is_grounded, character.is_climbing, character.coyote_frames > 0,
          character.wall_jump_frames > 0, character.was_jump_held && is_jump_relevant,
          character.wall_side != 0, state.can_climb}) {
        flags = 2 * flags + (flag ? 1 : 0);
    }
    const std::uint64_t speeds =
        quantize_value(character.velocity.x * inverse_run_speed + 0.5, 1) * 4096 +
        (settings_.is_top_down() ? quantize_value(character.velocity.y * inverse_run_speed + 0.5, 1)
                                 : quantize_value(character.velocity.y, 1 / speed_cell_size_));
    const std::uint64_t cell = (quantize_value(state.position.x, inverse_size) << 32U) ^
                               quantize_value(state.position.y, inverse_size);
    return combine_key(combine_key(phases, cell), (speeds << 16U) ^ flags);
}

StateFilter::Potentials StateFilter::compute_potentials(const PlayerState& state) const {
    const auto get_cell_offset = [&](double value) {
        return value -
               (static_cast<double>(quantize_value(value, 1 / cell_size_)) - 0x1p32) * cell_size_;
    };
    const Vec2 offset{get_cell_offset(state.position.x), get_cell_offset(state.position.y)};
    // The parabola through the positions of the following frames.
    const double speed = state.character.velocity.y + settings_.gravity / 2;
    const double depth = range_reference_depth * cell_size_ - offset.y;
    const double fall_time =
        (std::sqrt(speed * speed + 2 * settings_.gravity * depth) - speed) / settings_.gravity;
    const double range = fall_time * settings_.run_speed;
    // Height matters only to a state that is rising or can jump again.
    const bool can_jump = state.character.air_jump_count < settings_.air_jumps ||
                          state.character.coyote_frames > 0 ||
                          (settings_.wall_jump_speed > 0 && state.character.wall_side != 0);
    const double rise = speed < 0 ? speed * speed / (2 * settings_.gravity) : 0;
    const double height = speed < 0 || can_jump ? rise - offset.y : 0;
    return {static_cast<float>(height), static_cast<float>(range - offset.x),
            static_cast<float>(range + offset.x)};
}

bool StateFilter::accept_state(const PlayerState& state, std::uint64_t key) {
    const auto [best, is_new] = cells_.find_or_add(key);
    if (settings_.is_top_down() || state.character.is_grounded || state.character.is_climbing) {
        return is_new;
    }
    const Potentials potentials = compute_potentials(state);
    const auto range_gain = static_cast<float>(min_range_gain * cell_size_);
    if (is_new) {
        best = potentials;
    } else if (potentials.height > best.height + min_height_gain ||
               potentials.left_range > best.left_range + range_gain ||
               potentials.right_range > best.right_range + range_gain) {
        best = {std::max(best.height, potentials.height),
                std::max(best.left_range, potentials.left_range),
                std::max(best.right_range, potentials.right_range)};
    } else {
        return false;
    }
    return true;
}

bool StateFilter::is_first_in_cell(const PlayerState& state, double width, std::uint64_t purpose) {
    const std::uint64_t column = combine_key(~purpose, quantize_value(state.position.x, 1 / width));
    return cells_.find_or_add(combine_key(column, quantize_value(state.position.y, 1 / width)))
        .second;
}

std::string StateFilter::describe_resolution() const {
    const auto format_size = [](double size) {
        return format_decimal(std::round(size * 100) / 100);
    };
    std::string text = settings_.is_top_down()
                           ? "Positions are distinguished to " + format_size(floor_cell_size_) +
                                 " px along solids and " + format_size(cell_size_) + " px elsewhere"
                           : "Positions are distinguished to " + format_size(floor_cell_size_) +
                                 " px on floors and " + format_size(cell_size_) +
                                 " px in the air, and vertical speeds to " +
                                 format_size(speed_cell_size_) +
                                 " px per frame; full jumps from ledges are followed exactly";
    if (has_scripted_bodies_) {
        text += "; moving bodies are timed to " + std::to_string(frames_per_phase) + " frames";
    }
    return text + ".";
}

} // namespace choque::reachability
