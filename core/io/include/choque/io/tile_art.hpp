#pragma once

#include <choque/shapes.hpp>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace choque::io {

namespace detail {
struct ArtStore;
} // namespace detail

/// An image file referenced by a level. It may not exist.
struct ArtImage {
    std::filesystem::path path;                          ///< The resolved path.
    std::optional<std::uint32_t> transparent_color = {}; ///< Color key, as 0xRRGGBB.

    bool operator==(const ArtImage&) const = default;
};

/// An image region mapped to a parallelogram in the level, which supports flips and rotation.
struct Sprite {
    std::uint32_t image_index = 0; ///< Index into TileArt::images.
    Box source_rect;               ///< In the image's pixels.
    Vec2 origin;                   ///< Position of the source's top-left corner, in level pixels.
    Vec2 x_axis;                   ///< Vector from `origin` to the top-right corner, in pixels.
    Vec2 y_axis;                   ///< Vector from `origin` to the bottom-left corner, in pixels.
    float opacity = 1;             ///< From 0 to 1.

    bool operator==(const Sprite&) const = default;
};

/// The tile graphics of a level, as shown in its editor. Copies are cheap.
class TileArt {
public:
    /// Constructs an instance with no sprites.
    TileArt() = default;
    /// Internal.
    explicit TileArt(std::shared_ptr<const detail::ArtStore> store) : store_(std::move(store)) {}

    /// Returns the source images of the sprites.
    [[nodiscard]] std::span<const ArtImage> get_images() const;
    /// Fills `sprites` with the sprites in `area`, back to front. Yields none if there are more
    /// than about `max_count`, which bounds the cost at any zoom level.
    void collect_sprites(const Box& area, std::size_t max_count,
                         std::vector<Sprite>& sprites) const;

private:
    std::shared_ptr<const detail::ArtStore> store_;
};

} // namespace choque::io
