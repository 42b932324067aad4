#include "scene/write.hpp"

#include <algorithm>

namespace choque::io {
namespace {

/// Returns one fixed-width symbol per kind. A symbol depends only on the preceding kinds, so adding
/// a kind changes no other line of the file.
std::vector<std::string> assign_tile_symbols(std::span<const TileKind> kinds) {
    constexpr std::string_view alphabet =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ23456789";
    std::size_t symbol_width = 1;
    for (std::size_t capacity = alphabet.size(); capacity + 2 < kinds.size();
         capacity *= alphabet.size()) {
        ++symbol_width;
    }
    std::vector<std::string> symbols{std::string(symbol_width, '0'),
                                     std::string(symbol_width, '1')};
    bool has_one_way_symbol = false;
    for (std::size_t symbol_index = 0; symbols.size() < kinds.size();) {
        const TileKind& kind = kinds[symbols.size()];
        std::string& symbol = symbols.emplace_back(symbol_width, '=');
        if (!has_one_way_symbol && kind.one_way == OneWay::up && kind.polygons.empty()) {
            has_one_way_symbol = true;
            continue;
        }
        for (std::size_t digit_index = symbol_width, quotient = symbol_index++; digit_index-- > 0;
             quotient /= alphabet.size()) {
            symbol[digit_index] = alphabet[quotient % alphabet.size()];
        }
    }
    return symbols;
}

void write_rows(JsonWriter& array_writer, const TileMap& map, CellRange range,
                const std::vector<std::string>& symbols) {
    // Narrow maps keep trailing empty cells for readability; wide maps omit them to reduce the file
    // size.
    constexpr std::size_t max_padded_column_count = 256;
    const std::size_t symbol_width = symbols.front().size();
    std::vector<Tile> tiles(range.last.column - range.first.column + 1);
    for (std::int32_t row = range.first.row; row <= range.last.row; ++row) {
        map.read_row({range.first.column, row}, tiles);
        std::size_t count = tiles.size();
        while (tiles.size() > max_padded_column_count && count > 0 &&
               tiles[count - 1] == empty_tile) {
            --count;
        }
        std::string& out = array_writer.begin_entry();
        out.append(count * symbol_width + 2, '"');
        char* cursor = &out.back() - count * symbol_width;
        for (const Tile tile : std::span(tiles).first(count)) {
            for (const char character : symbols[tile]) {
                *cursor++ = character;
            }
        }
    }
}

} // namespace

void write_tile_kind(std::string& out, const TileKind& kind) {
    JsonWriter object_writer(out, "{}");
    if (!kind.name.empty()) {
        object_writer.write_string("name", kind.name);
    }
    if (kind.polygons.size() == 1) {
        write_points(object_writer.write_key("polygon"), kind.polygons.front().points);
    } else if (!kind.polygons.empty()) {
        JsonWriter array_writer(object_writer.write_key("polygons"), "[]");
        for (const Polygon& polygon : kind.polygons) {
            write_points(array_writer.begin_entry(), polygon.points);
        }
    }
    if (kind.trigger) {
        object_writer.write_bool("trigger", true);
    }
    write_filter(object_writer, kind.one_way, kind.layers, kind.user_data);
}

std::optional<CellRange> get_serialized_range(const TileMap& map) {
    std::optional<CellRange> range = map.extent();
    const auto get_start_index = [](std::int32_t first, std::int32_t last) {
        return first >= 0 && last < limits::max_tiles_per_side ? 0 : first;
    };
    if (range) {
        range->first = {get_start_index(range->first.column, range->last.column),
                        get_start_index(range->first.row, range->last.row)};
    }
    return range;
}

void write_tile_map(std::string& out, const TileMap& map, int depth) {
    const std::optional<CellRange> range = get_serialized_range(map);
    const Cell first_cell = range ? range->first : Cell{};
    const std::vector<std::string> symbols = assign_tile_symbols(map.kinds());
    const Vec2 size = map.tile_size();
    JsonWriter object_writer(out, "{}", depth);
    object_writer.write_vec2("size", size);
    object_writer.write_vec2(
        "origin", map.origin() + Vec2{first_cell.column * size.x, first_cell.row * size.y});
    if (first_cell != Cell{}) {
        object_writer.write_vec2("first_cell", {double(first_cell.column), double(first_cell.row)});
    }
    if (symbols.front().size() > 1) {
        object_writer.write_number("mark_width", double(symbols.front().size()));
    }
    if (symbols.size() > 2) {
        JsonWriter legend_writer(object_writer.write_key("legend"), "{}", depth + 1);
        for (std::size_t tile = 2; tile < symbols.size(); ++tile) {
            write_tile_kind(legend_writer.write_key(symbols[tile]), map.kinds()[tile]);
        }
    }
    JsonWriter rows_writer(object_writer.write_key("rows"), "[]", depth + 1);
    if (range) {
        write_rows(rows_writer, map, *range, symbols);
    }
}

} // namespace choque::io
