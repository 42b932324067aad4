#include <choque/render/renderer.hpp>

#include "art_pass.hpp"
#include "embedded/shaders.hpp"
#include "tiles/tile_pass.hpp"

#include <chrono>
#include <cmath>

namespace choque::render {
namespace {

// Sets the state that every pass needs, and clears the viewport.
void begin_viewport(const Box& viewport, const Surface& surface) {
    const double pixel_ratio = surface.framebuffer_size.x / surface.window_size.x;
    const auto to_device_pixels = [pixel_ratio](double window_units) {
        return static_cast<GLint>(std::lround(window_units * pixel_ratio));
    };
    const auto height = static_cast<GLsizei>(surface.framebuffer_size.y);
    glViewport(0, 0, static_cast<GLsizei>(surface.framebuffer_size.x), height);
    glEnable(GL_SCISSOR_TEST);
    glScissor(to_device_pixels(viewport.x), height - to_device_pixels(viewport.y + viewport.h),
              to_device_pixels(viewport.w), to_device_pixels(viewport.h));
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);

    const auto get_channel = [](unsigned shift) {
        return static_cast<float>((overlay::palette::background >> shift) & 0xFFU) / 255;
    };
    glClearColor(get_channel(0), get_channel(8), get_channel(16), 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

} // namespace

struct Renderer::Passes {
    ArtPass art_pass;
    TilePass tile_pass;
    gl::Program shape_program{embedded::shape_vert, embedded::shape_frag};
    gl::VertexStream shape_stream{{4, gl::color_attribute}, true};
    gl::Program polygon_program{embedded::polygon_vert, embedded::polygon_frag};
    gl::VertexStream polygon_stream{{3, gl::color_attribute}, false};
    Batch batch;
    std::chrono::duration<double> batch_build_time{};
};

Renderer::Renderer() : passes_(std::make_unique<Passes>()) {}

Renderer::~Renderer() = default;

int Renderer::get_max_image_size() const { return passes_->art_pass.get_max_image_size(); }

void Renderer::set_art_images(std::span<const Image> images) {
    passes_->art_pass.set_images(images);
}

void Renderer::draw_world(const World& world, const overlay::Camera& camera, const Surface& surface,
                          const Highlights& highlights, std::span<const io::Sprite> sprites) {
    if (!(surface.window_size.x > 0 && surface.framebuffer_size.x > 0 &&
          surface.framebuffer_size.y > 0 && camera.viewport.w > 0 && camera.viewport.h > 0)) {
        return;
    }
    Passes& passes = *passes_;
    const Projection projection(camera, surface);
    const auto start_time = std::chrono::steady_clock::now();
    passes.batch.build_from_world(world, projection, highlights);
    passes.batch_build_time = std::chrono::steady_clock::now() - start_time;

    begin_viewport(camera.viewport, surface);
    const bool has_art = passes.art_pass.draw_sprites(sprites, projection);
    passes.tile_pass.draw_maps(world.tile_maps(), projection, has_art);
    passes.polygon_program.use_program(projection);
    passes.polygon_stream.draw_records(passes.batch.get_triangles());
    passes.shape_program.use_program(projection);
    passes.shape_program.set_uniform("fill_opacity", fill_opacity);
    passes.shape_stream.draw_records(passes.batch.get_instances());
    glDisable(GL_SCISSOR_TEST);
}

double Renderer::get_batch_build_seconds() const { return passes_->batch_build_time.count(); }

std::size_t Renderer::get_uploaded_chunk_count() const {
    return passes_->tile_pass.get_uploaded_chunk_count();
}

} // namespace choque::render
