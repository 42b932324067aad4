#include "draw/draw_internal.hpp"
#include "draw/outline_points.hpp"

#include <choque/geometry.hpp>
#include <choque/names.hpp>

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <format>

namespace choque::overlay {
namespace {

// In Pen::unit. Below these sizes a label would be larger than the thing that it names.
constexpr double min_labeled_cell_size = 44;
constexpr double min_labeled_arrow_length = 30;
constexpr double hover_radius = 8;
constexpr std::size_t max_listed_part_count = 12;

// Returns the unit vector along the axis on which `direction` is longer.
Vec2 get_dominant_axis(Vec2 direction) {
    return std::abs(direction.x) >= std::abs(direction.y)
               ? Vec2{std::copysign(1.0, direction.x), 0}
               : Vec2{0, std::copysign(1.0, direction.y)};
}

// `area` is in window units.
bool is_hovered(const Box& area) {
    const ImGuiIO& io = ImGui::GetIO();
    return !io.WantCaptureMouse && !ImGui::IsAnyMouseDown() &&
           intersect_boxes(area, {io.MousePos.x, io.MousePos.y, 0, 0});
}

void show_correction_parts(const Pen& pen, const MoveView& view, const TotalCorrection& total) {
    const Vec2 offset = compute_correction_offset(view, total);
    ImGui::BeginTooltip();
    ImGui::TextUnformatted(("Total " + format_point(total.to - total.from)).c_str());
    Vec2 part_start = total.from + offset;
    const std::size_t listed_count = std::min(total.parts.size(), max_listed_part_count);
    for (const Correction& part : std::span(total.parts).first(listed_count)) {
        ImGui::Bullet();
        ImGui::TextUnformatted(format_correction_part(view.trace, part).c_str());
        pen.arrow(part_start, part_start + (part.to - part.from), {palette::selection});
        part_start = part_start + (part.to - part.from);
    }
    if (listed_count < total.parts.size()) {
        ImGui::TextUnformatted(
            std::format("and {} more", total.parts.size() - listed_count).c_str());
    }
    ImGui::EndTooltip();
}

void label_correction(const Pen& pen, const MoveView& view) {
    const std::optional<TotalCorrection> total =
        compute_total_correction(view.trace, view.event_index);
    if (!total) {
        return;
    }
    const Vec2 offset = compute_correction_offset(view, *total);
    const std::optional<Box> label_area =
        total->is_resting ? std::nullopt
                          : pen.label(total->from + offset, total->label, palette::correction,
                                      get_dominant_axis(total->from - total->to));
    const Box arrow_area = pen.camera().to_window_box(
        expand_box(get_shape_bounds(Polygon{{total->from + offset, total->to + offset}}),
                   pen.pixels(hover_radius)));
    if (is_hovered(arrow_area) || (label_area && is_hovered(*label_area))) {
        show_correction_parts(pen, view, *total);
    }
}

void label_displacement(const Pen& pen, const MoveView& view) {
    const Trace& trace = view.trace;
    // The label goes at a right angle to the correction, whose own label continues that line.
    const Vec2 correction = trace.result.position - trace.predicted;
    const bool is_vertical = get_dominant_axis(correction == Vec2{} ? trace.by : correction).x != 0;
    const Vec2 side =
        is_vertical ? Vec2{0, trace.by.y > 0 ? 1.0 : -1.0} : Vec2{trace.by.x < 0 ? -1.0 : 1.0, 0};
    pen.label(trace.center + trace.by, format_displacement_label(trace), palette::predicted, side);
}

void label_probe(const Pen& pen, const MoveView& view, const AxisProbe& probe, char axis) {
    const Vec2 side = normalize_or_zero(probe.position - view.trace.from);
    if (side != Vec2{}) {
        pen.label(probe.position + compute_support_offset(view.trace.shape, side),
                  std::format("{} alone: {}", axis, probe.is_blocked ? "blocked" : "clear"),
                  probe.is_blocked ? palette::hit : palette::no_hit, side);
    }
}

// Draws at most one label: a failure status, else the most severe event.
void label_outcome(const Pen& pen, const MoveView& view, const BodyNameProvider& names) {
    const MoveResult& result = view.trace.result;
    const Vec2 anchor =
        get_box_point(get_shape_bounds(view.get_shape_at(result.position)), {0.5, 0});
    const auto* crush = std::ranges::find(result.events, EventType::crush, &Event::type);
    const bool has_crush = crush != result.events.end();
    if (!has_crush && result.status != Status::ok && result.status != Status::pushed_out) {
        pen.label(anchor, name_of(result.status), palette::fault);
    } else if (!result.events.empty()) {
        const Event& event = has_crush ? *crush : *result.events.begin();
        const std::size_t other_count = result.events.size() - 1;
        pen.label(anchor,
                  std::format("{} {}{}", name_of(event.type), format_target(event.other, names),
                              other_count > 0 ? std::format(" and {} more", other_count) : ""),
                  has_crush ? palette::fault : palette::trigger);
    }
}

void reserve_line(const Pen& pen, Vec2 from, Vec2 to) {
    constexpr int piece_count = 8;
    const Vec2 piece = (to - from) * (1.0 / piece_count);
    for (int index = 0; index < piece_count; ++index) {
        pen.reserve(get_shape_bounds(Polygon{{from + piece * index, from + piece * (index + 1)}}));
    }
}

// Marks a solid body that a teaching resolver moved into.
void label_ignored_body(const Pen& pen, const World& world, const MoveView& view) {
    const Trace& trace = view.trace;
    const Shape end_shape = view.get_shape_at(trace.result.position);
    if (!is_teaching_move(trace) || !world.contains(trace.body) ||
        problem_with(end_shape) != nullptr ||
        count_covered_cells(world.tiles(), get_shape_bounds(end_shape)) > max_covered_cell_count) {
        return;
    }
    std::vector<Target> targets;
    world.query(end_shape, targets, {.mask = world.options(trace.body).mask});
    const auto ignored = std::ranges::find_if(
        targets, [&](const Target& target) { return target.body && target.body != trace.body; });
    if (ignored != targets.end()) {
        pen.label(get_box_point(world.bounds(ignored->body), {0.5, 1}),
                  std::format("not a tile, so {} ignores it", trace.resolver), palette::text,
                  {0, 1});
    }
}

} // namespace

std::string format_displacement_label(const Trace& trace) {
    return "predicted displacement " + format_point(trace.by);
}

bool has_displacement_label(const Pen& pen, const MoveView& view) {
    return view.enabled_overlays.contains(OverlayType::predicted) && !view.event_index &&
           length(view.trace.by) >= pen.pixels(min_labeled_arrow_length);
}

void reserve_move(const Pen& pen, const Trace& trace, std::optional<std::size_t> event_index) {
    std::vector<Vec2> positions{trace.from, trace.predicted, trace.result.position};
    if (event_index && *event_index < trace.steps.size()) {
        const Step& trace_event = trace.steps[*event_index];
        positions.insert(positions.end(),
                         {trace_event.position, trace_event.position + trace_event.by});
    }
    for (const Vec2 position : positions) {
        pen.reserve(get_shape_bounds(placed_at(trace.shape, position)));
    }
    reserve_line(pen, trace.center, trace.center + trace.by);
    reserve_line(pen, trace.center + trace.by, trace.center + (trace.result.position - trace.from));
}

void label_move(const Pen& pen, const World& world, const MoveView& view,
                const BodyNameProvider& names) {
    const Trace& trace = view.trace;
    const Box neighborhood = get_neighborhood_bounds(trace);
    const Box visible_area = pen.camera().visible();
    // Labels stay off the blocks, unless those leave too little of the view.
    if (view.enabled_overlays.contains(OverlayType::neighbors) &&
        neighborhood.h < 0.8 * visible_area.h && neighborhood.w < 0.8 * visible_area.w) {
        pen.reserve(neighborhood);
    }
    if (view.enabled_overlays.contains(OverlayType::corrections)) {
        label_correction(pen, view);
    }
    if (has_displacement_label(pen, view)) {
        label_displacement(pen, view);
    }
    if (view.enabled_overlays.contains(OverlayType::neighbors) &&
        std::min(trace.cell_box.w, trace.cell_box.h) >= pen.pixels(min_labeled_cell_size)) {
        pen.label(get_box_point(neighborhood, {0, 1.0 / 6}), "8 neighbour blocks",
                  palette::solid_neighbor, {-1, 0});
    }
    if (view.enabled_overlays.contains(OverlayType::probes)) {
        label_probe(pen, view, trace.x_only, 'x');
        label_probe(pen, view, trace.y_only, 'y');
    }
    if (view.enabled_overlays.contains(OverlayType::contacts) && !view.event_index) {
        label_outcome(pen, view, names);
        label_ignored_body(pen, world, view);
    }
}

} // namespace choque::overlay
