#include "tiles/tile_styles.hpp"

#include <choque/geometry.hpp>

#include <cmath>

namespace choque::render {
namespace {

constexpr float polygon_end_flag = 1;
constexpr float tile_end_flag = 2;
constexpr float segment_flag = 4;

std::array<float, 4> encode_edge(Vec2 point, Vec2 outward_direction, float flags) {
    const Vec2 normal = outward_direction * (1 / length(outward_direction));
    return {static_cast<float>(normal.x), static_cast<float>(normal.y),
            static_cast<float>(dot(normal, point)), flags};
}

bool is_on_tile_border(Vec2 a, Vec2 b, Vec2 tile_size) {
    return (a.y == b.y && (a.y == 0 || a.y == tile_size.y)) ||
           (a.x == b.x && (a.x == 0 || a.x == tile_size.x));
}

void add_segment_edges(TileStyles& styles, Vec2 a, Vec2 b) {
    const Vec2 direction = b - a;
    styles.edges.insert(styles.edges.end(),
                        {encode_edge(a, {direction.y, -direction.x}, segment_flag),
                         encode_edge(a, {-direction.y, direction.x}, segment_flag),
                         encode_edge(a, -direction, 0), encode_edge(b, direction, 0)});
}

// Skips edges on the tile's border; the shader draws those, based on the neighboring tiles.
void add_polygon_edges(TileStyles& styles, const std::vector<Vec2>& points, Vec2 tile_size) {
    Vec2 centroid;
    for (const Vec2 point : points) {
        centroid = centroid + point * (1.0 / static_cast<double>(points.size()));
    }
    // Add a sentinel edge outside the tile, in case every polygon edge is on the border.
    styles.edges.push_back(encode_edge(tile_size * 2, {1, 1}, 0));
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec2 a = points[i];
        const Vec2 b = points[(i + 1) % points.size()];
        const Vec2 perpendicular{b.y - a.y, a.x - b.x};
        if (a != b && !is_on_tile_border(a, b, tile_size)) {
            styles.edges.push_back(encode_edge(
                a, dot(perpendicular, a - centroid) > 0 ? perpendicular : -perpendicular, 0));
        }
    }
}

std::uint32_t add_polygons(TileStyles& styles, const TileKind& kind, Vec2 tile_size) {
    const auto first_edge_index = static_cast<std::uint32_t>(styles.edges.size());
    for (const Polygon& polygon : kind.polygons) {
        if (polygon.points.size() == 2) {
            add_segment_edges(styles, polygon.points[0], polygon.points[1]);
        } else {
            add_polygon_edges(styles, polygon.points, tile_size);
        }
        styles.edges.back()[3] += polygon_end_flag;
    }
    styles.edges.back()[3] += tile_end_flag;
    return first_edge_index;
}

} // namespace

TileStyles build_tile_styles(const TileMap& map) {
    TileStyles styles{{0}, {{}}};
    for (const TileKind& kind : map.kinds().subspan(1)) {
        const std::uint32_t first_edge =
            kind.polygons.empty() ? 0 : add_polygons(styles, kind, map.tile_size());
        styles.codes.push_back(first_edge << 8U | 1U |
                               static_cast<std::uint32_t>(kind.one_way) << 4U |
                               (kind.trigger ? 0x80U : 0U));
    }
    return styles;
}

} // namespace choque::render
