#include <choque/io/trace_validation.hpp>

#include <format>
#include <ranges>

namespace choque::io {

void apply_tile_change(World& world, const TraceRow& row) {
    // Bounds the time that one row can take.
    constexpr std::int64_t max_changed_cell_count = 1 << 16;
    const Box bounds = get_shape_bounds(row.get_shape());
    const bool is_clear = row.kind == RowKind::clear_tile;
    for (std::size_t map = 0; map < (is_clear ? world.tile_maps().size() : 1); ++map) {
        // A shape that is smaller than a tile changes the cell under its center.
        const Vec2 tile_size = world.tiles(map).tile_size();
        const Vec2 inset{std::min(tile_size.x, bounds.w) / 2, std::min(tile_size.y, bounds.h) / 2};
        const Cell first = world.tiles(map).cell_at(Vec2{bounds.x, bounds.y} + inset);
        const Cell last =
            world.tiles(map).cell_at(Vec2{bounds.x + bounds.w, bounds.y + bounds.h} - inset);
        const std::int64_t cell_count = (std::int64_t{last.column} - first.column + 1) *
                                        (std::int64_t{last.row} - first.row + 1);
        if (cell_count > max_changed_cell_count) {
            throw Error(std::format("the row changes {} cells; expected at most {}", cell_count,
                                    max_changed_cell_count),
                        ErrorCode::limit_exceeded);
        }
        for (const auto [row_index, column_index] :
             std::views::cartesian_product(std::views::iota(first.row, last.row + 1),
                                           std::views::iota(first.column, last.column + 1))) {
            world.set_tile({column_index, row_index}, is_clear ? empty_tile : solid_tile, map);
        }
    }
}

} // namespace choque::io
