#include "ui/timeline/timeline_widgets.hpp"

#include <choque/overlay/explain.hpp>

#include <format>

namespace choque::ui {
namespace {

// The number of frames of the path drawn before and after the current frame.
constexpr int path_frame_radius = 10 * simulation::ticks_per_second;
constexpr std::ptrdiff_t max_drawn_faults = 16;

void draw_path(const model::Workspace& workspace, const overlay::Pen& pen,
               const simulation::Trajectory& trajectory, overlay::Color color, int first_frame) {
    const Shape shape =
        workspace.history.get_world().shape(workspace.inspection.get_watched_body());
    const Vec2 center_offset = get_shape_center(placed_at(shape, {}));
    const int frame = workspace.history.get_current_frame();
    const auto last_sample = simulation::find_sample(trajectory, frame + path_frame_radius);
    for (auto sample =
             simulation::find_sample(trajectory, std::max(first_frame, frame - path_frame_radius));
         sample != last_sample; ++sample) {
        pen.line(sample->get_position() + center_offset,
                 std::next(sample)->get_position() + center_offset, {color, 1.3F});
    }
}

} // namespace

void draw_fault(const overlay::Pen& pen, const Fault& fault, const Shape& shape) {
    if (fault.area.w > 0 || fault.area.h > 0) {
        pen.hatch(fault.area, overlay::palette::fault);
    }
    const Shape end_shape = placed_at(shape, fault.position);
    const Box bounds = get_shape_bounds(end_shape);
    pen.outline(end_shape, {overlay::palette::fault, 2.5F});
    pen.reserve(bounds);
    pen.label({bounds.x + bounds.w / 2, bounds.y},
              std::format("{} {} px", name_of(fault.kind), overlay::format_pixels(fault.depth)),
              overlay::palette::fault);
}

void draw_ghost(const model::Workspace& workspace, const overlay::Pen& pen,
                const simulation::Trajectory& trajectory, overlay::Stroke stroke,
                std::string_view label) {
    const World& world = workspace.history.get_world();
    const BodyId body = workspace.inspection.get_watched_body();
    draw_path(workspace, pen, trajectory, overlay::scale_opacity(stroke.color, 0.6), 0);
    const Vec2 position =
        simulation::find_sample(trajectory, workspace.history.get_current_frame())->get_position();
    const Shape ghost_shape = placed_at(world.shape(body), position);
    pen.outline(ghost_shape, stroke);
    if (position != world.position(body)) {
        const Box bounds = get_shape_bounds(ghost_shape);
        pen.label({bounds.x + bounds.w / 2, bounds.y + bounds.h}, label, stroke.color, {0, 1});
    }
}

void draw_ghost_and_faults(const model::Workspace& workspace, const overlay::Pen& pen) {
    const simulation::History& history = workspace.history;
    const BodyId body = workspace.inspection.get_watched_body();
    const int frame = history.get_current_frame();
    if (body) {
        pen.reserve(history.get_world().bounds(body));
    }
    const auto previous = history.get_previous_trajectories().find(body);
    if (previous != history.get_previous_trajectories().end() &&
        previous->second.front().frame <= frame) {
        draw_ghost(workspace, pen, previous->second, {overlay::palette::secondary_text, 2, 4},
                   "before the edit");
        if (const simulation::Trajectory* trajectory = history.get_log().find_trajectory(body)) {
            draw_path(workspace, pen, *trajectory, overlay::palette::player,
                      previous->second.front().frame);
        }
    }
    const auto [first, last] =
        simulation::find_frame_range(history.get_log().get_faults(), frame, frame);
    for (const simulation::LoggedFault& logged_fault :
         std::ranges::subrange(first, first + std::min(last - first, max_drawn_faults))) {
        if (history.get_world().contains(logged_fault.body)) {
            draw_fault(pen, logged_fault.fault, history.get_world().shape(logged_fault.body));
        }
    }
}

} // namespace choque::ui
