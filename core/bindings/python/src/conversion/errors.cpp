#include "conversion/errors.hpp"

#include "conversion/values.hpp"

#include <choque/error.hpp>

#include <array>

namespace choque::python {
namespace {

struct ErrorType {
    const char* code_name;
    const char* class_name; ///< In choque/_errors.py.
};

/// Indexed by ErrorCode.
constexpr std::array<ErrorType, 10> error_types{{{"invalid_argument", "InvalidArgumentError"},
                                                 {"stale_handle", "StaleHandleError"},
                                                 {"invalid_operation", "Error"},
                                                 {"limit_exceeded", "InvalidArgumentError"},
                                                 {"file_access", "FileError"},
                                                 {"file_exists", "FileError"},
                                                 {"invalid_file", "FileError"},
                                                 {"unsupported", "FileError"},
                                                 {"ambiguous_level", "FileError"},
                                                 {"resolver_failure", "Error"}}};
static_assert(error_types.size() == static_cast<std::size_t>(ErrorCode::resolver_failure) + 1);

} // namespace

void translate_error(std::exception_ptr exception) {
    try {
        std::rethrow_exception(std::move(exception));
    } catch (const Error& error) {
        const ErrorType& type = error_types[static_cast<std::size_t>(error.get_code())];
        const py::object error_class = py::module_::import("choque._errors").attr(type.class_name);
        const py::object value =
            error_class(to_python(std::string_view(error.what())), type.code_name);
        PyErr_SetObject(error_class.ptr(), value.ptr());
    }
}

void set_error_from_current_exception() noexcept {
    try {
        translate_error(std::current_exception());
    } catch (py::error_already_set& error) {
        error.restore();
    } catch (const py::builtin_exception& error) {
        error.set_error();
    } catch (const std::bad_alloc&) {
        PyErr_NoMemory();
    } catch (const std::exception& error) {
        PyErr_SetString(PyExc_RuntimeError, error.what());
    }
}

} // namespace choque::python
