#pragma once

#include "sweep/contact_probes.hpp"
#include "sweep/trace_writer.hpp"

namespace choque::detail {

/// The state of a move in progress.
struct MoveState {
    MoveState(SweepContext& sweep_context, const FixedShapeView& start_shape,
              Point requested_displacement, MoveResult& move_result)
        : context(sweep_context), body{start_shape.bounds, start_shape.type, start_shape.hull},
          request(requested_displacement), result(move_result) {
        result.path.push_back(to_pixels(body.get_position()));
    }

    MoveState(const MoveState&) = delete;
    MoveState& operator=(const MoveState&) = delete;

    /// Moves the body along a segment that is known to be unobstructed.
    void advance_body(Point displacement) {
        if (!is_zero(displacement)) {
            body.bounds = body.bounds.translate_by(displacement);
            result.path.push_back(to_pixels(body.get_position()));
        }
    }

    /// Moves the body along an unobstructed segment that is not part of the requested displacement.
    void apply_correction(Point displacement, Reason reason) {
        if (context.get_trace() != nullptr && !is_zero(displacement)) {
            trace_correction(*context.get_trace(), reason, body, displacement);
        }
        advance_body(displacement);
    }

    /// Returns probe_floor() at the current position. Valid until the next call.
    const SweepResult& find_floor() {
        // Position overrides can change between two calls.
        if (floor_result_ == nullptr || floor_probe_bounds_ != body.bounds ||
            context.get_overrides() != nullptr) {
            floor_probe_bounds_ = body.bounds;
            // Constructed in place: a copy would stall on the stores that just wrote it.
            floor_result_ = ::new (floor_storage_.data()) SweepResult(probe_floor(context, body));
        }
        return *floor_result_;
    }

    SweepContext& context;
    FixedShapeView body;
    Point request;
    MoveResult& result;

private:
    Rect floor_probe_bounds_{};
    const SweepResult* floor_result_ = nullptr; ///< In `floor_storage_`.
    alignas(SweepResult) std::array<std::byte, sizeof(SweepResult)> floor_storage_;
};

/// A segment that ended at a hit. Offsets are relative to its start.
struct BlockedSegment {
    const SweepResult& sweep_result;
    FixedShapeView start_shape;
    Point displacement;
    Point stop_offset;
    UpFrame frame;

    /// Returns the offset at the time of impact, which may lie between grid points.
    [[nodiscard]] Vec2 get_exact_stop() const {
        return to_vec2(displacement) * sweep_result.impact.time.to_double();
    }
    /// Returns the part of the displacement after the time of impact.
    [[nodiscard]] Vec2 get_remainder() const { return to_vec2(displacement) - get_exact_stop(); }
    /// Returns the next segment that best approximates `desired_displacement` from the exact stop
    /// without penetrating the surface.
    [[nodiscard]] Point compute_next_segment(Vec2 desired_displacement) const {
        if (std::max(std::fabs(desired_displacement.x), std::fabs(desired_displacement.y)) < 0.5) {
            return {0, 0};
        }
        return round_outward(get_exact_stop() + desired_displacement, get_exact_stop(),
                             sweep_result.get_normal(), frame) -
               stop_offset;
    }
    /// Returns the next segment: the remainder minus `normal_factor` times its normal component.
    /// Pass 1 to slide and 2 to bounce.
    [[nodiscard]] Point compute_deflected_segment(int normal_factor) const {
        const Vec2 normal = sweep_result.get_normal();
        if (sweep_result.has_only_boxes) [[likely]] {
            const Point remainder = displacement - stop_offset;
            const bool is_x_axis = normal.x != 0;
            return {remainder.x * (1 - select_branchless(is_x_axis, normal_factor, 0)),
                    remainder.y * (1 - select_branchless(is_x_axis, 0, normal_factor))};
        }
        return compute_next_segment(
            get_remainder() - normal * (normal_factor * compute_dot(get_remainder(), normal)));
    }
};

/// The next segment after a contact, and the reason for it.
struct Deflection {
    Point displacement;
    Reason reason;
};

/// Moves the body out of the colliders that it overlaps. On failure, sets the status, adds a
/// contact for each of them and returns false.
bool depenetrate_body(MoveState& state);

/// Appends a contact to the result, unless it is a duplicate.
void add_contact(MoveState& state, const BlockedSegment& blocked_segment);
/// Appends every target that the head of the body touches at the end of `blocked_segment`.
void add_bumped_targets(MoveState& state, const BlockedSegment& blocked_segment);
void trace_deflection(Trace& trace, const MoveState& state, const BlockedSegment& blocked_segment,
                      Deflection deflection);

/// Executes a move segment by segment. `Policy` defines the response to each contact:
/// - get_progress_direction(displacement): the direction in which a stop offset must advance
/// - get_corner_bias(displacement): the preferred direction for a vertex-vertex hit
/// - compute_deflection(blocked_segment, stall_count): the next segment, after `stall_count`
/// consecutive contacts without progress
/// - take_pending_segment(): the next segment after one without a hit
/// - reset_state(): called after depenetration
template <class Policy>
void execute_segments(MoveState& state, Policy& policy) {
    // In 2D, a body blocked by three surfaces at one position cannot move.
    constexpr int max_stall_count = 3;
    Trace* const trace = state.context.get_trace();
    Point displacement = state.request;
    int stall_count = 0;
    for (int iteration = 0; iteration < limits::max_move_iterations; ++iteration) {
        if (trace != nullptr) [[unlikely]] {
            append_trace_event(*trace, StepKind::leg, state.body, displacement);
        }
        const SweepResult sweep_result = sweep_segment(state.context, state.body, displacement,
                                                       policy.get_corner_bias(displacement));
        if (sweep_result.starts_inside) [[unlikely]] {
            if (!depenetrate_body(state)) {
                return;
            }
            policy.reset_state();
            continue;
        }
        if (!sweep_result.has_hit) {
            state.advance_body(displacement);
            displacement = policy.take_pending_segment();
            stall_count = 0;
        } else {
            const BlockedSegment blocked_segment{
                sweep_result, state.body, displacement,
                compute_stop_offset(state.context, state.body, displacement, sweep_result,
                                    policy.get_progress_direction(displacement)),
                state.context.get_up_frame()};
            add_contact(state, blocked_segment);
            state.advance_body(blocked_segment.stop_offset);
            stall_count = is_zero(blocked_segment.stop_offset) ? stall_count + 1 : 0;
            const Deflection deflection =
                stall_count > max_stall_count
                    ? Deflection{{0, 0}, Reason::wedged}
                    : policy.compute_deflection(blocked_segment, stall_count);
            if (trace != nullptr) [[unlikely]] {
                trace_deflection(*trace, state, blocked_segment, deflection);
            }
            displacement = deflection.displacement;
        }
        if (is_zero(displacement)) {
            return;
        }
    }
    state.result.status = Status::gave_up;
}

/// Returns the next segment of a slide, which never opposes `request`.
Deflection compute_slide_deflection(MoveState& state, const BlockedSegment& blocked_segment,
                                    Point request);

/// Moves a body that slides, bounces or stops at a contact, according to `response`.
void move_and_slide(MoveState& state, Response response);
/// Moves a body that has Walker options.
void move_character(MoveState& state);

} // namespace choque::detail
