#pragma once

#include "conversion/errors.hpp"
#include "conversion/values.hpp"

#include <new>

// choque.MoveResult uses Python's C API, because pybind11 takes several times as long as a move to
// create an object or read an attribute. Each attribute is converted when it is read.
namespace choque::python {

struct MoveResultObject {
    PyObject header;
    MoveResult result;
};

struct MoveResultDeleter {
    void operator()(MoveResultObject* memory) const;
};
using MoveResultMemory = std::unique_ptr<MoveResultObject, MoveResultDeleter>;

void bind_move_result(py::module_& module);
/// Returns uninitialized memory.
MoveResultMemory allocate_move_result();
/// Returns the Python object in `memory`, whose `result` is constructed.
py::object initialize_move_result(MoveResultMemory memory);

/// Returns the result of `make_move()` as a Python object, without copying it.
template <class MoveFunction>
py::object make_move_result(const MoveFunction& make_move) {
    MoveResultMemory memory = allocate_move_result();
    ::new (&memory->result) MoveResult(make_move());
    return initialize_move_result(std::move(memory));
}

} // namespace choque::python
