#pragma once

#include "common/body_handle.hpp"
#include "common/guarded_world.hpp"

#include <pybind11/pybind11.h>

#include <filesystem>
#include <span>
#include <string_view>

// Conversion of Python arguments. `name` is the parameter's name, for the error message.
namespace choque::python {

namespace py = pybind11;
using bindings::GuardedWorld;

/// Throws TypeError with "<name> is <value>; expected <expected>".
[[noreturn]] void throw_type_error(const char* name, py::handle value, const std::string& expected);
/// Throws Error with the same message.
[[noreturn]] void throw_value_error(const char* name, py::handle value,
                                    const std::string& expected);
/// Throws TypeError for a keyword argument that the function lacks.
[[noreturn]] void throw_keyword_error(std::string_view keyword);

/// Returns the C++ object of `instance`, whose type is the bound class of `Value`.
template <class Value>
Value& get_instance_value(py::handle instance) {
    const auto value =
        reinterpret_cast<py::detail::instance*>(instance.ptr())->get_value_and_holder();
    if (!value.holder_constructed()) [[unlikely]] {
        throw py::type_error("the object is uninitialized; expected one whose __init__ has run");
    }
    return *value.value_ptr<Value>();
}

/// Likewise, after a check of the type. pybind11's own conversion accepts an uninitialized object.
template <class Value>
Value& to_instance(py::handle value, const char* name = "self") {
    const py::handle type = py::type::handle_of<Value>();
    if (!py::type::handle_of(value).is(type)) {
        throw_type_error(name, value, "a choque." + type.attr("__name__").cast<std::string>());
    }
    return get_instance_value<Value>(value);
}

inline const World& to_world(py::handle self) {
    return to_instance<GuardedWorld>(self).get_world();
}
inline World& to_mutable_world(py::handle self) {
    return to_instance<GuardedWorld>(self).get_mutable_world();
}

double to_number(py::handle value, const char* name);
std::int64_t to_integer(py::handle value, const char* name, std::int64_t min, std::int64_t max);
std::uint64_t to_user_data(py::handle value);
/// Accepts any object that has a truth value, such as an element of pygame's key state.
bool to_bool(py::handle value);
std::string to_string(py::handle value, const char* name);
std::filesystem::path to_path(py::handle value);
/// Accepts negative values too, such as ~2.
Layers to_layers(py::handle value, const char* name);
BodyId to_body_id(py::handle value, const char* name = "body");
Vec2 to_vec2(py::handle value, const char* name);
Cell to_cell(py::handle value);
Tile to_tile(py::handle value);
std::size_t to_map_index(py::handle value);
Polygon to_polygon(py::handle value);
Shape to_shape(py::handle value);
Target to_target(py::handle value);
/// Returns the index of `value` in `names`.
std::size_t to_name_index(py::handle value, const char* name,
                          std::span<const std::string_view> names);
/// Returns `options` with the members that `keywords` names replaced.
BodyOptions to_body_options(const py::kwargs& keywords, BodyOptions options);

/// Adapts a Python callable. It must outlive the call that receives get_filter().
class FilterAdapter {
public:
    explicit FilterAdapter(const GuardedWorld& world) : world_(world) {}

    /// `function` may be None, and must outlive this object.
    void set_function(py::handle function);
    [[nodiscard]] TargetFilter get_filter() const {
        return function_ ? TargetFilter(*this) : TargetFilter();
    }
    bool operator()(const Target& target) const;

private:
    const GuardedWorld& world_;
    py::handle function_;
};

} // namespace choque::python
