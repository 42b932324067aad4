#include "handles.hpp"
#include "results.hpp"

using namespace choque;
using namespace choque::c_api;

choque_grid choque_get_default_grid() {
    static const TileMap default_map;
    return {to_c(default_map.tile_size()), to_c(default_map.origin())};
}

choque_tile_kind choque_get_default_tile_kind() { return {.name = "", .layers = default_layer}; }

choque_error choque_tile_map_create(const char* const* rows, size_t row_count,
                                    const choque_grid* options, choque_tile_map** map) {
    return call_guarded(__func__, [&] {
        choque_tile_map*& output = dereference(map, "map");
        const choque_grid grid = options != nullptr ? *options : choque_get_default_grid();
        std::vector<std::string_view> row_texts;
        for (const char* row : to_span(rows, row_count, "rows")) {
            row_texts.emplace_back(check_string(row, "an element of rows"));
        }
        output = new choque_tile_map{
            TileMap::from_rows(row_texts, to_cpp(grid.tile_size), to_cpp(grid.origin))};
    });
}

void choque_tile_map_destroy(choque_tile_map* map) { delete map; }

choque_error choque_tile_map_get_info(const choque_tile_map* map, choque_tile_map_info* info) {
    return call_guarded(__func__, [&] {
        const TileMap& tiles = dereference(map, "map").tiles;
        const auto [first, last] = tiles.extent().value_or(CellRange{{0, 0}, {-1, -1}});
        dereference(info, "info") = {.grid = {to_c(tiles.tile_size()), to_c(tiles.origin())},
                                     .kind_count = static_cast<uint32_t>(tiles.kinds().size()),
                                     .first_column = first.column,
                                     .first_row = first.row,
                                     .last_column = last.column,
                                     .last_row = last.row};
    });
}

choque_error choque_tile_map_add_kind(choque_tile_map* map, const choque_tile_kind* kind,
                                      uint16_t* tile) {
    return call_guarded(__func__, [&] {
        uint16_t& output = dereference(tile, "tile");
        const choque_tile_kind& source = dereference(kind, "kind");
        TileKind tile_kind{.name = check_string(source.name, "kind.name"),
                           .one_way = to_enum(source.one_way, OneWay::right, "kind.one_way"),
                           .trigger = source.trigger,
                           .layers = source.layers,
                           .user_data = source.user_data};
        for (const auto& shape : to_span(source.polygons, source.polygon_count, "kind.polygons")) {
            if (shape.type != CHOQUE_SHAPE_POLYGON) {
                throw_invalid_argument("a type in kind.polygons", std::to_string(shape.type),
                                       "CHOQUE_SHAPE_POLYGON");
            }
            tile_kind.polygons.push_back(std::get<Polygon>(to_cpp(shape)));
        }
        output = dereference(map, "map").tiles.add_kind(tile_kind);
    });
}

choque_error choque_tile_map_get_kind(choque_tile_map* map, uint16_t tile, choque_tile_kind* kind) {
    return call_guarded(__func__, [&] {
        const std::span<const TileKind> kinds = dereference(map, "map").tiles.kinds();
        const TileKind& source = kinds[to_enum(tile, kinds.size() - 1, "tile")];
        map->kind_polygons.clear();
        for (const Polygon& polygon : source.polygons) {
            map->kind_polygons.push_back(to_c(Shape(polygon)));
        }
        dereference(kind, "kind") = {.name = source.name.c_str(),
                                     .polygons = map->kind_polygons.data(),
                                     .polygon_count = static_cast<uint32_t>(source.polygons.size()),
                                     .one_way = static_cast<int32_t>(source.one_way),
                                     .trigger = source.trigger,
                                     .layers = source.layers,
                                     .user_data = source.user_data};
    });
}

choque_error choque_tile_map_get_tile(const choque_tile_map* map, int32_t column, int32_t row,
                                      uint16_t* tile) {
    return call_guarded(__func__, [&] {
        dereference(tile, "tile") = dereference(map, "map").tiles.at({column, row});
    });
}

choque_error choque_tile_map_set_tile(choque_tile_map* map, int32_t column, int32_t row,
                                      uint16_t tile) {
    return call_guarded(__func__, [&] { dereference(map, "map").tiles.set({column, row}, tile); });
}

choque_error choque_tile_map_find_cell(const choque_tile_map* map, double x, double y,
                                       int32_t* column, int32_t* row) {
    return call_guarded(__func__, [&] {
        const Cell cell = dereference(map, "map").tiles.cell_at({x, y});
        int32_t& row_output = dereference(row, "row");
        dereference(column, "column") = cell.column;
        row_output = cell.row;
    });
}

choque_error choque_tile_map_get_shapes(const choque_tile_map* map, int32_t column, int32_t row,
                                        choque_query_result* result) {
    return call_guarded(__func__, [&] {
        QueryResultStorage& storage = get_storage(result);
        storage.shape_count = storage.shape_array.assign(
            storage.shapes, dereference(map, "map").tiles.shapes_at({column, row}));
    });
}
