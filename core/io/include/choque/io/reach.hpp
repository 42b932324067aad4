#pragma once

#include <choque/io/scene.hpp>
#include <choque/reachability.hpp>

// Connects scenes with the character controller and the reachability search.
namespace choque::io {

/// Returns the scene's `character`. Without one, it returns the default settings at the scene's
/// speed: with gravity if the player is a walker or the game is "platformer", or else top-down.
[[nodiscard]] CharacterSettings get_character_settings(const Scene& scene);
/// As above, with `player`, which may be null, in place of the scene's first player.
[[nodiscard]] CharacterSettings get_character_settings(const Scene& scene, const SceneBody* player);
/// Returns `options` with a walker that suits `settings`, unless it already has one.
[[nodiscard]] BodyOptions make_player_options(BodyOptions options,
                                              const CharacterSettings& settings);
/// Returns the role of a trigger body, from the words of its tag, or else of its class or name.
[[nodiscard]] TriggerRole get_trigger_role(const Scene& scene, const SceneBody& body);
/// Returns the role of a trigger tile, from the words of its name or class. It is never a target.
[[nodiscard]] TriggerRole get_trigger_role(const Scene& scene, const TileKind& kind);

/// A scene, prepared for search_reachability.
struct SceneReach {
    ReachProblem problem;                 ///< Body `i` of the scene has the index `i`.
    std::vector<std::string> limitations; ///< What of the scene `problem` leaves out.
};

/// Throws Error if `scene` has no player.
[[nodiscard]] SceneReach make_scene_reach(const Scene& scene);
/// Searches `reach.problem`, and adds `reach.limitations` to the result.
[[nodiscard]] ReachResult search_scene(const SceneReach& reach, const ReachOptions& options = {});
/// Returns `scene` with `frames` as the player's scripted moves. The player becomes the last body,
/// and each looping script is repeated for as long, so that simulate_scene plays the route exactly.
[[nodiscard]] Scene make_route_scene(Scene scene, const ReachProblem& problem,
                                     std::span<const RouteFrame> frames);

/// Returns the name of a target: its body's, or "#" and the index.
[[nodiscard]] std::string get_target_name(const Scene& scene, const ReachedTarget& target);
/// Formats `result` as one JSON object, with a line end.
[[nodiscard]] std::string format_reach_json(const Scene& scene, const ReachResult& result);

} // namespace choque::io
