#include "art_pass.hpp"

#include "embedded/shaders.hpp"

#include <algorithm>

namespace choque::render {
namespace {

std::array<float, 11> make_sprite_quad(const io::Sprite& sprite, const Projection& projection) {
    const auto to_float = [](double value) { return static_cast<float>(value); };
    const Vec2 corner = projection(sprite.origin);
    const Vec2 x_axis = sprite.x_axis * projection.zoom;
    const Vec2 y_axis = sprite.y_axis * projection.zoom;
    const Box& source = sprite.source_rect;
    return {to_float(corner.x), to_float(corner.y), sprite.opacity,     to_float(x_axis.x),
            to_float(x_axis.y), to_float(y_axis.x), to_float(y_axis.y), to_float(source.x),
            to_float(source.y), to_float(source.w), to_float(source.h)};
}

} // namespace

ArtPass::ArtPass() : program_(embedded::art_vert, embedded::art_frag) {
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &max_texture_size_);
}

void ArtPass::set_images(std::span<const Image> images) {
    textures_.clear();
    for (const Image& image : images) {
        std::optional<gl::Texture>& texture = textures_.emplace_back();
        if (!image.rgba.empty() && std::max(image.width, image.height) <= max_texture_size_) {
            texture.emplace().allocate_storage(GL_RGBA8, image.width, image.height, GL_RGBA,
                                               GL_UNSIGNED_BYTE, image.rgba.data());
        }
    }
}

bool ArtPass::draw_sprites(std::span<const io::Sprite> sprites, const Projection& projection) {
    program_.use_program(projection);
    program_.set_color_uniform("background_color", overlay::palette::background);
    bool has_drawn = false;
    for (auto sprite = sprites.begin(); sprite != sprites.end();) {
        const std::uint32_t image_index = sprite->image_index;
        quads_.clear();
        for (; sprite != sprites.end() && sprite->image_index == image_index; ++sprite) {
            quads_.push_back(make_sprite_quad(*sprite, projection));
        }
        if (image_index < textures_.size() && textures_[image_index]) {
            textures_[image_index]->bind_to_unit(GL_TEXTURE_2D);
            stream_.draw_records(std::span<const Quad>(quads_));
            has_drawn = true;
        }
    }
    return has_drawn;
}

} // namespace choque::render
