#include "draw/draw_internal.hpp"
#include "draw/outline_points.hpp"

#include <choque/resolver.hpp>

#include <imgui.h>

namespace choque::overlay {
namespace {

// More labels than this would hide the bodies.
constexpr std::size_t max_name_label_count = 80;

// Returns the trace to draw. For a body without one, previews a zero displacement into
// `idle_trace`.
const Trace* select_move_trace(const DrawInput& input, Trace& idle_trace) {
    if (input.move_trace != nullptr) {
        return input.move_trace;
    }
    const Trace* last_move = input.history != nullptr ? input.history->get_last_move() : nullptr;
    if (last_move != nullptr && input.world.contains(last_move->body) &&
        (!input.body || input.body == last_move->body)) {
        return last_move;
    }
    if (!input.world.contains(input.body) ||
        std::holds_alternative<Polygon>(input.world.shape(input.body))) {
        return nullptr;
    }
    // An idle body shows only its cell and neighbours; this runs every frame, so skip large bodies.
    if (count_covered_cells(input.world.tiles(), input.world.bounds(input.body)) >
        max_covered_cell_count) {
        return nullptr;
    }
    (void)input.world.preview(input.body, {},
                              {.resolver = &resolvers::none(), .trace = &idle_trace});
    return &idle_trace;
}

void draw_level(const Pen& pen, const DrawInput& input, std::span<const BodyId> bodies,
                OverlaySet enabled_overlays) {
    const World& world = input.world;
    if (enabled_overlays.contains(OverlayType::grid)) {
        draw_grid(pen, world.tiles().origin(), world.tiles().tile_size());
    }
    if (enabled_overlays.contains(OverlayType::broad_phase)) {
        draw_broad_phase(pen, world);
    }
    if (enabled_overlays.contains(OverlayType::outlines)) {
        draw_geometry(pen, world, bodies, false);
    }
    if (enabled_overlays.contains(OverlayType::trails) && input.history != nullptr) {
        draw_trails(pen, world, *input.history);
    }
    if (enabled_overlays.contains(OverlayType::overlaps)) {
        draw_overlaps(pen, input, bodies);
    }
    if (enabled_overlays.contains(OverlayType::body_markers)) {
        draw_body_markers(pen, world, bodies);
    }
}

void draw_input_move(const Pen& pen, const DrawInput& input, const MoveView& view) {
    const Trace& trace = view.trace;
    draw_cells(pen, view);
    const Trace* last_contact = input.last_contact;
    if (last_contact == nullptr && input.history != nullptr) {
        last_contact = input.history->get_last_contact();
    }
    if (last_contact != nullptr && last_contact->body == trace.body &&
        trace.result.contacts.empty() && trace.corrections.empty() && !view.event_index) {
        draw_past_contact(pen, {*last_contact, view.enabled_overlays, {}});
    }
    draw_move(pen, input.world, view);
    if (input.hovered_event_index && *input.hovered_event_index < trace.steps.size()) {
        highlight_event(pen, view, trace.steps[*input.hovered_event_index]);
    }
    label_move(pen, input.world, view, input.names);
}

void draw_names(const Pen& pen, const DrawInput& input, std::span<const BodyId> bodies) {
    if (bodies.size() > max_name_label_count) {
        return;
    }
    for (const BodyId body : bodies) {
        // A large body, such as a trigger zone, would leave no area for the names inside it.
        if (const Box bounds = input.world.bounds(body); bounds.h < pen.pixels(120)) {
            pen.reserve(bounds);
        }
    }
    for (const BodyId body : bodies) {
        pen.label(get_box_point(input.world.bounds(body), {0.5, 0}),
                  format_target({body}, input.names), palette::secondary_text);
    }
}

} // namespace

ViewportClip::ViewportClip(const Pen& pen) : list_(pen.list()) {
    const Box& area = pen.camera().viewport;
    list_.PushClipRect({static_cast<float>(area.x), static_cast<float>(area.y)},
                       {static_cast<float>(area.x + area.w), static_cast<float>(area.y + area.h)},
                       true);
}

ViewportClip::~ViewportClip() { list_.PopClipRect(); }

void draw(const Pen& pen, const DrawInput& input, OverlaySet enabled_overlays) {
    const Camera& camera = pen.camera();
    const bool is_drawable = camera.viewport.w > 0 && camera.viewport.h > 0 && camera.zoom > 0;
    if (!is_drawable) {
        return;
    }
    const ViewportClip clip(pen);
    const std::vector<BodyId> bodies = find_visible_bodies(pen, input.world);

    Trace idle_trace;
    std::optional<MoveView> view;
    std::optional<Camera> magnifier_camera;
    if (const Trace* trace = select_move_trace(input, idle_trace)) {
        const bool is_stepping = input.event_index && *input.event_index < trace->steps.size();
        view.emplace(
            MoveView{*trace, enabled_overlays, is_stepping ? input.event_index : std::nullopt});
        reserve_move(pen, *trace, view->event_index);
        if (input.world.contains(trace->body)) {
            pen.reserve(input.world.bounds(trace->body));
        }
        magnifier_camera = enabled_overlays.contains(OverlayType::magnifier)
                               ? layout_magnifier(pen, *view)
                               : std::nullopt;
    }
    draw_level(pen, input, bodies, enabled_overlays);
    if (view) {
        draw_input_move(pen, input, *view);
    }
    if (enabled_overlays.contains(OverlayType::names)) {
        draw_names(pen, input, bodies);
    }
    if (magnifier_camera) {
        draw_magnifier(pen, *magnifier_camera, input.world, *view);
    }
}

} // namespace choque::overlay
