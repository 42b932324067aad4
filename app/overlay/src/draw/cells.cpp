#include "draw/draw_internal.hpp"
#include "draw/outline_points.hpp"

#include <algorithm>

namespace choque::overlay {
namespace {

// A long diagonal move produces thousands of swept boxes.
constexpr std::size_t max_swept_box_count = 2'000;

// A resting contact is not shown as a hit. While `view.event_index` is set, a neighbour is `hit`
// only after the trace event that hit it.
NeighborState get_current_neighbor_state(const MoveView& view, const NeighborCell& neighbor) {
    if (neighbor.state != NeighborState::hit) {
        return neighbor.state;
    }
    const bool is_resting =
        std::ranges::none_of(view.trace.result.contacts, [&](const Contact& contact) {
            return contact.target.is_tile() && contact.target.cell == neighbor.cell &&
                   !is_resting_contact(view.trace, contact);
        });
    if (is_resting || !view.event_index) {
        return is_resting ? NeighborState::solid : NeighborState::hit;
    }
    const auto past_events = std::span(view.trace.steps).first(*view.event_index + 1);
    const bool is_hit =
        std::any_of(past_events.begin(), past_events.end(), [&](const Step& trace_event) {
            return trace_event.area == neighbor.box &&
                   (trace_event.hit || trace_event.kind == StepKind::contact);
        });
    return is_hit ? NeighborState::hit : NeighborState::solid;
}

void draw_cell_number(const Pen& pen, const Box& box, int keypad_number, Color color) {
    if (std::min(box.w, box.h) < pen.pixels(17)) {
        return;
    }
    // Use the corner farthest from the body, which seldom covers it.
    const Vec2 anchor{(keypad_number - 1) % 3 * 0.5, keypad_number > 6   ? 0
                                                     : keypad_number > 3 ? 0.5
                                                                         : 1};
    const double available_size = std::min(box.w, box.h) - pen.pixels(16);
    const Vec2 center =
        get_box_point(expand_box(box, -pen.pixels(8) - available_size * 0.08), anchor);
    pen.text(center, std::to_string(keypad_number), color);
    pen.reserve(expand_box({center.x, center.y, 0, 0}, pen.pixels(6)));
}

void draw_neighbor(const Pen& pen, const NeighborCell& neighbor, NeighborState state) {
    const Box box = expand_box(neighbor.box, -std::min(pen.pixels(1.5), neighbor.box.h / 8));
    switch (state) {
    case NeighborState::empty:
        pen.fill(box, scale_opacity(palette::solid_neighbor, 0.05));
        pen.outline(box, {scale_opacity(palette::solid_neighbor, 0.45), 1});
        break;
    case NeighborState::solid:
        pen.fill(box, scale_opacity(palette::solid_neighbor, 0.22));
        pen.outline(box, {scale_opacity(palette::solid_neighbor, 0.9), 1.25F});
        break;
    case NeighborState::hit:
        pen.fill(box, scale_opacity(palette::solid_neighbor, 0.22));
        pen.hatch(box, scale_opacity(palette::hit, 0.4));
        pen.outline(box, {palette::hit, 2});
        break;
    }
    // A label would completely hide a small cell.
    if (neighbor.box.h < pen.pixels(44)) {
        pen.reserve(neighbor.box);
    }
    draw_cell_number(pen, neighbor.box, neighbor.keypad_number,
                     state == NeighborState::empty ? palette::secondary_text : palette::text);
}

void draw_swept_cells(const Pen& pen, const Trace& trace) {
    const auto swept_boxes = std::span(trace.swept);
    for (const Box& swept_box :
         swept_boxes.first(std::min(swept_boxes.size(), max_swept_box_count))) {
        pen.fill(swept_box, scale_opacity(palette::swept, 0.09));
        pen.outline(swept_box, {palette::swept, 1.5F, 2});
    }
}

} // namespace

Box get_neighborhood_bounds(const Trace& trace) {
    const Box& cell = trace.cell_box;
    return {cell.x - cell.w, cell.y - cell.h, 3 * cell.w, 3 * cell.h};
}

void draw_cells(const Pen& pen, const MoveView& view) {
    const Trace& trace = view.trace;
    if (view.enabled_overlays.contains(OverlayType::neighbors)) {
        for (const NeighborCell& neighbor : trace.neighbours) {
            draw_neighbor(pen, neighbor, get_current_neighbor_state(view, neighbor));
        }
    }
    if (view.enabled_overlays.contains(OverlayType::swept)) {
        draw_swept_cells(pen, trace);
    }
    if (view.enabled_overlays.contains(OverlayType::cell)) {
        pen.outline(expand_box(trace.cell_box, -std::min(pen.pixels(3), trace.cell_box.h / 8)),
                    {scale_opacity(palette::player, 0.45), 1, 2});
        pen.dot(trace.center, palette::player, 2.5F);
    }
}

} // namespace choque::overlay
