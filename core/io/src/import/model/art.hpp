#pragma once

#include "import/model/imported_map.hpp"

namespace choque::io {

/// Creates a sprite for the `source` region of `image`. `transform` maps region pixels to level
/// coordinates.
[[nodiscard]] Sprite make_sprite(std::uint32_t image, const Box& source,
                                 const AffineTransform& transform);
/// Returns the width and height in pixels from the PNG header, or zero if the header is unreadable.
[[nodiscard]] Vec2 read_png_size(const std::filesystem::path& path);
/// Moves the layers and images of `rooms` into a TileArt.
[[nodiscard]] TileArt extract_tile_art(std::span<ImportedMap> rooms);

} // namespace choque::io
