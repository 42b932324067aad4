#version 330 core

uniform float line_width; // Device pixels.

in float outline_distance;
flat in vec4 shape_color;

out vec4 fragment_color;

void main() {
    float coverage = clamp(0.5 + line_width / 2.0 - abs(outline_distance), 0.0, 1.0);
    fragment_color = vec4(shape_color.rgb, shape_color.a * coverage);
}
