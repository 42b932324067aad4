#include <choque/overlay/explain.hpp>

#include <choque/geometry.hpp>
#include <choque/resolver.hpp>

#include <format>

namespace choque::overlay {
namespace {

// Appends the keypad number for a neighbouring cell.
std::string format_event_target(const Step& trace_event, const BodyNameProvider& names) {
    const std::string name = format_target(trace_event.target, names);
    return trace_event.keypad != 0 ? std::format("{}, block {},", name, trace_event.keypad) : name;
}

std::string format_hit_time(double fraction) {
    return fraction == 0 ? "at its start"
                         : std::format("after {:.4g}% of its length", fraction * 100);
}

std::string format_overlap_result(const Step& trace_event) {
    const Vec2 overlap = trace_event.overlap;
    if (trace_event.hit) {
        return std::format("overlaps it by {} in x and {} in y", format_pixels(overlap.x),
                           format_pixels(overlap.y));
    }
    const bool is_x_axis = overlap.x <= overlap.y;
    const double gap = -(is_x_axis ? overlap.x : overlap.y);
    if (gap == 0) {
        return "only touches it";
    }
    return std::format("clears it by {} in {}", format_pixels(gap), is_x_axis ? 'x' : 'y');
}

std::string format_axis_test(const Step& trace_event, char axis, double depth) {
    if (trace_event.hit) {
        return std::format("{} alone would overlap block {} by {}.", axis, trace_event.keypad,
                           format_pixels(depth));
    }
    return std::format("With {} alone the body {}.", axis, format_overlap_result(trace_event));
}

std::string format_cancel_event(const Step& trace_event) {
    if (trace_event.normal == Vec2{}) {
        return "The whole displacement is cancelled.";
    }
    return std::format("d{} is cancelled; the body stays where it is on that axis.",
                       trace_event.normal.x != 0 ? 'x' : 'y');
}

std::string format_snap_event(const Step& trace_event) {
    const bool is_x_axis = trace_event.normal.x != 0;
    return std::format(
        "Snapped to {0} = {1}, flush with block {2}; d{0} is now 0.", is_x_axis ? 'x' : 'y',
        format_pixels(is_x_axis ? trace_event.to.x : trace_event.to.y), trace_event.keypad);
}

const char* get_skip_reason_text(Reason reason) {
    switch (reason) {
    case Reason::mask:
        return "its layers are not in the moving body's mask";
    case Reason::filter:
        return "the move's filter rejected it";
    case Reason::trigger:
        return "it is a trigger, which never blocks";
    case Reason::one_way_side:
        return "it is one-way, and the body does not approach its blocking face";
    case Reason::drop_through:
        return "it is one-way, and this move drops through";
    case Reason::hidden_face:
        return "an adjacent solid covers the face or corner that was hit";
    case Reason::overlap_mask:
        return "it is on a layer in the moving body's overlap mask, so it only gives events";
    case Reason::other_carrier:
        return "it also stands on another body, which is its carrier";
    case Reason::no_room:
        return "it is blocked, so the one-way platform passes through it";
    default:
        return "it does not collide with the body";
    }
}

std::string format_response_event(const Step& trace_event) {
    const std::string remaining_text = format_point(trace_event.by);
    switch (trace_event.reason) {
    case Reason::corner_rule:
        return std::format("Two corners collide, so the longer axis continues: {} remains.",
                           remaining_text);
    case Reason::bounce:
        return std::format("The remaining displacement is reflected to {}.", remaining_text);
    case Reason::touch:
        return "The response is touch, so the remaining displacement is discarded.";
    case Reason::walk:
        return trace_event.by == Vec2{}
                   ? "The walker stands on the floor, so no displacement remains."
                   : std::format("The walker follows the floor at full speed: {} remains.",
                                 remaining_text);
    case Reason::too_steep:
        return std::format("The slope is too steep to climb: {} remains.", remaining_text);
    case Reason::follow_ceiling:
        return std::format("The grounded walker follows the ceiling at full speed: {} remains.",
                           remaining_text);
    case Reason::ceiling_stop:
        return std::format("The walker stops at ceilings instead of sliding: {} remains.",
                           remaining_text);
    case Reason::wedged:
        return "Sliding would reverse or make no progress, so the move ends here.";
    default:
        return trace_event.by == Vec2{}
                   ? "No displacement remains to slide along the surface."
                   : std::format("The body slides along it: {} remains.", remaining_text);
    }
}

const char* get_correction_verb(Reason reason) {
    switch (reason) {
    case Reason::depenetration:
        return "Pushed out of the solid";
    case Reason::ground_snap:
        return "Moved down to stick to the floor";
    case Reason::step_up:
        return "Stepped up";
    case Reason::corner_shift:
        return "Shifted past a corner";
    default:
        return "Corrected";
    }
}

std::string format_event(const Step& trace_event, const BodyNameProvider& names) {
    const std::string target_description = format_event_target(trace_event, names);
    const std::string name = format_target(trace_event.target, names);
    const std::string destination_text = format_point(trace_event.to);
    switch (trace_event.kind) {
    case StepKind::empty_block:
        return std::format("Block {} is empty.", trace_event.keypad);
    case StepKind::test_now:
        return std::format("Block {} is solid; where it stands, the body {}.", trace_event.keypad,
                           format_overlap_result(trace_event));
    case StepKind::test_predicted:
        return std::format("Block {} is solid; at the predicted {} the body {}.",
                           trace_event.keypad, destination_text,
                           format_overlap_result(trace_event));
    case StepKind::test_y:
        return format_axis_test(trace_event, 'y', trace_event.overlap.y);
    case StepKind::test_x:
        return format_axis_test(trace_event, 'x', trace_event.overlap.x);
    case StepKind::cancel:
        return format_cancel_event(trace_event);
    case StepKind::snap:
        return format_snap_event(trace_event);
    case StepKind::leg:
        return std::format("A segment is swept from {} to {}.", format_point(trace_event.position),
                           destination_text);
    case StepKind::sweep:
        return trace_event.hit ? std::format("The segment hits {} {}.", target_description,
                                             format_hit_time(trace_event.time))
                               : std::format("The segment misses {}.", name);
    case StepKind::skip:
        return std::format("Skipped {}: {}.", name, get_skip_reason_text(trace_event.reason));
    case StepKind::contact:
        return std::format("Stopped at {} against {} with normal {}.", destination_text,
                           target_description, format_point(trace_event.normal));
    case StepKind::respond:
        return format_response_event(trace_event);
    case StepKind::inside:
        return std::format("The body begins inside {}.", name);
    case StepKind::correct:
        return std::format("{} by {} px, to {}.", get_correction_verb(trace_event.reason),
                           format_pixels(length(trace_event.to - trace_event.position)),
                           destination_text);
    case StepKind::carry:
        return std::format("{} {} from {} to {}.",
                           trace_event.reason == Reason::push ? "Pushed" : "Carried", name,
                           format_point(trace_event.point), destination_text);
    case StepKind::crush:
        return trace_event.reason == Reason::no_room
                   ? std::format("Continued to {} and crushed {}, which has no room.",
                                 destination_text, name)
                   : std::format("Stopped short at {} so as not to crush {}.", destination_text,
                                 name);
    case StepKind::enter:
        return trace_event.reason == Reason::overlap_mask
                   ? std::format("Began to overlap {}.", name)
                   : std::format("Entered the trigger: {}.", name);
    case StepKind::exit:
        return trace_event.reason == Reason::overlap_mask
                   ? std::format("No longer overlaps {}.", name)
                   : std::format("Left the trigger: {}.", name);
    case StepKind::bump:
        return std::format("The walker's head hits {}.", name);
    case StepKind::ground:
        if (trace_event.reason == Reason::wedged) {
            return std::format("Grounded: wedged between {} and the opposite surface.", name);
        }
        return trace_event.hit ? std::format("Grounded on {}, whose normal is {}.", name,
                                             format_point(trace_event.normal))
                               : "Not grounded: no floor lies just below.";
    case StepKind::finish:
        break;
    }
    return std::format("The move ends at {}.", destination_text);
}

const char* get_status_text(Status status) {
    switch (status) {
    case Status::pushed_out:
        return " It began inside a solid and was pushed out first.";
    case Status::stuck:
        return " It is inside a solid and could not be pushed out.";
    case Status::gave_up:
        return " It reached the segment limit and stopped at the last valid position.";
    case Status::crushing:
        return " It reached a body that has no room to give way.";
    case Status::ok:
        break;
    }
    return "";
}

} // namespace

std::string format_pixels(double pixels) {
    std::string text = std::format("{:.3f}", pixels);
    if (text.find('.') != std::string::npos) {
        text.erase(text.find_last_not_of('0') + 1);
    }
    if (text.back() == '.') {
        text.pop_back();
    }
    return text == "-0" ? "0" : text;
}

std::string format_point(Vec2 point) {
    return std::format("({}, {})", format_pixels(point.x), format_pixels(point.y));
}

std::string format_target(const Target& target, const BodyNameProvider& names) {
    if (!target.body) {
        const std::string tile_text =
            std::format("tile ({}, {})", target.cell.column, target.cell.row);
        return target.map == 0 ? tile_text : std::format("{} of map {}", tile_text, target.map);
    }
    const std::string name = names ? names(target.body) : std::string();
    return name.empty() ? std::format("body {}", target.body.index) : name;
}

std::string explain_event(const Step& trace_event, const BodyNameProvider& names) {
    return format_event(trace_event, names);
}

std::string explain_move(const Trace& trace, const BodyNameProvider& names) {
    const Vec2 actual_displacement = trace.result.position - trace.from;
    const std::string outcome = actual_displacement == trace.by
                                    ? "moved that far"
                                    : "moved " + format_point(actual_displacement);
    return std::format("From {}, {} requested {} and {}.{}", format_point(trace.from),
                       format_target({trace.body}, names), format_point(trace.by), outcome,
                       get_status_text(trace.result.status));
}

bool is_teaching_move(const Trace& trace) {
    const Resolver* resolver = resolvers::find_by_name(trace.resolver);
    return resolver != nullptr && resolver != &resolvers::exact();
}

std::string explain_ignored_bodies(const Trace& trace) {
    if (!is_teaching_move(trace)) {
        return "";
    }
    return trace.resolver == resolvers::none().name()
               ? "none ignores tiles and bodies alike, because it tests nothing."
               : std::format("{} ignores bodies: it reads only 8 cells of the tile map, and a body "
                             "is not in the map.",
                             trace.resolver);
}

std::string explain_hit(const Hit& hit, const BodyNameProvider& names) {
    const std::string name = format_target(hit.target, names);
    if (hit.normal == Vec2{}) {
        return std::format("Starts inside {}.", name);
    }
    return std::format("Hits {} {}, at {}, with normal {}.", name, format_hit_time(hit.fraction),
                       format_point(hit.point), format_point(hit.normal));
}

} // namespace choque::overlay
