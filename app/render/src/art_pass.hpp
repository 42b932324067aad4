#pragma once

#include "gl/objects.hpp"

#include <choque/render/renderer.hpp>

#include <array>
#include <optional>

namespace choque::render {

/// Draws a level's sprites.
class ArtPass {
public:
    ArtPass();

    /// Returns GL_MAX_TEXTURE_SIZE.
    [[nodiscard]] int get_max_image_size() const { return max_texture_size_; }
    /// Replaces the images. An image that is missing or exceeds GL_MAX_TEXTURE_SIZE is skipped.
    void set_images(std::span<const Image> images);
    /// Draws `sprites` back to front. Returns whether any had an image.
    bool draw_sprites(std::span<const io::Sprite> sprites, const Projection& projection);

private:
    using Quad = std::array<float, 11>; // The attribute layout of art.vert.

    GLint max_texture_size_ = 0;
    gl::Program program_;
    gl::VertexStream stream_{{3, 4, 4}, true};
    std::vector<std::optional<gl::Texture>> textures_;
    std::vector<Quad> quads_;
};

} // namespace choque::render
