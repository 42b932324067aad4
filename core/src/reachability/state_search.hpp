#pragma once

#include "reachability/state_filter.hpp"

#include <map>

namespace choque::reachability {

/// A state that awaits expansion.
struct SearchNode {
    PlayerState state;
    RouteId route = 0;
    std::uint32_t origin = 0; ///< What SearchObserver::on_floor returned for its last floor.
};

/// Receives what a StateSearch finds.
class SearchObserver {
public:
    /// Stores the route of the reported state, and returns its identifier.
    using RouteFactory = const std::function<RouteId()>&;
    /// The origin of a route that has not touched a floor.
    static constexpr std::uint32_t no_origin = ~0U;

    virtual ~SearchObserver() = default;
    /// The player stands on a floor, or is anywhere if it is top-down. Returns the new origin, or
    /// nullopt to end the route.
    virtual std::optional<std::uint32_t> on_floor(const PlayerState& state, std::uint32_t origin,
                                                  bool is_walking, RouteFactory store_route) = 0;
    /// The player touches `target`.
    virtual void on_target(BodyId target, const PlayerState& state, std::uint32_t origin,
                           RouteFactory store_route) = 0;
    /// Called before each expansion. Returning false stops the search.
    virtual bool should_continue() = 0;
};

/// Expands states in the order of their frame numbers. An edge holds one input until the player
/// leaves its cell of the StateFilter.
class StateSearch {
public:
    /// The arguments must outlive this object.
    StateSearch(const ReachProblem& problem, FrameStepper& stepper, SearchObserver& observer);

    /// Searches from `start`. Returns false if the observer stopped it.
    bool run_search(const PlayerState& start);
    /// Returns the tree of routes.
    [[nodiscard]] std::vector<RouteEdge> take_routes() && { return std::move(routes_); }
    [[nodiscard]] const StateFilter& get_filter() const { return filter_; }

private:
    /// How far an edge is followed through cells that were already visited.
    enum class Extent : std::uint8_t { cell, apex, landing };

    /// Returns the state in which the edge ended, unless it ended the route.
    std::optional<SearchNode> follow_edge(const SearchNode& node, RouteEdge edge, Extent extent,
                                          int max_frame_count = 600);
    RouteId add_route(const RouteEdge& edge);
    void expand_top_down(const SearchNode& node);
    void expand_grounded(const SearchNode& node);
    void expand_airborne(const SearchNode& node);
    void follow_ledge_jumps(SearchNode node, std::int8_t direction);
    void follow_timed_jumps(SearchNode node);

    const CharacterSettings& settings_;
    FrameStepper& stepper_;
    SearchObserver& observer_;
    StateFilter filter_;
    double jump_range_;
    std::vector<RouteEdge> routes_{RouteEdge{}};
    std::map<std::int32_t, std::vector<SearchNode>> queue_; // By frame.
};

} // namespace choque::reachability
