#pragma once

#include <choque/filter.hpp>
#include <choque/tile_map.hpp>

#include <array>
#include <compare>
#include <cstdint>
#include <optional>

namespace choque {

/// Handle to a body in one world. It becomes stale when the body is removed. The default value is
/// the null handle.
struct BodyId {
    std::uint32_t index = 0;      ///< Small and dense, so it can index the caller's own arrays.
    std::uint32_t generation = 0; ///< Distinguishes reuses of `index`; 0 only for the null handle.

    /// Returns true if the handle is not null, whether it is live or stale.
    explicit operator bool() const { return generation != 0; }
    auto operator<=>(const BodyId&) const = default; // NOLINT(modernize-use-nullptr)
};

/// The body or tile that a contact, hit or event refers to.
struct Target {
    BodyId body = {};       ///< The body; null for a tile.
    Cell cell = {};         ///< The tile's cell.
    std::uint16_t map = 0;  ///< Index of the tile map that contains the tile.
    Tile tile = empty_tile; ///< The tile's kind.

    /// Returns true if the target is a tile.
    [[nodiscard]] bool is_tile() const { return tile != empty_tile; }
    bool operator==(const Target&) const = default;
};

/// How a body affects other bodies.
enum class Kind : std::uint8_t {
    solid,    ///< Blocks moves and is blocked.
    trigger,  ///< Never blocks and is never blocked. Reports enter and exit events.
    platform, ///< Blocks moves. Its own moves ignore the level, and carry and push bodies.
};

/// How the remaining displacement is handled after a contact.
enum class Response : std::uint8_t {
    slide,  ///< Projected onto the surface.
    bounce, ///< Reflected.
    touch,  ///< Discarded.
};

/// The valid values of Walker::up_direction. The first is the default.
inline constexpr std::array<Vec2, 4> up_directions{{{0, -1}, {0, 1}, {-1, 0}, {1, 0}}};

/// Character controller settings for a body whose `response` is `slide`.
struct Walker {
    double max_slope = 50; ///< Maximum floor angle in degrees, from 0 to 89.
    double snap = 0;       ///< Maximum downward snap to stay grounded, in pixels.
    double step_up = 0;    ///< Maximum step height, in pixels.
    double corner = 0;     ///< Maximum lateral corner correction, in pixels.
    bool top_down = false; ///< Disables floors; `corner` then applies in all four directions.
    /// Opposite to gravity; one of `up_directions`. Floors, ceilings, `snap`, `step_up` and riding
    /// follow it.
    Vec2 up_direction = up_directions[0];
    /// A sloped ceiling ends the upward motion instead of deflecting it sideways.
    bool stops_at_ceilings = false;

    bool operator==(const Walker&) const = default;
};

/// All properties of a body except its shape.
struct BodyOptions {
    Kind kind = Kind::solid;             ///< How it affects other bodies.
    Response response = Response::slide; ///< Its collision response.
    OneWay one_way = OneWay::none;       ///< The side from which it blocks other bodies.
    Layers layers = default_layer;       ///< The layers that it belongs to.
    Layers mask = all_layers;            ///< The layers that its own moves collide with.
    std::optional<Walker> walker = {};   ///< Enables the character controller.
    /// Platforms carry and push it. Set by its first move; implied by `walker` and `pushable`.
    bool movable = false;
    std::uint64_t user_data = 0; ///< Opaque value for the caller.
    bool pushable = false;       ///< A body or platform that moves into it pushes it.
    /// Its moves carry the bodies that stand on it. Platforms and pushable bodies always do.
    bool carries_riders = false;
    /// The layers whose bodies give it enter and exit events instead of blocking it.
    Layers overlap_mask = 0;
    /// Platforms only: it completes a move that crushes a body, instead of stopping at the body.
    bool continues_on_crush = false;

    bool operator==(const BodyOptions&) const = default;
};

} // namespace choque
