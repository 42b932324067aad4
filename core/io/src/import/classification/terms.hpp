#pragma once

#include <choque/filter.hpp>

#include <cstdint>
#include <string_view>

// The meaning of names. Only whole words match, in any case; digits and plurals are ignored.
namespace choque::io {

/// What a name denotes. If one owner has several, the first in this order has precedence.
enum class Term : std::uint8_t {
    player,
    sensor,       ///< The physics term for a collider that never blocks.
    no_collision, ///< "NoCollision", or a false collision property.
    one_way,
    collision,
    obstacle,
    trigger, ///< Ladders, water, spikes, coins and the like.
    wall,
    platform,
    spawn,
    character,
    empty,
    background,
    decoration,
    foreground,
    terrain,  ///< Solid in a platformer, but the floor of a top-down game.
    material, ///< Such as stone or ice.
    none,
};

/// Returns whether `term` is a wall or a platform.
[[nodiscard]] inline bool is_wall_term(Term term) {
    return term == Term::wall || term == Term::platform;
}
/// Returns whether `term` denotes something that a player may stand on or walk into.
[[nodiscard]] inline bool is_terrain_term(Term term) {
    return is_wall_term(term) || term == Term::terrain || term == Term::material;
}

/// Returns the term of the last word that is not filler: "StoneWall 2" and "wall_tiles" are walls,
/// but "wall torch" is not.
[[nodiscard]] Term get_head_term(std::string_view name);
/// Returns the term of `name` only if it has no other word except filler: "isOneWayPlatform" is
/// one-way, but "start_floor" and "autoChangeWhenPassThrough" have no term.
[[nodiscard]] Term get_exact_term(std::string_view name);
/// Like get_head_term, but a collision or scenery word also counts in any other position.
[[nodiscard]] Term get_layer_term(std::string_view name);
/// Returns whether any word of `name` denotes walls, platforms or terrain.
[[nodiscard]] bool has_terrain_word(std::string_view name);
/// Returns whether `name` is like "EnemyCollision": solid, but perhaps not for the player.
[[nodiscard]] bool is_enemy_barrier(std::string_view name);
/// Returns the term of the first word that is not filler.
[[nodiscard]] Term get_first_term(std::string_view name);
/// Returns whether a property `name` classifies its owner, like "type" and "collisionType".
[[nodiscard]] bool is_type_name(std::string_view name);
/// Returns the side that `name` ends in, or OneWay::none.
[[nodiscard]] OneWay get_named_side(std::string_view name);
/// Scores `name` as the label of the player's spawn point, from 0 (no match) to 3.
[[nodiscard]] int get_spawn_score(std::string_view name);

} // namespace choque::io
