#include "platform/capture.hpp"

#include <choque/error.hpp>
#include <choque/io/png.hpp>

#include <glad/gl.h>

#include <format>
#include <vector>

namespace choque::platform {
namespace {

/// Screenshots render offscreen because the pixels of a hidden or occluded window are undefined.
class OffscreenFramebuffer {
public:
    OffscreenFramebuffer(int width, int height) {
        glGenRenderbuffers(1, &color_buffer_);
        glBindRenderbuffer(GL_RENDERBUFFER, color_buffer_);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
        glGenFramebuffers(1, &framebuffer_);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                  color_buffer_);
    }
    ~OffscreenFramebuffer() {
        glDeleteFramebuffers(1, &framebuffer_);
        glDeleteRenderbuffers(1, &color_buffer_);
    }

private:
    GLuint color_buffer_ = 0;
    GLuint framebuffer_ = 0;
};

} // namespace

std::string capture_png(Vec2 size, const std::function<void()>& render_callback) {
    const int width = int(size.x);
    const int height = int(size.y);
    const OffscreenFramebuffer target(width, height);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw Error(
            std::format(
                "capture_png: size is {}x{}; the graphics driver has no framebuffer of that size",
                width, height),
            ErrorCode::limit_exceeded);
    }
    render_callback();
    std::vector<std::uint8_t> pixels(std::size_t{3} * width * height);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels.data());
    return io::encode_png({.bytes = pixels,
                           .width = std::size_t(width),
                           .height = std::size_t(height),
                           .is_bottom_up = true});
}

} // namespace choque::platform
