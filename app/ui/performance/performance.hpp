#pragma once

#include <choque/world.hpp>

#include <array>
#include <chrono>
#include <optional>
#include <span>

namespace choque::ui {

/// Times the phases of each UI update, finds the overlapping pairs, and shows both in a panel.
class PerformanceMonitor {
public:
    /// The CPU phases of a UI update.
    enum class Phase : std::uint8_t { simulate, find_pairs, fill_buffers, draw_panels };

    /// Runs `function` and adds its duration to `phase`, excluding time added to nested phases.
    template <class Function>
    void measure_phase(Phase phase, const Function& function) {
        const double initial_total = total_seconds_;
        const Clock::time_point start = Clock::now();
        function();
        const std::chrono::duration<double> elapsed = Clock::now() - start;
        add_phase_time(phase, elapsed.count() - (total_seconds_ - initial_total));
    }
    /// Adds `seconds` to `phase` of the current update.
    void add_phase_time(Phase phase, double seconds);
    /// Appends the current times to the history and resets them.
    void end_frame();

    /// Returns the overlapping pairs, found by the selected algorithm. Recomputed when `revision`
    /// changes.
    std::span<const BodyPair> get_overlapping_pairs(const World& world, std::uint64_t revision);

    /// Draws the statistics and the algorithm selector in the current ImGui window.
    void draw_page();

private:
    using Clock = std::chrono::steady_clock;
    static constexpr std::size_t phase_count = 4;
    static constexpr std::size_t history_capacity = 120;
    using PhaseTimes = std::array<float, phase_count>; // Milliseconds.

    void draw_phase_times() const;
    void draw_plot() const;
    void draw_pair_counts();

    PhaseTimes current_times_{};
    double total_seconds_ = 0;
    std::array<PhaseTimes, history_capacity> history_{};
    std::size_t sample_count_ = 0;

    bool is_brute_force_ = false;
    std::optional<std::uint64_t> revision_;
    std::vector<BodyPair> pairs_;
    PairCounts pair_counts_;
    std::size_t body_count_ = 0;
};

} // namespace choque::ui
