#include "tiles/tile_pass.hpp"

#include "embedded/shaders.hpp"

#include <algorithm>
#include <cmath>

namespace choque::render {
namespace {

namespace palette = overlay::palette;

// Tiles smaller than this, in device pixels, are drawn without an outline.
constexpr double min_outlined_tile_size = 3;
constexpr int max_detail_level = 7; // One texel per chunk.

// See TileCache::upload_and_bind. A texel is never smaller than a device pixel, so no wall is
// skipped.
int select_detail_level(Vec2 tile_size) {
    const double size = std::min(tile_size.x, tile_size.y);
    if (size >= min_outlined_tile_size) {
        return 0;
    }
    return std::clamp(1 + static_cast<int>(std::ceil(-std::log2(size))), 1, max_detail_level);
}

// Converts the world `point` to cell coordinates relative to the map's origin, clamped to `range`.
Vec2 to_cell_coordinates(const TileMap& map, Vec2 point, const CellRange& range) {
    const Vec2 offset = point - map.origin();
    return {
        std::clamp<double>(offset.x / map.tile_size().x, range.first.column, range.last.column + 1),
        std::clamp<double>(offset.y / map.tile_size().y, range.first.row, range.last.row + 1)};
}

Vec2 to_world_coordinates(const TileMap& map, Vec2 cell_coordinates) {
    return map.origin() +
           Vec2{cell_coordinates.x * map.tile_size().x, cell_coordinates.y * map.tile_size().y};
}

Cell floor_to_cell(Vec2 cell_coordinates) {
    return {static_cast<std::int32_t>(std::floor(cell_coordinates.x)),
            static_cast<std::int32_t>(std::floor(cell_coordinates.y))};
}

void set_style_uniforms(const gl::Program& program, Vec2 tile_size, const Projection& projection,
                        bool is_translucent) {
    program.set_uniform("tile_size", tile_size);
    program.set_uniform("zoom", projection.zoom);
    program.set_uniform("line_width", std::min<double>(projection.line_width,
                                                       std::min(tile_size.x, tile_size.y) / 4));
    program.set_color_uniform("fill_color",
                              is_translucent ? overlay::scale_opacity(palette::solid_neighbor, 0.2)
                                             : palette::tile);
    program.set_color_uniform("edge_color", is_translucent ? palette::solid : palette::tile_edge);
    program.set_color_uniform("one_way_color", palette::one_way);
    program.set_color_uniform("trigger_color", palette::trigger);
    glUniform1i(program["edges"], 1);
}

} // namespace

TilePass::TilePass()
    : detail_program_(embedded::tiles_vert, embedded::tiles_frag),
      coverage_program_(embedded::tiles_vert, embedded::tiles_far_frag) {}

void TilePass::draw_maps(std::span<const TileMap> maps, const Projection& projection,
                         bool is_translucent) {
    caches_.resize(maps.size());
    uploaded_chunk_count_ = 0;
    for (std::size_t i = maps.size(); i-- > 0;) {
        draw_map(maps[i], caches_[i], projection, is_translucent);
    }
    glActiveTexture(GL_TEXTURE0);
}

void TilePass::draw_map(const TileMap& map, TileCache& cache, const Projection& projection,
                        bool is_translucent) {
    const std::optional<CellRange> extent = cache.sync_with_map(map);
    if (!extent) {
        return;
    }
    const Box& view = projection.visible_area;
    const Vec2 min_corner = to_cell_coordinates(map, {view.x, view.y}, *extent);
    const Vec2 max_corner = to_cell_coordinates(map, {view.x + view.w, view.y + view.h}, *extent);
    if (min_corner.x == max_corner.x || min_corner.y == max_corner.y) {
        return;
    }
    const Vec2 tile_size = map.tile_size() * projection.zoom;
    const int detail_level = select_detail_level(tile_size);
    // Include one more cell on each side, because a neighboring tile can hide an edge.
    uploaded_chunk_count_ += cache.upload_and_bind(
        map, {floor_to_cell(min_corner - Vec2{1, 1}), floor_to_cell(max_corner + Vec2{1, 1})},
        detail_level);

    const double texels_per_cell = std::ldexp(1.0, -std::max(detail_level - 1, 0));
    const Cell first_texel = floor_to_cell(min_corner * texels_per_cell);
    const Vec2 texel_origin{static_cast<double>(first_texel.column),
                            static_cast<double>(first_texel.row)};
    const gl::Program& program = detail_level == 0 ? detail_program_ : coverage_program_;
    program.use_program(projection);
    program.set_uniform("window_corners", projection(to_world_coordinates(map, min_corner)),
                        projection(to_world_coordinates(map, max_corner)));
    program.set_uniform("texel_corners", min_corner * texels_per_cell - texel_origin,
                        max_corner * texels_per_cell - texel_origin);
    glUniform2i(program["first_texel"], first_texel.column, first_texel.row);
    set_style_uniforms(program, tile_size, projection, is_translucent);
    quad_.draw_quad();
}

} // namespace choque::render
