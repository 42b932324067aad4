#version 330 core
// One box or circle per instance, as a quad with a margin for antialiasing.

uniform vec2 framebuffer_size; // Device pixels.

layout(location = 0) in vec4 shape; // Centre and half size, in device pixels. A circle's w is -1.
layout(location = 1) in vec4 color;

out vec2 offset;
flat out vec2 half_extent; // Zero for a circle.
flat out float radius;
flat out vec4 shape_color;

void main() {
    bool is_circle = shape.w < 0.0;
    // Anything smaller than a device pixel would flicker or vanish.
    vec2 half_size = max(is_circle ? shape.zz : shape.zw, 0.6);
    radius = is_circle ? half_size.x : 0.0;
    half_extent = half_size - radius;
    shape_color = color;

    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    vec2 position = clamp(shape.xy + corner * (half_size + 0.5), vec2(0.0), framebuffer_size);
    offset = position - shape.xy;
    gl_Position = vec4((position / framebuffer_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
