#pragma once

#include <pybind11/pybind11.h>

#include <exception>

namespace choque::python {

/// Sets Python's error indicator if `exception` is an Error, and otherwise rethrows it.
void translate_error(std::exception_ptr exception);
/// Sets Python's error indicator from the exception that is being handled.
void set_error_from_current_exception() noexcept;

/// Calls `function` on behalf of Python's C API, which takes null for an error.
template <class Function>
PyObject* call_guarded(const Function& function) noexcept {
    try {
        return function().release().ptr();
    } catch (...) {
        set_error_from_current_exception();
        return nullptr;
    }
}

} // namespace choque::python
