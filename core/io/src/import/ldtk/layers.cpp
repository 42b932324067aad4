#include "import/ldtk/layers.hpp"

#include "import/ldtk/fields.hpp"
#include "import/model/art.hpp"
#include "scene/read_utils.hpp"

#include <algorithm>

namespace choque::io::ldtk {

LayerReader::LayerReader(Node definitions, std::filesystem::path project_path,
                         ImportedMap& imported_map)
    : project_path_(std::move(project_path)), imported_map_(imported_map) {
    for (const Node layer : definitions["layers"].get_elements()) {
        layers_by_uid_[layer["uid"].get_number()] = layer;
    }
    for (const Node tileset : definitions["tilesets"].get_elements()) {
        tilesets_by_uid_[tileset["uid"].get_number()] = read_tileset_definition(tileset);
    }
}

std::vector<ImportedLayer> LayerReader::read_layers(Node level, bool is_summary_only) {
    std::vector<ImportedLayer> layers;
    for (const Node node : level["layerInstances"].get_elements()) {
        ImportedLayer layer = read_cells(node);
        if (!is_summary_only) {
            read_contents(node, layer);
            if (ImportedLayer tagged_layer = apply_auto_tile_tags(node, get_tileset(node), layer);
                tagged_layer.cells.count_filled_cells() > 0) {
                layers.push_back(std::move(tagged_layer));
            }
        }
        layers.push_back(std::move(layer));
    }
    if (!is_summary_only && level["bgRelPath"] && level["__bgPos"]) {
        layers.push_back(read_background(level));
    }
    std::ranges::reverse(layers);
    return layers;
}

Attributes LayerReader::read_level_attributes(Node level) const {
    return {.name = std::string(level["identifier"].get_string_or()),
            .properties =
                read_fields(level, {.tile_size = imported_map_.tile_size}, project_path_)};
}

ImportedLayer LayerReader::read_cells(Node node) {
    const auto tile_side = double(node["__gridSize"].get_integer(1, limits::max_coordinate));
    const auto read_offset = [&](std::string_view key) {
        return node[key]
                   ? double(node[key].get_integer(-limits::max_coordinate, limits::max_coordinate))
                   : 0;
    };
    ImportedLayer layer{
        .name = std::string(node["__identifier"].get_string()),
        .tile_size = {tile_side, tile_side},
        .offset = {read_offset("__pxTotalOffsetX"), read_offset("__pxTotalOffsetY")}};
    if (node["__cWid"] && node["__cHei"]) {
        layer.cell_capacity = std::size_t(read_layer_dimension(node["__cWid"])) *
                              read_layer_dimension(node["__cHei"]);
    }
    const std::string_view type = node["__type"].get_string();
    if (type == "IntGrid") {
        layer.kind = LayerKind::int_grid;
        read_int_grid(node, layer.cells);
    } else if (type == "Tiles") {
        layer.kind = LayerKind::tiles;
        read_grid_tiles(node, get_tileset(node), layer);
    } else if (type == "Entities") {
        layer.kind = LayerKind::entities;
    } else if (type != "AutoLayer") {
        imported_map_.warnings.add_warning(node, "an unknown layer type is ignored");
    }
    return layer;
}

void LayerReader::read_contents(Node node, ImportedLayer& layer) {
    const double opacity =
        node["visible"].get_bool_or(true) ? node["__opacity"].get_number_or(1) : 0;
    const Node definition = layers_by_uid_[node["layerDefUid"].get_number_or(-1)];
    layer.opacity = float(std::clamp(opacity, 0.0, 1.0));
    layer.has_parallax = definition["parallaxFactorX"].get_number_or(0) != 0 ||
                         definition["parallaxFactorY"].get_number_or(0) != 0;
    if (layer.kind == LayerKind::int_grid) {
        build_value_templates(definition, layer);
    }
    read_art(node, layer);
    for (const Node entity : node["entityInstances"].get_elements()) {
        layer.objects.push_back(read_entity(entity, layer));
    }
}

ImportedObject LayerReader::read_entity(Node node, const ImportedLayer& layer) const {
    const Vec2 size{node["width"].get_number_or(layer.tile_size.x),
                    node["height"].get_number_or(layer.tile_size.y)};
    const Vec2 pivot = node["__pivot"] ? read_vec2(node["__pivot"]) : Vec2{};
    const Vec2 position = read_vec2(node["px"]) + layer.offset;
    const Box bounds{position.x - pivot.x * size.x, position.y - pivot.y * size.y, size.x, size.y};
    const Outline outline{Outline::Type::rectangle, box_to_polygon(bounds).points};
    const std::string identifier(node["__identifier"].get_string());
    ImportedObject entity{.attributes = {.name = identifier,
                                         .class_name = identifier,
                                         .properties = read_fields(node, layer, project_path_)},
                          .id = std::ssize(layer.objects) + 1,
                          .reference_id = std::string(node["iid"].get_string_or()),
                          .position = position,
                          .outline = outline,
                          .bounds = bounds,
                          .shapes = {{outline}}};
    for (const Node tag : node["__tags"].get_elements()) {
        entity.attributes.tags.emplace_back(tag.get_string());
    }
    return entity;
}

const TilesetDefinition& LayerReader::get_tileset(Node node) {
    return tilesets_by_uid_[node["__tilesetDefUid"].get_number_or(-1)];
}

void LayerReader::read_art(Node node, ImportedLayer& layer) {
    const Node path = node["__tilesetRelPath"];
    if (!path || (node["gridTiles"].get_elements().empty() &&
                  node["autoLayerTiles"].get_elements().empty())) {
        return;
    }
    const std::uint32_t image =
        imported_map_.add_image({resolve_relative_path(project_path_, path)});
    const double tile_side =
        get_tileset(node).tile_side > 0 ? get_tileset(node).tile_side : layer.tile_size.x;
    for (const std::string_view array_key : {"autoLayerTiles", "gridTiles"}) {
        for (const Node tile : node[array_key].get_elements()) {
            const std::int64_t flip_bits = tile["f"] ? tile["f"].get_integer(0, 3) : 0;
            const Vec2 flip{double(flip_bits & 1), double(flip_bits >> 1)};
            const Vec2 source = read_vec2(tile["src"]);
            const AffineTransform transform{layer.offset + read_vec2(tile["px"]) + flip * tile_side,
                                            {1 - 2 * flip.x, 0},
                                            {0, 1 - 2 * flip.y}};
            layer.sprites.push_back(
                make_sprite(image, {source.x, source.y, tile_side, tile_side}, transform));
            layer.sprites.back().opacity = float(std::clamp(tile["a"].get_number_or(1), 0.0, 1.0));
        }
    }
}

ImportedLayer LayerReader::read_background(Node level) {
    const Node background_position = level["__bgPos"];
    std::array<double, 4> crop{};
    background_position["cropRect"].read_numbers(crop, "[x, y, width, height]");
    const Vec2 scale = read_vec2(background_position["scale"]);
    return {.sprites = {make_sprite(
                imported_map_.add_image({resolve_relative_path(project_path_, level["bgRelPath"])}),
                {crop[0], crop[1], crop[2], crop[3]},
                {read_vec2(background_position["topLeftPx"]), {scale.x, 0}, {0, scale.y}})}};
}

} // namespace choque::io::ldtk
