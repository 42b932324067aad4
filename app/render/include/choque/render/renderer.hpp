#pragma once

#include <choque/io/tile_art.hpp>
#include <choque/render/batch.hpp>

#include <memory>
#include <span>
#include <vector>

namespace choque::render {

/// An image for a level's art. If `rgba` is empty, the image is missing and its sprites are
/// skipped.
struct Image {
    int width = 0;                  ///< Pixels.
    int height = 0;                 ///< Pixels.
    std::vector<std::uint8_t> rgba; ///< Rows from top to bottom, with straight alpha.
};

/// Draws art, tiles and bodies with OpenGL 3.3. The same context must be current during
/// construction, use and destruction.
class Renderer {
public:
    /// Compiles the shaders. Throws Error if compilation or linking fails.
    Renderer();
    ~Renderer();

    /// Returns the driver's limit on the width and height of an image, in pixels.
    [[nodiscard]] int get_max_image_size() const;
    /// Replaces the images that io::Sprite::image_index indexes. The sprites of an image that
    /// exceeds get_max_image_size() are skipped.
    void set_art_images(std::span<const Image> images);
    /// Draws into the camera's viewport of the bound framebuffer. Call it before rendering ImGui.
    /// `sprites` are drawn dimmed below the tiles, which are then translucent.
    void draw_world(const World& world, const overlay::Camera& camera, const Surface& surface,
                    const Highlights& highlights = {}, std::span<const io::Sprite> sprites = {});

    /// Returns the seconds that the last draw_world call spent building the Batch.
    [[nodiscard]] double get_batch_build_seconds() const;
    /// Returns the number of tile chunks that the last draw_world call uploaded to the GPU.
    [[nodiscard]] std::size_t get_uploaded_chunk_count() const;

private:
    struct Passes;
    std::unique_ptr<Passes> passes_;
};

} // namespace choque::render
