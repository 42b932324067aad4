#pragma once

#include "tiles/tile_cache.hpp"

#include <vector>

namespace choque::render {

/// Draws each tile map as one quad that samples a texture of its cells.
class TilePass {
public:
    TilePass();

    /// Draws `maps` with the first on top. If `is_translucent`, the content below them remains
    /// visible.
    void draw_maps(std::span<const TileMap> maps, const Projection& projection,
                   bool is_translucent);
    /// Returns the number of chunks that the last draw_maps call uploaded to the GPU.
    [[nodiscard]] std::size_t get_uploaded_chunk_count() const { return uploaded_chunk_count_; }

private:
    void draw_map(const TileMap& map, TileCache& cache, const Projection& projection,
                  bool is_translucent);

    gl::Program detail_program_;
    gl::Program coverage_program_;
    gl::VertexStream quad_{{}, true};
    std::vector<TileCache> caches_;
    std::size_t uploaded_chunk_count_ = 0;
};

} // namespace choque::render
