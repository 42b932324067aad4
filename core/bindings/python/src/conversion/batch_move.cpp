#include "conversion/moves.hpp"
#include "conversion/values.hpp"

#include <choque/format.hpp>

#include <cmath>
#include <cstring>

namespace choque::python {
namespace {

/// The values of an argument: a view of a suitable buffer, or else each item, converted.
template <class Value>
class BatchArgument {
public:
    /// `format_codes` has the buffer formats that match the 8-byte members of `Value`.
    template <class Converter>
    BatchArgument(py::handle source, std::string_view format_codes, const Converter& convert) {
        if (!try_view_buffer(source, format_codes)) {
            // A tuple cannot change while a conversion runs Python code.
            const py::tuple items(py::reinterpret_borrow<py::object>(source));
            converted_values_.resize(items.size());
            for (std::size_t index = 0; index < converted_values_.size(); ++index) {
                converted_values_[index] = convert(PyTuple_GET_ITEM(items.ptr(), index));
            }
            values_ = converted_values_;
        }
    }

    [[nodiscard]] std::span<const Value> get_values() const { return values_; }

private:
    /// The buffer must have a single dimension, or one `Value` in each row.
    bool try_view_buffer(py::handle source, std::string_view format_codes) {
        if (PyObject_CheckBuffer(source.ptr()) == 0 ||
            PyObject_GetBuffer(source.ptr(), &view_, PyBUF_C_CONTIGUOUS | PyBUF_FORMAT) != 0) {
            PyErr_Clear();
            return false;
        }
        view_owner_.reset(&view_);
        const bool has_valid_shape =
            view_.ndim == 1 ? view_.len % sizeof(Value) == 0
                            : view_.ndim == 2 && view_.shape[1] * view_.itemsize == sizeof(Value);
        if (view_.itemsize != 8 || std::strlen(view_.format) != 1 ||
            !format_codes.contains(view_.format[0]) || !has_valid_shape ||
            reinterpret_cast<std::uintptr_t>(view_.buf) % alignof(Value) != 0) {
            return false;
        }
        values_ = {static_cast<const Value*>(view_.buf), view_.len / sizeof(Value)};
        return true;
    }

    Py_buffer view_{};
    std::unique_ptr<Py_buffer, void (*)(Py_buffer*)> view_owner_{nullptr, PyBuffer_Release};
    std::vector<Value> converted_values_;
    std::span<const Value> values_;
};

[[noreturn]] void throw_batch_error(const World& world, std::size_t index, std::uint64_t body,
                                    Vec2 displacement) {
    const std::string subscript = "[" + std::to_string(index) + "] is ";
    if (!world.contains(bindings::decode_body_id(body))) {
        throw Error("move_many: bodies" + subscript + std::to_string(body) +
                        "; expected a live body",
                    ErrorCode::stale_handle);
    }
    throw Error("move_many: displacements" + subscript + "(" + format_decimal(displacement.x) +
                ", " + format_decimal(displacement.y) + "); expected components within +-" +
                std::to_string(limits::max_displacement) + " px");
}

/// Throws before the first move, so that an invalid argument changes nothing.
void validate_batch(const World& world, std::span<const std::uint64_t> bodies,
                    std::span<const Vec2> displacements) {
    if (bodies.size() != displacements.size()) {
        throw Error("move_many: len(displacements) is " + std::to_string(displacements.size()) +
                    "; expected len(bodies), which is " + std::to_string(bodies.size()));
    }
    for (std::size_t index = 0; index < bodies.size(); ++index) {
        const Vec2& displacement = displacements[index];
        if (!world.contains(bindings::decode_body_id(bodies[index])) ||
            !(std::abs(displacement.x) <= limits::max_displacement &&
              std::abs(displacement.y) <= limits::max_displacement)) [[unlikely]] {
            throw_batch_error(world, index, bodies[index], displacement);
        }
    }
}

/// One value for each move, in a bytes object.
template <class Value>
class Column {
public:
    explicit Column(std::size_t size)
        : bytes_(take_new_reference(PyBytes_FromStringAndSize(nullptr, size * sizeof(Value)))),
          data_(PyBytes_AS_STRING(bytes_.ptr())) {}

    void set_value(std::size_t index, Value value) {
        std::memcpy(data_ + index * sizeof value, &value, sizeof value);
    }
    [[nodiscard]] py::object get_bytes() const { return bytes_; }
    [[nodiscard]] py::object make_view() const
        requires std::same_as<Value, double>
    {
        static PyObject* const method_name = PyUnicode_InternFromString("cast");
        static PyObject* const format = PyUnicode_InternFromString("d");
        const py::object byte_view = take_new_reference(PyMemoryView_FromObject(bytes_.ptr()));
        return take_new_reference(PyObject_CallMethodOneArg(byte_view.ptr(), method_name, format));
    }

private:
    py::object bytes_;
    char* data_;
};

py::object move_many(py::handle self, py::handle body_source, py::handle displacement_source) {
    const BatchArgument<std::uint64_t> body_argument(body_source, "qQlL", [](py::handle item) {
        return bindings::encode_body_id(to_body_id(item, "an item of bodies"));
    });
    const BatchArgument<Vec2> displacement_argument(displacement_source, "d", [](py::handle item) {
        return to_vec2(item, "an item of displacements");
    });
    const std::span bodies = body_argument.get_values();
    const std::span displacements = displacement_argument.get_values();
    const std::size_t count = bodies.size();
    Column<double> x_column(count);
    Column<double> y_column(count);
    Column<bool> grounded_column(count);
    Column<bool> wall_column(count);
    Column<bool> ceiling_column(count);
    std::vector<Event> events;

    World& world = to_mutable_world(self);
    validate_batch(world, bodies, displacements);
    const MoveOptions options;
    for (std::size_t index = 0; index < count; ++index) {
        const MoveResult result =
            world.move(bindings::decode_body_id(bodies[index]), displacements[index], options);
        x_column.set_value(index, result.position.x);
        y_column.set_value(index, result.position.y);
        grounded_column.set_value(index, result.grounded);
        wall_column.set_value(index, result.on_wall);
        ceiling_column.set_value(index, result.on_ceiling);
        for (const Event& event : result.events) {
            events.push_back(event);
        }
    }
    return make_value(value_types.batch_result, x_column.make_view(), y_column.make_view(),
                      grounded_column.get_bytes(), wall_column.get_bytes(),
                      ceiling_column.get_bytes(), to_python_list(events));
}

} // namespace

// This also gives the module an optimized copy of pybind11's dispatcher, which every method uses.
void bind_batch_move(py::handle world_class) {
    world_class.attr("move_many") = py::cpp_function(
        move_many, py::name("move_many"), py::is_method(world_class), py::arg("bodies"),
        py::arg("displacements"), "Moves each body by its displacement, in order.");
}

} // namespace choque::python
