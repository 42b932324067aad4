#include "classes/module.hpp"

#include <choque/io/level.hpp>

#include <algorithm>

namespace choque::python {
namespace {

/// A level, with its objects and rooms converted once, so that lookups return the same tuples.
struct LoadedLevel {
    explicit LoadedLevel(io::Level source)
        : level(std::move(source)), objects(to_python_list(level.scene.data.objects)),
          rooms(to_python_list(level.scene.data.rooms)) {
        py::list body_list;
        for (const io::SceneBody& body : level.scene.bodies) {
            body_list.append(make_value(value_types.level_body,
                                        bindings::encode_scene_body_id(body_list.size()), body.name,
                                        body.tag, get_object(io::find_object(level.scene, body))));
        }
        bodies = py::tuple(body_list);
    }

    [[nodiscard]] py::object get_object(const io::LevelObject* object) const {
        return object != nullptr ? py::object(objects[object - level.scene.data.objects.data()])
                                 : py::none();
    }

    io::Level level;
    py::tuple objects, rooms, bodies;
};

const LoadedLevel& to_level(py::handle self) { return to_instance<LoadedLevel>(self); }
const io::Scene& to_scene(py::handle self) { return to_level(self).level.scene; }

io::LevelOptions to_level_options(const py::kwargs& keywords) {
    io::LevelOptions options;
    for (const auto [key, value] : keywords) {
        const std::string name = to_string(key, "a keyword");
        if (name == "level") {
            options.level = to_string(value, "level");
        } else if (name == "choices") {
            for (const auto [part_id, role] : py::dict(py::reinterpret_borrow<py::object>(value))) {
                options.choices.push_back(
                    {to_string(part_id, "a key of choices"),
                     static_cast<io::Role>(to_name_index(role, "a role", io::role_names))});
            }
        } else if (name == "default_rules") {
            options.default_rules = to_bool(value);
        } else if (name == "tile_size") {
            options.tile_size = to_vec2(value, "tile_size");
        } else if (name == "add_player") {
            options.add_player = to_bool(value);
        } else if (name == "whole_world") {
            options.whole_world = to_bool(value);
        } else {
            throw_keyword_error(name);
        }
    }
    return options;
}

py::object load_python_level(py::handle path, const py::kwargs& keywords) {
    return py::cast(
        std::make_unique<LoadedLevel>(io::load_level(to_path(path), to_level_options(keywords))));
}

py::object parse_python_level(py::handle text, py::handle path, const py::kwargs& keywords) {
    const std::string bytes = PyBytes_Check(text.ptr())
                                  ? std::string(py::reinterpret_borrow<py::bytes>(text))
                                  : to_string(text, "text");
    return py::cast(std::make_unique<LoadedLevel>(
        io::parse_level(bytes, to_path(path), to_level_options(keywords))));
}

py::object get_player(py::handle self) {
    const std::vector<io::SceneBody>& bodies = to_scene(self).bodies;
    const auto player = std::ranges::find(bodies, true, &io::SceneBody::player);
    return player != bodies.end()
               ? to_python(bindings::encode_scene_body_id(player - bodies.begin()))
               : py::none();
}

py::object get_level_bounds(py::handle self) { return to_python(to_scene(self).bounds); }

py::object get_character(py::handle self) {
    const std::optional<CharacterSettings>& character = to_scene(self).character;
    return character ? py::cast(CharacterSettings(*character)) : py::none();
}

template <auto Member>
py::object get_level_tuple(py::handle self) {
    return to_level(self).*Member;
}

template <auto Member>
py::object get_level_messages(py::handle self) {
    return to_python_list(to_level(self).level.*Member);
}

py::object create_world(py::handle self) {
    return make_python_world(io::make_world(to_scene(self)));
}

py::object find_level_object(py::handle self, py::handle body) {
    const Target target{body.is_none() ? BodyId{} : to_body_id(body)};
    return to_level(self).get_object(io::find_object(to_scene(self), target));
}

py::object convert_tile_data(const io::TileData* data) {
    return data != nullptr ? to_python(*data) : py::none();
}

py::object find_target_tile_data(py::handle self, py::handle target) {
    return convert_tile_data(io::find_tile_data(to_scene(self), to_target(target)));
}

py::object find_tile_data_at(py::handle self, py::handle point) {
    return convert_tile_data(to_scene(self).data.find_tile_data_at(to_vec2(point, "point")));
}

py::object find_room_at(py::handle self, py::handle point) {
    const io::LevelData& data = to_scene(self).data;
    const io::Room* room = data.find_room_at(to_vec2(point, "point"));
    return room != nullptr ? py::object(to_level(self).rooms[room - data.rooms.data()])
                           : py::none();
}

} // namespace

void bind_level(py::module_& module) {
    py::class_<LoadedLevel>(module, "Level", "A level's geometry and game data.", py::is_final())
        .def_property_readonly("player", get_player)
        .def_property_readonly("bounds", get_level_bounds)
        .def_property_readonly("character", get_character)
        .def_property_readonly("bodies", get_level_tuple<&LoadedLevel::bodies>)
        .def_property_readonly("objects", get_level_tuple<&LoadedLevel::objects>)
        .def_property_readonly("rooms", get_level_tuple<&LoadedLevel::rooms>)
        .def_property_readonly("report", get_level_messages<&io::Level::report>)
        .def_property_readonly("warnings", get_level_messages<&io::Level::warnings>)
        .def("create_world", create_world)
        .def("find_object", find_level_object, "body"_a)
        .def("find_tile_data", find_target_tile_data, "target"_a)
        .def("find_tile_data_at", find_tile_data_at, "point"_a)
        .def("find_room_at", find_room_at, "point"_a);
    module.def("load_level", load_python_level, "path"_a,
               "Loads a scene, a Tiled map or world, an LDtk project or level, or a grid.");
    module.def("parse_level", parse_python_level, "text"_a, "path"_a,
               "Like load_level, from `text`. `path` resolves relative references.");
}

} // namespace choque::python
