#include "conversion/moves.hpp"

#include "conversion/move_result.hpp"

#include <array>

// World.move and World.preview bypass pybind11's dispatcher, which takes longer than a move.
namespace choque::python {
namespace {

[[gnu::noinline]] void parse_move_keywords(py::handle keywords, PyObject* const* values,
                                           MoveOptions& options, FilterAdapter& filter_adapter) {
    for (const py::handle keyword : keywords) {
        const py::handle value = *values++;
        const std::string name = to_string(keyword, "a keyword");
        if (name == "drop_through") {
            options.drop_through = to_bool(value);
        } else if (name == "filter") {
            filter_adapter.set_function(value);
            options.filter = filter_adapter.get_filter();
        } else {
            throw_keyword_error(name);
        }
    }
}

[[noreturn]] void throw_argument_count_error(Py_ssize_t count) {
    throw py::type_error("got " + std::to_string(count) +
                         " positional arguments; expected 2: body and (dx, dy)");
}

template <bool IsPreview>
PyObject* call_move(PyObject* self, PyObject* const* arguments, Py_ssize_t positional_count,
                    PyObject* keywords) {
    return call_guarded([&] {
        if (positional_count != 2) [[unlikely]] {
            throw_argument_count_error(positional_count);
        }
        GuardedWorld& world = get_instance_value<GuardedWorld>(self);
        const BodyId body = to_body_id(arguments[0]);
        const Vec2 displacement = to_vec2(arguments[1], "displacement");
        MoveOptions options;
        FilterAdapter filter_adapter(world);
        if (keywords != nullptr) [[unlikely]] {
            parse_move_keywords(keywords, arguments + positional_count, options, filter_adapter);
        }
        return make_move_result([&] {
            return IsPreview ? world.get_world().preview(body, displacement, options)
                             : world.get_mutable_world().move(body, displacement, options);
        });
    });
}

template <bool IsPreview>
PyMethodDef define_move_method(const char* name, const char* docstring) {
    // The detour through void (*)() is the documented way to avoid -Wcast-function-type.
    return {name, reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(call_move<IsPreview>)),
            METH_FASTCALL | METH_KEYWORDS, docstring};
}

} // namespace

void bind_moves(py::handle world_class) {
    static std::array methods{
        define_move_method<false>(
            "move", "move($self, body, displacement, /, *, drop_through=False, filter=None)\n--\n\n"
                    "Moves a body as far as the solids allow."),
        define_move_method<true>(
            "preview",
            "preview($self, body, displacement, /, *, drop_through=False, filter=None)\n--\n\n"
            "Returns the result of a move, without making it.")};
    for (PyMethodDef& method : methods) {
        world_class.attr(method.ml_name) = take_new_reference(
            PyDescr_NewMethod(reinterpret_cast<PyTypeObject*>(world_class.ptr()), &method));
    }
}

} // namespace choque::python
