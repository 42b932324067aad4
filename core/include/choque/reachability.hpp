#pragma once

#include <choque/character.hpp>

#include <functional>
#include <optional>
#include <string>
#include <vector>

// Searches the inputs of the character controller, through the real mover, for what a player can
// reach.
namespace choque {

/// What a trigger means to the search.
enum class TriggerRole : std::uint8_t {
    none,   ///< It is ignored.
    target, ///< The search looks for a route to it. Only a body can be one.
    hazard, ///< Touching it ends a route.
    ladder, ///< It sets CharacterInput::can_climb.
};

/// A body that moves by itself, before the player in each frame.
struct ScriptedBody {
    BodyId body;                      ///< A platform, a trigger or a solid.
    std::vector<CharacterMove> moves; ///< One for each frame.
    bool is_looping = false;          ///< The moves repeat, and return it to its start.
};

/// A level, and the player whose routes are searched.
struct ReachProblem {
    World world;                 ///< At frame 0.
    BodyId player;               ///< A walker with the default up direction, unless it is top-down.
    CharacterSettings character; ///< How the player moves.
    Box bounds;                  ///< A route ends a few tiles outside this area.
    /// Classifies a trigger body or tile. If it is empty, every trigger body is a target.
    std::function<TriggerRole(const Target&)> get_trigger_role = {};
    std::vector<ScriptedBody> scripted_bodies = {}; ///< In the order in which they move.
};

/// Limits and progress of a search.
struct ReachOptions {
    std::size_t max_state_count = 4'000'000; ///< Each state takes about 100 bytes.
    /// Called periodically with the number of states so far. Returning false stops the search.
    std::function<bool(std::size_t)> progress = {};
};

/// Identifies a route of one ReachResult.
using RouteId = std::uint32_t;

/// The result for one target.
struct ReachedTarget {
    BodyId body;                  ///< The trigger.
    std::optional<RouteId> route; ///< Set if it was reached. The route was replayed to confirm it.
    int frame_count = 0;          ///< The length of the route, which need not be the shortest.
};

/// What the search found out about a floor.
enum class FloorStatus : std::uint8_t {
    reached,     ///< The player can stand on it.
    not_reached, ///< No route was found, which is no proof that there is none.
    softlock,    ///< It was reached, and neither the start nor any target was reached from it.
};

/// A position on a floor.
struct FloorPoint {
    Vec2 point;                   ///< The player's feet, or its center if it is top-down.
    std::optional<RouteId> route; ///< Set if it was reached.
};

/// A surface along which the player walks, or a run of tiles if it is top-down.
struct Floor {
    FloorStatus status = FloorStatus::reached; ///< The same for all of it.
    Box bounds;                     ///< The union of the player's boxes on it, or of the tiles.
    std::vector<FloorPoint> points; ///< From left to right.
};

/// One frame of a route.
struct RouteFrame {
    CharacterInput input; ///< The controls.
    CharacterMove move;   ///< The move that the controller requested.
    Vec2 position;        ///< The player's, after the frame.
};

/// One edge of the tree of routes: a constant input for some frames.
struct RouteEdge {
    RouteId parent = 0;                 ///< The route that this one extends. Route 0 is the start.
    std::uint16_t frame_count = 0;      ///< The duration.
    std::uint16_t jump_frame_count = 0; ///< Jump is held in this many of the first frames.
    std::int8_t direction_x = 0;        ///< -1, 0 or 1.
    std::int8_t direction_y = 0;        ///< -1, 0 or 1.
    bool should_drop = false;           ///< CharacterInput::should_drop.
};

/// What a search found. The same problem gives the same result on every platform.
struct ReachResult {
    std::vector<ReachedTarget> targets; ///< By body index.
    std::vector<Floor> floors;          ///< Of static solids.
    /// False if the search stopped early. What it lists as reached or as a softlock is still right.
    bool is_complete = true;
    std::size_t state_count = 0;          ///< The number of states that were expanded.
    std::string resolution;               ///< Says which states the search treats as equal.
    std::vector<std::string> limitations; ///< Each names something that the search did not model.
    std::vector<RouteEdge> routes;        ///< Indexed by RouteId.
};

/// Searches from the player's position, on the calling thread. Throws Error if `problem` is
/// invalid.
[[nodiscard]] ReachResult search_reachability(const ReachProblem& problem,
                                              const ReachOptions& options = {});
/// Plays `route` of `result` in a copy of the problem's world, and returns its frames.
[[nodiscard]] std::vector<RouteFrame> replay_route(const ReachProblem& problem,
                                                   const ReachResult& result, RouteId route);

} // namespace choque
