#include "draw/draw_internal.hpp"
#include "draw/outline_points.hpp"

#include <algorithm>
#include <cmath>

namespace choque::overlay {
namespace {

// In Pen::unit. At this zoom a 2 px move is 40 units long, and the magnifier spans 11 px.
constexpr Vec2 magnifier_size{224, 168};
constexpr double caption_height = 20;
constexpr double magnifier_margin = 10;
constexpr double magnifier_zoom = 20;
constexpr double min_readable_displacement = 40;
constexpr double min_readable_correction = 16;

// Returns the offset from the body's position to its leading point.
Vec2 compute_focus_offset(const Trace& trace) {
    const MoveResult& result = trace.result;
    if (result.contacts.empty()) {
        return compute_support_offset(trace.shape, trace.by);
    }
    const Contact& last_contact = result.contacts.back();
    const Vec2 contact_direction = -last_contact.normal;
    if (std::holds_alternative<Circle>(trace.shape)) {
        return compute_support_offset(trace.shape, contact_direction);
    }
    if (!last_contact.target.is_tile()) {
        const Box bounds = get_shape_bounds(trace.shape);
        const Vec2 offset = last_contact.point - result.position;
        return {std::clamp(offset.x, 0.0, bounds.w), std::clamp(offset.y, 0.0, bounds.h)};
    }
    return compute_support_offset(trace.shape,
                                  {contact_direction.x != 0 ? contact_direction.x : trace.by.x,
                                   contact_direction.y != 0 ? contact_direction.y : trace.by.y});
}

// Returns true if the displacement or the correction is too short to read at the pen's zoom.
bool needs_magnification(const Pen& pen, const Trace& trace) {
    const double correction_length = length(trace.result.position - trace.predicted);
    return trace.by != Vec2{} &&
           (length(trace.by) < pen.pixels(min_readable_displacement) ||
            (correction_length > 0 && correction_length < pen.pixels(min_readable_correction)));
}

// Returns a free corner of the viewport, in window units, that covers no solid neighbour, and
// preferably no empty one either.
std::optional<Box> find_magnifier_viewport(const Pen& pen, const Trace& trace) {
    const Box available_area = expand_box(pen.camera().viewport, -magnifier_margin * pen.unit());
    const Vec2 size = magnifier_size * pen.unit();
    const Box corner_range{available_area.x, available_area.y, available_area.w - size.x,
                           available_area.h - size.y};
    const Box neighborhood = pen.camera().to_window_box(get_neighborhood_bounds(trace));
    std::optional<Box> fallback;
    for (const Vec2 anchor : {Vec2{1, 1}, Vec2{0, 1}, Vec2{1, 0}, Vec2{0, 0}}) {
        const Vec2 corner = get_box_point(corner_range, anchor);
        const Box viewport{corner.x, corner.y, size.x, size.y};
        const bool covers_solid =
            std::ranges::any_of(trace.neighbours, [&](const NeighborCell& neighbor) {
                return neighbor.state != NeighborState::empty &&
                       intersect_boxes(viewport, pen.camera().to_window_box(neighbor.box));
            });
        if (covers_solid ||
            !pen.is_window_area_free(expand_box(viewport, magnifier_margin * pen.unit() / 2))) {
            continue;
        }
        if (!intersect_boxes(viewport, neighborhood)) {
            return viewport;
        }
        fallback = fallback.value_or(viewport);
    }
    return fallback;
}

// Draws a caption at the top (`vertical_anchor` 0) or bottom (1), away from the arrows.
void draw_caption(const Pen& magnifier, double vertical_anchor, const std::string& content,
                  Color color) {
    const Box area = magnifier.camera().visible();
    const double height = magnifier.pixels(caption_height);
    const Box caption_box{area.x, area.y + (area.h - height) * vertical_anchor, area.w, height};
    magnifier.fill(caption_box, palette::label_background);
    magnifier.text({caption_box.x + magnifier.pixels(6), caption_box.y + height / 2}, content,
                   color, {0, 0.5});
}

void draw_magnifier_content(const Pen& magnifier, const World& world, const MoveView& view) {
    magnifier.fill(magnifier.camera().visible(), palette::background);
    std::vector<BodyId> other_bodies = find_visible_bodies(magnifier, world);
    std::erase(other_bodies, view.trace.body);
    draw_geometry(magnifier, world, other_bodies, true);
    draw_grid(magnifier, {}, {1, 1});
    if (!view.event_index) {
        magnifier.fill(view.get_shape_at(view.trace.result.position),
                       scale_opacity(palette::player, 0.25));
        magnifier.outline(view.get_shape_at(view.trace.result.position), {palette::player, 1.5F});
    }
    draw_move(magnifier, world, view);
}

} // namespace

std::optional<Camera> layout_magnifier(const Pen& pen, const MoveView& view) {
    const Camera& camera = pen.camera();
    const Vec2 min_viewport_size = magnifier_size * (1.8 * pen.unit());
    if (camera.viewport.w < min_viewport_size.x || camera.viewport.h < min_viewport_size.y ||
        !needs_magnification(pen, view.trace)) {
        return std::nullopt;
    }
    const std::optional<Box> viewport = find_magnifier_viewport(pen, view.trace);
    if (!viewport) {
        return std::nullopt;
    }
    pen.reserve_window_area(*viewport);
    const Vec2 position = view.event_index ? view.trace.steps[*view.event_index].position
                                           : view.trace.result.position;
    return Camera{position + compute_focus_offset(view.trace),
                  std::max(magnifier_zoom * pen.unit(), 3 * camera.zoom), *viewport};
}

void draw_magnifier(const Pen& pen, const Camera& magnifier_camera, const World& world,
                    const MoveView& view) {
    const Pen magnifier(pen.list(), magnifier_camera);
    MoveView magnified_view = view;
    magnified_view.anchor = compute_focus_offset(view.trace);
    {
        const ViewportClip clip(magnifier);
        draw_magnifier_content(magnifier, world, magnified_view);
        draw_caption(magnifier, 0, "Magnifier: 1 px grid", palette::secondary_text);
        if (!has_displacement_label(pen, view)) {
            draw_caption(magnifier, 1, format_displacement_label(view.trace), palette::predicted);
        }
    }
    magnifier.outline(magnifier_camera.visible(), {palette::secondary_text, 1.5F});
}

} // namespace choque::overlay
