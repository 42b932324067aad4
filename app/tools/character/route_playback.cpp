#include "tools/character/route_playback.hpp"

namespace choque::model {
namespace {

bool is_point_near_box(const Box& box, Vec2 point, double radius) {
    return contains(Box{box.x - radius, box.y - radius, box.w + 2 * radius, box.h + 2 * radius},
                    point);
}

} // namespace

std::optional<RouteId> find_route_at(const ReachReport& report, Vec2 point, double radius) {
    for (const ReachedTarget& target : report.result.targets) {
        if (is_point_near_box(report.reach.problem.world.bounds(target.body), point, radius)) {
            return target.route;
        }
    }
    std::optional<RouteId> route;
    double min_distance = report.reach.problem.world.tiles().tile_size().y / 2 + radius;
    for (const Floor& floor : report.result.floors) {
        for (const FloorPoint& floor_point : floor.points) {
            if (const double distance = length(floor_point.point - point);
                floor_point.route && distance < min_distance) {
                min_distance = distance;
                route = floor_point.route;
            }
        }
    }
    return route;
}

std::optional<int> play_route(Workspace& workspace, const ReachReport& report, RouteId route) {
    const std::vector<RouteFrame> frames = replay_route(report.reach.problem, report.result, route);
    workspace.restart_simulation();
    simulation::History& history = workspace.history;
    const BodyId player = workspace.binding.get_body_id(report.reach.problem.player.index);
    workspace.inspection.set_watched_body(player);
    std::optional<int> divergence_frame;
    for (const RouteFrame& frame : frames) {
        history.append_frame({simulation::Input{.route_input = frame.input}});
        if (!divergence_frame && history.get_world().position(player) != frame.position) {
            divergence_frame = history.get_current_frame();
        }
    }
    history.seek_to_frame(0);
    workspace.clock.set_paused(false);
    return divergence_frame;
}

} // namespace choque::model
