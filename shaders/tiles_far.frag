#version 330 core
// Tiles too small to show a shape. One texel represents a square of cells: its low byte is the
// bitwise OR of their style codes (tile_styles.hpp), and the next byte is their coverage.

uniform usampler2D cells;  // Addressed toroidally; both dimensions are powers of two.
uniform ivec2 first_texel; // The first visible texel.
uniform vec4 edge_color;
uniform vec4 one_way_color;
uniform vec4 trigger_color;

in vec2 texel;

out vec4 fragment_color;

const uint one_way_bits = 0x70u, trigger_bit = 0x80u;

void main() {
    ivec2 texel_index = (first_texel + ivec2(floor(texel))) & (textureSize(cells, 0) - 1);
    uint summary = texelFetch(cells, texel_index, 0).r;
    // The rarer category has priority: an average would hide a row of spikes in the floor below it.
    vec4 color = (summary & one_way_bits) != 0u ? one_way_color : edge_color;
    color = (summary & trigger_bit) != 0u ? trigger_color : color;
    fragment_color = vec4(color.rgb, 0.8 * sqrt(float(summary >> 8) / 255.0));
}
