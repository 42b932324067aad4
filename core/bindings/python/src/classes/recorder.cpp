#include "classes/module.hpp"

#include <choque/io/recorder.hpp>

namespace choque::python {
namespace {

struct ClosableRecorder {
    std::unique_ptr<io::Recorder> recorder; ///< Null after close().
};

io::Recorder& to_open_recorder(py::handle self) {
    const auto& recorder = to_instance<ClosableRecorder>(self).recorder;
    if (!recorder) {
        throw Error("the recorder is closed; expected an open one", ErrorCode::invalid_operation);
    }
    return *recorder;
}

ClosableRecorder make_recorder(py::handle world, py::handle path, py::handle max_byte_count,
                               py::handle backup_count) {
    const io::RecorderOptions options{
        .file = path.is_none() ? std::filesystem::path() : to_path(path),
        .most_bytes = std::size_t(to_integer(max_byte_count, "max_byte_count", 0, INT64_MAX)),
        .backup_count = std::size_t(to_integer(backup_count, "backup_count", 0, UINT16_MAX))};
    return {std::make_unique<io::Recorder>(
        to_instance<GuardedWorld>(world, "world").get_mutable_world(), options)};
}

py::object enter_recorder(py::handle self) { return py::reinterpret_borrow<py::object>(self); }

void close_recorder(py::handle self) { to_instance<ClosableRecorder>(self).recorder.reset(); }

void exit_recorder(py::handle self, const py::args& /*exception*/) { close_recorder(self); }

void set_body_name(py::handle self, py::handle body, py::handle name) {
    const BodyId id = to_body_id(body);
    const std::string text = to_string(name, "name");
    to_open_recorder(self).name(id, text);
}

void end_frame(py::handle self) { to_open_recorder(self).end_frame(); }

void save_recording(py::handle self, py::handle path) {
    const std::filesystem::path file = to_path(path);
    to_open_recorder(self).save(file);
}

} // namespace

void bind_recorder(py::module_& module) {
    const io::RecorderOptions defaults;
    py::class_<ClosableRecorder>(module, "Recorder",
                                 "Records every change to a world, to a file or to memory.",
                                 py::is_final())
        .def(py::init(&make_recorder), "world"_a, "path"_a = py::none(), py::kw_only(),
             "max_byte_count"_a = defaults.most_bytes, "backup_count"_a = defaults.backup_count)
        .def("__enter__", enter_recorder)
        .def("__exit__", exit_recorder)
        .def("set_name", set_body_name, "body"_a, "name"_a)
        .def("end_frame", end_frame, "Call once per game frame.")
        .def("save", save_recording, "path"_a)
        .def("close", close_recorder);
}

} // namespace choque::python
