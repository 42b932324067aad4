#include "early_out/clearance_search.hpp"

namespace choque::detail {
namespace {

/// Returns the tile that fills all of `cells`, or empty_tile if there is none.
Tile find_uniform_tile(const TileStore& tiles, CellRange cells) {
    const Tile tile = tiles.get_tile(cells.first);
    Cell cell = cells.first;
    while (tile != empty_tile && cell != cells.last) {
        cell = cell.column < cells.last.column ? Cell{cell.column + 1, cell.row}
                                               : Cell{cells.first.column, cell.row + 1};
        if (tiles.get_tile(cell) != tile) {
            return empty_tile;
        }
    }
    return tile;
}

void clip_to_cells(Rect& region, const TileStore& tiles, CellRange cells) {
    const Point start = tiles.get_cell_origin(cells.first);
    const Point end = tiles.get_cell_origin(cells.last) + tiles.get_tile_size();
    region = {static_cast<std::int32_t>(std::max<std::int64_t>(region.left, start.x)),
              static_cast<std::int32_t>(std::max<std::int64_t>(region.top, start.y)),
              static_cast<std::int32_t>(std::min<std::int64_t>(region.right, end.x)),
              static_cast<std::int32_t>(std::min<std::int64_t>(region.bottom, end.y))};
}

/// If `cells`, which are in one chunk and span at most four rows, are empty, returns a larger empty
/// range around them, so that a clearance lasts for more moves. It has one unpredictable branch.
std::optional<CellRange> grow_empty_range(const TileStore& tiles, CellRange cells) {
    const Cell origin{cells.first.column & ~chunk_mask, cells.first.row & ~chunk_mask};
    const TileChunk* chunk = tiles.find_chunk(origin);
    if (chunk == nullptr) {
        return CellRange{origin, {origin.column + chunk_mask, origin.row + chunk_mask}};
    }
    const std::int32_t left = cells.first.column & chunk_mask;
    const std::int32_t right = cells.last.column & chunk_mask;
    const std::uint64_t column_mask = make_column_mask(left, right);
    std::int32_t top = cells.first.row & chunk_mask;
    std::int32_t bottom = cells.last.row & chunk_mask;
    std::uint64_t occupied_columns = chunk->combine_rows(top, bottom);
    if ((occupied_columns & column_mask) != 0) {
        return std::nullopt;
    }
    const auto add_row_if_empty = [&](std::int32_t& row, std::int32_t next_row) {
        const std::uint64_t row_mask = chunk->row_masks[next_row];
        const std::int64_t is_empty = -std::int64_t{(row_mask & column_mask) == 0};
        occupied_columns |= row_mask & is_empty;
        row = static_cast<std::int32_t>(select_by_mask(is_empty, next_row, row));
    };
    constexpr int max_added_row_count = 2;
    for (int count = 0; count < max_added_row_count; ++count) {
        add_row_if_empty(top, std::max(top - 1, 0));
        add_row_if_empty(bottom, std::min(bottom + 1, chunk_mask));
    }
    // The lowest and highest bits stand for the ends of the chunk.
    const int first_column =
        std::bit_width((occupied_columns & ~(~std::uint64_t{0} << left)) << 1U | 1U) - 1;
    const int last_column = std::countr_zero((occupied_columns & ~std::uint64_t{0} << right) >> 1U |
                                             std::uint64_t{1} << chunk_mask);
    return CellRange{{origin.column + first_column, origin.row + top},
                     {origin.column + last_column, origin.row + bottom}};
}

[[gnu::noinline]] bool is_large_range_empty(const TileStore& tiles, CellRange cells) {
    // The general path visits only the cells along a longer move.
    constexpr std::int32_t max_side_length = 16;
    bool is_empty = std::max(cells.last.column - cells.first.column,
                             cells.last.row - cells.first.row) < max_side_length;
    if (is_empty) {
        tiles.for_each_tile(cells, [&is_empty](Cell /*cell*/, Tile /*tile*/) { is_empty = false; });
    }
    return is_empty;
}

/// Returns an empty range that contains `cells`, if they are empty.
std::optional<CellRange> find_empty_range(const TileStore& tiles, CellRange cells) {
    if (cells.last.row - cells.first.row < window_row_count &&
        is_in_same_chunk(cells.first, cells.last)) [[likely]] {
        return grow_empty_range(tiles, cells);
    }
    return is_large_range_empty(tiles, cells) ? std::optional(cells) : std::nullopt;
}

/// Extends `cells`, which are filled with `tile`, by a few more lines of that tile along `axis`,
/// both ways.
CellRange grow_uniform_range(const TileStore& tiles, CellRange cells, Tile tile, Cell axis) {
    constexpr int max_added_line_count = 6;
    // From one end of a line across `axis` to its other end.
    const Cell line_span{(cells.last.column - cells.first.column) * axis.row,
                         (cells.last.row - cells.first.row) * axis.column};
    const auto extend_end = [&](Cell end, std::int32_t sign) {
        const TileChunk& chunk = *tiles.find_chunk(end);
        for (int count = 0; count < max_added_line_count; ++count) {
            const Cell next{end.column + sign * axis.column, end.row + sign * axis.row};
            const Cell other{next.column - sign * line_span.column,
                             next.row - sign * line_span.row};
            if (!is_in_same_chunk(end, next) || chunk.get_tile(next) != tile ||
                (other != next &&
                 find_uniform_tile(tiles, sign < 0 ? CellRange{next, other}
                                                   : CellRange{other, next}) != tile)) {
                break;
            }
            end = next;
        }
        return end;
    };
    return {extend_end(cells.first, -1), extend_end(cells.last, 1)};
}

/// Narrows `region` to cells that cause no collision or event, in a map that has tiles near the
/// move.
struct OccupiedMapSearch {
    /// Returns true if the cells of `area` are filled with a trigger tile that the body has
    /// entered.
    [[gnu::noinline]] bool try_trigger_cells(const Rect area) {
        if (data.bodies.get_extra(index).trigger_overlaps.empty()) {
            return false;
        }
        const TileStore& tiles = get_tile_store(data.maps[map_index]);
        const CellRange cells = tiles.get_cell_range(area);
        const Tile tile = find_uniform_tile(tiles, cells);
        const TileKind& kind = tiles.kinds->kinds[tile];
        if (!kind.trigger || !kind.polygons.empty() ||
            (kind.layers & data.bodies.attributes[index].mask) == 0 ||
            !data.bodies.get_extra(index).trigger_overlaps.contains(
                {.map = map_index, .tile = tile})) {
            return false;
        }
        ++trigger_tile_count;
        clip_to_cells(region, tiles, grow_uniform_range(tiles, cells, tile, {1, 0}));
        return true;
    }

    bool try_clear_cells(const Rect& area) {
        const TileStore& tiles = get_tile_store(data.maps[map_index]);
        if (const std::optional<CellRange> cells =
                find_empty_range(tiles, tiles.get_cell_range(area))) {
            clip_to_cells(region, tiles, *cells);
            return true;
        }
        return try_trigger_cells(area);
    }

    /// If the body rests on full tiles of one kind, with clear cells above them for all of `area`,
    /// stores that floor in `clearance` and returns true.
    [[gnu::noinline, gnu::flatten]] bool try_level_floor(Rect area, Clearance& clearance) {
        const TileStore& tiles = get_tile_store(data.maps[map_index]);
        const UpFrame frame(data.bodies.get_extra(index).up_direction);
        Rect local_area = frame.to_local(area);
        local_area.bottom = frame.to_local(data.bodies.bounds[index]).bottom;
        const CellRange floor_cells = tiles.get_cell_range(frame.to_world(
            Rect{local_area.left, local_area.bottom, local_area.right, local_area.bottom + 1}));
        const Tile tile = find_uniform_tile(tiles, floor_cells);
        const TileKind& kind = tiles.kinds->kinds[tile];
        const LayerFilter filter{.mask = data.bodies.attributes[index].mask};
        if (filter.get_skip_reason(kind.layers, kind.trigger, kind.one_way) != Reason::none ||
            !kind.polygons.empty() || !blocks_fall(kind.one_way, frame) ||
            !try_clear_cells(frame.to_world(local_area))) {
            return false;
        }
        // find_tile_clearance() replaces the other axis of the region.
        clip_to_cells(region, tiles,
                      grow_uniform_range(tiles, floor_cells, tile,
                                         frame.get_lateral().x != 0 ? Cell{1, 0} : Cell{0, 1}));
        clearance.floor_type = FloorType::tiles;
        clearance.floor = {{}, floor_cells.first, map_index, tile};
        clearance.is_floor_one_way = kind.one_way != OneWay::none;
        return true;
    }

    const WorldData& data;
    std::uint32_t index;
    std::uint16_t map_index;
    Rect region;
    std::size_t& trigger_tile_count;
};

} // namespace

bool find_tile_clearance(const WorldData& data, std::uint32_t index, Point displacement,
                         bool allows_floor, Clearance& clearance, std::size_t& trigger_tile_count) {
    const Rect bounds = data.bodies.bounds[index];
    // Every body probes for its floor, but only a walker for its walls and ceiling.
    const std::int32_t margin = clearance.is_walker ? probe_distance : 0;
    Rect area = bounds.compute_swept_bounds(displacement).expand_by(margin);
    area.bottom += probe_distance - margin;
    if (!area.is_within_limits()) {
        return false;
    }
    Rect region = Rect{}.expand_by(max_subpixel_coordinate);
    for (const TileMap& map : data.maps) {
        const TileStore& tiles = get_tile_store(map);
        if (const std::optional<CellRange> cells =
                find_empty_range(tiles, tiles.get_cell_range(area))) {
            clip_to_cells(region, tiles, *cells);
            continue;
        }
        const BodyExtraData& extra = data.bodies.get_extra(index);
        const bool may_have_floor = allows_floor && follows_floor(data.bodies, index) &&
                                    dot(displacement, extra.up_direction) <= 0 &&
                                    clearance.floor_type == FloorType::none;
        if (!may_have_floor && extra.trigger_overlaps.empty()) {
            return false;
        }
        OccupiedMapSearch search{data, index, static_cast<std::uint16_t>(&map - data.maps.data()),
                                 region, trigger_tile_count};
        if (!search.try_trigger_cells(area) &&
            !(may_have_floor && search.try_level_floor(area, clearance))) {
            return false;
        }
        region = search.region;
    }
    region = region.expand_by(-margin);
    region.bottom -= probe_distance - margin;
    if (clearance.floor_type != FloorType::none) {
        // The region has the body's own height, so a body that it contains is on the floor.
        const bool is_along_row = data.bodies.get_extra(index).up_direction.x == 0;
        region = is_along_row ? Rect{region.left, bounds.top, region.right, bounds.bottom}
                              : Rect{bounds.left, region.top, bounds.right, region.bottom};
    }
    clearance.positions = {region, bounds};
    return true;
}

} // namespace choque::detail
