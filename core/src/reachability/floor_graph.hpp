#pragma once

#include "reachability/state_search.hpp"

namespace choque::reachability {

/// A short part of one floor, or one tile for a top-down player.
struct FloorPatch {
    PlayerState state;                         ///< The first that stood on it.
    RouteId route = 0;                         ///< Of that state.
    Box bounds;                                ///< The union of the player's boxes on it.
    std::vector<std::uint32_t> sources = {};   ///< Patches from which a route led directly here.
    std::vector<std::uint32_t> neighbors = {}; ///< Those of them from which the player walked.
    bool can_escape = false;                   ///< The start or a target was reached from it.
    bool is_softlock = false;
};

/// The patches that the player reached, and the routes between them.
class FloorGraph {
public:
    /// Both arguments must outlive this object.
    FloorGraph(const ReachProblem& problem, const FrameStepper& stepper);

    /// Records that the player got to `state` from the patch `origin`. Returns its patch.
    std::uint32_t add_state(const PlayerState& state, std::uint32_t origin, bool is_walking,
                            SearchObserver::RouteFactory store_route);
    /// Returns the patch of `state`, if it was reached.
    [[nodiscard]] std::optional<std::uint32_t> find_patch(const PlayerState& state) const;
    /// Sets `can_escape` for `patch`, and for every patch from which a route leads to it.
    void mark_escape(std::uint32_t patch);

    std::vector<FloorPatch> patches; ///< In the order of discovery.

private:
    [[nodiscard]] std::uint64_t compute_key(const PlayerState& state) const;

    const ReachProblem& problem_;
    const FrameStepper& stepper_;
    double patch_width_;
    StateTable<std::uint32_t> indices_;
};

/// Whether `accepts_side` returns true for the one-way side of a tile kind or body of `world`.
[[nodiscard]] bool has_one_way_solid(const World& world,
                                     const std::function<bool(OneWay)>& accepts_side);

/// Returns the reached floors of `graph`, followed by the other floors of the problem's bounds.
[[nodiscard]] std::vector<Floor> list_floors(const ReachProblem& problem,
                                             const FrameStepper& stepper, const FloorGraph& graph);

} // namespace choque::reachability
