#include "fuzzing/move_generator.hpp"

#include "fuzzing/tile_list.hpp"

#include <choque/limits.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace choque::fuzzing {
namespace {

// Large enough to amortize listing a chunk's tiles, and small enough to cover many chunks.
constexpr std::size_t moves_per_solid = 4;
constexpr std::size_t max_moves_per_batch = 256;

bool is_interior_tile(const TileMap& map, Cell cell) {
    const auto is_solid_neighbor = [&](int column_offset, int row_offset) {
        const Tile tile = map.at({cell.column + column_offset, cell.row + row_offset});
        const TileKind& kind = map.kinds()[tile];
        return tile != empty_tile && kind.polygons.empty() && !kind.trigger &&
               kind.one_way == OneWay::none && kind.layers == default_layer;
    };
    return is_solid_neighbor(-1, 0) && is_solid_neighbor(1, 0) && is_solid_neighbor(0, -1) &&
           is_solid_neighbor(0, 1);
}

} // namespace

MoveGenerator::MoveGenerator(const World& world, BodyId moving_body, double speed,
                             std::uint64_t seed)
    : world_(world), body_bounds_(get_shape_bounds(placed_at(world.shape(moving_body), {}))),
      speed_(speed), random_(seed) {
    for (std::size_t map_index = 0; map_index < world.tile_maps().size(); ++map_index) {
        for (const Chunk& chunk : world.tiles(map_index).chunks()) {
            chunks_.emplace_back(map_index, chunk.first_cell);
        }
    }
    for (const BodyId body : world.bodies()) {
        if (body != moving_body && world.options(body).kind != Kind::trigger) {
            other_body_bounds_.push_back(world.bounds(body));
        }
    }
}

// Avoids the standard distributions, whose results differ between standard libraries.
double MoveGenerator::sample_range(double min_value, double max_value, double granularity) {
    const double fraction = static_cast<double>(random_() >> 11U) * 0x1p-53;
    return std::clamp(std::round((min_value + (max_value - min_value) * fraction) / granularity) *
                          granularity,
                      min_value, max_value);
}

double MoveGenerator::sample_start_coordinate(double solid_min, double solid_size, double body_size,
                                              double max_distance, double granularity) {
    const double flush_before = solid_min - body_size;
    const double flush_after = solid_min + solid_size;
    const double gap = sample_index(2) == 0 ? 0 : sample_range(0, max_distance, granularity);
    const double uniform_coordinate = sample_range(flush_before, flush_after, granularity);
    return std::array{flush_before - gap, flush_after + gap, solid_min + gap,
                      uniform_coordinate}[sample_index(4)];
}

void MoveGenerator::sample_solid_batch() {
    solid_batch_.clear();
    const std::size_t source_index =
        sample_index(chunks_.size() + (other_body_bounds_.size() + 63) / 64);
    if (source_index < chunks_.size()) {
        const auto [map_index, first_cell] = chunks_[source_index];
        const TileMap& map = world_.tiles(map_index);
        std::vector<Target> tiles;
        append_chunk_tiles(map, map_index, first_cell, tiles);
        for (std::size_t attempt_count = 0;
             attempt_count < std::min(tiles.size() * 2, max_moves_per_batch); ++attempt_count) {
            const Cell cell = tiles[sample_index(tiles.size())].cell;
            if (solid_batch_.empty() || !is_interior_tile(map, cell)) {
                solid_batch_.push_back(map.cell_box(cell));
            }
        }
    } else {
        while (solid_batch_.size() < std::min<std::size_t>(other_body_bounds_.size(), 64)) {
            solid_batch_.push_back(other_body_bounds_[sample_index(other_body_bounds_.size())]);
        }
    }
    remaining_move_count_ = std::min(solid_batch_.size() * moves_per_solid, max_moves_per_batch);
}

std::pair<Vec2, Vec2> MoveGenerator::generate_move() {
    if (remaining_move_count_ == 0) {
        sample_solid_batch();
    }
    --remaining_move_count_;
    const Box solid_bounds = solid_batch_[sample_index(solid_batch_.size())];
    const double granularity = sample_index(4) == 0 ? 1.0 / limits::subpixels_per_pixel : 1;
    const double max_distance =
        std::min(speed_, std::array{2.0, 6.0, speed_ / 2, speed_}[sample_index(4)]);
    const double x = sample_start_coordinate(solid_bounds.x, solid_bounds.w, body_bounds_.w,
                                             max_distance, granularity) -
                     body_bounds_.x;
    const double y = sample_start_coordinate(solid_bounds.y, solid_bounds.h, body_bounds_.h,
                                             max_distance, granularity) -
                     body_bounds_.y;
    const double a = round_to_subpixel(sample_range(-max_distance, max_distance, granularity));
    const double b = round_to_subpixel(sample_range(-max_distance, max_distance, granularity));
    const std::array<Vec2, 6> displacements{{{a, b}, {a, b}, {a, a}, {a, -a}, {a, 0}, {0, b}}};
    return {{round_to_subpixel(x), round_to_subpixel(y)},
            displacements[sample_index(displacements.size())]};
}

} // namespace choque::fuzzing
