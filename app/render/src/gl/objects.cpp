#include "gl/objects.hpp"

#include <choque/error.hpp>

#include <array>
#include <string>

namespace choque::render::gl {
namespace {

using InfoLog = std::array<char, 2048>;

void attach_shader(GLuint program, GLenum type, std::string_view source, std::string& errors) {
    const GLuint shader = glCreateShader(type);
    const char* text = source.data();
    const auto size = static_cast<GLint>(source.size());
    glShaderSource(shader, 1, &text, &size);
    glCompileShader(shader);
    InfoLog log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    errors += log.data();
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

int get_attribute_size(Attribute attribute) {
    return attribute == color_attribute ? 4 : 4 * attribute;
}

} // namespace

Program::Program(std::string_view vertex_source, std::string_view fragment_source)
    : id_(glCreateProgram()) {
    std::string errors;
    attach_shader(id_, GL_VERTEX_SHADER, vertex_source, errors);
    attach_shader(id_, GL_FRAGMENT_SHADER, fragment_source, errors);
    glLinkProgram(id_);
    GLint link_status = GL_FALSE;
    glGetProgramiv(id_, GL_LINK_STATUS, &link_status);
    if (link_status == GL_FALSE) {
        InfoLog log{};
        glGetProgramInfoLog(id_, log.size(), nullptr, log.data());
        glDeleteProgram(id_);
        throw Error("Renderer: the OpenGL driver failed to compile or link a shader: " + errors +
                        log.data(),
                    ErrorCode::unsupported);
    }
}

Program::~Program() { glDeleteProgram(id_); }

void Program::use_program(const Projection& projection) const {
    glUseProgram(id_);
    set_uniform("framebuffer_size", projection.framebuffer_size);
    set_uniform("line_width", projection.line_width);
}

GLint Program::operator[](const char* name) const { return glGetUniformLocation(id_, name); }

void Program::set_uniform(const char* name, double value) const {
    glUniform1f((*this)[name], static_cast<float>(value));
}

void Program::set_uniform(const char* name, Vec2 value) const {
    glUniform2f((*this)[name], static_cast<float>(value.x), static_cast<float>(value.y));
}

void Program::set_uniform(const char* name, Vec2 first, Vec2 second) const {
    glUniform4f((*this)[name], static_cast<float>(first.x), static_cast<float>(first.y),
                static_cast<float>(second.x), static_cast<float>(second.y));
}

void Program::set_color_uniform(const char* name, overlay::Color color) const {
    const auto get_channel = [color](unsigned shift) { return ((color >> shift) & 0xFFU) / 255.0; };
    set_uniform(name, {get_channel(0), get_channel(8)}, {get_channel(16), get_channel(24)});
}

void Texture::bind_to_unit(GLenum target, int unit) const {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(target, id_);
}

void Texture::allocate_storage(GLint internal_format, int width, int height, GLenum format,
                               GLenum type, const void* pixels) const {
    bind_to_unit(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glTexImage2D(GL_TEXTURE_2D, 0, internal_format, width, height, 0, format, type, pixels);
}

void Buffer::upload_data(GLenum target, std::span<const std::byte> bytes) const {
    glBindBuffer(target, id_);
    glBufferData(target, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), GL_STREAM_DRAW);
}

VertexStream::VertexStream(std::initializer_list<Attribute> attributes, bool is_instanced)
    : is_instanced_(is_instanced) {
    glGenVertexArrays(1, &vertex_array_);
    glBindVertexArray(vertex_array_);
    glBindBuffer(GL_ARRAY_BUFFER, buffer_.get_id());
    int stride = 0;
    for (const Attribute attribute : attributes) {
        stride += get_attribute_size(attribute);
    }
    GLuint location = 0;
    std::uintptr_t offset = 0;
    for (const Attribute attribute : attributes) {
        const bool is_color = attribute == color_attribute;
        glEnableVertexAttribArray(location);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer
        const auto* offset_pointer = reinterpret_cast<const void*>(offset);
        glVertexAttribPointer(location, is_color ? 4 : attribute,
                              is_color ? GL_UNSIGNED_BYTE : GL_FLOAT, is_color ? GL_TRUE : GL_FALSE,
                              stride, offset_pointer);
        glVertexAttribDivisor(location++, is_instanced ? 1 : 0);
        offset += get_attribute_size(attribute);
    }
    glBindVertexArray(0);
}

VertexStream::~VertexStream() { glDeleteVertexArrays(1, &vertex_array_); }

void VertexStream::draw_records(std::span<const std::byte> bytes, std::size_t record_count) const {
    if (record_count == 0) {
        return;
    }
    glBindVertexArray(vertex_array_);
    buffer_.upload_data(GL_ARRAY_BUFFER, bytes);
    if (is_instanced_) {
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(record_count));
    } else {
        glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(record_count));
    }
    glBindVertexArray(0);
}

} // namespace choque::render::gl
