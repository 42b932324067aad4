#pragma once

#include <choque/io/scene.hpp>

// Factories for the built-in scenes. catalog.cpp assigns their names.
namespace choque::scenes {

// overlap_lesson.cpp: the first lesson.
io::Scene make_follow_box_scene();
io::Scene make_circle_range_scene();
io::Scene make_coins_scene();
io::Scene make_particles_scene();

// tile_lesson.cpp: the second lesson. Each resolver or flaw scene has one probe move that `exact`
// resolves correctly.
io::Scene make_start_scene();
io::Scene make_maze_scene();
io::Scene make_none_resolver_scene();
io::Scene make_overlap_resolver_scene();
io::Scene make_predict_resolver_scene();
io::Scene make_snap_resolver_scene();
io::Scene make_corner_flaw_scene();
io::Scene make_neighbor_flaw_scene();
io::Scene make_tunneling_flaw_scene();
io::Scene make_diagonal_flaw_scene();
io::Scene make_order_flaw_scene();
io::Scene make_stale_center_flaw_scene();
io::Scene make_exact_resolver_scene();

// game_levels.cpp
io::Scene make_platformer_scene();
io::Scene make_top_down_scene();
io::Scene make_breakout_scene();
io::Scene make_pong_scene();

// mechanics_level.cpp
io::Scene make_mechanics_scene();

} // namespace choque::scenes
