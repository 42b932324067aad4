#pragma once

#include "simulation/game.hpp"

// The games of the built-in scenes. They find bodies by tag, so they still work in an edited level.
namespace choque::scenes {

/// The "follower" tracks the pointer, and each "target" is highlighted while they overlap.
std::unique_ptr<simulation::Game> make_follow_game(simulation::SceneInstance& scene_instance);
/// The players collect each "coin".
std::unique_ptr<simulation::Game> make_coins_game(simulation::SceneInstance& scene_instance);
/// As make_coins_game, with an option that tests each coin as its bounding box.
std::unique_ptr<simulation::Game> make_coin_lesson_game(simulation::SceneInstance& scene_instance);
/// Returns true if `player` collects `coin`, tested as its bounding box if `uses_bounding_box`.
[[nodiscard]] bool overlaps_coin(const Shape& player, const Shape& coin, bool uses_bounding_box);
/// DefaultGame, plus the validation result for the first player's probe.
std::unique_ptr<simulation::Game> make_validation_game(simulation::SceneInstance& scene_instance);
/// Up to 200,000 shapes bounce off the level. The only option is their count.
std::unique_ptr<simulation::Game> make_particles_game(simulation::SceneInstance& scene_instance);
/// The first player moves with the character controller, swims and collects each "coin".
std::unique_ptr<simulation::Game> make_platformer_game(simulation::SceneInstance& scene_instance);
/// The first player also crouches, jumps off walls, and uses each "ladder", "ice", "conveyor",
/// "brick" and "flip". Each "crate" falls, and each "patrol" walks back and forth.
std::unique_ptr<simulation::Game> make_mechanics_game(simulation::SceneInstance& scene_instance);
/// The keys move a "paddle", and a "ball" breaks each "brick".
std::unique_ptr<simulation::Game> make_breakout_game(simulation::SceneInstance& scene_instance);
/// A "paddle" and a "rival" return a "ball".
std::unique_ptr<simulation::Game> make_pong_game(simulation::SceneInstance& scene_instance);

} // namespace choque::scenes
