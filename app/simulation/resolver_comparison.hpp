#pragma once

#include "simulation/history.hpp"

#include <optional>
#include <vector>

namespace choque::simulation {

/// Replays the inputs of a History with several resolvers for comparison.
class ResolverComparison : HistoryObserver {
public:
    /// The simulation for one resolver.
    struct ComparisonRun {
        const Resolver* resolver;
        TimelineLog log = {}; ///< Trajectories and faults up to get_last_simulated_frame().
        std::optional<Simulation> simulation = {};
    };

    explicit ResolverComparison(History& history);

    /// Replays the inputs with each of `resolvers`. An empty list ends the comparison.
    void set_resolvers(const std::vector<const Resolver*>& resolvers);
    /// Returns one run for each resolver.
    [[nodiscard]] const std::vector<ComparisonRun>& get_runs() const { return runs_; }
    /// Returns the last frame that the runs have simulated, or -1.
    [[nodiscard]] int get_last_simulated_frame() const { return last_simulated_frame_; }
    /// Returns the first frame after which the runs' worlds differ.
    [[nodiscard]] std::optional<int> get_divergence_frame() const { return divergence_frame_; }
    /// Returns whether the history has frames that the runs have not simulated.
    [[nodiscard]] bool has_pending_frames() const;
    /// Simulates one more frame. Requires has_pending_frames().
    void simulate_next_frame();

private:
    void on_source_loaded() override { set_resolvers({}); }
    void on_replies_changed() override { restart_runs(); }
    void on_action_recorded(const Action& action) override;
    void on_discarding_frames(int first_frame) override;

    void restart_runs();
    void apply_action(const Action& action);
    void update_divergence_frame();

    const History& history_;
    std::vector<ComparisonRun> runs_;
    int last_simulated_frame_ = -1;
    std::optional<int> divergence_frame_;
};

} // namespace choque::simulation
