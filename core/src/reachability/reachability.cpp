#include <choque/reachability.hpp>

#include "math/argument_checks.hpp"
#include "narrow_phase/fixed_shape.hpp"
#include "reachability/floor_graph.hpp"
#include "reachability/route_replay.hpp"

#include <algorithm>

namespace choque {
namespace reachability {
namespace {

constexpr std::size_t progress_state_interval = 1024;

/// Counts the states of all searches of one call against its options.
class StateBudget {
public:
    explicit StateBudget(const ReachOptions& options) : options_(options) {}

    /// Counts one state. Returns false once the limit is reached or the caller has canceled.
    bool consume_state() {
        is_exhausted_ = is_exhausted_ || state_count_ >= options_.max_state_count ||
                        (state_count_ % progress_state_interval == 0 && options_.progress &&
                         !options_.progress(state_count_));
        state_count_ += is_exhausted_ ? 0 : 1;
        return !is_exhausted_;
    }
    [[nodiscard]] bool is_exhausted() const { return is_exhausted_; }
    [[nodiscard]] std::size_t get_state_count() const { return state_count_; }

private:
    const ReachOptions& options_;
    std::size_t state_count_ = 0;
    bool is_exhausted_ = false;
};

/// Observes the search from the start.
class Explorer : public SearchObserver {
public:
    Explorer(FloorGraph& graph, StateBudget& budget) : graph_(graph), budget_(budget) {}

    std::optional<std::uint32_t> on_floor(const PlayerState& state, std::uint32_t origin,
                                          bool is_walking, RouteFactory store_route) override {
        return graph_.add_state(state, origin, is_walking, store_route);
    }
    void on_target(BodyId target, const PlayerState& state, std::uint32_t origin,
                   RouteFactory store_route) override {
        if (origin != no_origin && (escape_patches.empty() || escape_patches.back() != origin)) {
            escape_patches.push_back(origin);
        }
        ReachedTarget& entry = targets[target];
        if (!entry.route || state.frame < entry.frame_count) {
            entry = {target, store_route(), state.frame};
        }
    }
    bool should_continue() override { return budget_.consume_state(); }

    std::map<BodyId, ReachedTarget> targets;
    std::vector<std::uint32_t> escape_patches; ///< A route from each of them touched a target.

private:
    FloorGraph& graph_;
    StateBudget& budget_;
};

/// Observes a search from one patch for a way to the start or a target. The search from the start
/// cannot tell, since it drops a state in favor of a better one from another floor.
class EscapeFinder : public SearchObserver {
public:
    EscapeFinder(const FloorGraph& graph, StateBudget& budget) : graph_(graph), budget_(budget) {}

    std::optional<std::uint32_t> on_floor(const PlayerState& state, std::uint32_t /*origin*/,
                                          bool /*is_walking*/,
                                          RouteFactory /*store_route*/) override {
        const auto index = graph_.find_patch(state);
        if (index && (visited_patches.empty() || visited_patches.back() != *index)) {
            visited_patches.push_back(*index);
        }
        has_escaped = has_escaped || (index && graph_.patches[*index].can_escape);
        return index && graph_.patches[*index].is_softlock ? std::nullopt
                                                           : std::optional(no_origin);
    }
    void on_target(BodyId /*target*/, const PlayerState& /*state*/, std::uint32_t /*origin*/,
                   RouteFactory /*store_route*/) override {
        has_escaped = true;
    }
    bool should_continue() override { return !has_escaped && budget_.consume_state(); }

    std::vector<std::uint32_t> visited_patches;
    bool has_escaped = false;

private:
    const FloorGraph& graph_;
    StateBudget& budget_;
};

// The start is the floor on which the player lands with no input, or else the first one reached.
std::uint32_t find_start_patch(FrameStepper& stepper, const FloorGraph& graph, PlayerState state) {
    constexpr int max_fall_frame_count = 6000;
    while (!state.character.is_grounded && state.frame < max_fall_frame_count &&
           stepper.advance_frame(state, {})) {
    }
    return state.character.is_grounded ? graph.find_patch(state).value_or(0) : 0;
}

void mark_softlocks(const ReachProblem& problem, FrameStepper& stepper, FloorGraph& graph,
                    StateBudget& budget) {
    for (std::uint32_t index = 0; index < graph.patches.size(); ++index) {
        if (graph.patches[index].can_escape || graph.patches[index].is_softlock) {
            continue;
        }
        EscapeFinder finder(graph, budget);
        StateSearch(problem, stepper, finder).run_search(graph.patches[index].state);
        if (budget.is_exhausted()) {
            return;
        }
        if (finder.has_escaped) {
            graph.mark_escape(index);
            continue;
        }
        finder.visited_patches.push_back(index);
        for (const std::uint32_t visited_index : finder.visited_patches) {
            graph.patches[visited_index].is_softlock = true;
        }
    }
}

void validate_problem(const ReachProblem& problem) {
    validate_character_settings(problem.character);
    detail::to_checked_shape(problem.bounds, "search_reachability: problem.bounds");
    const BodyOptions options = problem.world.options(problem.player);
    const bool is_platformer_walker = options.walker && !options.walker->top_down &&
                                      options.walker->up_direction == Walker{}.up_direction;
    if (options.kind != Kind::solid ||
        std::holds_alternative<Polygon>(problem.world.shape(problem.player)) ||
        (!problem.character.is_top_down() && !is_platformer_walker)) {
        detail::throw_argument_error(
            "search_reachability: problem.player", detail::format_body_id(problem.player),
            "a solid box or circle and, with gravity, a walker whose up direction is (0, -1)");
    }
}

std::vector<std::string> list_limitations(const ReachProblem& problem) {
    const bool has_one_way =
        has_one_way_solid(problem.world, [](OneWay side) { return side != OneWay::none; });
    const bool has_pushable = std::ranges::any_of(problem.world.bodies(), [&](BodyId body) {
        return body != problem.player && problem.world.options(body).pushable;
    });
    std::vector<std::string> limitations;
    if (has_pushable) {
        limitations.emplace_back(
            "Pushable bodies stay where they are: a route that would push one is not followed.");
    }
    if (has_one_way && problem.character.is_top_down()) {
        limitations.emplace_back(
            "Softlocks behind one-way surfaces are not searched for a top-down player.");
    }
    if (std::ranges::any_of(problem.scripted_bodies,
                            [](const ScriptedBody& script) { return !script.is_looping; })) {
        limitations.emplace_back(
            "Some bodies move only once. The search does not find every route that depends on "
            "arriving early, or every softlock that comes from arriving late.");
    }
    if (std::ranges::any_of(problem.scripted_bodies, [](const ScriptedBody& script) {
            return script.moves.size() > FrameStepper::max_cycle_length;
        })) {
        limitations.push_back("The player waits at most " +
                              std::to_string(FrameStepper::max_cycle_length) +
                              " frames for a moving body, and some cycles are longer.");
    }
    return limitations;
}

// Lists every target, and keeps only the routes that reach theirs with real moves.
void confirm_targets(const ReachProblem& problem, const std::map<BodyId, ReachedTarget>& candidates,
                     ReachResult& result) {
    std::size_t rejected_count = 0;
    for (const BodyId body : problem.world.bodies()) {
        if (problem.world.options(body).kind != Kind::trigger ||
            get_trigger_role(problem, {body}) != TriggerRole::target) {
            continue;
        }
        const auto candidate = candidates.find(body);
        const bool is_confirmed =
            candidate != candidates.end() &&
            std::ranges::contains(
                play_route(problem, result.routes, *candidate->second.route).entered_triggers,
                body);
        rejected_count += candidate != candidates.end() && !is_confirmed ? 1 : 0;
        result.targets.push_back(is_confirmed ? candidate->second : ReachedTarget{body});
    }
    if (rejected_count > 0) {
        result.limitations.push_back("The route to " + std::to_string(rejected_count) +
                                     " of the targets did not replay, because moving bodies affect "
                                     "each other. They count as not reached.");
    }
}

} // namespace
} // namespace reachability

ReachResult search_reachability(const ReachProblem& problem, const ReachOptions& options) {
    using namespace reachability;
    validate_problem(problem);
    FrameStepper stepper(problem);
    FloorGraph graph(problem, stepper);
    StateBudget budget(options);
    Explorer explorer(graph, budget);
    const PlayerState start{problem.world.position(problem.player)};

    ReachResult result{.limitations = list_limitations(problem)};
    {
        StateSearch search(problem, stepper, explorer);
        search.run_search(start);
        result.resolution = search.get_filter().describe_resolution();
        result.routes = std::move(search).take_routes();
    }
    if (!problem.character.is_top_down() && !graph.patches.empty() && !budget.is_exhausted()) {
        explorer.escape_patches.push_back(find_start_patch(stepper, graph, start));
        for (const std::uint32_t patch : explorer.escape_patches) {
            graph.mark_escape(patch);
        }
        mark_softlocks(problem, stepper, graph, budget);
    }
    result.is_complete = !budget.is_exhausted();
    result.state_count = budget.get_state_count();
    confirm_targets(problem, explorer.targets, result);
    result.floors = list_floors(problem, stepper, graph);
    return result;
}

} // namespace choque
