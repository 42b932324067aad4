#pragma once

#include "reachability/frame_stepper.hpp"
#include "reachability/state_table.hpp"

namespace choque::reachability {

/// Decides which states are worth expanding. It divides the states into cells, and accepts the
/// first of each cell and any that can later get higher or farther than those before it.
class StateFilter {
public:
    /// Both arguments must outlive this object.
    StateFilter(const ReachProblem& problem, const FrameStepper& stepper);

    /// Returns the key of the cell of `state`.
    [[nodiscard]] std::uint64_t compute_key(const PlayerState& state) const;
    /// Returns whether to expand `state`, whose cell is `key`, and records it.
    bool accept_state(const PlayerState& state, std::uint64_t key);
    /// Returns true the first time that it is called with `purpose` for a cell of `width` pixels.
    bool is_first_in_cell(const PlayerState& state, double width, std::uint64_t purpose);
    /// Describes the cells in one sentence.
    [[nodiscard]] std::string describe_resolution() const;

    /// Pixels: the side of a cell in the air.
    [[nodiscard]] double get_cell_size() const { return cell_size_; }

    /// The positions of scripted bodies are distinguished at this interval.
    static constexpr int frames_per_phase = 8;

private:
    // Relative to the cell, so that a float is precise enough.
    struct Potentials {
        float height;
        float left_range;
        float right_range;
    };

    [[nodiscard]] Potentials compute_potentials(const PlayerState& state) const;

    const CharacterSettings& settings_;
    const FrameStepper& stepper_;
    bool has_inertia_;
    bool has_scripted_bodies_;
    double cell_size_;
    double floor_cell_size_;
    double speed_cell_size_;
    StateTable<Potentials> cells_;
};

} // namespace choque::reachability
