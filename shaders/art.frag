#version 330 core
// Dims and desaturates the art, so that the overlays' colours keep their meaning.

uniform sampler2D image;
uniform vec4 background_color;

in vec2 texel;
flat in vec4 texel_range; // Prevents texture bleeding from adjacent tiles of the atlas.
flat in float opacity;

out vec4 fragment_color;

void main() {
    vec2 clamped_texel = clamp(texel, texel_range.xy, texel_range.zw);
    vec4 color = texture(image, clamped_texel / vec2(textureSize(image, 0)));
    vec3 desaturated = mix(color.rgb, vec3(dot(color.rgb, vec3(0.3, 0.59, 0.11))), 0.25);
    fragment_color = vec4(mix(background_color.rgb, desaturated, 0.5), color.a * opacity);
}
