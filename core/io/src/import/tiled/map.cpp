#include "import/tiled/map.hpp"

#include "import/model/art.hpp"
#include "import/tiled/asset_loader.hpp"
#include "import/tiled/layer_data.hpp"
#include "parsing/text.hpp"

#include <algorithm>
#include <format>

namespace choque::io::tiled {
namespace {

constexpr const char* missing_tileset_warning =
    "a gid matches no tileset, so its tile has no sprite, shapes or properties";

/// Builds a template from the sprite and collision shapes of `tile`, using `default_outline` if it
/// has no shapes.
TileTemplate make_tile_template(const TileReference& tile, const AffineTransform& transform,
                                Outline default_outline) {
    TileTemplate tile_template{.tile = {tile.tileset->attributes, tile.id}};
    for (const Object& shape : tile.tileset->get_tile_details(tile.id).shapes) {
        if (std::optional<Outline> outline = shape.get_outline(); outline && !shape.is_text) {
            outline->apply_transform(transform);
            tile_template.shapes.push_back({std::move(*outline), shape.attributes, true});
        }
    }
    if (tile_template.shapes.empty()) {
        tile_template.shapes.push_back({std::move(default_outline)});
    }
    if (const ImageRegion region = tile.tileset->get_region(tile.id); region.image) {
        tile_template.sprite = make_sprite(*region.image, region.source, transform);
    }
    return tile_template;
}

class MapReader {
public:
    MapReader(Node root, ImportedMap& imported_map)
        : root_(root), imported_map_(imported_map), property_reader_(imported_map),
          asset_loader_(imported_map, property_reader_),
          tilesets_(asset_loader_.read_tilesets(root, imported_map.path)) {}

    /// Reads the name, class and properties of the map or a layer, with class defaults.
    [[nodiscard]] Attributes read_attributes(Node node) {
        return property_reader_.apply_defaults(
            property_reader_.read_attributes(node, imported_map_.path));
    }

    /// Reads the layers of a map or group. They inherit the offset, opacity and groups of
    /// `parent_layer`.
    void read_layers(Node parent, const ImportedLayer& parent_layer) {
        for (const Node node :
             parent.is_xml() ? parent.get_members() : parent["layers"].get_elements()) {
            const std::string_view kind =
                parent.is_xml() ? node.get_key() : node["type"].get_string();
            if (kind == "group") {
                ImportedLayer group = read_layer_header(node, parent_layer);
                group.groups.insert(group.groups.begin(), group.attributes);
                read_layers(node, group);
            } else if (kind == "layer" || kind == "tilelayer") {
                read_tiles(
                    node, imported_map_.layers.emplace_back(read_layer_header(node, parent_layer)));
            } else if (kind == "objectgroup") {
                read_objects(
                    node, imported_map_.layers.emplace_back(read_layer_header(node, parent_layer)));
            } else if (kind == "imagelayer") {
                read_image(
                    node, imported_map_.layers.emplace_back(read_layer_header(node, parent_layer)));
            } else if (node.get_type() == ValueType::object && kind != "tileset" &&
                       kind != "properties" && kind != "editorsettings") {
                imported_map_.warnings.add_warning(node, "an unknown layer type is ignored");
            }
        }
    }

private:
    [[nodiscard]] ImportedLayer read_layer_header(Node node, const ImportedLayer& parent_layer) {
        const double opacity =
            node["visible"].get_bool_or(true) ? node["opacity"].get_number_or(1) : 0;
        const Vec2 cell_offset =
            read_xy(node); // Only maps older than Tiled 0.14 use x and y as a layer offset.
        const Vec2 size = imported_map_.tile_size;
        ImportedLayer layer{.name = std::string(node["name"].get_string_or()),
                            .tile_size = size,
                            .offset = parent_layer.offset + read_xy(node, "offsetx", "offsety"),
                            .opacity = parent_layer.opacity * float(std::clamp(opacity, 0.0, 1.0))};
        layer.offset =
            layer.offset +
            (node["image"] ? cell_offset : Vec2{cell_offset.x * size.x, cell_offset.y * size.y});
        if (!(std::abs(layer.offset.x) + std::abs(layer.offset.y) <=
              2.0 * limits::max_coordinate)) {
            node.throw_error(
                std::format(
                    "the layer offset is ({:g}, {:g}); expected coordinates within +-2,000,000 px",
                    layer.offset.x, layer.offset.y),
                ErrorCode::limit_exceeded);
        }
        layer.attributes = read_attributes(node);
        layer.groups = parent_layer.groups;
        layer.has_parallax = parent_layer.has_parallax || node["parallaxx"].get_number_or(1) != 1 ||
                             node["parallaxy"].get_number_or(1) != 1;
        return layer;
    }

    void read_tiles(Node node, ImportedLayer& layer) {
        layer.kind = LayerKind::tiles;
        layer.cell_capacity = layer_decoder_.decode_layer(node, root_, layer.cells);
        layer.tile_templates.emplace_back();
        for (const CellGrid::PaletteEntry& entry :
             std::span(layer.cells.get_palette()).subspan(1)) {
            const TileReference tile = tilesets_.find_tile(entry.value);
            if (tile.tileset == nullptr) {
                imported_map_.warnings.add_warning(node, missing_tileset_warning);
            }
            layer.tile_templates.emplace_back(make_cell_template(tile)).value =
                entry.value & tile_id_mask;
        }
    }

    [[nodiscard]] TileTemplate make_cell_template(const TileReference& tile) {
        const Vec2 cell_size = imported_map_.tile_size;
        if (tile.tileset == nullptr) {
            return {.shapes = {{Outline::from_size(cell_size)}}};
        }
        const Box source = tile.tileset->get_region(tile.id).source;
        const Vec2 size = tile.tileset->should_fit_grid ? cell_size : Vec2{source.w, source.h};
        TileTemplate tile_template =
            make_tile_template(tile,
                               AffineTransform{{0, cell_size.y}} *
                                   tile.tileset->get_transform(tile.id, tile.flip, size),
                               Outline::from_size(cell_size));
        tile_template.attributes =
            property_reader_.apply_defaults(tile.tileset->get_tile_details(tile.id).attributes);
        return tile_template;
    }

    void read_objects(Node group, ImportedLayer& layer) {
        layer.kind = LayerKind::objects;
        for (const Node node : get_children(group, "object", "objects")) {
            Object object = asset_loader_.read_object(node, imported_map_.path, tilesets_);
            object.position = object.position + layer.offset;
            const std::int64_t id = node["id"] ? node["id"].get_integer(0, INT32_MAX) : 0;
            ImportedObject& imported_object = layer.objects.emplace_back(
                ImportedObject{.id = id,
                               .reference_id = id != 0 ? std::to_string(id) : "",
                               .position = object.position,
                               .rotation = object.rotation,
                               .is_visible = object.is_visible});
            if (object.tile && object.tile->tileset != nullptr) {
                read_tile_object(object, imported_object, layer);
            } else {
                if (object.tile) {
                    imported_map_.warnings.add_warning(node, missing_tileset_warning);
                    object.position = object.get_transform()({0, -object.size.y});
                }
                imported_object.outline = object.get_outline();
                if (imported_object.outline && !object.is_text) {
                    imported_object.shapes.push_back({*imported_object.outline});
                }
            }
            imported_object.bounds = imported_object.outline
                                         ? compute_point_bounds(imported_object.outline->points)
                                         : Box{object.position.x, object.position.y, 0, 0};
            imported_object.attributes.override_with(object.attributes);
            imported_object.attributes =
                property_reader_.apply_defaults(std::move(imported_object.attributes));
        }
    }

    static void read_tile_object(const Object& object, ImportedObject& imported_object,
                                 ImportedLayer& layer) {
        const TileReference& tile = *object.tile;
        const Tileset& tileset = *tile.tileset;
        const Box source = tileset.get_region(tile.id).source;
        const Vec2 size{object.size.x != 0 ? object.size.x : source.w,
                        object.size.y != 0 ? object.size.y : source.h};
        const Vec2 bottom_left{-tileset.alignment.x * size.x, (1 - tileset.alignment.y) * size.y};
        const AffineTransform transform = object.get_transform() * AffineTransform{bottom_left} *
                                          tileset.get_transform(tile.id, tile.flip, size);
        imported_object.outline = Outline::from_size({source.w, source.h});
        imported_object.outline->apply_transform(transform);
        imported_object.attributes = tileset.get_tile_details(tile.id).attributes;
        imported_object.attributes.metadata_json.clear(); // It describes a tile kind, not a body.

        TileTemplate tile_template = make_tile_template(tile, transform, *imported_object.outline);
        imported_object.shapes = std::move(tile_template.shapes);
        imported_object.tile = tile_template.tile;
        if (tile_template.sprite && object.is_visible) {
            layer.sprites.push_back(*tile_template.sprite);
        }
    }

    void read_image(Node node, ImportedLayer& layer) {
        if (const ImageRegion region = asset_loader_.read_image_region(node, imported_map_.path);
            region.image) {
            layer.sprites.push_back(make_sprite(*region.image, region.source, {layer.offset}));
        }
    }

    Node root_;
    ImportedMap& imported_map_;
    PropertyReader property_reader_;
    AssetLoader asset_loader_;
    TilesetTable tilesets_;
    LayerDecoder layer_decoder_;
};

/// An infinite map has no size of its own, so its tiles define it.
Box compute_map_bounds(Node root, const ImportedMap& imported_map) {
    const Vec2 size = imported_map.tile_size;
    std::vector<Vec2> corners;
    for (const ImportedLayer& layer : imported_map.layers) {
        if (const std::optional<CellRange> range = layer.cells.get_bounds()) {
            corners.push_back(layer.offset +
                              Vec2{range->first.column * size.x, range->first.row * size.y});
            corners.push_back(layer.offset + Vec2{(range->last.column + 1) * size.x,
                                                  (range->last.row + 1) * size.y});
        }
    }
    const auto read_cell_count = [&](std::string_view key) {
        return std::clamp(root[key].get_number_or(0), 0.0, double(limits::max_coordinate));
    };
    return root["infinite"].get_bool_or(false) && !corners.empty()
               ? compute_point_bounds(corners)
               : Box{0, 0, read_cell_count("width") * size.x, read_cell_count("height") * size.y};
}

} // namespace

ImportedMap read_map(Node root, const std::filesystem::path& path) {
    ImportedMap imported_map{.path = path, .format = Format::tiled};
    if (const std::string_view content = get_content_type(root); content != "map") {
        root.throw_error(
            content == "tileset" || content == "template"
                ? std::format("this is a Tiled {}; expected a map that uses it", content)
                : std::format("expected a Tiled map, found {}", quote_excerpt(content)));
    }
    imported_map.check_version(root["version"], max_minor_version);
    if (const Node orientation = root["orientation"];
        orientation && to_lowercase(orientation.get_string()) != "orthogonal") {
        const bool is_staggered = orientation.get_string() == "staggered";
        orientation.throw_error(std::format("{}{} maps are not supported, only orthogonal ones",
                                            quote_excerpt(orientation.get_string()),
                                            is_staggered ? " isometric" : ""),
                                ErrorCode::unsupported);
    }
    imported_map.tile_size = {double(root["tilewidth"].get_integer(1, limits::max_coordinate)),
                              double(root["tileheight"].get_integer(1, limits::max_coordinate))};
    MapReader reader(root, imported_map);
    imported_map.attributes = reader.read_attributes(root);
    reader.read_layers(root, {});
    imported_map.summarize_single_level();
    imported_map.attributes.name = imported_map.levels.front().id;
    imported_map.bounds = compute_map_bounds(root, imported_map);
    return imported_map;
}

} // namespace choque::io::tiled
