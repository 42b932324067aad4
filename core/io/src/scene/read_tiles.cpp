#include "parsing/text.hpp"
#include "scene/read.hpp"

#include <format>
#include <unordered_map>

namespace choque::io {
namespace {

constexpr int max_symbol_width = 4;

/// Maps the symbols in a tile map's rows to tiles.
class Legend {
public:
    Legend(Node node, KeyValidator& key_validator, TileMap& map)
        : symbol_width_(node["mark_width"] ? node["mark_width"].get_integer(1, max_symbol_width)
                                           : 1) {
        tiles_by_byte_.fill(unknown_tile);
        add_symbol(std::string_view("0000", symbol_width_), empty_tile);
        add_symbol(std::string_view("1111", symbol_width_), solid_tile);
        for (const Node entry : node["legend"].get_members()) {
            const std::string_view symbol = entry.get_key();
            if (count_prefix_bytes(symbol, symbol_width_) != symbol.size() ||
                count_prefix_bytes(symbol, symbol_width_ - 1) == symbol.size()) {
                entry.throw_error(std::format("the symbol is {}; expected {}",
                                              quote_excerpt(symbol),
                                              format_count(symbol_width_, "character")));
            }
            if (tiles_by_symbol_.contains(symbol)) {
                entry.throw_error(
                    "the symbol is already defined; 0 is always empty and 1 is solid");
            }
            const TileKind kind = read_tile_kind(entry, key_validator);
            add_symbol(symbol, call_with_location(entry, [&] { return map.add_kind(kind); }));
        }
    }

    void decode_row(Node row, std::vector<Tile>& tiles) const {
        tiles.clear();
        for (std::string_view remaining = row.get_string(); !remaining.empty();) {
            std::size_t byte_count = 1;
            std::int32_t tile = tiles_by_byte_[static_cast<unsigned char>(remaining.front())];
            if (tile == unknown_tile) {
                byte_count = count_prefix_bytes(remaining, symbol_width_);
                tile = find_tile(remaining.substr(0, byte_count), row, tiles.size());
            }
            if (tiles.size() == limits::max_tiles_per_side) {
                row.throw_error(
                    std::format("too large: the limit is {} columns", limits::max_tiles_per_side),
                    ErrorCode::limit_exceeded);
            }
            tiles.push_back(static_cast<Tile>(tile));
            remaining.remove_prefix(byte_count);
        }
    }

private:
    static constexpr std::int32_t unknown_tile = -1;

    void add_symbol(std::string_view symbol, Tile tile) {
        tiles_by_symbol_.emplace(symbol, tile);
        if (symbol.size() == 1) {
            tiles_by_byte_[static_cast<unsigned char>(symbol.front())] = tile;
        }
    }

    [[nodiscard]] Tile find_tile(std::string_view symbol, Node row, std::size_t column) const {
        const auto entry = tiles_by_symbol_.find(symbol);
        if (entry == tiles_by_symbol_.end()) {
            row.throw_error(
                std::format("unknown symbol {} in column {}; expected 0, 1 or a key of the legend",
                            quote_excerpt(symbol), column));
        }
        return entry->second;
    }

    std::size_t symbol_width_;
    std::unordered_map<std::string_view, Tile> tiles_by_symbol_;
    std::array<std::int32_t, 256> tiles_by_byte_{};
};

Cell read_first_cell(Node node) {
    if (!node) {
        return {};
    }
    static_cast<void>(read_vec2(node, "[column, row]"));
    constexpr std::int64_t max_subpixel_coordinate =
        std::int64_t{limits::max_coordinate} * limits::subpixels_per_pixel;
    Node::Range element = node.get_elements();
    const auto column = static_cast<std::int32_t>(
        (*element).get_integer(-2 * max_subpixel_coordinate, 2 * max_subpixel_coordinate));
    return {
        column,
        static_cast<std::int32_t>(
            (*++element).get_integer(-2 * max_subpixel_coordinate, 2 * max_subpixel_coordinate))};
}

} // namespace

TileKind read_tile_kind(Node node, KeyValidator& key_validator) {
    key_validator.validate_keys(
        node, {"name", "polygon", "polygons", "one_way", "trigger", "layers", "user_data"});
    TileKind kind{.name = std::string(node["name"].get_string_or()),
                  .one_way = read_enum<OneWay>(node["one_way"], one_way_names),
                  .trigger = node["trigger"].get_bool_or(false),
                  .layers = read_layers(node["layers"], default_layer),
                  .user_data = node["user_data"] ? node["user_data"].get_unsigned_integer() : 0};
    if (node["polygon"]) {
        kind.polygons.push_back(read_polygon(node["polygon"]));
    }
    for (const Node polygon : node["polygons"].get_elements()) {
        kind.polygons.push_back(read_polygon(polygon));
    }
    return kind;
}

void read_tile_map(Node node, KeyValidator& key_validator, Scene& scene) {
    key_validator.validate_keys(node,
                                {"size", "origin", "first_cell", "mark_width", "legend", "rows"});
    const Vec2 tile_size =
        node["size"] ? read_vec2(node["size"], "[width, height]") : TileMap().tile_size();
    const Vec2 quantized_tile_size =
        call_with_location(node["size"], [&] { return TileMap(tile_size).tile_size(); });
    const Cell first_cell = read_first_cell(node["first_cell"]);
    const Vec2 origin = node["origin"] ? read_vec2(node["origin"]) : Vec2{};
    TileMap map = call_with_location(node["origin"], [&] {
        return TileMap(tile_size, origin - Vec2{first_cell.column * quantized_tile_size.x,
                                                first_cell.row * quantized_tile_size.y});
    });
    const Legend legend(node, key_validator, map);
    if (node["rows"].get_elements().size() > limits::max_tiles_per_side) {
        node["rows"].throw_error(
            std::format("too large: the limit is {} rows", limits::max_tiles_per_side),
            ErrorCode::limit_exceeded);
    }
    std::vector<Tile> tiles;
    Cell row_start = first_cell;
    std::size_t column_count = 0;
    for (const Node row : node["rows"].get_elements()) {
        legend.decode_row(row, tiles);
        column_count = std::max(column_count, tiles.size());
        call_with_location(row, [&] { map.set_row(row_start, tiles); });
        ++row_start.row;
    }
    scene.tile_maps.push_back(std::move(map));
    if (!scene.bounds && column_count > 0) {
        scene.bounds = Box{origin.x, origin.y, double(column_count) * quantized_tile_size.x,
                           (row_start.row - first_cell.row) * quantized_tile_size.y};
    }
    scene.first_cells.push_back(first_cell);
}

} // namespace choque::io
