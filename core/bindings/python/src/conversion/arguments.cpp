#include "conversion/arguments.hpp"

#include "conversion/values.hpp"

#include <choque/names.hpp>

#include <array>

namespace choque::python {
namespace {

std::string format_rejection(const char* name, py::handle value, const std::string& expected) {
    const py::object text = py::module_::import("reprlib").attr("repr")(value);
    return std::string(name) + " is " + text.cast<std::string>() + "; expected " + expected;
}

/// Returns the items of a sequence of `size` elements, as a tuple.
py::tuple to_items(py::handle value, const char* name, Py_ssize_t size, const char* expected) {
    PyObject* object = value.ptr();
    if (PySequence_Check(object) == 0 || PyUnicode_Check(object) || PyBytes_Check(object)) {
        throw_type_error(name, value, expected);
    }
    py::tuple items(py::reinterpret_borrow<py::object>(value));
    if (PyTuple_GET_SIZE(items.ptr()) != size) {
        throw_type_error(name, value, expected);
    }
    return items;
}

py::handle get_item(py::handle tuple, Py_ssize_t index) {
    return PyTuple_GET_ITEM(tuple.ptr(), index);
}

py::object to_index(py::handle value, const char* name, const char* expected) {
    if (PyIndex_Check(value.ptr()) == 0 || PyBool_Check(value.ptr())) {
        throw_type_error(name, value, expected);
    }
    return take_new_reference(PyNumber_Index(value.ptr()));
}

std::optional<Walker> to_walker(py::handle value) {
    if (value.is_none()) {
        return std::nullopt;
    }
    if (!py::isinstance(value, value_types.walker)) {
        throw_type_error("walker", value, "a choque.Walker or None");
    }
    return Walker{.max_slope = to_number(value.attr("max_slope"), "walker.max_slope"),
                  .snap = to_number(value.attr("snap"), "walker.snap"),
                  .step_up = to_number(value.attr("step_up"), "walker.step_up"),
                  .corner = to_number(value.attr("corner"), "walker.corner"),
                  .top_down = to_bool(value.attr("top_down")),
                  .up_direction = to_vec2(value.attr("up_direction"), "walker.up_direction"),
                  .stops_at_ceilings = to_bool(value.attr("stops_at_ceilings"))};
}

} // namespace

void throw_type_error(const char* name, py::handle value, const std::string& expected) {
    throw py::type_error(format_rejection(name, value, expected));
}

void throw_value_error(const char* name, py::handle value, const std::string& expected) {
    throw Error(format_rejection(name, value, expected));
}

void throw_keyword_error(std::string_view keyword) {
    throw py::type_error("unexpected keyword argument '" + std::string(keyword) + "'");
}

double to_number(py::handle value, const char* name) {
    if (PyFloat_CheckExact(value.ptr())) [[likely]] {
        return PyFloat_AS_DOUBLE(value.ptr());
    }
    const double number = PyLong_CheckExact(value.ptr()) ? PyLong_AsDouble(value.ptr())
                                                         : PyFloat_AsDouble(value.ptr());
    if (number == -1 && PyErr_Occurred() != nullptr) {
        if (PyErr_ExceptionMatches(PyExc_TypeError) == 0) {
            throw py::error_already_set();
        }
        PyErr_Clear();
        throw_type_error(name, value, "a number");
    }
    return number;
}

std::int64_t to_integer(py::handle value, const char* name, std::int64_t min, std::int64_t max) {
    int overflow = 0;
    const std::int64_t integer =
        PyLong_AsLongLongAndOverflow(to_index(value, name, "an integer").ptr(), &overflow);
    if (overflow != 0 || integer < min || integer > max) {
        throw_value_error(name, value,
                          "an integer in [" + std::to_string(min) + ", " + std::to_string(max) +
                              "]");
    }
    return integer;
}

std::uint64_t to_user_data(py::handle value) {
    const py::object integer = to_index(value, "user_data", "an integer");
    const std::uint64_t user_data = PyLong_AsUnsignedLongLong(integer.ptr());
    if (PyErr_Occurred() != nullptr) {
        PyErr_Clear();
        throw_value_error("user_data", value, "an integer in [0, 2**64 - 1]");
    }
    return user_data;
}

bool to_bool(py::handle value) {
    const int truth_value = PyObject_IsTrue(value.ptr());
    if (truth_value < 0) {
        throw py::error_already_set();
    }
    return truth_value != 0;
}

std::string to_string(py::handle value, const char* name) {
    if (!PyUnicode_Check(value.ptr())) {
        throw_type_error(name, value, "a str");
    }
    return py::reinterpret_borrow<py::str>(value);
}

std::filesystem::path to_path(py::handle value) {
    PyObject* bytes = nullptr;
    if (PyUnicode_FSConverter(value.ptr(), static_cast<void*>(&bytes)) == 0) {
        throw py::error_already_set();
    }
    const std::string text = py::reinterpret_steal<py::bytes>(bytes);
    return std::u8string(text.begin(), text.end());
}

Layers to_layers(py::handle value, const char* name) {
    return static_cast<Layers>(to_integer(value, name, -(std::int64_t{1} << 32), UINT32_MAX));
}

BodyId to_body_id(py::handle value, const char* name) {
    if (!PyLong_CheckExact(value.ptr())) [[unlikely]] {
        return to_body_id(to_index(value, name, "a handle from World.add"));
    }
    int overflow = 0; // The result is then -1, which decodes to the null handle.
    return bindings::decode_body_id(PyLong_AsLongLongAndOverflow(value.ptr(), &overflow));
}

Vec2 to_vec2(py::handle value, const char* name) {
    if (PyTuple_Check(value.ptr()) && PyTuple_GET_SIZE(value.ptr()) == 2) [[likely]] {
        return {to_number(get_item(value, 0), name), to_number(get_item(value, 1), name)};
    }
    return to_vec2(to_items(value, name, 2, "a sequence of 2 numbers"), name);
}

Cell to_cell(py::handle value) {
    const py::tuple items = to_items(value, "cell", 2, "(column, row)");
    return {static_cast<int>(to_integer(get_item(items, 0), "cell.column", INT32_MIN, INT32_MAX)),
            static_cast<int>(to_integer(get_item(items, 1), "cell.row", INT32_MIN, INT32_MAX))};
}

Tile to_tile(py::handle value) {
    return static_cast<Tile>(to_integer(value, "tile", 0, UINT16_MAX));
}

std::size_t to_map_index(py::handle value) {
    return to_integer(value, "map_index", 0, limits::max_tile_map_count);
}

Polygon to_polygon(py::handle value) {
    const py::object points = py::isinstance(value, value_types.polygon)
                                  ? value.attr("points")
                                  : py::reinterpret_borrow<py::object>(value);
    Polygon polygon;
    for (const py::handle point : py::tuple(points)) {
        polygon.points.push_back(to_vec2(point, "a point of a polygon"));
    }
    return polygon;
}

Shape to_shape(py::handle value) {
    if (py::isinstance(value, value_types.polygon)) {
        return to_polygon(value);
    }
    const bool is_circle = py::isinstance(value, value_types.circle);
    const py::tuple items = to_items(value, "shape", is_circle ? 3 : 4,
                                     "a Box, Circle or Polygon, or a sequence (x, y, w, h)");
    std::array<double, 4> numbers{};
    for (std::size_t index = 0; index < items.size(); ++index) {
        numbers[index] = to_number(get_item(items, index), "a member of shape");
    }
    const auto [x, y, w, h] = numbers;
    return is_circle ? Shape(Circle{x, y, w}) : Shape(Box{x, y, w, h});
}

Target to_target(py::handle value) {
    const py::tuple items = to_items(value, "target", 4, "a choque.Target");
    if (!get_item(items, 0).is_none()) {
        return {to_body_id(get_item(items, 0), "target.body")};
    }
    return {.cell = to_cell(get_item(items, 1)),
            .map = static_cast<std::uint16_t>(to_map_index(get_item(items, 2))),
            .tile = to_tile(get_item(items, 3))};
}

std::size_t to_name_index(py::handle value, const char* name,
                          std::span<const std::string_view> names) {
    const std::string text = to_string(value, name);
    std::string expected = "one of ";
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (names[index] == text) {
            return index;
        }
        expected.append(index == 0 ? "" : ", ").append(names[index]);
    }
    throw_value_error(name, value, expected);
}

BodyOptions to_body_options(const py::kwargs& keywords, BodyOptions options) {
    for (const auto [key, value] : keywords) {
        const std::string name = to_string(key, "a keyword");
        if (name == "kind") {
            options.kind = static_cast<Kind>(to_name_index(value, "kind", kind_names));
        } else if (name == "response") {
            options.response =
                static_cast<Response>(to_name_index(value, "response", response_names));
        } else if (name == "one_way") {
            options.one_way = static_cast<OneWay>(to_name_index(value, "one_way", one_way_names));
        } else if (name == "layers") {
            options.layers = to_layers(value, "layers");
        } else if (name == "mask") {
            options.mask = to_layers(value, "mask");
        } else if (name == "overlap_mask") {
            options.overlap_mask = to_layers(value, "overlap_mask");
        } else if (name == "walker") {
            options.walker = to_walker(value);
        } else if (name == "user_data") {
            options.user_data = to_user_data(value);
        } else if (name == "movable") {
            options.movable = to_bool(value);
        } else if (name == "pushable") {
            options.pushable = to_bool(value);
        } else if (name == "carries_riders") {
            options.carries_riders = to_bool(value);
        } else if (name == "continues_on_crush") {
            options.continues_on_crush = to_bool(value);
        } else {
            throw_keyword_error(name);
        }
    }
    return options;
}

void FilterAdapter::set_function(py::handle function) {
    if (!function.is_none() && PyCallable_Check(function.ptr()) == 0) {
        throw_type_error("filter", function, "a callable or None");
    }
    function_ = function.is_none() ? py::handle() : function;
}

bool FilterAdapter::operator()(const Target& target) const {
    const GuardedWorld::FilterScope scope(world_);
    return to_bool(function_(to_python(target)));
}

} // namespace choque::python
