#include <choque/io/reach.hpp>

#include "parsing/json_writer.hpp"

#include <format>

namespace choque::io {
namespace {

void write_targets(std::string& out, const Scene& scene, const ReachResult& result) {
    JsonWriter list_writer(out, "[]");
    for (const ReachedTarget& target : result.targets) {
        JsonWriter target_writer(list_writer.begin_entry(), "{}");
        target_writer.write_string("name", get_target_name(scene, target));
        target_writer.write_bool("reachable", target.route.has_value());
        if (target.route) {
            target_writer.write_number("frames", target.frame_count);
        }
    }
}

void write_floors(std::string& out, const ReachResult& result, FloorStatus status) {
    JsonWriter list_writer(out, "[]");
    for (const Floor& floor : result.floors) {
        if (floor.status == status) {
            JsonWriter floor_writer(list_writer.begin_entry(), "{}");
            append_numbers(floor_writer.write_key("bounds"),
                           {floor.bounds.x, floor.bounds.y, floor.bounds.w, floor.bounds.h});
        }
    }
}

} // namespace

std::string get_target_name(const Scene& scene, const ReachedTarget& target) {
    const std::string& name = scene.bodies[target.body.index].name;
    return name.empty() ? std::format("#{}", target.body.index) : name;
}

std::string format_reach_json(const Scene& scene, const ReachResult& result) {
    std::string text;
    {
        JsonWriter object_writer(text, "{}");
        write_targets(object_writer.write_key("targets"), scene, result);
        write_floors(object_writer.write_key("softlocks"), result, FloorStatus::softlock);
        write_floors(object_writer.write_key("unreached_floors"), result, FloorStatus::not_reached);
        object_writer.write_bool("complete", result.is_complete);
        object_writer.write_number("states", static_cast<double>(result.state_count));
        object_writer.write_string("resolution", result.resolution);
        JsonWriter list_writer(object_writer.write_key("limitations"), "[]");
        for (const std::string& limitation : result.limitations) {
            list_writer.begin_entry() += to_json_string(limitation);
        }
    }
    return text + '\n';
}

} // namespace choque::io
