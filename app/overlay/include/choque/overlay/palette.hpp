#pragma once

#include <choque/body.hpp>

#include <array>
#include <cstdint>

namespace choque::overlay {

/// Red, green, blue and opacity, from the low byte up: the same as an ImU32.
using Color = std::uint32_t;

/// Returns the opaque colour for `hex`, given as 0xRRGGBB.
constexpr Color make_rgb(std::uint32_t hex) {
    return 0xFF000000U | (hex & 0xFFU) << 16U | (hex & 0xFF00U) | hex >> 16U;
}
/// A colour with its opacity multiplied by `opacity`, from 0 to 1.
constexpr Color scale_opacity(Color color, double opacity) {
    return (color & 0xFFFFFFU) | static_cast<Color>((color >> 24U) * opacity) << 24U;
}

/// Hues follow the Okabe-Ito colour-blind-safe palette, lightened for a dark background. No meaning
/// depends on hue alone: each also has its own line style, marker or label.
namespace palette {

inline constexpr Color background = make_rgb(0x11151C);       ///< The canvas.
inline constexpr Color label_background = make_rgb(0x0A0D12); ///< Behind labels.
inline constexpr Color text = make_rgb(0xE8ECF2);             ///< Labels.
inline constexpr Color secondary_text = make_rgb(0x8D99AB);   ///< Secondary information.
inline constexpr Color tile = make_rgb(0x323C4E);             ///< The inside of a solid tile.
inline constexpr Color tile_edge = make_rgb(0x687893);        ///< A tile's exposed faces.

inline constexpr Color player = make_rgb(0x56B4E9);    ///< The keyboard-controlled body.
inline constexpr Color solid = make_rgb(0xA9B6C9);     ///< Solid bodies.
inline constexpr Color trigger = make_rgb(0xF0E442);   ///< Triggers, as bodies and as tiles.
inline constexpr Color platform = make_rgb(0xCC79A7);  ///< Platforms.
inline constexpr Color one_way = make_rgb(0xE69F00);   ///< One-way surfaces.
inline constexpr Color selection = make_rgb(0xFFFFFF); ///< Selected or hovered items.

/// The only red: a wrong move, a body inside a solid, or a crush. Never an ordinary collision.
inline constexpr Color fault = make_rgb(0xFF4D4D);
inline constexpr Color no_hit = make_rgb(0x1FC79A); ///< A test with no hit; body overlap regions.
inline constexpr Color hit = make_rgb(0xFFB454);    ///< A test that hit, or a contact. Not a fault.
inline constexpr Color resting = make_rgb(0x8D99AB);        ///< A resting contact.
inline constexpr Color solid_neighbor = make_rgb(0x6C9BFF); ///< A solid neighbour that was not hit.
inline constexpr Color predicted = make_rgb(0xFFFFFF);      ///< The requested displacement.
inline constexpr Color correction = make_rgb(0xF59AD0);     ///< Snaps and other corrections.
inline constexpr Color swept = make_rgb(0xB49CFF);          ///< The cells that `exact` tested.

/// Categorical colours, for example for the five resolvers.
inline constexpr std::array<Color, 5> series{platform, swept, trigger, player, no_hit};

} // namespace palette

/// The colour of a body that is not the player.
constexpr Color get_body_color(Kind kind, OneWay one_way) {
    if (kind == Kind::solid) {
        return one_way == OneWay::none ? palette::solid : palette::one_way;
    }
    return kind == Kind::trigger ? palette::trigger : palette::platform;
}

} // namespace choque::overlay
