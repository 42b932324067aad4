#include "movement/character_corrections.hpp"

#include "sweep/contact_probes.hpp"

#include <optional>

namespace choque::detail {
namespace {

bool hits_floor(const MoveState& state, const TrialSweep& trial) {
    return trial.sweep_result.has_hit && is_floor(state.context, state.body, trial.sweep_result);
}

/// Returns the local y from which the height of a step with `local_normal` is measured. On a slope
/// or on stairs, the floor under a circle is higher than its bottom.
std::int64_t compute_step_base_y(const MoveState& state, Vec2 local_normal) {
    const Rect bounds = state.context.get_up_frame().to_local(state.body.bounds);
    const std::int32_t radius = state.body.get_radius();
    if (radius == 0) {
        return bounds.bottom;
    }
    const auto contact_inset =
        static_cast<std::int32_t>(std::ceil(radius * (1 - std::fabs(local_normal.x))));
    const Rect bar{bounds.left + (local_normal.x > 0 ? contact_inset : 0), bounds.top + radius - 1,
                   bounds.right - (local_normal.x > 0 ? 0 : contact_inset), bounds.top + radius};
    return bar.bottom + measure_floor_distance(state.context, bar, radius).value_or(radius);
}

/// `min_landing_y` is the local y of the highest point on which the body may land.
bool try_step_up_by(MoveState& state, std::int64_t min_landing_y, std::int64_t forward_distance) {
    SweepContext& context = state.context;
    const UpFrame frame = context.get_up_frame();
    const FixedShapeView body = state.body;
    const Point up_offset =
        TrialSweep(context, body,
                   frame.get_down(min_landing_y - frame.to_local(body.bounds).bottom))
            .stop_offset;
    const Point forward_offset =
        TrialSweep(context, body.translate_by(up_offset), frame.get_lateral(forward_distance))
            .stop_offset;
    const FixedShapeView raised_body = body.translate_by(up_offset + forward_offset);
    const Point down_displacement = frame.get_down(-frame.to_local(up_offset).y);
    const TrialSweep down_sweep(context, raised_body, down_displacement);
    if (is_zero(forward_offset) || !hits_floor(state, down_sweep)) {
        return false;
    }
    const Vec2 landing_point =
        make_contact(raised_body, down_displacement, down_sweep.sweep_result).point;
    if (to_subpixels(frame.to_local(landing_point).y) < min_landing_y) {
        return false;
    }
    const Point net_rise = up_offset + down_sweep.stop_offset;
    const bool is_direct_path_clear =
        !TrialSweep(context, body.translate_by(net_rise), forward_offset).sweep_result.has_hit;
    state.apply_correction(is_direct_path_clear ? net_rise : up_offset, Reason::step_up);
    state.advance_body(forward_offset);
    state.apply_correction(is_direct_path_clear ? Point{0, 0} : down_sweep.stop_offset,
                           Reason::ground_snap);
    return true;
}

/// Returns the offset that raises `body` onto a one-way floor that it overlaps. A floor that
/// descends toward `forward_distance` is excluded, so that a walker passes behind one-way stairs.
std::optional<Point> find_one_way_step(SweepContext& context, const FixedShapeView& body,
                                       std::int64_t max_distance, std::int64_t forward_distance) {
    const SweepContext::TraceSuppressor trace_suppressor(context);
    if (std::ranges::none_of(context.query_colliders(body.bounds), [&](const Collider& collider) {
            return collider.one_way != OneWay::none && shapes_overlap(body, collider.shape);
        })) {
        return std::nullopt;
    }
    const UpFrame frame = context.get_up_frame();
    const Point up_offset = TrialSweep(context, body, frame.get_down(-max_distance)).stop_offset;
    const TrialSweep down_sweep(context, body.translate_by(up_offset),
                                frame.get_down(-frame.to_local(up_offset).y));
    const SweepResult& landing = down_sweep.sweep_result;
    const Point rise = up_offset + down_sweep.stop_offset;
    // The corner of a one-way box stops a falling circle, but does not support it afterward.
    if (!landing.has_hit || landing.collider.one_way == OneWay::none ||
        frame.to_local(landing.get_normal()).x * static_cast<double>(forward_distance) > 0 ||
        !probe_floor(context, body.translate_by(rise)).has_hit) {
        return std::nullopt;
    }
    return rise;
}

/// Returns the distance that `body` must move along the unit vector `axis` to pass `other`
/// completely.
std::int64_t compute_clearing_distance(const Rect& body, const Rect& other, Point axis) {
    if (axis.x != 0) {
        return axis.x > 0 ? other.right - body.left : body.right - other.left;
    }
    return axis.y > 0 ? other.bottom - body.top : body.bottom - other.top;
}

Point scale_axis(Point axis, std::int64_t subpixels) {
    return {axis.x * subpixels, axis.y * subpixels};
}

/// Returns the minimum shift along `lateral_direction` after which the body can enter the opening.
std::optional<std::int64_t> find_min_lateral_shift(MoveState& state, std::int64_t max_distance,
                                                   Point direction, Point lateral_direction,
                                                   Rect blocker_bounds) {
    const FixedShapeView& body = state.body;
    const std::int64_t gap = -compute_clearing_distance(body.bounds, blocker_bounds, -direction);
    const Point entry_displacement = scale_axis(direction, std::max<std::int64_t>(gap, 0) + 1);
    for (std::int64_t shift = 0;;) {
        const std::int64_t required_shift =
            compute_clearing_distance(body.bounds, blocker_bounds, lateral_direction);
        if (required_shift <= shift || required_shift > max_distance ||
            TrialSweep(state.context, body, scale_axis(lateral_direction, required_shift))
                .sweep_result.has_hit) {
            return std::nullopt;
        }
        shift = required_shift;
        const TrialSweep entry_sweep(state.context,
                                     body.translate_by(scale_axis(lateral_direction, shift)),
                                     entry_displacement);
        if (!entry_sweep.sweep_result.has_hit) {
            return shift;
        }
        blocker_bounds = entry_sweep.sweep_result.collider.shape.bounds;
    }
}

} // namespace

bool try_step_up(MoveState& state, std::int64_t max_distance, std::int64_t forward_distance,
                 Vec2 local_normal) {
    // One subpixel forward finds a square ledge, even a thin one. A rounded or sloped edge needs
    // the full `forward_distance`.
    const std::int64_t min_landing_y = compute_step_base_y(state, local_normal) - max_distance;
    return try_step_up_by(state, min_landing_y, forward_distance < 0 ? -1 : 1) ||
           try_step_up_by(state, min_landing_y, forward_distance);
}

bool try_one_way_step_up(MoveState& state, std::int64_t max_distance,
                         const FixedShapeView& start_shape) {
    SweepContext& context = state.context;
    const UpFrame frame = context.get_up_frame();
    const std::int64_t forward_distance = frame.to_local(state.request).x;
    // The step's height counts from the highest point of the move, such as the crest of a slope.
    double descent = 0;
    for (const Vec2 point : state.result.path) {
        descent = std::max(descent, frame.to_local(state.result.path.back() - point).y);
    }
    const std::optional<Point> rise = find_one_way_step(
        context, state.body, max_distance + to_subpixels(descent), forward_distance);
    // A walker that was already below such a floor has dropped through it on purpose.
    if (!rise || find_one_way_step(context, start_shape, max_distance, forward_distance)) {
        return false;
    }
    state.apply_correction(*rise, Reason::step_up);
    return true;
}

bool try_corner_shift(MoveState& state, std::int64_t max_distance, Point direction,
                      const Collider& blocking_collider) {
    const UpFrame frame = state.context.get_up_frame();
    const Point lateral_axis = frame.to_world(Point{std::abs(direction.y), std::abs(direction.x)});
    std::optional<Point> best_shift;
    for (const Point lateral_direction : {-lateral_axis, lateral_axis}) {
        if (dot(lateral_direction, state.request) < 0) {
            continue;
        }
        if (const auto shift =
                find_min_lateral_shift(state, max_distance, frame.to_world(direction),
                                       lateral_direction, blocking_collider.shape.bounds)) {
            best_shift = scale_axis(lateral_direction, *shift);
            max_distance = *shift - 1;
        }
    }
    if (best_shift) {
        state.apply_correction(*best_shift, Reason::corner_shift);
    }
    return best_shift.has_value();
}

bool try_ground_snap(MoveState& state, std::int64_t max_distance) {
    const TrialSweep down_sweep(state.context, state.body,
                                state.context.get_up_frame().get_down(max_distance + 1));
    if (!hits_floor(state, down_sweep) ||
        state.context.get_up_frame().to_local(down_sweep.stop_offset).y > max_distance) {
        return false;
    }
    state.apply_correction(down_sweep.stop_offset, Reason::ground_snap);
    return true;
}

} // namespace choque::detail
