#include "export/export.hpp"
#include "export/tiled_element.hpp"
#include "import/model/imported_map.hpp"
#include "parsing/file_stream.hpp"
#include "parsing/text.hpp"
#include "scene/write.hpp"

#include <choque/format.hpp>

#include <choque/io/file.hpp>

#include <algorithm>
#include <cmath>
#include <format>
#include <utility>

// Shapes and roles are written as standard Tiled data for other engines. All other scene data goes
// into the metadata property of the map, tile or object, so that the export round-trips.
namespace choque::io {
namespace {

using namespace std::string_literals;

TiledElement make_metadata_property(std::string json) {
    return {"property",
            {{"name", std::string(metadata_property_name)},
             {"type", "string"s},
             {"value", std::move(json)}}};
}

/// Writes the role of a tile or object as its class and properties.
void add_role(TiledElement& element, bool is_trigger, OneWay one_way, std::string metadata_json) {
    const Role role = is_trigger                ? Role::trigger
                      : one_way != OneWay::none ? Role::one_way
                                                : Role::solid;
    element.attributes.emplace_back("type", std::string(role_names[std::size_t(role)]));
    const TiledElement collides_property{
        "property", {{"name", "collides"s}, {"type", "bool"s}, {"value", !is_trigger}}};
    element.children.insert(
        element.children.begin(),
        {"properties", {}, {make_metadata_property(std::move(metadata_json)), collides_property}});
}

TiledElement make_shape_element(const Shape& shape, std::size_t id) {
    const Box box = get_shape_bounds(shape);
    const Vec2 corner{round_to_subpixel(box.x), round_to_subpixel(box.y)};
    TiledElement object{"object",
                        {{"id", double(id)}, {"x", corner.x}, {"y", corner.y}, {"visible", true}}};
    if (const auto* polygon = std::get_if<Polygon>(&shape)) {
        TiledElement& outline = object.children.emplace_back(
            TiledElement{polygon->points.size() == 2 ? "polyline" : "polygon"});
        for (const Vec2 point : polygon->points) {
            outline.points.push_back(Vec2{round_to_subpixel(point.x), round_to_subpixel(point.y)} -
                                     corner);
        }
        return object;
    }
    object.attributes.insert(object.attributes.end(), {{"width", box.w}, {"height", box.h}});
    if (std::holds_alternative<Circle>(shape)) {
        object.children.push_back({"ellipse"});
    }
    return object;
}

TiledElement make_body_element(const SceneBody& body, std::size_t id) {
    TiledElement object = make_shape_element(round_shape_to_subpixels(body.shape), id);
    object.attributes.emplace_back("name", body.name);
    std::string metadata_json;
    {
        JsonWriter object_writer(metadata_json, "{}");
        write_behavior(object_writer, body, JsonWriter::single_line);
    }
    add_role(object, body.options.kind == Kind::trigger, body.options.one_way,
             std::move(metadata_json));
    return object;
}

TiledElement make_tile_element(TileKind kind, std::size_t id) {
    TiledElement tile{"tile", {{"id", double(id)}}};
    TiledElement shapes{"objectgroup",
                        {{"draworder", "index"s}, {"opacity", 1.0}, {"visible", true}}};
    for (const Polygon& polygon : std::exchange(kind.polygons, {})) {
        shapes.children.push_back(
            make_shape_element(round_shape_to_subpixels(polygon), shapes.children.size() + 1));
    }
    if (!shapes.children.empty()) {
        tile.children.push_back(std::move(shapes));
    }
    std::string metadata_json;
    write_tile_kind(metadata_json, kind);
    add_role(tile, kind.trigger, kind.one_way, std::move(metadata_json));
    return tile;
}

/// Converts the tiles of `map` to bodies. A Tiled map has a single integer tile size, so other
/// sizes cannot be tile layers.
void add_tiles_as_bodies(const TileMap& map, std::vector<SceneBody>& bodies) {
    for (const Chunk& chunk : map.chunks()) {
        for (std::int32_t index = 0; index < Chunk::side_length * Chunk::side_length; ++index) {
            const Cell cell{chunk.first_cell.column + index % Chunk::side_length,
                            chunk.first_cell.row + index / Chunk::side_length};
            const TileKind& kind = map.kinds()[map.at(cell)];
            for (const Shape& shape : map.shapes_at(cell)) {
                bodies.push_back(
                    {.shape = shape,
                     .options = {.kind = kind.trigger ? Kind::trigger : Kind::solid,
                                 .one_way = kind.one_way,
                                 .layers = kind.layers,
                                 .user_data = kind.user_data},
                     .tile_name = kind.name == map.kinds()[solid_tile].name ? "" : kind.name});
            }
        }
    }
}

class TiledWriter {
public:
    TiledWriter(const Scene& scene, const std::filesystem::path& path)
        : scene_(scene), path_(path), is_xml_(get_lowercase_extension(path) == ".tmx") {
        const Vec2 first_tile_size = scene.tile_maps.front().tile_size();
        tile_size_ = {std::ceil(first_tile_size.x), std::ceil(first_tile_size.y)};
        for (const TileMap& map : scene.tile_maps) {
            if (map.tile_size() == tile_size_) {
                add_map(map);
            } else if (map.filled() > 0) {
                object_maps_.push_back(&map);
                result_.warnings.push_back(std::format(
                    "a Tiled map has one integer tile size, so "
                    "the {} x {} px tiles are written as objects",
                    format_decimal(map.tile_size().x), format_decimal(map.tile_size().y)));
            }
        }
    }

    ExportResult write_map() {
        validate_file_size("write", path_, compute_min_file_size());
        bodies_ = scene_.bodies;
        for (const TileMap* map : object_maps_) {
            add_tiles_as_bodies(*map, bodies_);
        }
        std::string settings;
        {
            JsonWriter object_writer(settings, "{}");
            write_settings(object_writer, scene_);
            write_level_data(object_writer, scene_.data);
        }
        TiledElement map{
            "map",
            {{"version", "1.8"s},
             {"orientation", "orthogonal"s},
             {"renderorder", "right-down"s},
             {"width", double(size_.column)},
             {"height", double(size_.row)},
             {"tilewidth", tile_size_.x},
             {"tileheight", tile_size_.y},
             {"infinite", is_infinite_},
             {"nextlayerid", double(layers_.size() + 2)},
             {"nextobjectid", double(bodies_.size() + 1)}},
            {{"properties", {}, {make_metadata_property(settings)}}, make_tileset_element()}};
        for (std::size_t index = 0; index < layers_.size(); ++index) {
            map.children.push_back(make_layer_element(index));
        }
        TiledElement& objects =
            map.children.emplace_back(TiledElement{"objectgroup",
                                                   {{"id", double(layers_.size() + 1)},
                                                    {"name", "bodies"s},
                                                    {"opacity", 1.0},
                                                    {"visible", true}}});
        for (const SceneBody& body : bodies_) {
            objects.children.push_back(make_body_element(body, objects.children.size() + 1));
        }
        if (const std::size_t count = is_xml_ ? remove_control_characters(map) : 0; count > 0) {
            result_.warnings.push_back(
                std::format("XML cannot store control characters, so they are removed from {}",
                            format_count(count, "name")));
        }
        result_.text = serialize_element(map);
        return std::move(result_);
    }

private:
    /// A tile map and its Tile-to-gid table.
    struct TileLayer {
        const TileMap& map;
        std::vector<std::uint32_t> gids;
        std::size_t extra_digit_count = 0; ///< Digits of all cells, beyond the first of each.
    };

    [[nodiscard]] std::string serialize_element(const TiledElement& element) const {
        return is_xml_ ? serialize_tiled_xml(element) : serialize_tiled_json(element);
    }

    /// Returns a lower bound for the size of the file, without building its elements.
    [[nodiscard]] std::size_t compute_min_file_size() const {
        constexpr std::size_t chunk_cell_count =
            std::size_t{Chunk::side_length} * Chunk::side_length;
        std::size_t size = 0;
        for (const TileLayer& layer : layers_) {
            // Each cell has a digit and a comma.
            size += layer.extra_digit_count +
                    2 * (is_infinite_ ? layer.map.chunks().size() * chunk_cell_count
                                      : std::size_t(size_.column) * std::size_t(size_.row));
        }
        std::size_t object_count = scene_.bodies.size();
        for (const TileMap* map : object_maps_) {
            object_count += map->filled();
        }
        TiledElement group{"objectgroup"};
        const auto add_smallest_object = [&] {
            group.children.push_back(make_body_element({.shape = Box{0, 0, 1, 1}}, 1));
            return serialize_element(group).size();
        };
        const std::size_t one_object_size = add_smallest_object();
        return size + object_count * (add_smallest_object() - one_object_size);
    }

    void add_map(const TileMap& map) {
        const CellRange range = get_serialized_range(map).value_or(CellRange{});
        is_infinite_ = is_infinite_ || range.first != Cell{};
        size_ = {std::max(size_.column, range.last.column - range.first.column + 1),
                 std::max(size_.row, range.last.row - range.first.row + 1)};
        std::vector<std::size_t> cell_counts(map.kinds().size());
        std::vector<Tile> tiles(Chunk::side_length);
        for (const Chunk& chunk : map.chunks()) {
            for (std::int32_t row = 0; row < Chunk::side_length; ++row) {
                map.read_row({chunk.first_cell.column, chunk.first_cell.row + row}, tiles);
                for (const Tile tile : tiles) {
                    ++cell_counts[tile];
                }
            }
        }
        TileLayer layer{map, std::vector<std::uint32_t>(cell_counts.size(), 1)};
        layer.gids[empty_tile] = 0;
        std::size_t unused_count = 0;
        for (std::size_t tile = solid_tile + 1; tile < cell_counts.size(); ++tile) {
            if (cell_counts[tile] == 0) {
                ++unused_count; // Import recovers only the kinds in use.
            } else if (map.kinds()[tile] != TileKind{}) {
                kinds_.push_back(map.kinds()[tile]);
                layer.gids[tile] = std::uint32_t(kinds_.size());
                layer.extra_digit_count +=
                    cell_counts[tile] * (std::to_string(kinds_.size()).size() - 1);
            }
        }
        if (unused_count > 0) {
            result_.warnings.push_back(std::format("omitted {} that no cell uses",
                                                   format_count(unused_count, "tile kind")));
        }
        layers_.push_back(std::move(layer));
    }

    TiledElement make_tileset_element() {
        constexpr double max_pixel_count = 1U << 24U;
        const std::size_t column_count =
            std::min<std::size_t>(kinds_.size(), kinds_.size() > 256 ? 256 : 16);
        const std::size_t row_count = (kinds_.size() + column_count - 1) / column_count;
        const Vec2 image_size{double(column_count) * tile_size_.x,
                              double(row_count) * tile_size_.y};
        if (image_size.x * image_size.y <= max_pixel_count) {
            result_.image = render_tileset_png(kinds_, tile_size_, column_count);
        } else {
            result_.warnings.emplace_back(
                "the tileset image would be too large, so it is not written");
        }
        TiledElement tileset{"tileset",
                             {{"firstgid", 1.0},
                              {"name", "choque"s},
                              {"tilewidth", tile_size_.x},
                              {"tileheight", tile_size_.y},
                              {"tilecount", double(column_count * row_count)},
                              {"columns", double(column_count)}},
                             {{"image",
                               {{"source", path_to_utf8(get_tileset_image_path(path_).filename())},
                                {"width", image_size.x},
                                {"height", image_size.y}}}}};
        for (std::size_t id = 0; id < kinds_.size(); ++id) {
            tileset.children.push_back(make_tile_element(kinds_[id], id));
        }
        return tileset;
    }

    static void fill_cells(TiledElement& element, const TileLayer& layer, Cell first_cell,
                           Cell size) {
        std::vector<Tile> tiles(size.column);
        element.row_length = tiles.size();
        element.cells.reserve(tiles.size() * size.row);
        for (std::int32_t row = 0; row < size.row; ++row) {
            layer.map.read_row({first_cell.column, first_cell.row + row}, tiles);
            for (const Tile tile : tiles) {
                element.cells.push_back(layer.gids[tile]);
            }
        }
    }

    [[nodiscard]] TiledElement make_layer_element(std::size_t index) const {
        const TileLayer& source = layers_[index];
        TiledElement data{"data", {{"encoding", "csv"s}}};
        if (!is_infinite_) {
            fill_cells(data, source, {}, size_);
        }
        for (const Chunk& chunk : is_infinite_ ? source.map.chunks() : std::vector<Chunk>()) {
            TiledElement& chunk_element =
                data.children.emplace_back(TiledElement{"chunk",
                                                        {{"x", double(chunk.first_cell.column)},
                                                         {"y", double(chunk.first_cell.row)},
                                                         {"width", double(Chunk::side_length)},
                                                         {"height", double(Chunk::side_length)}}});
            fill_cells(chunk_element, source, chunk.first_cell,
                       {Chunk::side_length, Chunk::side_length});
        }
        TiledElement element{"layer",
                             {{"id", double(index + 1)},
                              {"name", index == 0 ? "tiles"s : std::format("tiles {}", index)},
                              {"width", double(size_.column)},
                              {"height", double(size_.row)},
                              {"offsetx", source.map.origin().x},
                              {"offsety", source.map.origin().y},
                              {"opacity", 1.0},
                              {"visible", true}}};
        element.children.push_back(std::move(data));
        return element;
    }

    const Scene& scene_;
    const std::filesystem::path& path_;
    bool is_xml_;
    std::vector<const TileMap*> object_maps_; ///< Written as objects.
    std::vector<SceneBody> bodies_;
    Vec2 tile_size_;
    Cell size_{1, 1};
    bool is_infinite_ = false;
    std::vector<TileKind> kinds_{TileKind{}}; ///< Indexed by gid - 1.
    std::vector<TileLayer> layers_;
    ExportResult result_;
};

} // namespace

ExportResult export_tiled(const Scene& scene, const std::filesystem::path& path) {
    return TiledWriter(scene, path).write_map();
}

std::filesystem::path get_tileset_image_path(const std::filesystem::path& map_path) {
    return map_path.parent_path() / (map_path.stem() += ".tiles.png");
}

} // namespace choque::io
