#include "scenes/layouts.hpp"

#include <algorithm>

namespace choque::bench {

TileGrid TileGrid::generate_cave(RandomGenerator& random) {
    TileGrid grid;
    std::generate(grid.solid_flags_.begin(), grid.solid_flags_.end(),
                  [&] { return random.sample_unit() < 0.472; });
    for (int pass = 0; pass < 4; ++pass) {
        grid = grid.apply_smoothing();
    }
    return grid;
}

TileGrid TileGrid::generate_sparse(RandomGenerator& random) {
    TileGrid grid;
    std::generate(grid.solid_flags_.begin(), grid.solid_flags_.end(),
                  [&] { return random.sample_index(500) == 0; });
    return grid;
}

bool TileGrid::is_solid(int column, int row) const {
    return column < 0 || row < 0 || column >= side_tile_count || row >= side_tile_count ||
           solid_flags_[row * side_tile_count + column];
}

TileGrid TileGrid::apply_smoothing() const {
    TileGrid next_grid;
    for (int row = 0; row < side_tile_count; ++row) {
        for (int column = 0; column < side_tile_count; ++column) {
            int solid_count = 0;
            for (int neighbor_index = 0; neighbor_index < 9; ++neighbor_index) {
                solid_count +=
                    is_solid(column + neighbor_index % 3 - 1, row + neighbor_index / 3 - 1) ? 1 : 0;
            }
            const bool is_border =
                std::min(row, column) == 0 || std::max(row, column) == side_tile_count - 1;
            next_grid.solid_flags_[row * side_tile_count + column] = is_border || solid_count >= 5;
        }
    }
    return next_grid;
}

std::vector<Box> TileGrid::merge_into_boxes() const {
    std::vector<Box> boxes;
    std::vector<bool> unmerged_flags = solid_flags_;
    for (int cell_index = 0; cell_index < side_tile_count * side_tile_count; ++cell_index) {
        const int column = cell_index % side_tile_count;
        const int row = cell_index / side_tile_count;
        const auto first_cell = unmerged_flags.begin() + cell_index;
        const auto width =
            std::find(first_cell, first_cell + (side_tile_count - column), false) - first_cell;
        int height = 0;
        for (; width > 0 && row + height < side_tile_count; ++height) {
            const auto row_start = first_cell + height * side_tile_count;
            if (std::find(row_start, row_start + width, false) != row_start + width) {
                break;
            }
            std::fill(row_start, row_start + width, false);
        }
        if (width > 0) {
            boxes.push_back({column * tile_size, row * tile_size,
                             static_cast<double>(width) * tile_size, height * tile_size});
        }
    }
    return boxes;
}

std::vector<Vec2> TileGrid::sample_free_positions(std::size_t count, Vec2 size,
                                                  RandomGenerator& random) const {
    std::vector<Vec2> positions;
    std::vector<bool> occupied_flags = solid_flags_;
    while (positions.size() < count) {
        const std::uint32_t cell_index = random.sample_index(occupied_flags.size());
        if (!occupied_flags[cell_index]) {
            occupied_flags[cell_index] = true;
            const std::uint32_t row = cell_index / side_tile_count;
            positions.push_back(random.sample_point(
                {(cell_index % side_tile_count) * tile_size + 0.25, row * tile_size + 0.25,
                 tile_size - size.x - 0.5, tile_size - size.y - 0.5}));
        }
    }
    return positions;
}

} // namespace choque::bench
