#include "conversion/move_result.hpp"

#include <choque/names.hpp>

#include <array>

namespace choque::python {
namespace {

PyTypeObject* move_result_type = nullptr;
/// The object is too large for Python's fast allocator, so the last freed one is kept for reuse.
MoveResultObject* spare_move_result = nullptr;

MoveResult& get_move_result(PyObject* self) {
    return reinterpret_cast<MoveResultObject*>(self)->result;
}

void destroy_move_result(PyObject* self) {
    std::destroy_at(&get_move_result(self));
    MoveResultDeleter()(reinterpret_cast<MoveResultObject*>(self));
    Py_DECREF(move_result_type);
}

template <auto Member>
PyObject* get_value_member(PyObject* self, void* /*closure*/) {
    return call_guarded([&] { return to_python(get_move_result(self).*Member); });
}

template <auto Member>
PyObject* get_list_member(PyObject* self, void* /*closure*/) {
    return call_guarded([&] { return to_python_list(get_move_result(self).*Member); });
}

PyObject* get_status(PyObject* self, void* /*closure*/) {
    return call_guarded([&] { return to_python(name_of(get_move_result(self).status)); });
}

PyObject* format_move_result(PyObject* self) {
    return call_guarded([&]() -> py::object {
        return py::str("MoveResult(position={0.position}, status={0.status!r}, "
                       "grounded={0.grounded}, contacts={0.contacts}, events={0.events})")
            .format(py::handle(self));
    });
}

} // namespace

void MoveResultDeleter::operator()(MoveResultObject* memory) const {
    if (MoveResultObject* previous_spare = std::exchange(spare_move_result, memory)) {
        ::operator delete(previous_spare);
    }
}

MoveResultMemory allocate_move_result() {
    return MoveResultMemory(
        spare_move_result != nullptr
            ? std::exchange(spare_move_result, nullptr)
            : static_cast<MoveResultObject*>(::operator new(sizeof(MoveResultObject))));
}

py::object initialize_move_result(MoveResultMemory memory) {
    return py::reinterpret_steal<py::object>(
        PyObject_Init(&memory.release()->header, move_result_type));
}

void bind_move_result(py::module_& module) {
    static std::array<PyGetSetDef, 14> attributes{{
        {"position", get_value_member<&MoveResult::position>},
        {"status", get_status},
        {"grounded", get_value_member<&MoveResult::grounded>},
        {"on_wall", get_value_member<&MoveResult::on_wall>},
        {"on_left_wall", get_value_member<&MoveResult::on_left_wall>},
        {"on_right_wall", get_value_member<&MoveResult::on_right_wall>},
        {"on_ceiling", get_value_member<&MoveResult::on_ceiling>},
        {"floor", get_value_member<&MoveResult::floor>},
        {"path", get_list_member<&MoveResult::path>},
        {"contacts", get_list_member<&MoveResult::contacts>},
        {"events", get_list_member<&MoveResult::events>},
        {"carried", get_list_member<&MoveResult::carried>},
        {"bumped_targets", get_list_member<&MoveResult::bumped_targets>},
        {},
    }};
    std::array<PyType_Slot, 4> slots{{{Py_tp_dealloc, reinterpret_cast<void*>(destroy_move_result)},
                                      {Py_tp_repr, reinterpret_cast<void*>(format_move_result)},
                                      {Py_tp_getset, attributes.data()},
                                      {}}};
    PyType_Spec specification{.name = "choque._native.MoveResult",
                              .basicsize = sizeof(MoveResultObject),
                              .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION |
                                       Py_TPFLAGS_IMMUTABLETYPE,
                              .slots = slots.data()};
    const py::handle type = take_new_reference(PyType_FromSpec(&specification)).release();
    move_result_type = reinterpret_cast<PyTypeObject*>(type.ptr());
    module.attr("MoveResult") = type;
}

} // namespace choque::python
