#include "ui/import/level_art.hpp"

#include "ui/import/art_images.hpp"

#include <choque/io/file.hpp>

#include <algorithm>
#include <format>

namespace choque::ui {

void LevelArt::load_art(io::TileArt art) {
    art_ = std::move(art);
    pending_images_ = read_art_images(art_.get_images());
    collected_area_.reset();
    missing_paths_.clear();
    size_warnings_.clear();
    for (std::size_t index = 0; index < pending_images_->size(); ++index) {
        if ((*pending_images_)[index].width == 0) {
            missing_paths_.push_back(art_.get_images()[index].path);
        }
    }
}

void LevelArt::upload_pending_images(render::Renderer& renderer) {
    const int max_size = renderer.get_max_image_size();
    for (std::size_t index = 0; index < pending_images_->size(); ++index) {
        const render::Image& image = (*pending_images_)[index];
        const bool exceeds_texture = std::max(image.width, image.height) > max_size;
        if (exceeds_texture || (image.width > 0 && image.rgba.empty())) {
            size_warnings_.push_back(std::format(
                "{} is not drawn: it is {} x {} px, {}. Collision is unaffected.",
                io::path_to_utf8(art_.get_images()[index].path.filename()), image.width,
                image.height,
                exceeds_texture
                    ? std::format("and the graphics driver's textures are at most {} px per side",
                                  max_size)
                    : "which exceeds the memory limit for a level's art"));
        }
    }
    renderer.set_art_images(*pending_images_);
    pending_images_.reset();
    if (!size_warnings_.empty() && on_size_warning) {
        on_size_warning(size_warnings_.front());
    }
}

std::span<const io::Sprite> LevelArt::collect_sprites(render::Renderer& renderer, const Box& area) {
    // Above this count a tile covers 1 or 2 pixels, so its art is not worth the rendering time.
    constexpr std::size_t max_sprite_count = 100'000;
    if (pending_images_) {
        upload_pending_images(renderer);
    }
    if (!is_visible || !has_images()) {
        return {};
    }
    if (collected_area_ != area) {
        art_.collect_sprites(area, max_sprite_count, sprites_);
        collected_area_ = area;
    }
    return sprites_;
}

} // namespace choque::ui
