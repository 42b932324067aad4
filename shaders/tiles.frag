#version 330 core
// Tiles as one surface: only a face that no neighbour covers gets an outline.
// tile_styles.hpp describes the bits of a style code and the edge table.

uniform usampler2D cells; // Addressed toroidally; both dimensions are powers of two.
uniform samplerBuffer edges;
uniform ivec2 first_texel; // The first visible cell.
uniform vec2 tile_size;   // Device pixels.
uniform float zoom;       // Device pixels per world pixel.
uniform float line_width; // Device pixels.
uniform vec4 fill_color;
uniform vec4 edge_color;
uniform vec4 one_way_color;
uniform vec4 trigger_color;

in vec2 texel;

out vec4 fragment_color;

const uint one_way_bits = 0x70u, trigger_bit = 0x80u, category_bits = 0xFFu;
const float max_distance = 1e9;

uint get_style(ivec2 cell) { return texelFetch(cells, cell & (textureSize(cells, 0) - 1), 0).r; }

// Returns the outward normal (xy) and signed distance (z) of the nearest polygon edge of `style`.
vec3 find_nearest_edge(uint style, vec2 local_point) {
    vec3 nearest = vec3(0.0, 0.0, style > 0xFFu ? max_distance : -max_distance);
    vec3 polygon_edge = vec3(0.0, 0.0, -max_distance);
    for (int index = int(style >> 8); index > 0;) {
        vec4 edge = texelFetch(edges, index);
        int flags = int(edge.w);
        float signed_distance =
            dot(edge.xy, local_point) - edge.z * zoom - float(flags & 4) * line_width / 4.0;
        polygon_edge =
            signed_distance > polygon_edge.z ? vec3(edge.xy, signed_distance) : polygon_edge;
        if ((flags & 1) != 0) {
            nearest = polygon_edge.z < nearest.z ? polygon_edge : nearest;
            polygon_edge.z = -max_distance;
        }
        index = (flags & 2) != 0 ? 0 : index + 1;
    }
    return nearest;
}

// Returns true if the adjacent cell in `direction` has the same category and covers the side.
bool is_side_hidden(ivec2 cell, uint style, vec2 local_point, ivec2 direction) {
    uint neighbor_style = get_style(cell + direction);
    vec2 neighbor_point =
        mix(local_point, tile_size * vec2(lessThan(direction, ivec2(0))), abs(vec2(direction)));
    return (neighbor_style & category_bits) == (style & category_bits) &&
           find_nearest_edge(neighbor_style, neighbor_point).z <= 0.0;
}

// Like find_nearest_edge, for the cell's own sides that are not hidden.
vec3 find_nearest_side(ivec2 cell, uint style, vec2 local_point) {
    ivec2 direction = ivec2(greaterThan(local_point, tile_size / 2.0)) * 2 - 1;
    vec2 depth = min(local_point, tile_size - local_point);
    bool is_x_hidden = is_side_hidden(cell, style, local_point, ivec2(direction.x, 0));
    bool is_y_hidden = is_side_hidden(cell, style, local_point, ivec2(0, direction.y));
    // A one-way tile has faces on one axis only, and stacked ones each keep theirs.
    uint side = (style & one_way_bits) >> 4;
    if (side != 0u) {
        is_x_hidden = side < 3u;
        is_y_hidden = !is_x_hidden;
    }
    vec3 x_side = vec3(direction.x, 0.0, is_x_hidden ? -max_distance : -depth.x);
    vec3 y_side = vec3(0.0, direction.y, is_y_hidden ? -max_distance : -depth.y);
    return x_side.z > y_side.z ? x_side : y_side;
}

float compute_coverage(float signed_distance) { return clamp(0.5 - signed_distance, 0.0, 1.0); }

// Raises `opacity` as tiles shrink, because their markers then become too small to identify them.
float boost_opacity(float opacity) {
    float size = min(tile_size.x, tile_size.y);
    return max(opacity, 0.75 * (1.0 - smoothstep(4.0, 16.0, size)));
}

// Draws a bar on the blocking face, and a chevron in the passable direction.
vec4 shade_one_way(uint side, vec3 face, vec2 local_point) {
    vec2 normal =
        side < 3u ? vec2(0.0, float(side) * 2.0 - 3.0) : vec2(float(side) * 2.0 - 7.0, 0.0);
    vec2 offset = local_point - tile_size / 2.0;
    float size = min(tile_size.x, tile_size.y) * 0.18;
    float lateral_distance = abs(dot(offset, normal.yx));
    float chevron_distance = abs(dot(offset, normal) + lateral_distance - size / 2.0) * 0.7;
    float chevron =
        compute_coverage(max(chevron_distance - line_width / 2.0, lateral_distance - size));
    float bar = dot(face.xy, normal) > 0.0 ? compute_coverage(-face.z - 2.0 * line_width) : 0.0;
    return vec4(one_way_color.rgb, boost_opacity(max(bar, 0.13 + 0.5 * chevron)));
}

vec4 shade_trigger(float outline_weight) {
    float stripe = step(fract((gl_FragCoord.x - gl_FragCoord.y) / (8.0 * line_width)), 0.3);
    return vec4(trigger_color.rgb, boost_opacity(max(0.6 * outline_weight, 0.06 + 0.12 * stripe)));
}

void main() {
    ivec2 cell = first_texel + ivec2(floor(texel));
    uint style = get_style(cell);
    if (style == 0u) {
        discard;
    }
    vec2 local_point = fract(texel) * tile_size;
    vec3 side = find_nearest_side(cell, style, local_point);
    vec3 edge = find_nearest_edge(style, local_point);
    vec3 face = edge.z > side.z ? edge : side;
    float outline_weight = compute_coverage(-face.z - line_width);

    if ((style & trigger_bit) != 0u) {
        fragment_color = shade_trigger(outline_weight);
    } else if ((style & one_way_bits) != 0u) {
        fragment_color = shade_one_way((style & one_way_bits) >> 4, face, local_point);
    } else {
        fragment_color = mix(fill_color, edge_color, outline_weight);
    }
    fragment_color.a *= compute_coverage(edge.z);
}
