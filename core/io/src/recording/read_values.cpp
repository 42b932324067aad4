// Fields are read in braced initializers, which are evaluated left to right. The core validates the
// values.
#include "recording/format.hpp"

#include <choque/names.hpp>

#include <format>

namespace choque::io::recording {
namespace {

template <class Read>
auto read_list(ByteReader& in, std::size_t max_count, const Read& read_item) {
    const std::size_t count = in.read_count();
    if (count > max_count) {
        throw Error(std::format("a list has {} items; expected at most {}", count, max_count),
                    ErrorCode::invalid_file);
    }
    std::vector<decltype(read_item(in))> items;
    while (items.size() < count) {
        items.push_back(read_item(in));
    }
    return items;
}

Polygon read_polygon(ByteReader& in) {
    return {read_list(in, limits::max_polygon_point_count, read_vector)};
}

TileKind read_tile_kind_entry(ByteReader& in) {
    return {std::string(in.read_string()),
            read_list(in, limits::max_tile_kind_count, read_polygon),
            in.read_enum<OneWay>(one_way_names.size()),
            in.read_bool(),
            in.read_value<Layers>(),
            in.read_value<std::uint64_t>()};
}

void read_chunk(ByteReader& in, TileMap& map) {
    const Cell first_cell = read_cell(in);
    if (first_cell.column % Chunk::side_length != 0 || first_cell.row % Chunk::side_length != 0) {
        throw Error(std::format("a chunk starts at cell ({}, {}); expected multiples of {}",
                                first_cell.column, first_cell.row, Chunk::side_length),
                    ErrorCode::invalid_file);
    }
    for (std::int32_t row = 0; row < Chunk::side_length; ++row) {
        std::array<Tile, Chunk::side_length> row_tiles{};
        const auto occupancy_mask = in.read_value<std::uint64_t>();
        for (auto remaining_mask = occupancy_mask; remaining_mask != 0;
             remaining_mask &= remaining_mask - 1) {
            row_tiles[std::countr_zero(remaining_mask)] = in.read_value<Tile>();
        }
        if (occupancy_mask != 0) {
            const int first_column = std::countr_zero(occupancy_mask);
            map.set_row(
                {first_cell.column + first_column, first_cell.row + row},
                std::span(row_tiles).first(std::bit_width(occupancy_mask)).subspan(first_column));
        }
    }
}

TileMap read_map(ByteReader& in) {
    TileMap map{read_vector(in), read_vector(in)};
    for (const TileKind& kind : read_list(in, limits::max_tile_kind_count, read_tile_kind_entry)) {
        map.add_kind(kind);
    }
    for (std::size_t chunk_count = in.read_count(); chunk_count > 0; --chunk_count) {
        read_chunk(in, map);
    }
    return map;
}

Walker read_walker(ByteReader& in) {
    Walker walker{in.read_value<double>(), in.read_value<double>(), in.read_value<double>(),
                  in.read_value<double>()};
    const auto flags = in.read_enum<unsigned>(walker_flags::value_count);
    walker.top_down = (flags & walker_flags::top_down) != 0;
    walker.up_direction = up_directions[flags >> walker_flags::up_direction_shift];
    walker.stops_at_ceilings = (flags & walker_flags::stops_at_ceilings) != 0;
    return walker;
}

BodyId read_body_id(ByteReader& in) {
    return {in.read_value<std::uint32_t>(), in.read_value<std::uint32_t>()};
}

BodyState read_body_state(ByteReader& in) {
    const auto generation = in.read_value<std::uint32_t>();
    const auto flags = in.read_enum<std::uint8_t>(slot_flags::value_count);
    BodyState body{generation, (flags & slot_flags::is_live) != 0};
    if (body.is_live) {
        body.shape = read_shape(in);
        body.options = read_options(in);
        body.displacement_remainder = {in.read_value<std::int16_t>(),
                                       in.read_value<std::int16_t>()};
        body.trigger_overlaps = read_list(in, limits::max_body_count, read_target);
    }
    if ((flags & slot_flags::has_ride) != 0) {
        body.ride = {read_body_id(in), read_vector(in), read_vector(in), read_body_id(in),
                     read_vector(in)};
    }
    if ((flags & slot_flags::has_growth_origin) != 0) {
        body.growth_origin = read_vector(in);
    }
    return body;
}

} // namespace

Vec2 read_vector(ByteReader& in) { return {in.read_value<double>(), in.read_value<double>()}; }

Cell read_cell(ByteReader& in) {
    return {in.read_value<std::int32_t>(), in.read_value<std::int32_t>()};
}

Shape read_shape(ByteReader& in) {
    switch (in.read_enum<int>(std::variant_size_v<Shape>)) {
    case 0:
        return Box{in.read_value<double>(), in.read_value<double>(), in.read_value<double>(),
                   in.read_value<double>()};
    case 1:
        return Circle{in.read_value<double>(), in.read_value<double>(), in.read_value<double>()};
    default:
        return read_polygon(in);
    }
}

BodyOptions read_options(ByteReader& in) {
    BodyOptions options{.kind = in.read_enum<Kind>(kind_names.size()),
                        .response = in.read_enum<Response>(response_names.size()),
                        .one_way = in.read_enum<OneWay>(one_way_names.size()),
                        .layers = in.read_value<Layers>(),
                        .mask = in.read_value<Layers>(),
                        .movable = in.read_bool(),
                        .user_data = in.read_value<std::uint64_t>()};
    const auto flags = in.read_enum<unsigned>(option_flags::value_count);
    options.pushable = (flags & option_flags::pushable) != 0;
    options.carries_riders = (flags & option_flags::carries_riders) != 0;
    options.continues_on_crush = (flags & option_flags::continues_on_crush) != 0;
    if ((flags & option_flags::has_walker) != 0) {
        options.walker = read_walker(in);
    }
    if ((flags & option_flags::has_overlap_mask) != 0) {
        options.overlap_mask = in.read_value<Layers>();
    }
    return options;
}

Target read_target(ByteReader& in) {
    return {read_body_id(in), read_cell(in), in.read_value<std::uint16_t>(), in.read_value<Tile>()};
}

WorldState read_state(ByteReader& in, std::span<const TileMap> known_maps) {
    std::size_t map_count = 0;
    const auto read_or_reuse_map = [&](ByteReader& reader) {
        const std::size_t map_index = map_count++;
        if (!reader.read_bool()) {
            return read_map(reader);
        }
        if (map_index >= known_maps.size()) {
            throw Error(std::format("a state reuses tile map {}, which no earlier state defines",
                                    map_index),
                        ErrorCode::invalid_file);
        }
        return known_maps[map_index];
    };
    return {read_list(in, limits::max_tile_map_count, read_or_reuse_map),
            read_list(in, limits::max_body_count, read_body_state),
            read_list(in, limits::max_body_count,
                      [](ByteReader& reader) { return reader.read_value<std::uint32_t>(); })};
}

WorldDelta read_delta(ByteReader& in) {
    const auto read_index = [](ByteReader& reader) { return reader.read_value<std::uint32_t>(); };
    const auto read_body_change = [](ByteReader& reader) {
        return BodyChange{reader.read_value<std::uint32_t>(), read_body_state(reader)};
    };
    const auto read_tile_change = [](ByteReader& reader) {
        return TileChange{reader.read_value<std::uint16_t>(), read_cell(reader),
                          reader.read_value<Tile>()};
    };
    return {read_index(in), read_list(in, limits::max_body_count, read_body_change), read_index(in),
            read_list(in, limits::max_body_count, read_index),
            read_list(in, limits::max_file_bytes, read_tile_change)};
}

} // namespace choque::io::recording
