#pragma once

#include <choque/overlay/palette.hpp>
#include <choque/render/batch.hpp>

#include <glad/gl.h>

#include <initializer_list>
#include <span>
#include <string_view>
#include <utility>

// RAII wrappers for OpenGL objects.
namespace choque::render::gl {

/// A linked vertex and fragment shader.
class Program {
public:
    /// Throws Error with the driver's log if compilation or linking fails.
    Program(std::string_view vertex_source, std::string_view fragment_source);
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program();

    /// Makes the program current and sets the uniforms `framebuffer_size` and `line_width`.
    void use_program(const Projection& projection) const;
    /// The location of a uniform.
    [[nodiscard]] GLint operator[](const char* name) const;
    /// Sets a float.
    void set_uniform(const char* name, double value) const;
    /// Sets a vec2.
    void set_uniform(const char* name, Vec2 value) const;
    /// Sets a vec4 from two points.
    void set_uniform(const char* name, Vec2 first, Vec2 second) const;
    /// Sets a vec4 from a color.
    void set_color_uniform(const char* name, overlay::Color color) const;

private:
    GLuint id_;
};

/// A texture with nearest-neighbor filtering.
class Texture {
public:
    Texture() { glGenTextures(1, &id_); }
    Texture(Texture&& other) noexcept : id_(std::exchange(other.id_, 0)) {}
    Texture& operator=(Texture&&) = delete;
    ~Texture() { glDeleteTextures(1, &id_); }

    /// Binds the texture to `unit`, which becomes the active texture unit.
    void bind_to_unit(GLenum target, int unit = 0) const;
    /// Binds it as a 2D texture and allocates `width` x `height` texels, initialized from `pixels`
    /// unless it is null.
    void allocate_storage(GLint internal_format, int width, int height, GLenum format, GLenum type,
                          const void* pixels) const;

private:
    GLuint id_ = 0;
};

/// An OpenGL buffer object.
class Buffer {
public:
    Buffer() { glGenBuffers(1, &id_); }
    Buffer(Buffer&& other) noexcept : id_(std::exchange(other.id_, 0)) {}
    Buffer& operator=(Buffer&&) = delete;
    ~Buffer() { glDeleteBuffers(1, &id_); }

    /// Returns the OpenGL object name.
    [[nodiscard]] GLuint get_id() const { return id_; }
    /// Binds the buffer to `target` and replaces its contents with `bytes`.
    void upload_data(GLenum target, std::span<const std::byte> bytes) const;

private:
    GLuint id_ = 0;
};

/// A vertex attribute: a float count, or `color_attribute`.
using Attribute = int;
/// Four bytes, read as a vec4.
inline constexpr Attribute color_attribute = 0;

/// Vertices or instances that are uploaded for each draw call.
class VertexStream {
public:
    /// `attributes` are tightly packed, in order. If `is_instanced`, each record is one quad.
    VertexStream(std::initializer_list<Attribute> attributes, bool is_instanced);
    VertexStream(const VertexStream&) = delete;
    VertexStream& operator=(const VertexStream&) = delete;
    ~VertexStream();

    /// Draws records with the current program.
    template <class Record>
    void draw_records(std::span<const Record> records) const {
        draw_records(std::as_bytes(records), records.size());
    }
    /// Draws one quad that needs no attributes.
    void draw_quad() const { draw_records({}, 1); }

private:
    void draw_records(std::span<const std::byte> bytes, std::size_t record_count) const;

    GLuint vertex_array_ = 0;
    Buffer buffer_;
    bool is_instanced_;
};

} // namespace choque::render::gl
