#include "movement/move_state.hpp"

#include <utility>

namespace choque::detail {
namespace {

class ResponsePolicy {
public:
    ResponsePolicy(MoveState& state, Response response) : state_(state), response_(response) {}

    [[nodiscard]] Point get_progress_direction(Point displacement) const {
        return response_ == Response::bounce ? displacement : state_.request;
    }
    static Point get_corner_bias(Point displacement) { return displacement; }
    static Point take_pending_segment() { return {0, 0}; }
    static void reset_state() {}

    [[nodiscard]] Deflection compute_deflection(const BlockedSegment& blocked_segment,
                                                int stall_count) const {
        if (response_ == Response::slide) [[likely]] {
            return compute_slide_deflection(state_, blocked_segment, state_.request);
        }
        if (response_ == Response::touch) {
            return {{0, 0}, Reason::touch};
        }
        // A body in a gap of its own size cannot bounce, so it slides along the gap.
        return stall_count > 2
                   ? compute_slide_deflection(state_, blocked_segment, blocked_segment.displacement)
                   : Deflection{blocked_segment.compute_deflected_segment(2), Reason::bounce};
    }

private:
    MoveState& state_;
    Response response_;
};

/// Returns true if the exact slide advances along `request` and only outward rounding cancels the
/// progress. The surface at the end must also slope the same way, or the body would oscillate in a
/// shallow concavity.
bool is_progress_lost_to_rounding(MoveState& state, const BlockedSegment& blocked_segment,
                                  Point next_segment, Point request) {
    const auto compute_lateral_component = [&](Vec2 normal) {
        return compute_dot(normal, to_vec2({-request.y, request.x}));
    };
    const Vec2 normal = blocked_segment.sweep_result.get_normal();
    const Vec2 tangent{normal.y, -normal.x};
    if (blocked_segment.sweep_result.has_only_boxes ||
        compute_dot(blocked_segment.get_remainder(), tangent) * compute_lateral_component(normal) <=
            0) {
        return false;
    }
    const SweepContext::TraceSuppressor trace_suppressor(state.context);
    const Vec2 probe_displacement = normalize_vector(to_vec2(request)) * (2 * probe_distance);
    const SweepResult sweep_result = sweep_segment(
        state.context, state.body.translate_by(next_segment),
        {round_to_nearest(probe_displacement.x), round_to_nearest(probe_displacement.y)}, request);
    return !sweep_result.starts_inside &&
           (!sweep_result.has_hit || compute_lateral_component(sweep_result.get_normal()) *
                                             compute_lateral_component(normal) >
                                         0);
}

} // namespace

Deflection compute_slide_deflection(MoveState& state, const BlockedSegment& blocked_segment,
                                    Point request) {
    const Point next_segment = blocked_segment.compute_deflected_segment(1);
    if (!is_zero(next_segment) && dot(next_segment, request) <= 0 &&
        !is_progress_lost_to_rounding(state, blocked_segment, next_segment, request)) {
        return {{0, 0}, Reason::wedged};
    }
    const bool is_box_corner_hit =
        blocked_segment.sweep_result.impact.feature == ContactFeature::vertex &&
        blocked_segment.sweep_result.has_only_boxes;
    return {next_segment, is_box_corner_hit ? Reason::corner_rule : Reason::slide};
}

void add_contact(MoveState& state, const BlockedSegment& blocked_segment) {
    const Contact contact = make_contact(blocked_segment.start_shape, blocked_segment.displacement,
                                         blocked_segment.sweep_result);
    if (Trace* trace = state.context.get_trace()) [[unlikely]] {
        Step& trace_event = set_event_target(
            *trace,
            append_trace_event(*trace, StepKind::contact, blocked_segment.start_shape,
                               blocked_segment.displacement),
            contact.target, blocked_segment.sweep_result.collider.shape.bounds);
        trace_event.to =
            to_pixels(blocked_segment.start_shape.get_position() + blocked_segment.stop_offset);
        trace_event.hit = true;
        trace_event.time = blocked_segment.sweep_result.impact.time.to_double();
        trace_event.normal = contact.normal;
        trace_event.point = contact.point;
    }
    auto& contacts = state.result.contacts;
    const Contact* const first_recent_contact =
        contacts.end() - std::min<std::size_t>(contacts.size(), 2);
    if (!is_zero(blocked_segment.stop_offset) ||
        std::none_of(first_recent_contact, std::as_const(contacts).end(),
                     [&](const Contact& existing_contact) {
                         return existing_contact.target == contact.target &&
                                existing_contact.normal == contact.normal;
                     })) {
        contacts.push_back(contact);
    }
}

void trace_deflection(Trace& trace, const MoveState& state, const BlockedSegment& blocked_segment,
                      Deflection deflection) {
    if (deflection.reason == Reason::none) {
        return;
    }
    Step& trace_event = set_event_target(
        trace, append_trace_event(trace, StepKind::respond, state.body, deflection.displacement),
        blocked_segment.sweep_result.collider.target,
        blocked_segment.sweep_result.collider.shape.bounds);
    trace_event.reason = deflection.reason;
    trace_event.normal = blocked_segment.sweep_result.get_normal();
    trace.corrections.push_back(
        {Reason::flush,
         to_pixels(blocked_segment.start_shape.get_position() + blocked_segment.displacement),
         trace_event.to});
}

void move_and_slide(MoveState& state, Response response) {
    ResponsePolicy policy(state, response);
    execute_segments(state, policy);
}

} // namespace choque::detail
