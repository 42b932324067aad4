#version 330 core
// The outline lies inside the shape, so two shapes that touch never look as if they overlap.

uniform float line_width;   // Device pixels.
uniform float fill_opacity; // Of the interior, relative to the outline.

in vec2 offset;
flat in vec2 half_extent;
flat in float radius;
flat in vec4 shape_color;

out vec4 fragment_color;

void main() {
    vec2 excess = abs(offset) - half_extent;
    float signed_distance = length(max(excess, 0.0)) + min(max(excess.x, excess.y), 0.0) - radius;
    float coverage = clamp(0.5 - signed_distance, 0.0, 1.0);
    float outline_weight = clamp(0.5 + signed_distance + line_width, 0.0, 1.0);
    float opacity = coverage * mix(fill_opacity, 1.0, outline_weight);
    fragment_color = vec4(shape_color.rgb, shape_color.a * opacity);
}
