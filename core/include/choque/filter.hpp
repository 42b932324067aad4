#pragma once

#include <cstdint>

namespace choque {

/// A set of up to 32 collision layers, one bit each.
using Layers = std::uint32_t;
/// The default layer of bodies and tiles.
inline constexpr Layers default_layer = 1;
/// Mask of all layers.
inline constexpr Layers all_layers = ~Layers{0};

/// The blocking side of a one-way surface: `up` is a floor that can be passed from below.
enum class OneWay : std::uint8_t { none, up, down, left, right };

} // namespace choque
