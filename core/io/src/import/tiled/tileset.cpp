#include "import/model/art.hpp"
#include "import/tiled/asset_loader.hpp"
#include "import/tiled/layer_data.hpp"
#include "parsing/text.hpp"

#include <cmath>
#include <format>

namespace choque::io::tiled {
namespace {

Vec2 read_alignment(Node node) {
    constexpr std::array<std::string_view, 10> names{
        "topleft", "top",        "topright", "left",        "center",
        "right",   "bottomleft", "bottom",   "bottomright", "unspecified"};
    constexpr std::size_t bottom_left_index = 6;
    const std::size_t alignment_index = node ? node.get_enum_index(names) : bottom_left_index;
    const std::div_t grid_position = std::div(
        int(names[alignment_index] == "unspecified" ? bottom_left_index : alignment_index), 3);
    return {grid_position.rem * 0.5, grid_position.quot * 0.5};
}

std::optional<std::uint32_t> read_color(Node node) {
    return parse_color(node.get_string_or()).transform([](ColorValue color) {
        return std::uint32_t(color.red << 16U | color.green << 8U | color.blue);
    });
}

/// Before Tiled 1.2, JSON stores tiles in an object keyed by tile id.
std::uint32_t parse_tile_id_key(Node member) {
    const double id = parse_number(member.get_key()).value_or(-1);
    if (id < 0 || id > tile_id_mask) {
        member.throw_error(
            std::format("the key is {}; expected a tile id", quote_excerpt(member.get_key())));
    }
    return static_cast<std::uint32_t>(id);
}

/// The Nez engine encodes a slope as the integer y coordinates of its two top corners.
void add_nez_slope(TileDetails& tile, Vec2 size) {
    const auto read_corner_y = [&](std::string_view name) -> std::optional<double> {
        const PropertyValue* value = find_property(tile.attributes.properties, name);
        const auto* integer = std::get_if<std::int64_t>(value);
        const auto* text = std::get_if<std::string>(value);
        if (integer == nullptr && text == nullptr) {
            return std::nullopt;
        }
        const double row = integer != nullptr ? double(*integer) : parse_number(*text).value_or(0);
        return row >= size.y - 1 ? size.y : std::max(row, 0.0);
    };
    const std::optional<double> left_y = read_corner_y("nez:slopeTopLeft");
    const std::optional<double> right_y = read_corner_y("nez:slopeTopRight");
    if (left_y && right_y && tile.shapes.empty()) {
        tile.shapes.push_back({.outline_type = Outline::Type::polygon,
                               .points = {{0, *left_y}, {size.x, *right_y}, size, {0, size.y}}});
    }
}

} // namespace

TileReference TilesetTable::find_tile(std::uint32_t gid) const {
    const Flip flip{(gid >> 31U & 1U) != 0, (gid >> 30U & 1U) != 0, (gid >> 29U & 1U) != 0};
    auto iterator = by_first_gid.upper_bound(gid & tile_id_mask);
    if (iterator == by_first_gid.begin()) {
        return {};
    }
    --iterator;
    return {iterator->second, (gid & tile_id_mask) - iterator->first, flip};
}

const TileDetails& Tileset::get_tile_details(std::uint32_t id) const {
    static const TileDetails default_details;
    const auto iterator = tiles.find(id);
    return iterator == tiles.end() ? default_details : iterator->second;
}

ImageRegion Tileset::get_region(std::uint32_t id) const {
    if (const ImageRegion& tile_region = get_tile_details(id).region;
        tile_region.source.w > 0 && tile_region.source.h > 0) {
        return tile_region;
    }
    if (column_count < 1) {
        return {{}, {0, 0, tile_size.x, tile_size.y}};
    }
    return {atlas.image,
            {margin + std::fmod(id, column_count) * (tile_size.x + spacing),
             margin + std::floor(id / column_count) * (tile_size.y + spacing), tile_size.x,
             tile_size.y}};
}

AffineTransform Tileset::get_transform(std::uint32_t id, Flip flip, Vec2 size) const {
    const Box source = get_region(id).source;
    Vec2 scale{size.x / source.w, size.y / source.h};
    if (should_keep_aspect) {
        scale.x = scale.y = std::min(scale.x, scale.y);
    }
    AffineTransform scale_transform{{}, {scale.x, 0}, {0, scale.y}};
    if (flip.diagonal) {
        scale_transform = {{}, {0, scale.x}, {scale.y, 0}};
        std::swap(size.x, size.y);
    }
    const AffineTransform flip_transform{
        {size.x / 2 + offset.x * scale.x, -size.y / 2 + offset.y * scale.y},
        {flip.horizontal ? -1.0 : 1.0, 0},
        {0, flip.vertical ? -1.0 : 1.0}};
    return flip_transform * scale_transform * AffineTransform{{-source.w / 2, -source.h / 2}};
}

TilesetTable AssetLoader::read_tilesets(Node owner, const std::filesystem::path& file) {
    TilesetTable table;
    const auto add_tileset = [&](Node node) {
        const auto first_gid = std::uint32_t(node["firstgid"].get_integer(1, tile_id_mask));
        table.by_first_gid[first_gid] =
            node["source"] ? load_external_tileset(node["source"], file) : read_tileset(node, file);
    };
    for (const Node node : get_children(owner, "tileset", "tilesets")) {
        add_tileset(node);
    }
    if (!owner.is_xml() && owner["tileset"]) {
        add_tileset(owner["tileset"]);
    }
    return table;
}

ImageRegion AssetLoader::read_image_region(Node owner, const std::filesystem::path& file) {
    const bool is_xml = owner.is_xml();
    const Node image = owner["image"];
    const Node source = is_xml ? image["source"] : image;
    Vec2 size =
        is_xml ? read_xy(image, "width", "height") : read_xy(owner, "imagewidth", "imageheight");
    ImageRegion region;
    if (!source.get_string_or().empty()) {
        const std::filesystem::path path = resolve_relative_path(file, source);
        region.image = imported_map_.add_image(
            {path, read_color(is_xml ? image["trans"] : owner["transparentcolor"])});
        size = size.x > 0 && size.y > 0 ? size : read_png_size(path);
    } else if (is_xml && image["data"]) {
        imported_map_.warnings.add_warning(image, "an embedded image is not drawn");
    }
    region.source = {0, 0, size.x, size.y};
    return region;
}

const Tileset* AssetLoader::load_external_tileset(Node source, const std::filesystem::path& file) {
    if (source.get_string().starts_with(":/")) { // Built into Tiled, for its automapping rules.
        return nullptr;
    }
    const std::filesystem::path path = resolve_relative_path(file, source);
    if (!tileset_files_.contains(path)) {
        visit_file(path, source, "tileset",
                   [&](Node root) { tileset_files_.emplace(path, read_tileset(root, path)); });
    }
    return tileset_files_.at(path);
}

const Tileset* AssetLoader::read_tileset(Node node, const std::filesystem::path& file) {
    Tileset& tileset = tilesets_.emplace_back();
    tileset.attributes = std::make_shared<Attributes>(
        property_reader_.apply_defaults(property_reader_.read_attributes(node, file)));
    const auto read_dimension = [&](std::string_view key, double default_value) {
        const double pixels =
            node[key] ? double(node[key].get_integer(0, limits::max_coordinate)) : 0;
        return pixels > 0 ? pixels : default_value;
    };
    tileset.tile_size = {read_dimension("tilewidth", imported_map_.tile_size.x),
                         read_dimension("tileheight", imported_map_.tile_size.y)};
    tileset.offset = read_xy(node["tileoffset"]);
    tileset.alignment = read_alignment(node["objectalignment"]);
    tileset.should_fit_grid = node["tilerendersize"].get_string_or() == "grid";
    tileset.should_keep_aspect = node["fillmode"].get_string_or() == "preserve-aspect-fit";
    tileset.margin = read_dimension("margin", 0);
    tileset.spacing = read_dimension("spacing", 0);
    tileset.atlas = read_image_region(node, file);
    tileset.column_count = read_dimension(
        "columns", std::floor((tileset.atlas.source.w - tileset.margin + tileset.spacing) /
                              (tileset.tile_size.x + tileset.spacing)));
    if (node["tiles"].get_type() == ValueType::object) {
        for (const Node tile_node : node["tiles"].get_members()) {
            tileset.tiles[parse_tile_id_key(tile_node)] = read_tile(tile_node, file);
        }
    } else {
        for (const Node tile_node : get_children(node, "tile", "tiles")) {
            tileset.tiles[std::uint32_t(tile_node["id"].get_integer(0, tile_id_mask))] =
                read_tile(tile_node, file);
        }
    }
    for (const Node properties : node["tileproperties"].get_members()) {
        tileset.tiles[parse_tile_id_key(properties)].attributes.properties =
            property_reader_.read_properties(properties, file,
                                             node["tilepropertytypes"][properties.get_key()]);
    }
    for (auto& [id, details] : tileset.tiles) {
        add_nez_slope(details, tileset.tile_size);
    }
    return &tileset;
}

TileDetails AssetLoader::read_tile(Node node, const std::filesystem::path& file) {
    TileDetails details{.region = read_image_region(node, file)};
    Box& source = details.region.source;
    source = {node["x"].get_number_or(0), node["y"].get_number_or(0),
              node["width"].get_number_or(source.w), node["height"].get_number_or(source.h)};
    details.attributes = property_reader_.read_attributes(node, file);
    Attributes group_attributes = property_reader_.read_attributes(node["objectgroup"], file);
    group_attributes.name.clear();
    for (const Node shape : get_children(node["objectgroup"], "object", "objects")) {
        Object& object = details.shapes.emplace_back(read_object(shape, file, {}));
        Attributes attributes = group_attributes;
        attributes.override_with(object.attributes);
        object.attributes = property_reader_.apply_defaults(std::move(attributes));
    }
    return details;
}

} // namespace choque::io::tiled
