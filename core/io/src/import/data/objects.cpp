#include "import/data/objects.hpp"

namespace choque::io {
namespace {

ObjectShape to_object_shape(Outline::Type type) {
    switch (type) {
    case Outline::Type::rectangle:
        return ObjectShape::rectangle;
    case Outline::Type::ellipse:
        return ObjectShape::ellipse;
    case Outline::Type::capsule:
        return ObjectShape::capsule;
    case Outline::Type::polygon:
        return ObjectShape::polygon;
    default:
        return ObjectShape::polyline;
    }
}

} // namespace

LevelObject make_level_object(const ImportedObject& object, const ImportedLayer& layer,
                              const std::string& room_name) {
    const ObjectShape shape =
        object.outline ? to_object_shape(object.outline->type) : ObjectShape::point;
    const bool has_points =
        object.outline && (shape >= ObjectShape::polygon || object.rotation != 0);
    return {.id = object.reference_id,
            .name = object.attributes.name,
            .class_name = object.attributes.class_name,
            .tags = object.attributes.tags,
            .layer = layer.name,
            .room = room_name,
            .shape = shape,
            .position = object.position,
            .bounds = object.bounds,
            .rotation = object.rotation,
            .points = has_points ? object.outline->points : std::vector<Vec2>(),
            .tileset = object.tile.tileset ? object.tile.tileset->name : "",
            .tile_id = object.tile.tileset ? std::optional(object.tile.id) : std::nullopt,
            .is_visible = object.is_visible,
            .properties = object.attributes.properties};
}

Room make_room(const ImportedMap& imported_map) {
    return {imported_map.attributes.name, imported_map.attributes.class_name, imported_map.bounds,
            imported_map.attributes.properties};
}

} // namespace choque::io
