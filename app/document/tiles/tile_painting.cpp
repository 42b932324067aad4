#include "document/tiles/tile_painting.hpp"

#include "document/shape_edits.hpp"

#include <choque/error.hpp>
#include <choque/limits.hpp>

#include <algorithm>
#include <cstdlib>
#include <format>

namespace choque::model {
namespace {

void validate_range_size(const CellRange& range) {
    if (range.last.column - range.first.column >= limits::max_tiles_per_side ||
        range.last.row - range.first.row >= limits::max_tiles_per_side) {
        throw Error(std::format("the range is {}; expected at most {} on each side",
                                format_range_size(range), limits::max_tiles_per_side),
                    ErrorCode::limit_exceeded);
    }
}

/// Lazily loaded copies of the rows that a flood fill visits, which are much faster to scan than
/// the map.
class FillRowCache {
public:
    FillRowCache(const TileMap& map, const CellRange& extent)
        : map_(map), extent_(extent), rows_(extent.last.row - extent.first.row + 1) {}

    /// Row `y` of the extent.
    std::vector<Tile>& operator[](int y) {
        if (rows_[y].empty()) {
            rows_[y].resize(extent_.last.column - extent_.first.column + 1);
            map_.read_row({extent_.first.column, extent_.first.row + y}, rows_[y]);
        }
        return rows_[y];
    }
    [[nodiscard]] int get_row_count() const { return int(rows_.size()); }
    void write_to_map(TileMap& map) const {
        for (int y = 0; y < get_row_count(); ++y) {
            if (!rows_[y].empty()) {
                map.set_row({extent_.first.column, extent_.first.row + y}, rows_[y]);
            }
        }
    }

private:
    const TileMap& map_;
    CellRange extent_;
    std::vector<std::vector<Tile>> rows_;
};

} // namespace

CellRange make_cell_range(Cell a, Cell b) {
    return {{std::min(a.column, b.column), std::min(a.row, b.row)},
            {std::max(a.column, b.column), std::max(a.row, b.row)}};
}

std::int64_t count_range_cells(const CellRange& range) {
    return (std::int64_t{range.last.column} - range.first.column + 1) *
           (std::int64_t{range.last.row} - range.first.row + 1);
}

Box compute_range_bounds(const TileMap& map, const CellRange& range) {
    return merge_boxes(map.cell_box(range.first), map.cell_box(range.last));
}

CellRange make_square_range(Cell cell, int side_length) {
    const Cell first{cell.column - (side_length - 1) / 2, cell.row - (side_length - 1) / 2};
    return {first, {first.column + side_length - 1, first.row + side_length - 1}};
}

bool range_contains_cell(const CellRange& range, Cell cell) {
    return cell.column >= range.first.column && cell.column <= range.last.column &&
           cell.row >= range.first.row && cell.row <= range.last.row;
}

std::string format_range_size(const CellRange& range) {
    return std::format("{} × {} tiles", range.last.column - range.first.column + 1,
                       range.last.row - range.first.row + 1);
}

void validate_painted_range(const CellRange& range) {
    validate_range_size(range);
    if (count_range_cells(range) > max_painted_cell_count) {
        throw Error(std::format("the rectangle has {} cells; expected at most {}",
                                count_range_cells(range), max_painted_cell_count),
                    ErrorCode::limit_exceeded);
    }
}

void paint_range(TileMap& map, const CellRange& range, Tile tile) {
    validate_painted_range(range);
    const std::vector<Tile> row_tiles(range.last.column - range.first.column + 1, tile);
    for (int row = range.first.row; row <= range.last.row; ++row) {
        map.set_row({range.first.column, row}, row_tiles);
    }
}

void paint_line(TileMap& map, Cell from, Cell to, Tile tile, int side_length,
                Connectivity connectivity) {
    validate_range_size(make_cell_range(from, to));
    const int dx = std::abs(to.column - from.column);
    const int dy = std::abs(to.row - from.row);
    Cell cell = from;
    int error = dx - dy;
    paint_range(map, make_square_range(cell, side_length), tile);
    while (cell != to) {
        bool should_step_x = 2 * error > -dy;
        bool should_step_y = 2 * error < dx;
        if (should_step_x && should_step_y && connectivity == Connectivity::four_connected) {
            should_step_x =
                2 * error >= dx - dy; // Step along the axis that stays closer to the line.
            should_step_y = !should_step_x;
        }
        if (should_step_x) {
            error -= dy;
            cell.column += to.column > from.column ? 1 : -1;
        }
        if (should_step_y) {
            error += dx;
            cell.row += to.row > from.row ? 1 : -1;
        }
        paint_range(map, make_square_range(cell, side_length), tile);
    }
}

void flood_fill(TileMap& map, Cell start, Tile tile) {
    const auto extent = map.extent();
    if (!extent || !range_contains_cell(*extent, start)) {
        throw Error(std::format("cell ({}, {}) is outside the painted area, which bounds a fill; "
                                "draw a border first",
                                start.column, start.row),
                    ErrorCode::invalid_operation);
    }
    const Tile old_tile = map.at(start);
    if (old_tile == tile) {
        return;
    }
    FillRowCache rows(map, *extent);
    std::vector<Cell> seeds{{start.column - extent->first.column, start.row - extent->first.row}};
    while (!seeds.empty()) {
        const Cell seed = seeds.back();
        seeds.pop_back();
        std::vector<Tile>& row = rows[seed.row];
        if (row[seed.column] != old_tile) {
            continue;
        }
        int left = seed.column;
        int right = seed.column;
        while (left > 0 && row[left - 1] == old_tile) {
            --left;
        }
        while (right < int(row.size()) && row[right] == old_tile) {
            ++right;
        }
        std::fill(row.begin() + left, row.begin() + right, tile);
        for (const int y : {seed.row - 1, seed.row + 1}) {
            if (y < 0 || y >= rows.get_row_count()) {
                continue;
            }
            const std::vector<Tile>& adjacent_row = rows[y];
            for (int x = left; x < right; ++x) {
                if (adjacent_row[x] == old_tile && (x == left || adjacent_row[x - 1] != old_tile)) {
                    seeds.push_back({x, y});
                }
            }
        }
    }
    rows.write_to_map(map);
}

} // namespace choque::model
