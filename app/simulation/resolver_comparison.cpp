#include "simulation/resolver_comparison.hpp"

#include "simulation/logged_resolver.hpp"

namespace choque::simulation {

ResolverComparison::ResolverComparison(History& history) : history_(history) {
    history.add_observer(*this);
}

void ResolverComparison::set_resolvers(const std::vector<const Resolver*>& resolvers) {
    if (std::ranges::equal(runs_, resolvers, {}, &ComparisonRun::resolver)) {
        return;
    }
    runs_.clear();
    for (const Resolver* resolver : resolvers) {
        runs_.push_back({resolver});
    }
    restart_runs();
}

bool ResolverComparison::has_pending_frames() const {
    return !runs_.empty() && history_.get_game().is_recordable() &&
           last_simulated_frame_ < history_.get_last_frame();
}

void ResolverComparison::simulate_next_frame() {
    const Frame& frame = history_.get_frames()[++last_simulated_frame_];
    for (ComparisonRun& run : runs_) {
        if (last_simulated_frame_ == 0) {
            run.log = {};
            run.simulation = history_.get_initial_simulation();
            if (run.resolver != &get_logged_resolver()) {
                run.simulation->apply_action(SetResolver{run.resolver}, {});
            }
        }
        if (frame.input) {
            run.simulation->run_tick(*frame.input,
                                     {&run.log, last_simulated_frame_, history_.get_traced_body()});
        }
    }
    for (const Action& action : frame.actions) {
        apply_action(action);
    }
    update_divergence_frame();
}

void ResolverComparison::on_action_recorded(const Action& action) {
    if (history_.get_current_frame() == last_simulated_frame_) {
        apply_action(action);
        update_divergence_frame();
    } else if (!std::holds_alternative<SetResolver>(action)) {
        on_discarding_frames(history_.get_current_frame() + 1);
    }
}

void ResolverComparison::on_discarding_frames(int first_frame) {
    if (first_frame <= last_simulated_frame_) {
        restart_runs();
    }
}

void ResolverComparison::restart_runs() {
    last_simulated_frame_ = -1;
    divergence_frame_.reset();
}

void ResolverComparison::apply_action(const Action& action) {
    if (!std::holds_alternative<SetResolver>(action)) {
        for (ComparisonRun& run : runs_) {
            run.simulation->apply_action(
                action, {&run.log, last_simulated_frame_, history_.get_traced_body()});
        }
    }
}

void ResolverComparison::update_divergence_frame() {
    const auto have_different_worlds = [](const ComparisonRun& a, const ComparisonRun& b) {
        return a.simulation->get_scene_instance().get_world().hash() !=
               b.simulation->get_scene_instance().get_world().hash();
    };
    if (!divergence_frame_ &&
        std::adjacent_find(runs_.begin(), runs_.end(), have_different_worlds) != runs_.end()) {
        divergence_frame_ = last_simulated_frame_;
    }
}

} // namespace choque::simulation
