#include "classes/module.hpp"

namespace choque::python {
namespace {

/// A world, and the QueryOptions from a call's keyword arguments.
struct Query {
    Query(py::handle self, const py::kwargs& keywords)
        : world(to_world(self)), filter_adapter(to_instance<GuardedWorld>(self)) {
        for (const auto [key, value] : keywords) {
            const std::string name = to_string(key, "a keyword");
            if (name == "mask") {
                options.mask = to_layers(value, "mask");
            } else if (name == "triggers") {
                options.triggers = to_bool(value);
            } else if (name == "ignore") {
                options.ignore = value.is_none() ? BodyId{} : to_body_id(value, "ignore");
            } else if (name == "filter") {
                filter_adapter.set_function(value);
                options.filter = filter_adapter.get_filter();
            } else {
                throw_keyword_error(name);
            }
        }
    }

    const World& world;
    FilterAdapter filter_adapter;
    QueryOptions options;
};

py::object query_point(py::handle self, py::handle point, const py::kwargs& keywords) {
    const Query query(self, keywords);
    std::vector<Target> targets;
    query.world.query(to_vec2(point, "point"), targets, query.options);
    return to_python_list(targets);
}

py::object query_shape(py::handle self, py::handle shape, const py::kwargs& keywords) {
    const Query query(self, keywords);
    std::vector<Target> targets;
    query.world.query(to_shape(shape), targets, query.options);
    return to_python_list(targets);
}

py::object query_triggers(py::handle self, py::handle body) {
    std::vector<Target> targets;
    to_world(self).query_triggers(to_body_id(body), targets);
    return to_python_list(targets);
}

py::object can_fit(py::handle self, py::handle shape, const py::kwargs& keywords) {
    const Query query(self, keywords);
    return to_python(query.world.can_fit(to_shape(shape), query.options));
}

py::object cast_ray(py::handle self, py::handle start, py::handle displacement,
                    const py::kwargs& keywords) {
    const Query query(self, keywords);
    return to_python(query.world.ray(to_vec2(start, "start"), to_vec2(displacement, "displacement"),
                                     query.options));
}

py::object cast_ray_all(py::handle self, py::handle start, py::handle displacement,
                        const py::kwargs& keywords) {
    const Query query(self, keywords);
    std::vector<Hit> hits;
    query.world.ray_all(to_vec2(start, "start"), to_vec2(displacement, "displacement"), hits,
                        query.options);
    return to_python_list(hits);
}

py::object cast_shape(py::handle self, py::handle shape, py::handle displacement,
                      const py::kwargs& keywords) {
    const Query query(self, keywords);
    return to_python(
        query.world.cast(to_shape(shape), to_vec2(displacement, "displacement"), query.options));
}

py::object find_overlapping_pairs(py::handle self) {
    std::vector<BodyPair> pairs;
    to_world(self).overlapping_pairs(pairs);
    return to_python_list(pairs);
}

} // namespace

void bind_queries(WorldClass& world_class) {
    world_class.def("query_point", query_point, "point"_a)
        .def("query_shape", query_shape, "shape"_a)
        .def("query_triggers", query_triggers, "body"_a)
        .def("can_fit", can_fit, "shape"_a)
        .def("cast_ray", cast_ray, "start"_a, "displacement"_a)
        .def("cast_ray_all", cast_ray_all, "start"_a, "displacement"_a)
        .def("cast_shape", cast_shape, "shape"_a, "displacement"_a)
        .def("find_overlapping_pairs", find_overlapping_pairs);
}

} // namespace choque::python
