#include "scenes/levels/level_builders.hpp"

#include <map>

namespace choque::scenes {
namespace {

std::map<char, TileKind> make_kinds_by_symbol(double size) {
    const double half = size / 2;
    const auto make_polygon_kind = [](const char* name, std::vector<Vec2> vertices) {
        return TileKind{.name = name, .polygons = {Polygon{std::move(vertices)}}};
    };
    return {
        {'/', make_polygon_kind("slope up", {{0, size}, {size, 0}, {size, size}})},
        {'\\', make_polygon_kind("slope down", {{0, 0}, {size, size}, {0, size}})},
        {'F', make_polygon_kind("top left corner", {{0, 0}, {size, 0}, {0, size}})},
        {'7', make_polygon_kind("top right corner", {{0, 0}, {size, 0}, {size, size}})},
        {'a', make_polygon_kind("gentle up, low", {{0, size}, {size, half}, {size, size}})},
        {'b',
         make_polygon_kind("gentle up, high", {{0, half}, {size, 0}, {size, size}, {0, size}})},
        {'c',
         make_polygon_kind("gentle down, high", {{0, 0}, {size, half}, {size, size}, {0, size}})},
        {'d', make_polygon_kind("gentle down, low", {{0, half}, {size, size}, {0, size}})},
        {'_', make_polygon_kind("half", {{0, half}, {size, half}, {size, size}, {0, size}})},
        {'=', {.name = "one-way floor", .one_way = OneWay::up}},
        {'>', {.name = "one-way door", .one_way = OneWay::right}},
        {'~', {.name = "water", .trigger = true}},
    };
}

} // namespace

TileMap parse_ascii_map(const std::vector<std::string_view>& rows, double tile_size) {
    const std::map<char, TileKind> kinds = make_kinds_by_symbol(tile_size);
    std::map<char, Tile> tiles{{'.', empty_tile}, {'#', solid_tile}};
    TileMap map({tile_size, tile_size});
    Cell cell;
    for (const std::string_view row : rows) {
        for (const char symbol : row) {
            if (!tiles.contains(symbol)) {
                tiles[symbol] = map.add_kind(kinds.at(symbol));
            }
            map.set(cell, tiles[symbol]);
            ++cell.column;
        }
        cell = {0, cell.row + 1};
    }
    return map;
}

void add_border(TileMap& map, CellRange range) {
    for (std::int32_t column = range.first.column; column <= range.last.column; ++column) {
        map.set({column, range.first.row}, solid_tile);
        map.set({column, range.last.row}, solid_tile);
    }
    for (std::int32_t row = range.first.row; row <= range.last.row; ++row) {
        map.set({range.first.column, row}, solid_tile);
        map.set({range.last.column, row}, solid_tile);
    }
}

std::vector<io::ScriptedMove> make_round_trip_script(Vec2 displacement, std::int64_t frame_count) {
    constexpr std::int64_t pause_frames = 45;
    return {{{}, pause_frames},
            {displacement, frame_count},
            {{}, pause_frames},
            {-displacement, frame_count}};
}

void add_coins(io::Scene& scene, const std::vector<Vec2>& centers, double radius) {
    int number = 0;
    for (const Vec2 center : centers) {
        scene.bodies.push_back({.name = "coin " + std::to_string(++number),
                                .shape = Circle{center.x, center.y, radius},
                                .options = {.kind = Kind::trigger},
                                .tag = "coin"});
    }
}

} // namespace choque::scenes
