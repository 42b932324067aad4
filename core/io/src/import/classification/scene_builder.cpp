#include "import/classification/scene_builder.hpp"

#include "import/classification/level_data_builder.hpp"
#include "import/classification/tile_map_builder.hpp"
#include "level_data/values.hpp"
#include "parsing/text.hpp"
#include "scene/read.hpp"

#include <choque/io/file.hpp>

#include <algorithm>
#include <format>
#include <functional>

namespace choque::io {
namespace {

/// The tile kind and bodies generated for one cell value.
struct CellPrototype {
    std::optional<TileKind> kind;
    std::pair<Role, OneWay> kind_role;
    std::vector<SceneBody>
        bodies; ///< Shapes that cannot be part of a tile, relative to the cell's top-left corner.
};

/// Prefers `saved_side`, because the one-way role does not specify a side.
OneWay select_one_way_side(const Classification& classification, OneWay saved_side,
                           bool is_trigger) {
    const bool should_keep_saved =
        saved_side != OneWay::none && (classification.role == Role::one_way || is_trigger);
    return should_keep_saved ? saved_side : classification.one_way_side;
}

/// Converts `shape` to a tile polygon. Returns nullopt if it is a circle or extends outside
/// `tile_size`.
std::optional<Polygon> to_tile_polygon(const Shape& shape, Vec2 tile_size) {
    const Box box = get_shape_bounds(shape);
    if (std::holds_alternative<Circle>(shape) || box.x < 0 || box.y < 0 ||
        box.x + box.w > tile_size.x || box.y + box.h > tile_size.y) {
        return std::nullopt;
    }
    return std::holds_alternative<Box>(shape) ? box_to_polygon(box) : std::get<Polygon>(shape);
}

bool is_full_polygon(const Polygon& polygon, Vec2 tile_size) {
    return std::ranges::is_permutation(polygon.points,
                                       box_to_polygon({0, 0, tile_size.x, tile_size.y}).points);
}

void drop_polygons_if_full(TileKind& kind, Vec2 tile_size) {
    if (std::ranges::any_of(kind.polygons, [&](const Polygon& polygon) {
            return is_full_polygon(polygon, tile_size);
        })) {
        kind.polygons.clear();
    }
}

/// Adds the tiles and bodies of one room.
class RoomBuilder {
public:
    RoomBuilder(const ImportedWorld& world, ImportedMap& imported_map,
                const RoleClassifier& classifier, LevelDataBuilder& data_builder,
                TileMapBuilder& tile_map_builder, Scene& scene)
        : imported_map_(imported_map), classifier_(classifier), data_builder_(data_builder),
          tile_map_builder_(tile_map_builder), scene_(scene),
          name_prefix_(world.is_whole_world ? imported_map.attributes.name + "/" : ""),
          is_export_(world.is_export()) {}

    /// Adds the layers that have only trigger tiles if `is_trigger_pass`, and the others otherwise.
    void add_layers(bool is_trigger_pass) {
        for (const ImportedLayer& layer : imported_map_.layers) {
            if (is_trigger_pass == (!is_export_ && is_only_trigger_tiles(layer))) {
                add_layer(layer, is_export_ && layer.has_cells());
            }
        }
    }

private:
    [[nodiscard]] bool is_only_trigger_tiles(const ImportedLayer& layer) const {
        bool has_blocking_shape = false;
        for_each_occurrence(layer, [&](const ShapeOccurrence& occurrence) {
            has_blocking_shape =
                has_blocking_shape || classifier_.classify(occurrence).is_blocking();
        });
        return !layer.tile_templates.empty() && !has_blocking_shape;
    }

    void add_layer(const ImportedLayer& layer, bool needs_separate_map) {
        std::vector<CellPrototype> prototypes(layer.tile_templates.size());
        for_each_occurrence(layer, [&](const ShapeOccurrence& occurrence) {
            try {
                add_imported_shape(occurrence, prototypes);
            } catch (const Error& error) {
                throw Error(std::format("{}: {}", format_location(occurrence), error.what()),
                            error.get_code());
            }
        });
        imported_map_.call_in_layer(layer,
                                    [&] { add_cells(layer, prototypes, needs_separate_map); });
    }

    void add_imported_shape(const ShapeOccurrence& occurrence,
                            std::vector<CellPrototype>& prototypes) {
        const Classification classification = classifier_.classify(occurrence);
        if (classification.role == Role::ignore) {
            return;
        }
        const ConvexDecomposition decomposition = decompose_outline(occurrence.shape.outline);
        if (decomposition.warning != nullptr || decomposition.shapes.empty()) {
            add_warning(occurrence, decomposition.warning ? decomposition.warning
                                                          : "a shape with zero size is ignored");
        }
        for (const Shape& shape : decomposition.shapes) {
            if (occurrence.object != nullptr) {
                check_body_limit(1);
                scene_.bodies.push_back(make_body(occurrence, classification, shape));
            } else {
                add_prototype_shape(occurrence, classification, shape,
                                    prototypes[occurrence.palette_index]);
            }
        }
    }

    void add_prototype_shape(const ShapeOccurrence& occurrence,
                             const Classification& classification, const Shape& shape,
                             CellPrototype& prototype) {
        const std::optional<Polygon> polygon = to_tile_polygon(shape, occurrence.layer.tile_size);
        const std::pair role{classification.role, classification.one_way_side};
        if (!polygon || (prototype.kind && prototype.kind_role != role)) {
            add_warning(occurrence,
                        "a collision shape that is a circle, extends outside its cell or differs "
                        "in role from the tile's other shapes becomes a body");
            prototype.bodies.push_back(make_body(occurrence, classification, shape));
            prototype.bodies.back().tile_name =
                data_builder_.intern_tile_data(occurrence, classification, false);
            return;
        }
        if (!prototype.kind) {
            prototype.kind = make_tile_kind(occurrence.get_attributes(), classification);
            if (occurrence.get_attributes().metadata_json.empty()) {
                prototype.kind->name = data_builder_.intern_tile_data(
                    occurrence, classification,
                    is_full_polygon(*polygon, occurrence.layer.tile_size));
            }
            prototype.kind_role = role;
        }
        prototype.kind->polygons.push_back(*polygon);
    }

    void add_cells(const ImportedLayer& layer, std::vector<CellPrototype>& prototypes,
                   bool needs_separate_map) {
        std::vector<std::uint32_t> kind_ids;
        std::size_t body_count = 0;
        for (CellPrototype& prototype : prototypes) {
            body_count +=
                prototype.bodies.size() * layer.cells.get_palette()[kind_ids.size()].cell_count;
            if (prototype.kind) {
                drop_polygons_if_full(*prototype.kind, layer.tile_size);
            }
            kind_ids.push_back(prototype.kind ? tile_map_builder_.intern_kind(*prototype.kind) : 0);
        }
        check_body_limit(body_count);
        tile_map_builder_.add_layer(layer, kind_ids, needs_separate_map);
        for (const CellGrid::Block& block :
             body_count > 0 ? layer.cells.get_blocks() : std::span<const CellGrid::Block>()) {
            for (std::int32_t index = 0; index < std::ssize(block.entries); ++index) {
                const Cell cell{block.first_cell.column + index % block.width,
                                block.first_cell.row + index / block.width};
                add_cell_bodies(layer, cell, prototypes[block.entries[index]].bodies);
            }
        }
    }

    void add_cell_bodies(const ImportedLayer& layer, Cell cell,
                         const std::vector<SceneBody>& bodies) {
        const Vec2 corner{round_to_subpixel(layer.offset.x) + cell.column * layer.tile_size.x,
                          round_to_subpixel(layer.offset.y) + cell.row * layer.tile_size.y};
        for (SceneBody body : bodies) {
            body.name = std::format("{} ({}, {})", layer.name, cell.column, cell.row);
            body.shape = placed_at(body.shape, corner + get_shape_position(body.shape));
            if (const char* error_message = problem_with(body.shape)) {
                throw Error(std::format("cell ({}, {}): {}", cell.column, cell.row, error_message),
                            ErrorCode::limit_exceeded);
            }
            scene_.bodies.push_back(std::move(body));
        }
    }

    void check_body_limit(std::size_t added_count) const {
        if (scene_.bodies.size() + added_count >= limits::max_body_count) {
            throw Error(std::format("too large: the shapes need {} bodies; expected fewer than {}",
                                    scene_.bodies.size() + added_count, limits::max_body_count),
                        ErrorCode::limit_exceeded);
        }
    }

    static TileKind make_tile_kind(const Attributes& attributes,
                                   const Classification& classification) {
        TileKind kind;
        if (!attributes.metadata_json.empty()) {
            const Document metadata =
                parse_json(attributes.metadata_json, "the property \"choque\"");
            KeyValidator key_validator(nullptr);
            kind = read_tile_kind(Node(metadata), key_validator);
            kind.polygons.clear();
        }
        kind.trigger = classification.role == Role::trigger;
        kind.one_way = select_one_way_side(classification, kind.one_way, kind.trigger);
        return kind;
    }

    [[nodiscard]] SceneBody make_body(const ShapeOccurrence& occurrence,
                                      const Classification& classification,
                                      const Shape& shape) const {
        SceneBody body;
        const Attributes& attributes = occurrence.get_attributes();
        if (occurrence.object != nullptr && !attributes.metadata_json.empty()) {
            const Document metadata =
                parse_json(attributes.metadata_json, "the property \"choque\"");
            KeyValidator key_validator(nullptr);
            body = read_behavior(Node(metadata), key_validator);
            body.name = attributes.name;
        } else if (occurrence.object != nullptr) {
            const std::string& name =
                attributes.name.empty() ? occurrence.layer.name : attributes.name;
            body.name = std::format("{}{} {}", name_prefix_, name, occurrence.object->id);
        }
        if (const std::optional<std::size_t> index =
                data_builder_.find_object_index(occurrence.object)) {
            body.object_index = index;
        }
        body.shape = shape;
        const bool is_trigger = classification.role == Role::trigger;
        if (is_trigger || body.options.kind == Kind::trigger) {
            body.options.kind = is_trigger ? Kind::trigger : Kind::solid;
        }
        body.options.one_way =
            select_one_way_side(classification, body.options.one_way, is_trigger);
        return body;
    }

    [[nodiscard]] std::string format_location(const ShapeOccurrence& occurrence) const {
        return occurrence.object != nullptr
                   ? std::format("{}, object {}", imported_map_.format_location(occurrence.layer),
                                 occurrence.object->id)
                   : std::format("{}, tile {}", imported_map_.format_location(occurrence.layer),
                                 occurrence.get_tile_template().value.value_or(
                                     occurrence.get_tile_template().tile.id));
    }

    void add_warning(const ShapeOccurrence& occurrence, std::string_view text) {
        imported_map_.warnings.add_warning([&] { return format_location(occurrence); }, text);
    }

    ImportedMap& imported_map_;
    const RoleClassifier& classifier_;
    LevelDataBuilder& data_builder_;
    TileMapBuilder& tile_map_builder_;
    Scene& scene_;
    std::string name_prefix_; ///< Makes body names unique in a world.
    bool is_export_;
};

/// Returns the settings and level data that an exported map stores in its metadata.
Scene read_exported_settings(const ImportedMap& imported_map) {
    Scene scene = parse_scene(imported_map.attributes.metadata_json,
                              path_to_utf8(imported_map.path) + ": the property \"choque\"");
    scene.bodies.clear();
    scene.first_cells.clear();
    resolve_file_properties(scene.data, imported_map.path);
    return scene;
}

Box compute_world_bounds(const ImportedWorld& world) {
    std::vector<Vec2> corners;
    for (const ImportedMap& room : world.rooms) {
        corners.append_range(box_to_polygon(room.bounds).points);
    }
    return compute_point_bounds(corners);
}

} // namespace

Scene build_scene(ImportedWorld& world, std::span<const RoleClassifier> classifiers) {
    Scene scene = world.is_export() ? read_exported_settings(world.rooms.front()) : Scene{};
    LevelDataBuilder data_builder(world, classifiers, scene.data);
    TileMapBuilder tile_map_builder;
    // Add trigger layers last, so that the solid tiles of overlapping layers share one map.
    for (const bool is_trigger_pass : {false, true}) {
        for (std::size_t index = 0; index < world.rooms.size(); ++index) {
            RoomBuilder(world, world.rooms[index], classifiers[index], data_builder,
                        tile_map_builder, scene)
                .add_layers(is_trigger_pass);
        }
    }
    data_builder.finish_data();
    scene.tile_maps = tile_map_builder.release_maps();
    if (!world.is_export()) {
        // The sandbox edits the first map, and the teaching resolvers test only that map.
        std::ranges::stable_sort(scene.tile_maps, std::greater(), &TileMap::filled);
    }
    if (scene.tile_maps.empty()) {
        scene.tile_maps.emplace_back(world.rooms.front().tile_size);
    }
    scene.bounds = compute_world_bounds(world);
    return scene;
}

} // namespace choque::io
