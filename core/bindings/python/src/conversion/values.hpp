#pragma once

#include <choque/io/level_data.hpp>
#include <choque/world.hpp>

#include <pybind11/pybind11.h>

#include <concepts>
#include <initializer_list>

// Conversion of C++ values to the named tuples of choque/_values.py.
namespace choque::python {

namespace py = pybind11;

/// The classes of choque/_values.py. They are never released.
struct ValueTypes {
    py::handle vec2, box, circle, polygon, cell, tile_kind, walker, body_options, target, contact,
        surface_contacts, event, carried_body, hit, batch_result, level_object, tile_data, room,
        level_body;
};
inline ValueTypes value_types;

void import_value_types();
/// Takes the result of a function of Python's C API, and throws its error if that is null.
py::object take_new_reference(PyObject* object);
py::object make_named_tuple(py::handle type, std::initializer_list<py::object> fields);

inline py::object to_python(bool value) { return py::bool_(value); }
inline py::object to_python(double value) { return take_new_reference(PyFloat_FromDouble(value)); }
template <std::integral Integer>
py::object to_python(Integer value) {
    return py::int_(value);
}
inline py::object to_python(py::object value) { return value; }
/// Invalid UTF-8 becomes surrogates, as in Python's own file names.
py::object to_python(std::string_view text);
py::object to_python(BodyId body);
py::object to_python(const Vec2& vector);
py::object to_python(const Box& box);
py::object to_python(const Polygon& polygon);
py::object to_python(const Shape& shape);
py::object to_python(Cell cell);
py::object to_python(const TileKind& kind);
py::object to_python(const Walker& walker);
py::object to_python(const BodyOptions& options);
py::object to_python(const Target& target);
py::object to_python(const Contact& contact);
py::object to_python(const SurfaceContacts& contacts);
py::object to_python(const Event& event);
py::object to_python(const CarriedBody& carried);
py::object to_python(const Hit& hit);
py::object to_python(const BodyPair& pair);
py::object to_python(const io::Properties& properties);
py::object to_python(const io::LevelObject& object);
py::object to_python(const io::TileData& data);
py::object to_python(const io::Room& room);

template <class Value>
py::object to_python(const std::optional<Value>& value) {
    return value ? to_python(*value) : py::none();
}

template <class Range>
py::object to_python_list(const Range& values) {
    py::list list(values.size());
    Py_ssize_t index = 0;
    for (const auto& value : values) {
        PyList_SET_ITEM(list.ptr(), index++, to_python(value).release().ptr());
    }
    return list;
}

/// Returns an instance of the named tuple `type`, with each of `fields` converted.
template <class... Fields>
py::object make_value(py::handle type, const Fields&... fields) {
    return make_named_tuple(type, {to_python(fields)...});
}

} // namespace choque::python
