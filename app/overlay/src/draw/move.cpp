#include "draw/draw_internal.hpp"
#include "draw/outline_points.hpp"

#include <choque/geometry.hpp>

#include <algorithm>
#include <cmath>

namespace choque::overlay {
namespace {

constexpr double normal_arrow_length = 16;
constexpr Stroke predicted_stroke{scale_opacity(palette::predicted, 0.85), 1.5F, 4};

// While `view.event_index` is set, only contacts up to that trace event are included.
std::vector<Contact> collect_contacts(const MoveView& view) {
    if (!view.event_index || *view.event_index + 1 == view.trace.steps.size()) {
        return {view.trace.result.contacts.begin(), view.trace.result.contacts.end()};
    }
    std::vector<Contact> contacts;
    for (const Step& trace_event : std::span(view.trace.steps).first(*view.event_index + 1)) {
        if (trace_event.kind == StepKind::contact) {
            contacts.push_back({trace_event.normal, trace_event.point, trace_event.target});
        }
    }
    return contacts;
}

// Arrows are wider when the body is large on screen.
float get_arrow_width(const Pen& pen, const MoveView& view) {
    const Box bounds = get_shape_bounds(view.trace.shape);
    const double size = std::min(bounds.w, bounds.h) / pen.pixels(1);
    return static_cast<float>(std::clamp(size / 24, 2.0, view.anchor ? 2.5 : 4.0));
}

void draw_probe(const Pen& pen, const MoveView& view, const AxisProbe& probe) {
    if (probe.position == view.trace.from) {
        return;
    }
    const Color color = probe.is_blocked ? palette::hit : palette::no_hit;
    pen.outline(view.get_shape_at(probe.position), {color, 1.5F, 2});
    pen.arrow(view.trace.from + view.get_arrow_offset(), probe.position + view.get_arrow_offset(),
              {color});
}

void draw_request(const Pen& pen, const MoveView& view, Vec2 from, Vec2 displacement) {
    if (displacement != Vec2{}) {
        pen.outline(view.get_shape_at(from + displacement), predicted_stroke);
        pen.arrow(from + view.get_arrow_offset(), from + displacement + view.get_arrow_offset(),
                  {palette::predicted, get_arrow_width(pen, view)});
    }
}

// Draws the body's path and end position. For a preview, nothing else shows them.
void draw_outcome(const Pen& pen, const MoveView& view) {
    const MoveResult& result = view.trace.result;
    if (result.position != view.trace.from) {
        pen.outline(view.get_shape_at(view.trace.from), {scale_opacity(palette::player, 0.35), 1});
        pen.fill(view.get_shape_at(result.position), scale_opacity(palette::player, 0.2));
        pen.outline(view.get_shape_at(result.position), {palette::player, 1.5F});
    }
    const Stroke stroke{palette::player, get_arrow_width(pen, view)};
    for (std::size_t i = 1; i < result.path.size(); ++i) {
        const Vec2 from = result.path[i - 1] + view.get_arrow_offset();
        const Vec2 to = result.path[i] + view.get_arrow_offset();
        const bool has_head =
            i + 1 == result.path.size() && result.position != view.trace.predicted;
        has_head ? pen.arrow(from, to, stroke) : pen.line(from, to, stroke);
    }
}

// Shades the part of a box's predicted position that `total` removed.
void shade_correction(const Pen& pen, const MoveView& view, const TotalCorrection& total) {
    if (!std::holds_alternative<Box>(view.trace.shape)) {
        return;
    }
    const Box box = std::get<Box>(view.get_shape_at(total.from));
    const Vec2 delta = total.to - total.from;
    const double width = std::min(std::abs(delta.x), box.w);
    const double height = std::min(std::abs(delta.y), box.h);
    const Color color = scale_opacity(palette::correction, 0.26);
    pen.fill(Box{delta.x < 0 ? box.x + box.w - width : box.x, box.y, width, box.h}, color);
    pen.fill(Box{delta.x < 0 ? box.x : box.x + width, delta.y < 0 ? box.y + box.h - height : box.y,
                 box.w - width, height},
             color);
}

// Outlines what a head bumped, and each tile beyond the 8 neighbours that blocked the move.
void outline_hit_targets(const Pen& pen, const MoveView& view, double opacity) {
    const std::span<const Step> trace_events = view.trace.steps;
    for (const Step& trace_event :
         trace_events.first(view.event_index ? *view.event_index + 1 : trace_events.size())) {
        const bool is_distant_tile_hit =
            trace_event.kind == StepKind::contact && trace_event.target.is_tile() &&
            trace_event.keypad == 0 &&
            !is_resting_contact(view.trace,
                                {trace_event.normal, trace_event.point, trace_event.target});
        if (trace_event.kind == StepKind::bump || is_distant_tile_hit) {
            pen.outline(trace_event.area, {scale_opacity(palette::hit, opacity), 2});
        }
    }
}

void draw_results(const Pen& pen, const MoveView& view, double opacity) {
    if (view.enabled_overlays.contains(OverlayType::contacts)) {
        for (const Contact& contact : collect_contacts(view)) {
            if (is_resting_contact(view.trace, contact)) {
                pen.dot(contact.point, scale_opacity(palette::resting, opacity), 2);
            } else {
                draw_normal(pen, contact.point, contact.normal,
                            scale_opacity(palette::hit, opacity));
            }
        }
        outline_hit_targets(pen, view, opacity);
    }
    const std::optional<TotalCorrection> total =
        compute_total_correction(view.trace, view.event_index);
    if (total && view.enabled_overlays.contains(OverlayType::corrections)) {
        const Vec2 offset = compute_correction_offset(view, *total);
        const Color color = total->is_resting ? palette::resting : palette::correction;
        pen.arrow(
            total->from + offset, total->to + offset,
            {scale_opacity(color, opacity), total->is_resting ? 1.5F : get_arrow_width(pen, view)});
    }
}

} // namespace

void draw_normal(const Pen& pen, Vec2 point, Vec2 normal, Color color) {
    pen.arrow(point, point + normal * pen.pixels(normal_arrow_length), {color, 1.5F});
    pen.dot(point, color);
}

// The correction is drawn on the face that it moves out of the solid, away from the middle of that
// face, so that it covers neither the displacement arrow nor the contact normal.
Vec2 compute_correction_offset(const MoveView& view, const TotalCorrection& total) {
    const Vec2 direction = normalize_or_zero(total.to - total.from);
    const Vec2 tangent = Vec2{-direction.y, direction.x} * (direction.x > 0 ? -1 : 1);
    if (view.anchor) {
        return *view.anchor + tangent * 0.75;
    }
    const Vec2 face_offset = compute_support_offset(view.trace.shape, -direction);
    const auto* box = std::get_if<Box>(&view.trace.shape);
    const bool is_face = box != nullptr && (direction.x == 0 || direction.y == 0);
    return is_face ? face_offset + Vec2{tangent.x * box->w, tangent.y * box->h} * 0.25
                   : face_offset;
}

void draw_move(const Pen& pen, const World& world, const MoveView& view) {
    const Trace& trace = view.trace;
    if (const auto total = compute_total_correction(trace, view.event_index);
        total && !total->is_resting && view.enabled_overlays.contains(OverlayType::corrections)) {
        shade_correction(pen, view, *total);
    }
    if (view.enabled_overlays.contains(OverlayType::probes)) {
        draw_probe(pen, view, trace.x_only);
        draw_probe(pen, view, trace.y_only);
    }
    if (view.enabled_overlays.contains(OverlayType::overlaps) && !view.event_index &&
        world.contains(trace.body)) {
        draw_tile_overlaps(pen, world, trace.body, view.get_shape_at(trace.result.position));
    }
    if (view.event_index) {
        const Step& trace_event = trace.steps[*view.event_index];
        highlight_event(pen, view, trace_event);
        pen.fill(view.get_shape_at(trace_event.position), scale_opacity(palette::player, 0.3));
        pen.outline(view.get_shape_at(trace_event.position), {palette::player, 2});
        if (view.enabled_overlays.contains(OverlayType::predicted)) {
            draw_request(pen, view, trace_event.position, trace_event.by);
        }
    } else if (view.enabled_overlays.contains(OverlayType::predicted)) {
        draw_outcome(pen, view);
        draw_request(pen, view, trace.from, trace.by);
    }
    draw_results(pen, view, 1);
}

void draw_past_contact(const Pen& pen, const MoveView& view) {
    if (const auto total = compute_total_correction(view.trace); !total || total->is_resting) {
        return;
    }
    if (view.enabled_overlays.contains(OverlayType::contacts)) {
        pen.outline(view.get_shape_at(view.trace.result.position),
                    {scale_opacity(palette::hit, 0.35), 1, 3});
    }
    draw_results(pen, view, 0.55);
}

void highlight_event(const Pen& pen, const MoveView& view, const Step& trace_event) {
    if (trace_event.area.w > 0 || trace_event.area.h > 0) {
        pen.fill(trace_event.area, scale_opacity(palette::selection, 0.2));
        pen.outline(trace_event.area, {palette::selection, 2.5F});
    }
    switch (trace_event.kind) {
    case StepKind::test_now:
    case StepKind::test_predicted:
    case StepKind::test_x:
    case StepKind::test_y:
        pen.outline(view.get_shape_at(trace_event.to),
                    {trace_event.hit ? palette::hit : palette::no_hit, 2, 4});
        if (const auto intersection = intersect_boxes(
                get_shape_bounds(view.get_shape_at(trace_event.to)), trace_event.area)) {
            pen.fill(*intersection, scale_opacity(palette::hit, 0.5));
        }
        break;
    case StepKind::sweep:
        if (trace_event.hit) {
            pen.outline(view.get_shape_at(trace_event.to), {palette::hit, 2, 4});
        }
        break;
    case StepKind::carry:
        pen.arrow(trace_event.point, trace_event.to, {palette::platform, 2.5F});
        break;
    case StepKind::snap:
    case StepKind::leg:
    case StepKind::contact:
    case StepKind::respond:
    case StepKind::correct:
    case StepKind::crush:
    case StepKind::finish:
        pen.outline(view.get_shape_at(trace_event.to), {palette::selection, 2, 4});
        break;
    default:
        break;
    }
}

} // namespace choque::overlay
