#include "classes/module.hpp"

#include <array>

// A change converts its arguments before it calls to_mutable_world(), because a conversion can run
// Python code, and so let another thread start a filter.
namespace choque::python {
namespace {

/// Indexed by Anchor.
constexpr std::array<std::string_view, 4> anchor_names{"feet", "center", "head", "top_left"};

std::unique_ptr<GuardedWorld> make_world(py::handle tiles) {
    return std::make_unique<GuardedWorld>(
        tiles.is_none() ? World() : World(to_instance<TileMap>(tiles, "tiles")));
}

py::object copy_world(py::handle self) { return make_python_world(to_world(self)); }

py::object contains_body(py::handle self, py::handle body) {
    return to_python(to_world(self).contains(to_body_id(body)));
}

py::object add_body(py::handle self, py::handle shape, const py::kwargs& keywords) {
    const Shape new_shape = to_shape(shape);
    const BodyOptions options = to_body_options(keywords, {});
    return to_python(to_mutable_world(self).add(new_shape, options));
}

void remove_body(py::handle self, py::handle body) {
    const BodyId id = to_body_id(body);
    to_mutable_world(self).remove(id);
}

py::object get_bodies(py::handle self) { return to_python_list(to_world(self).bodies()); }

template <auto Getter>
py::object get_body_value(py::handle self, py::handle body) {
    return to_python((to_world(self).*Getter)(to_body_id(body)));
}

void set_position(py::handle self, py::handle body, py::handle position) {
    const BodyId id = to_body_id(body);
    const Vec2 new_position = to_vec2(position, "position");
    to_mutable_world(self).set_position(id, new_position);
}

void set_shape(py::handle self, py::handle body, py::handle shape) {
    const BodyId id = to_body_id(body);
    const Shape new_shape = to_shape(shape);
    to_mutable_world(self).set_shape(id, new_shape);
}

py::object set_options(py::handle self, py::handle body, const py::kwargs& keywords) {
    const BodyId id = to_body_id(body);
    const BodyOptions options = to_body_options(keywords, to_world(self).options(id));
    to_mutable_world(self).set_options(id, options);
    return py::none();
}

py::object try_resize(py::handle self, py::handle body, py::handle size, py::handle anchor) {
    const BodyId id = to_body_id(body);
    const Vec2 new_size = to_vec2(size, "size");
    const auto fixed_point = static_cast<Anchor>(to_name_index(anchor, "anchor", anchor_names));
    return to_python(to_mutable_world(self).try_resize(id, new_size, fixed_point));
}

py::object get_tile_map_count(py::handle self) {
    return to_python(to_world(self).tile_maps().size());
}

py::object copy_tiles(py::handle self, py::handle map_index) {
    return py::cast(TileMap(to_world(self).tiles(to_map_index(map_index))));
}

void set_tiles(py::handle self, py::handle tiles, py::handle map_index) {
    const std::size_t index = to_map_index(map_index);
    to_mutable_world(self).set_tiles(to_instance<TileMap>(tiles, "tiles"), index);
}

py::object get_tile(py::handle self, py::handle cell, py::handle map_index) {
    const Cell tile_cell = to_cell(cell);
    return to_python(to_world(self).tiles(to_map_index(map_index)).at(tile_cell));
}

py::object set_tile(py::handle self, py::handle cell, py::handle tile, py::handle map_index) {
    const Cell tile_cell = to_cell(cell);
    const Tile new_tile = to_tile(tile);
    const std::size_t index = to_map_index(map_index);
    to_mutable_world(self).set_tile(tile_cell, new_tile, index);
    return py::none();
}

py::object take_snapshot(py::handle self) { return py::cast(to_world(self).snapshot()); }

void restore_snapshot(py::handle self, py::handle snapshot) {
    to_mutable_world(self).restore(to_instance<Snapshot>(snapshot, "snapshot"));
}

py::object compute_hash(py::handle self) { return to_python(to_world(self).hash()); }

} // namespace

py::object make_python_world(World world) {
    return py::cast(std::make_unique<GuardedWorld>(std::move(world)));
}

WorldClass bind_world(py::module_& module) {
    const py::class_<Snapshot> snapshot_type(module, "Snapshot", "A world's state, for rollback.",
                                             py::is_final());
    const py::arg_v map_index_argument = "map_index"_a = 0;
    WorldClass type(module, "World", "A set of bodies and tile maps.", py::is_final());
    define_copy_methods(type, copy_world);
    type.def(py::init(&make_world), "tiles"_a = py::none())
        .def("__contains__", contains_body, "body"_a)
        .def("add", add_body, "shape"_a, "Adds a body, and returns its handle.")
        .def("remove", remove_body, "body"_a)
        .def("get_bodies", get_bodies)
        .def("get_position", get_body_value<&World::position>, "body"_a)
        .def("get_bounds", get_body_value<&World::bounds>, "body"_a)
        .def("get_shape", get_body_value<&World::shape>, "body"_a)
        .def("get_options", get_body_value<&World::options>, "body"_a)
        .def("get_surface_contacts", get_body_value<&World::touching>, "body"_a)
        .def("set_position", set_position, "body"_a, "position"_a, "Teleports a body.")
        .def("set_shape", set_shape, "body"_a, "shape"_a)
        .def("set_options", set_options, "body"_a, "Changes only the options that are given.")
        .def("try_resize", try_resize, "body"_a, "size"_a, "anchor"_a = "feet")
        .def_property_readonly("tile_map_count", get_tile_map_count)
        .def("copy_tiles", copy_tiles, map_index_argument)
        .def("set_tiles", set_tiles, "tiles"_a, map_index_argument)
        .def("get_tile", get_tile, "cell"_a, map_index_argument)
        .def("set_tile", set_tile, "cell"_a, "tile"_a, map_index_argument)
        .def("take_snapshot", take_snapshot)
        .def("restore_snapshot", restore_snapshot, "snapshot"_a)
        .def("compute_hash", compute_hash);
    return type;
}

} // namespace choque::python
