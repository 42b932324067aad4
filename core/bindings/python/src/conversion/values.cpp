#include "conversion/values.hpp"

#include "common/body_handle.hpp"
#include "common/property_text.hpp"

#include <choque/names.hpp>

namespace choque::python {
namespace {

py::object convert_property_value(const io::PropertyValue& value) {
    if (const auto* boolean = std::get_if<bool>(&value)) {
        return to_python(*boolean);
    }
    if (const auto* integer = std::get_if<std::int64_t>(&value)) {
        return to_python(*integer);
    }
    if (const auto* number = std::get_if<double>(&value)) {
        return to_python(*number);
    }
    if (const auto* point = std::get_if<Vec2>(&value)) {
        return to_python(*point);
    }
    if (const auto* instance = std::get_if<io::ClassValue>(&value)) {
        return to_python(instance->members);
    }
    if (const auto* list = std::get_if<io::ListValue>(&value)) {
        py::list items;
        for (const io::Property& item : list->items) {
            items.append(convert_property_value(item.value));
        }
        return items;
    }
    return to_python(bindings::format_property_text(value));
}

} // namespace

void import_value_types() {
    const py::module_ module = py::module_::import("choque._values");
    const auto import_type = [&](const char* name) {
        return py::object(module.attr(name)).release();
    };
    value_types = {.vec2 = import_type("Vec2"),
                   .box = import_type("Box"),
                   .circle = import_type("Circle"),
                   .polygon = import_type("Polygon"),
                   .cell = import_type("Cell"),
                   .tile_kind = import_type("TileKind"),
                   .walker = import_type("Walker"),
                   .body_options = import_type("BodyOptions"),
                   .target = import_type("Target"),
                   .contact = import_type("Contact"),
                   .surface_contacts = import_type("SurfaceContacts"),
                   .event = import_type("Event"),
                   .carried_body = import_type("CarriedBody"),
                   .hit = import_type("Hit"),
                   .batch_result = import_type("BatchResult"),
                   .level_object = import_type("LevelObject"),
                   .tile_data = import_type("TileData"),
                   .room = import_type("Room"),
                   .level_body = import_type("LevelBody")};
}

py::object take_new_reference(PyObject* object) {
    if (object == nullptr) [[unlikely]] {
        throw py::error_already_set();
    }
    return py::reinterpret_steal<py::object>(object);
}

// The class's own constructor is written in Python, and takes longer than a move.
py::object make_named_tuple(py::handle type, std::initializer_list<py::object> fields) {
    auto* type_object = reinterpret_cast<PyTypeObject*>(type.ptr());
    const auto size = static_cast<Py_ssize_t>(fields.size());
    // From Python 3.14, a tuple has a cached hash that only the tuple type initializes.
    constexpr bool can_allocate_directly = PY_VERSION_HEX < 0x030E0000;
    py::object tuple = take_new_reference(
        can_allocate_directly ? type_object->tp_alloc(type_object, size) : PyTuple_New(size));
    Py_ssize_t index = 0;
    for (const py::object& field : fields) {
        PyTuple_SET_ITEM(tuple.ptr(), index++, field.inc_ref().ptr());
    }
    return can_allocate_directly ? std::move(tuple) : type.attr("_make")(tuple);
}

py::object to_python(std::string_view text) {
    return take_new_reference(PyUnicode_DecodeUTF8(text.data(), text.size(), "surrogateescape"));
}

py::object to_python(BodyId body) {
    return body ? to_python(bindings::encode_body_id(body)) : py::none();
}

py::object to_python(const Vec2& vector) {
    return make_value(value_types.vec2, vector.x, vector.y);
}

py::object to_python(const Box& box) {
    return make_value(value_types.box, box.x, box.y, box.w, box.h);
}

py::object to_python(const Polygon& polygon) {
    return make_value(value_types.polygon, to_python_list(polygon.points));
}

py::object to_python(const Shape& shape) {
    if (const auto* circle = std::get_if<Circle>(&shape)) {
        return make_value(value_types.circle, circle->x, circle->y, circle->r);
    }
    const auto* box = std::get_if<Box>(&shape);
    return box != nullptr ? to_python(*box) : to_python(std::get<Polygon>(shape));
}

py::object to_python(Cell cell) { return make_value(value_types.cell, cell.column, cell.row); }

py::object to_python(const TileKind& kind) {
    return make_value(value_types.tile_kind, kind.name, to_python_list(kind.polygons),
                      name_of(kind.one_way), kind.trigger, kind.layers, kind.user_data);
}

py::object to_python(const Walker& walker) {
    return make_value(value_types.walker, walker.max_slope, walker.snap, walker.step_up,
                      walker.corner, walker.top_down, walker.up_direction,
                      walker.stops_at_ceilings);
}

py::object to_python(const BodyOptions& options) {
    return make_value(value_types.body_options, name_of(options.kind), name_of(options.response),
                      name_of(options.one_way), options.layers, options.mask, options.walker,
                      options.movable, options.user_data, options.pushable, options.carries_riders,
                      options.overlap_mask, options.continues_on_crush);
}

py::object to_python(const Target& target) {
    const std::optional cell = target.is_tile() ? std::optional(target.cell) : std::nullopt;
    return make_value(value_types.target, target.body, cell, target.map, target.tile);
}

py::object to_python(const Contact& contact) {
    return make_value(value_types.contact, contact.normal, contact.point, contact.target);
}

py::object to_python(const SurfaceContacts& contacts) {
    return make_value(value_types.surface_contacts, contacts.floor, contacts.ceiling, contacts.left,
                      contacts.right);
}

py::object to_python(const Event& event) {
    return make_value(value_types.event, name_of(event.type), event.body, event.other);
}

py::object to_python(const CarriedBody& carried) {
    return make_value(value_types.carried_body, carried.body, carried.from, carried.to);
}

py::object to_python(const Hit& hit) {
    return make_value(value_types.hit, hit.fraction, hit.position, hit.point, hit.normal,
                      hit.target);
}

py::object to_python(const BodyPair& pair) {
    return py::make_tuple(to_python(pair.a), to_python(pair.b));
}

py::object to_python(const io::Properties& properties) {
    py::dict values;
    for (const io::Property& property : properties) {
        values[to_python(property.name)] = convert_property_value(property.value);
    }
    return values;
}

py::object to_python(const io::LevelObject& object) {
    return make_value(value_types.level_object, object.id, object.name, object.class_name,
                      to_python_list(object.tags), object.layer, object.room,
                      io::object_shape_names[static_cast<std::size_t>(object.shape)],
                      object.position, object.bounds, object.rotation,
                      to_python_list(object.points), object.tileset, object.tile_id,
                      object.is_visible, object.properties);
}

py::object to_python(const io::TileData& data) {
    return make_value(value_types.tile_data, data.name, data.class_name, to_python_list(data.tags),
                      data.value, data.layer, data.properties);
}

py::object to_python(const io::Room& room) {
    return make_value(value_types.room, room.name, room.class_name, room.bounds, room.properties);
}

} // namespace choque::python
