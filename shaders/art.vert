#version 330 core
// One sprite per instance, as a parallelogram.

uniform vec2 framebuffer_size; // Device pixels.

layout(location = 0) in vec3 corner; // xy: position in device pixels. z: opacity.
layout(location = 1) in vec4 axes; // xy: x axis. zw: y axis. Device pixels.
layout(location = 2) in vec4 source_rect; // x, y, width and height, in texels.

out vec2 texel;
flat out vec4 texel_range;
flat out float opacity;

void main() {
    vec2 uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    texel = source_rect.xy + uv * source_rect.zw;
    texel_range = vec4(source_rect.xy + 0.5, source_rect.xy + source_rect.zw - 0.5);
    opacity = corner.z;
    vec2 position = corner.xy + uv.x * axes.xy + uv.y * axes.zw;
    gl_Position = vec4((position / framebuffer_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
