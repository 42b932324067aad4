#pragma once

#include "simulation/game.hpp"

#include <optional>

// Helpers shared by several games.
namespace choque::scenes {

/// Returns the first of `bodies` that is not a polygon (polygons cannot move), or a null ID.
[[nodiscard]] BodyId find_first_movable_body(const World& world, const std::vector<BodyId>& bodies);
/// Returns whether `body` has `tag` in the scene.
[[nodiscard]] bool has_tag(const simulation::SceneInstance& scene_instance, BodyId body,
                           std::string_view tag);
/// Returns the bounds of the first tile map, shrunk by `inset` tiles on each side, or nullopt if it
/// has no tiles.
[[nodiscard]] std::optional<Box> compute_arena_bounds(const World& world, int inset = 0);
/// Returns whether `point` is inside compute_arena_bounds(world).
[[nodiscard]] bool is_in_arena(const World& world, Vec2 point);
/// Returns text such as "Score 2 of 5", where `remaining_count` coins are uncollected.
[[nodiscard]] std::string format_score(int score, std::size_t remaining_count);

/// Moves `ball` by `velocity`, and reflects `velocity` at each contact.
MoveResult move_ball(simulation::SceneInstance& scene_instance, BodyId ball, Vec2& velocity);
/// Returns the direction of a ball that bounces off a paddle. The angle to `paddle_normal`
/// increases toward the paddle's ends.
[[nodiscard]] Vec2 compute_return_direction(const Box& paddle_bounds, Vec2 paddle_normal,
                                            Vec2 ball_position);

} // namespace choque::scenes
