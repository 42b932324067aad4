#version 330 core
// One quad over the part of a tile map that is visible.

uniform vec2 framebuffer_size; // Device pixels.
uniform vec4 window_corners;   // Two corners, in device pixels.
uniform vec4 texel_corners;    // The same corners, in texels relative to the first visible texel.

out vec2 texel;

void main() {
    vec2 uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    texel = mix(texel_corners.xy, texel_corners.zw, uv);
    vec2 position = mix(window_corners.xy, window_corners.zw, uv);
    gl_Position = vec4((position / framebuffer_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
