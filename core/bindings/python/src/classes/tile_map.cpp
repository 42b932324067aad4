#include "classes/module.hpp"

#include <choque/names.hpp>

namespace choque::python {
namespace {

TileMap make_tile_map(py::handle tile_size, py::handle origin) {
    return TileMap(to_vec2(tile_size, "tile_size"), to_vec2(origin, "origin"));
}

py::object parse_rows(py::handle rows, py::handle tile_size, py::handle origin) {
    if (PyUnicode_Check(rows.ptr())) {
        throw_type_error("rows", rows, "a list of str");
    }
    std::vector<std::string> texts;
    for (const py::handle row : rows) {
        texts.push_back(to_string(row, "a row"));
    }
    return py::cast(TileMap::from_rows({texts.begin(), texts.end()},
                                       to_vec2(tile_size, "tile_size"), to_vec2(origin, "origin")));
}

py::object add_kind(py::handle self, const py::kwargs& keywords) {
    TileKind kind;
    for (const auto [key, value] : keywords) {
        const std::string name = to_string(key, "a keyword");
        if (name == "name") {
            kind.name = to_string(value, "name");
        } else if (name == "polygons") {
            for (const py::handle polygon : value) {
                kind.polygons.push_back(to_polygon(polygon));
            }
        } else if (name == "one_way") {
            kind.one_way = static_cast<OneWay>(to_name_index(value, "one_way", one_way_names));
        } else if (name == "trigger") {
            kind.trigger = to_bool(value);
        } else if (name == "layers") {
            kind.layers = to_layers(value, "layers");
        } else if (name == "user_data") {
            kind.user_data = to_user_data(value);
        } else {
            throw_keyword_error(name);
        }
    }
    return to_python(to_instance<TileMap>(self).add_kind(kind));
}

py::object get_kind(py::handle self, py::handle tile) {
    // A copy, because converting to or from Python can run code that changes the map.
    const TileMap tiles = to_instance<TileMap>(self);
    return to_python(tiles.kinds()[to_integer(tile, "tile", 0, tiles.kinds().size() - 1)]);
}

py::object get_extent(py::handle self) {
    const std::optional<CellRange> extent = to_instance<TileMap>(self).extent();
    return extent ? py::object(py::make_tuple(to_python(extent->first), to_python(extent->last)))
                  : py::none();
}

} // namespace

void bind_tile_map(py::module_& module) {
    module.attr("EMPTY_TILE") = empty_tile;
    module.attr("SOLID_TILE") = solid_tile;
    const py::arg_v tile_size_argument = "tile_size"_a = to_python(TileMap().tile_size());
    const py::arg_v origin_argument = "origin"_a = to_python(Vec2{});

    py::class_<TileMap> type(module, "TileMap", "A grid of tiles that grows in every direction.",
                             py::is_final());
    define_copy_methods(type, copy_instance<TileMap>);
    type.def(py::init(&make_tile_map), tile_size_argument, origin_argument)
        .def_static("from_rows", parse_rows, "rows"_a, tile_size_argument, origin_argument,
                    "Parses text: 0, . and space are empty, and any other character is solid.")
        .def_property_readonly(
            "tile_size",
            +[](py::handle self) { return to_python(to_instance<TileMap>(self).tile_size()); })
        .def_property_readonly(
            "origin",
            +[](py::handle self) { return to_python(to_instance<TileMap>(self).origin()); })
        .def_property_readonly("extent", get_extent)
        .def_property_readonly(
            "kind_count",
            +[](py::handle self) { return to_python(to_instance<TileMap>(self).kinds().size()); })
        .def("add_kind", add_kind)
        .def("get_kind", get_kind, "tile"_a)
        .def(
            "get_tile",
            +[](py::handle self, py::handle cell) {
                return to_python(to_instance<TileMap>(self).at(to_cell(cell)));
            },
            "cell"_a)
        .def(
            "set_tile",
            +[](py::handle self, py::handle cell, py::handle tile) {
                to_instance<TileMap>(self).set(to_cell(cell), to_tile(tile));
            },
            "cell"_a, "tile"_a)
        .def(
            "find_cell",
            +[](py::handle self, py::handle point) {
                return to_python(to_instance<TileMap>(self).cell_at(to_vec2(point, "point")));
            },
            "point"_a)
        .def(
            "get_shapes",
            +[](py::handle self, py::handle cell) {
                return to_python_list(to_instance<TileMap>(self).shapes_at(to_cell(cell)));
            },
            "cell"_a);
}

} // namespace choque::python
