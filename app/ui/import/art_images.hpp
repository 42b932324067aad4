#pragma once

#include <choque/render/renderer.hpp>

namespace choque::ui {

/// Decodes a level's images. An image that is missing, corrupt or not a PNG has no size and no
/// pixels. One that exceeds the memory limit for a level's art has a size but no pixels.
[[nodiscard]] std::vector<render::Image> read_art_images(std::span<const io::ArtImage> images);

} // namespace choque::ui
