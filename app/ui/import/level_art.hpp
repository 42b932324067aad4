#pragma once

#include <choque/render/renderer.hpp>

#include <functional>
#include <optional>
#include <string>

namespace choque::ui {

/// Holds the open level's art and uploads it to the renderer.
class LevelArt {
public:
    bool is_visible = true; ///< If false, collect_sprites() returns none.
    /// Called with a message when an image is too large to draw.
    std::function<void(const std::string&)> on_size_warning;

    /// Replaces the art and decodes its images. A default-constructed `art` has none.
    void load_art(io::TileArt art);
    /// Returns the sprites in `area` (world coordinates), after uploading pending images to
    /// `renderer`.
    std::span<const io::Sprite> collect_sprites(render::Renderer& renderer, const Box& area);

    /// True if at least one image was decoded.
    [[nodiscard]] bool has_images() const {
        return missing_paths_.size() < art_.get_images().size();
    }
    /// The paths of the images that failed to decode.
    [[nodiscard]] const std::vector<std::filesystem::path>& get_missing_paths() const {
        return missing_paths_;
    }
    /// One message for each image that is too large to draw. Set by the first collect_sprites().
    [[nodiscard]] const std::vector<std::string>& get_size_warnings() const {
        return size_warnings_;
    }

private:
    void upload_pending_images(render::Renderer& renderer);

    io::TileArt art_;
    std::optional<std::vector<render::Image>> pending_images_;
    std::vector<std::filesystem::path> missing_paths_;
    std::vector<std::string> size_warnings_;
    std::optional<Box> collected_area_;
    std::vector<io::Sprite> sprites_;
};

} // namespace choque::ui
