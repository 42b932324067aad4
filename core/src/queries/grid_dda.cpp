#include "queries/cast_state.hpp"

namespace choque::detail {
namespace {

/// The state of a ray's DDA traversal of a tile grid.
struct DdaState {
    enum class Outcome { hit_tile, no_hit, needs_fallback };

    /// Advances to the first non-empty cell. Returns `needs_fallback` at a cell corner and after
    /// `max_step_count` empty cells, where StripCaster is faster because it clips to the map
    /// bounds.
    Outcome advance_to_tile(const TileStore& store) {
        constexpr std::int32_t max_step_count = 4 * Chunk::side_length;
        static constexpr std::array<std::uint64_t, Chunk::side_length> empty_rows{};
        for (std::int32_t remaining_step_count = std::min(step_count, max_step_count);;) {
            chunk = store.find_chunk(cell);
            const std::uint64_t* row_masks =
                chunk != nullptr ? chunk->row_masks.data() : empty_rows.data();
            const Cell chunk_origin{cell.column & ~chunk_mask, cell.row & ~chunk_mask};
            std::int64_t column = cell.column & chunk_mask;
            std::int64_t row = cell.row & chunk_mask;
            do {
                if ((row_masks[row] >> column & 1U) != 0) {
                    cell = {chunk_origin.column + static_cast<std::int32_t>(column),
                            chunk_origin.row + static_cast<std::int32_t>(row)};
                    return Outcome::hit_tile;
                }
                if (remaining_step_count-- == 0 || error_term == 0) [[unlikely]] {
                    return remaining_step_count < 0 && step_count <= max_step_count
                               ? Outcome::no_hit
                               : Outcome::needs_fallback;
                }
                column_step_mask = error_term >> 63;
                column += step_direction.x & column_step_mask;
                row += step_direction.y & ~column_step_mask;
                error_term +=
                    ((error_per_column + error_per_row) & column_step_mask) - error_per_row;
            } while (((column | row) & ~std::int64_t{chunk_mask}) == 0);
            cell = {chunk_origin.column + static_cast<std::int32_t>(column),
                    chunk_origin.row + static_cast<std::int32_t>(row)};
        }
    }

    Cell cell;
    Point step_direction;             ///< 1 or -1 on each axis.
    std::int32_t step_count;          ///< Steps to the cell in which the ray ends.
    std::int64_t error_term;          ///< Negative if the next crossing is a column boundary.
    std::int64_t error_per_column;    ///< Added to `error_term` per column crossed.
    std::int64_t error_per_row;       ///< Subtracted from `error_term` per row crossed.
    std::int64_t column_step_mask;    ///< All bits set if the last step changed the column, else 0.
    const TileChunk* chunk = nullptr; ///< The chunk that contains `cell`.
};

} // namespace

// The direction is unpredictable, so it is handled with masks instead of branches.
[[gnu::noinline]] bool traverse_grid_dda(CastState& cast_state, std::uint16_t map_index) {
    const TileStore& store = get_tile_store(cast_state.query_filter.world.maps[map_index]);
    const Point origin = cast_state.mover.bounds.get_top_left();
    const Point displacement = cast_state.displacement;
    const Point direction_mask{displacement.x >> 63, displacement.y >> 63};
    const Point abs_displacement{std::abs(displacement.x), std::abs(displacement.y)};
    const Point tile_size = store.get_tile_size();
    const Cell start_cell = store.find_cell(origin);
    const Point cell_offset = origin - store.get_cell_origin(start_cell);
    if (cell_offset.x == 0 || cell_offset.y == 0) [[unlikely]] {
        return false;
    }
    const Cell end_cell = store.find_cell(origin + displacement - Point{1, 1} - direction_mask);
    // The distance from `origin` to the boundaries through which the ray may leave `start_cell`.
    const Point boundary_distance{std::abs((tile_size.x & ~direction_mask.x) - cell_offset.x),
                                  std::abs((tile_size.y & ~direction_mask.y) - cell_offset.y)};
    DdaState dda{.cell = start_cell,
                 .step_direction = {direction_mask.x | 1, direction_mask.y | 1},
                 .step_count = std::abs(end_cell.column - start_cell.column) +
                               std::abs(end_cell.row - start_cell.row),
                 .error_term = boundary_distance.x * abs_displacement.y -
                               boundary_distance.y * abs_displacement.x,
                 .error_per_column = tile_size.x * abs_displacement.y,
                 .error_per_row = tile_size.y * abs_displacement.x,
                 .column_step_mask = 0};
    if (const DdaState::Outcome outcome = dda.advance_to_tile(store);
        outcome != DdaState::Outcome::hit_tile) [[unlikely]] {
        return outcome == DdaState::Outcome::no_hit;
    }

    const Target target{{}, dda.cell, map_index, dda.chunk->get_occupied_tile(dda.cell)};
    const TileKind& kind = store.kinds->kinds[target.tile];
    if (!kind.polygons.empty() || kind.one_way != OneWay::none ||
        !cast_state.query_filter.accepts_tile(kind) ||
        !cast_state.query_filter.options.filter(target)) [[unlikely]] {
        return false;
    }
    const Point face_offset =
        store.get_cell_origin(dda.cell) +
        Point{tile_size.x & direction_mask.x, tile_size.y & direction_mask.y} - origin;
    const Impact impact{
        {std::abs(select_by_mask(dda.column_step_mask, face_offset.x, face_offset.y)),
         select_by_mask(dda.column_step_mask, abs_displacement.x, abs_displacement.y)},
        to_vec2({select_by_mask(dda.column_step_mask, -dda.step_direction.x, 0),
                 select_by_mask(dda.column_step_mask, 0, -dda.step_direction.y)}),
        ContactFeature::face};
    if (dda.cell == start_cell) [[unlikely]] {
        cast_state.record_box_hit(initial_overlap_impact, store.get_cell_rect(start_cell), target);
    } else {
        cast_state.record_box_hit(impact, store.get_cell_rect(dda.cell), target);
    }
    return true;
}

} // namespace choque::detail
