#include "export/export.hpp"

#include <choque/io/png.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace choque::io {
namespace {

using Rgba = std::array<std::uint8_t, 4>;

constexpr Rgba solid_color{0x70, 0x7A, 0x8C, 0xFF};
constexpr Rgba one_way_color{0xE6, 0x9F, 0x00, 0xFF};
constexpr Rgba trigger_color{0x56, 0xB4, 0xE9, 0x90};

/// Returns whether `point` is inside the convex `polygon`, or within 0.5 px of a two-point polygon.
bool polygon_covers_point(const Polygon& polygon, Vec2 point) {
    bool is_left = false;
    bool is_right = false;
    Vec2 edge_start = polygon.points.back();
    for (const Vec2 edge_end : polygon.points) {
        const Vec2 edge = edge_end - edge_start;
        const double cross_product = dot({-edge.y, edge.x}, point - edge_start);
        if (polygon.points.size() == 2) {
            return std::abs(cross_product) <= 0.5 * length(edge) &&
                   dot(point - edge_start, point - edge_end) <= 0;
        }
        is_left = is_left || cross_product < 0;
        is_right = is_right || cross_product > 0;
        edge_start = edge_end;
    }
    return !(is_left && is_right);
}

Rgba get_pixel_color(const TileKind& kind, Vec2 point) {
    const bool is_covered =
        kind.polygons.empty() || std::ranges::any_of(kind.polygons, [&](const Polygon& polygon) {
            return polygon_covers_point(polygon, point);
        });
    return !is_covered                    ? Rgba{}
           : kind.trigger                 ? trigger_color
           : kind.one_way != OneWay::none ? one_way_color
                                          : solid_color;
}

} // namespace

std::string render_tileset_png(std::span<const TileKind> kinds, Vec2 tile_size,
                               std::size_t column_count) {
    const auto tile_width = std::size_t(tile_size.x);
    const auto tile_height = std::size_t(tile_size.y);
    const std::size_t width = column_count * tile_width;
    const std::size_t height = (kinds.size() + column_count - 1) / column_count * tile_height;
    std::vector<std::uint8_t> bytes(width * height * sizeof(Rgba));
    for (std::size_t y = 0; y < height; ++y) {
        for (std::size_t x = 0; x < width; ++x) {
            if (const std::size_t kind_index = y / tile_height * column_count + x / tile_width;
                kind_index < kinds.size()) {
                const Vec2 point{double(x % tile_width) + 0.5, double(y % tile_height) + 0.5};
                std::ranges::copy(get_pixel_color(kinds[kind_index], point),
                                  &bytes[(y * width + x) * sizeof(Rgba)]);
            }
        }
    }
    return encode_png({.bytes = bytes, .width = width, .height = height, .has_alpha = true});
}

} // namespace choque::io
