#pragma once

#include "conversion/arguments.hpp"
#include "conversion/values.hpp"

// The parts of the module choque._native. choque/_native.pyi has their signatures.
namespace choque::python {

using namespace py::literals;
using WorldClass = py::class_<GuardedWorld>;

void bind_tile_map(py::module_& module);
WorldClass bind_world(py::module_& module);
void bind_queries(WorldClass& world_class);
void bind_character(py::module_& module, WorldClass& world_class);
void bind_level(py::module_& module);
void bind_recorder(py::module_& module);

/// Gives a class the methods that copy.copy and copy.deepcopy call.
inline void define_copy_methods(py::handle type, py::object (*copy)(py::handle self)) {
    type.attr("__copy__") = py::cpp_function(copy, py::name("__copy__"), py::is_method(type));
    type.attr("__deepcopy__") =
        py::cpp_function([copy](py::handle self, py::handle /*memo*/) { return copy(self); },
                         py::name("__deepcopy__"), py::is_method(type));
}

template <class Value>
py::object copy_instance(py::handle self) {
    return py::cast(Value(to_instance<Value>(self)));
}

py::object make_python_world(World world);

} // namespace choque::python
