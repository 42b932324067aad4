#include "ui/character/reach_overlay.hpp"

#include "simulation/scene_instance.hpp"
#include "ui/style/widgets.hpp"
#include "ui/timeline/timeline_widgets.hpp"

#include <algorithm>
#include <format>
#include <utility>
#include <vector>

namespace choque::ui {
namespace {

struct FloorStyle {
    const char* name;
    overlay::Stroke stroke;
};

/// Indexed by FloorStatus. Each has its own line style, so that none depends on hue alone.
constexpr std::array<FloorStyle, 3> floor_styles{{
    {"reached", {overlay::palette::no_hit, 3}},
    {"not reached", {overlay::palette::hit, 3, 4}},
    {"softlock", {overlay::palette::correction, 6}},
}};

constexpr const FloorStyle& get_floor_style(FloorStatus status) {
    return floor_styles[std::to_underlying(status)];
}

bool is_area_visible(const overlay::Pen& pen, const Box& area) {
    const Box view = pen.camera().visible();
    return area.x <= view.x + view.w && view.x <= area.x + area.w && area.y <= view.y + view.h &&
           view.y <= area.y + area.h;
}

void draw_reach_floor(const Floor& floor, const ReachProblem& problem, double opacity,
                      const overlay::Pen& pen) {
    overlay::Stroke stroke = get_floor_style(floor.status).stroke;
    stroke.color = overlay::scale_opacity(stroke.color, opacity);
    if (problem.character.is_top_down()) {
        floor.status == FloorStatus::reached
            ? pen.fill(floor.bounds, overlay::scale_opacity(stroke.color, 0.2))
            : pen.hatch(floor.bounds, overlay::scale_opacity(stroke.color, 0.5));
        return;
    }
    std::vector<Vec2> points;
    points.reserve(floor.points.size() + 2);
    for (const FloorPoint& floor_point : floor.points) {
        points.push_back(floor_point.point);
    }
    if (points.empty()) {
        return;
    }
    // The points are samples, so the line continues to the player's outermost positions.
    const double inset = std::min(problem.world.bounds(problem.player).w / 2, floor.bounds.w / 4);
    points.insert(points.begin(),
                  {std::min(floor.bounds.x + inset, points.front().x), points.front().y});
    points.push_back(
        {std::max(floor.bounds.x + floor.bounds.w - inset, points.back().x), points.back().y});
    // A level run is one line, so that its dashes are even.
    for (std::size_t first = 0, last = 1; last < points.size(); ++last) {
        const double y = points[first].y;
        if (last + 1 == points.size() || points[last].y != y || points[last + 1].y != y) {
            pen.line(points[first], points[last], stroke);
            first = last;
        }
    }
    if (floor.status == FloorStatus::softlock) {
        pen.label(get_shape_center(floor.bounds), "softlock", stroke.color);
    }
}

void draw_reach_target(const Box& bounds, bool is_reached, double opacity,
                       const overlay::Pen& pen) {
    const FloorStyle& style =
        get_floor_style(is_reached ? FloorStatus::reached : FloorStatus::not_reached);
    const overlay::Color color = overlay::scale_opacity(style.stroke.color, opacity);
    const double margin = pen.pixels(4);
    const Box mark{bounds.x - margin, bounds.y - margin, bounds.w + 2 * margin,
                   bounds.h + 2 * margin};
    pen.outline(mark, {color, 1.5F, style.stroke.dash_length});
    if (!is_reached) {
        pen.line({mark.x, mark.y}, {mark.x + mark.w, mark.y + mark.h}, {color, 2});
        pen.line({mark.x + mark.w, mark.y}, {mark.x, mark.y + mark.h}, {color, 2});
        pen.reserve(mark);
        pen.label({mark.x + mark.w / 2, mark.y}, style.name, color);
    }
}

void draw_reach_key(const std::string& status, const overlay::Pen& pen) {
    const overlay::Camera& camera = pen.camera();
    const double em = from_em();
    const Box area{camera.viewport.x + 0.5 * em, camera.viewport.y + camera.viewport.h - 3.7 * em,
                   std::max<double>(22 * em, ImGui::CalcTextSize(status.c_str()).x + em), 3.2 * em};
    pen.reserve_window_area(area);
    register_area("reach key", area);
    pen.list().AddRectFilled(
        to_imgui({area.x, area.y}), to_imgui({area.x + area.w, area.y + area.h}),
        overlay::scale_opacity(overlay::palette::label_background, 0.9), from_em(0.3F));
    const auto to_world = [&](double x_em, double y_em) {
        return camera.to_world({area.x + x_em * em, area.y + y_em * em});
    };
    pen.text(to_world(0.5, 0.9), status, overlay::palette::text, {0, 0.5});
    double left_em = 0.5;
    for (const FloorStyle& style : floor_styles) {
        pen.line(to_world(left_em, 2.3), to_world(left_em + 1.5, 2.3), style.stroke);
        pen.text(to_world(left_em + 1.9, 2.3), style.name, overlay::palette::text, {0, 0.5});
        left_em += 3 + ImGui::CalcTextSize(style.name).x / em;
    }
}

} // namespace

std::string format_reach_status(const model::ReachAnalysis& analysis) {
    if (!analysis.is_current()) {
        return std::format("Searching: {} states",
                           format_thousands(std::int64_t(analysis.get_state_count())));
    }
    if (analysis.get_report() == nullptr) {
        return analysis.get_error();
    }
    const ReachResult& result = analysis.get_report()->result;
    return std::format(
        "{}Reached {} of {} targets. Softlocks: {}", result.is_complete ? "" : "Stopped early. ",
        std::ranges::count_if(result.targets,
                              [](const ReachedTarget& target) { return target.route.has_value(); }),
        result.targets.size(),
        std::ranges::count(result.floors, FloorStatus::softlock, &Floor::status));
}

void draw_reach_overlay(const model::ReachAnalysis& analysis, const overlay::Pen& pen) {
    if (const model::ReachReport* report = analysis.get_report()) {
        const double opacity = analysis.is_current() ? 1 : 0.35;
        const ReachProblem& problem = report->reach.problem;
        for (const Floor& floor : report->result.floors) {
            if (is_area_visible(pen, floor.bounds)) {
                draw_reach_floor(floor, problem, opacity, pen);
            }
        }
        for (const ReachedTarget& target : report->result.targets) {
            if (const Box bounds = problem.world.bounds(target.body);
                is_area_visible(pen, bounds)) {
                draw_reach_target(bounds, target.route.has_value(), opacity, pen);
            }
        }
    }
    const std::string status = format_reach_status(analysis);
    register_area("reach/" + status, pen.camera().viewport);
    draw_reach_key(status, pen);
}

std::optional<RouteId> draw_reach_details(const model::ReachReport& report) {
    std::optional<RouteId> clicked_route;
    ImGuiListClipper clipper;
    clipper.Begin(int(report.result.targets.size()));
    while (clipper.Step()) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            const ReachedTarget& target = report.result.targets[std::size_t(index)];
            const FloorStyle& style =
                get_floor_style(target.route ? FloorStatus::reached : FloorStatus::not_reached);
            const double seconds = double(target.frame_count) / simulation::ticks_per_second;
            if (draw_list_row(index, io::get_target_name(report.scene, target),
                              target.route ? std::format("{:.1f} s", seconds) : style.name, false,
                              target.route ? Icon::play : Icon::rectangle, style.stroke.color)) {
                clicked_route = target.route;
            }
        }
    }
    draw_wrapped_text("Click a target or a floor with the Select tool to play its route.",
                      overlay::palette::secondary_text);
    for (const std::string& limitation : report.result.limitations) {
        draw_wrapped_text(limitation, theme::warning);
    }
    draw_wrapped_text("\"Not reached\" is no proof. " + report.result.resolution,
                      overlay::palette::secondary_text);
    return clicked_route;
}

} // namespace choque::ui
