#include "recording/format.hpp"

namespace choque::io::recording {
namespace {

std::uint8_t encode_bool(bool value) { return value ? 1 : 0; }

void write_walker(ByteWriter& out, const Walker& walker) {
    const auto up_index = static_cast<unsigned>(
        std::ranges::find(up_directions, walker.up_direction) - up_directions.begin());
    const unsigned flags = (walker.top_down ? walker_flags::top_down : 0) |
                           (walker.stops_at_ceilings ? walker_flags::stops_at_ceilings : 0) |
                           up_index << walker_flags::up_direction_shift;
    out.write_values(walker.max_slope, walker.snap, walker.step_up, walker.corner,
                     static_cast<std::uint8_t>(flags));
}

void write_points(ByteWriter& out, const Polygon& polygon) {
    out.write_count(polygon.points.size());
    for (const Vec2 point : polygon.points) {
        out.write_values(point.x, point.y);
    }
}

void write_tile_kind_entry(ByteWriter& out, const TileKind& kind) {
    out.write_string(kind.name);
    out.write_count(kind.polygons.size());
    for (const Polygon& polygon : kind.polygons) {
        write_points(out, polygon);
    }
    out.write_values(kind.one_way, encode_bool(kind.trigger), kind.layers, kind.user_data);
}

// Each row is a 64-bit occupancy mask, followed by the tiles of the non-empty cells.
void write_chunk(ByteWriter& out, const TileMap& map, Cell first_cell) {
    out.write_values(first_cell.column, first_cell.row);
    std::array<Tile, Chunk::side_length> row_tiles{};
    for (std::int32_t row = 0; row < Chunk::side_length; ++row) {
        map.read_row({first_cell.column, first_cell.row + row}, row_tiles);
        std::uint64_t occupancy_mask = 0;
        for (std::size_t column = 0; column < row_tiles.size(); ++column) {
            occupancy_mask |= std::uint64_t{encode_bool(row_tiles[column] != empty_tile)} << column;
        }
        out.write_values(occupancy_mask);
        for (; occupancy_mask != 0; occupancy_mask &= occupancy_mask - 1) {
            out.write_values(row_tiles[std::countr_zero(occupancy_mask)]);
        }
    }
}

void write_map(ByteWriter& out, const TileMap& map) {
    out.write_values(map.tile_size().x, map.tile_size().y, map.origin().x, map.origin().y);
    const auto added_kinds = map.kinds().subspan(solid_tile + 1);
    out.write_count(added_kinds.size());
    for (const TileKind& kind : added_kinds) {
        write_tile_kind_entry(out, kind);
    }
    const std::vector<Chunk> chunks = map.chunks();
    out.write_count(chunks.size());
    for (const Chunk& chunk : chunks) {
        write_chunk(out, map, chunk.first_cell);
    }
}

void write_body(ByteWriter& out, const BodyState& body) {
    const unsigned live_flags = slot_flags::is_live |
                                (body.ride.carrier ? slot_flags::has_ride : 0) |
                                (body.growth_origin ? slot_flags::has_growth_origin : 0);
    out.write_values(body.generation, static_cast<std::uint8_t>(body.is_live ? live_flags : 0));
    if (body.is_live) {
        serialize_value(out, body.shape);
        serialize_value(out, body.options);
        out.write_values(body.displacement_remainder[0], body.displacement_remainder[1]);
        out.write_count(body.trigger_overlaps.size());
        for (const Target& trigger_overlap : body.trigger_overlaps) {
            serialize_value(out, trigger_overlap);
        }
        if (const RideState& ride = body.ride; ride.carrier) {
            out.write_values(ride.carrier.index, ride.carrier.generation, ride.position.x,
                             ride.position.y, ride.slip.x, ride.slip.y, ride.slip_source.index,
                             ride.slip_source.generation, ride.source_displacement.x,
                             ride.source_displacement.y);
        }
        if (body.growth_origin) {
            out.write_values(body.growth_origin->x, body.growth_origin->y);
        }
    }
}

} // namespace

void serialize_value(ByteWriter& out, const Shape& shape) {
    out.write_values(static_cast<std::uint8_t>(shape.index()));
    if (const auto* box = std::get_if<Box>(&shape)) {
        out.write_values(box->x, box->y, box->w, box->h);
    } else if (const auto* circle = std::get_if<Circle>(&shape)) {
        out.write_values(circle->x, circle->y, circle->r);
    } else {
        write_points(out, std::get<Polygon>(shape));
    }
}

void serialize_value(ByteWriter& out, const BodyOptions& options) {
    const unsigned flags = (options.walker ? option_flags::has_walker : 0) |
                           (options.pushable ? option_flags::pushable : 0) |
                           (options.carries_riders ? option_flags::carries_riders : 0) |
                           (options.continues_on_crush ? option_flags::continues_on_crush : 0) |
                           (options.overlap_mask != 0 ? option_flags::has_overlap_mask : 0);
    out.write_values(options.kind, options.response, options.one_way, options.layers, options.mask,
                     encode_bool(options.movable), options.user_data,
                     static_cast<std::uint8_t>(flags));
    if (options.walker) {
        write_walker(out, *options.walker);
    }
    if (options.overlap_mask != 0) {
        out.write_values(options.overlap_mask);
    }
}

void serialize_value(ByteWriter& out, const Target& target) {
    out.write_values(target.body.index, target.body.generation, target.cell.column, target.cell.row,
                     target.map, target.tile);
}

void serialize_value(ByteWriter& out, const WorldState& state,
                     std::span<const std::uint64_t> known_map_hashes) {
    out.write_count(state.tile_maps.size());
    for (std::size_t map_index = 0; map_index < state.tile_maps.size(); ++map_index) {
        const bool is_known = map_index < known_map_hashes.size() &&
                              known_map_hashes[map_index] == state.tile_maps[map_index].hash();
        out.write_values(encode_bool(is_known));
        if (!is_known) {
            write_map(out, state.tile_maps[map_index]);
        }
    }
    out.write_count(state.bodies.size());
    for (const BodyState& body : state.bodies) {
        write_body(out, body);
    }
    out.write_count(state.free_indices.size());
    for (const std::uint32_t index : state.free_indices) {
        out.write_values(index);
    }
}

void serialize_value(ByteWriter& out, const WorldDelta& delta) {
    out.write_values(static_cast<std::uint32_t>(delta.slot_count));
    out.write_count(delta.bodies.size());
    for (const BodyChange& change : delta.bodies) {
        out.write_values(change.index);
        write_body(out, change.state);
    }
    out.write_values(static_cast<std::uint32_t>(delta.kept_free_index_count));
    out.write_count(delta.pushed_free_indices.size());
    for (const std::uint32_t index : delta.pushed_free_indices) {
        out.write_values(index);
    }
    out.write_count(delta.tiles.size());
    for (const TileChange& change : delta.tiles) {
        out.write_values(static_cast<std::uint16_t>(change.map_index), change.cell.column,
                         change.cell.row, change.tile);
    }
}

} // namespace choque::io::recording
