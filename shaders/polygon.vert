#version 330 core
// Triangles: polygon interiors, and a thin quad along each edge.

uniform vec2 framebuffer_size; // Device pixels.

layout(location = 0) in vec3 vertex; // xy: position. z: distance from the outline's center line.
layout(location = 1) in vec4 color;

out float outline_distance;
flat out vec4 shape_color;

void main() {
    outline_distance = vertex.z;
    shape_color = color;
    gl_Position = vec4((vertex.xy / framebuffer_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
