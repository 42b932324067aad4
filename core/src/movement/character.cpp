#include "movement/character_corrections.hpp"
#include "sweep/contact_probes.hpp"

#include <optional>
#include <utility>

namespace choque::detail {
namespace {

constexpr std::int64_t get_sign(std::int64_t value) {
    return static_cast<int>(value > 0) - static_cast<int>(value < 0);
}

/// Returns the lateral distance, in the direction `x_sign`, from the exact stop to the end of the
/// face that was hit.
double compute_face_run(const BlockedSegment& blocked_segment, double x_sign) {
    const UpFrame frame = blocked_segment.frame;
    const FixedShapeView& body = blocked_segment.start_shape;
    const FixedShapeView& obstacle = blocked_segment.sweep_result.collider.shape;
    const Vec2 normal = blocked_segment.sweep_result.get_normal();
    const auto radius = static_cast<double>(body.get_radius() + obstacle.get_radius());
    if (blocked_segment.sweep_result.impact.feature == ContactFeature::arc) {
        // A tangent of length radius / 8 deviates from the arc by radius / 128.
        return radius / 8 * std::fabs(frame.to_local(normal).y);
    }
    // Only a polygon has a sloped face.
    const Rect area = body.bounds.compute_swept_bounds(blocked_segment.displacement)
                          .translate_by(-obstacle.bounds.get_top_left())
                          .expand_by(probe_distance);
    const HullEdge& edge =
        obstacle.hull->find_edge(obstacle.hull->find_edges_in_strip(area.left, area.right), normal);
    const Point face_start =
        obstacle.bounds.get_top_left() + edge.start -
        get_leading_corner(body.bounds.expand_by(-body.get_radius()), edge.normal);
    const auto compute_run = [&](Point vertex) {
        return frame.to_local(to_vec2(vertex) + normal * radius - blocked_segment.get_exact_stop())
                   .x *
               x_sign;
    };
    return std::max(compute_run(face_start), compute_run(face_start + edge.get_direction()));
}

/// A walker keeps its horizontal speed on floors, never slides down them, and never ascends walls.
/// Members and locals are in the coordinates of its UpFrame; the policy interface is in world
/// coordinates.
class CharacterPolicy {
public:
    explicit CharacterPolicy(MoveState& state)
        : state_(state), walker_(*state.context.get_body_extra().walker),
          frame_(state.context.get_up_frame()), request_(frame_.to_local(state.request)) {
        reset_state();
    }

    void reset_state() {
        start_bounds_ = state_.body.bounds;
        progress_direction_ = request_;
        target_x_ = get_body_x() + request_.x;
        is_grounded_ = walker_.top_down || request_.y < 0 ? std::optional(false) : std::nullopt;
    }

    [[nodiscard]] Point get_progress_direction(Point /*displacement*/) const {
        return frame_.to_world(progress_direction_);
    }

    /// A walker that falls onto a corner lands on its top face.
    [[nodiscard]] Point get_corner_bias(Point displacement) const {
        const Point local_displacement = frame_.to_local(displacement);
        return !walker_.top_down && local_displacement.y > 0
                   ? frame_.get_lateral(local_displacement.x)
                   : displacement;
    }

    /// Past the end of a slope's face, the move continues in the requested direction.
    Point take_pending_segment() {
        is_following_floor_ = false;
        if (!std::exchange(is_clipped_at_face_end_, false)) {
            return {0, 0};
        }
        return frame_.to_world(
            Point{get_remaining_x(), get_remaining_x() * request_.y / request_.x});
    }

    Deflection compute_deflection(const BlockedSegment& blocked_segment, int /*stall_count*/) {
        is_clipped_at_face_end_ = false;
        const bool was_following_floor = std::exchange(is_following_floor_, false);
        if (!walker_.top_down &&
            is_floor(state_.context, blocked_segment.start_shape, blocked_segment.sweep_result)) {
            return deflect_along_floor(blocked_segment);
        }
        if (const auto deflection = try_passing_obstacle(blocked_segment, was_following_floor)) {
            return *deflection;
        }
        if (try_corner_correction(blocked_segment)) {
            return {blocked_segment.displacement - blocked_segment.stop_offset, Reason::none};
        }
        if (!walker_.top_down && get_normal(blocked_segment).y < 0) {
            return deflect_on_steep_slope(blocked_segment);
        }
        if (!walker_.top_down &&
            is_ceiling(state_.context, blocked_segment.sweep_result.get_normal())) {
            return deflect_at_ceiling(blocked_segment);
        }
        return slide_along_surface(blocked_segment);
    }

    /// Keeps a walker that was grounded on the floor: up onto a one-way step, or down by `snap`.
    void apply_floor_corrections() {
        if (is_grounded_ == false || try_climbing_one_way_step()) {
            return;
        }
        const std::int64_t max_distance =
            compute_snap_distance(walker_, state_.body, has_walked_on_slope_);
        if (max_distance > 0 && !state_.find_floor().has_hit && is_grounded()) {
            try_ground_snap(state_, max_distance);
        }
    }

private:
    [[nodiscard]] FixedShapeView get_start_shape() const {
        return {start_bounds_, state_.body.type};
    }
    [[nodiscard]] std::int64_t get_body_x() const {
        return frame_.to_local(state_.body.bounds).left;
    }

    /// Returns the horizontal part of the request that remains.
    [[nodiscard]] std::int64_t get_remaining_x() const {
        const std::int64_t remaining_x = target_x_ - get_body_x();
        return get_sign(remaining_x) == get_sign(request_.x) ? remaining_x : 0;
    }

    [[nodiscard]] Vec2 get_normal(const BlockedSegment& blocked_segment) const {
        return frame_.to_local(blocked_segment.sweep_result.get_normal());
    }

    /// Returns true if the body has touched a floor during this move and is not jumping.
    bool is_grounded() {
        if (!is_grounded_) {
            const SweepResult floor_result = probe_floor(state_.context, get_start_shape());
            is_grounded_ =
                floor_result.has_hit && is_floor(state_.context, get_start_shape(), floor_result);
        }
        return *is_grounded_;
    }

    Deflection slide_along_surface(const BlockedSegment& blocked_segment) {
        return compute_slide_deflection(state_, blocked_segment,
                                        frame_.to_world(progress_direction_));
    }

    /// Returns the segment that covers the remaining horizontal distance along the floor or ceiling
    /// that was hit, up to the end of a sloped face.
    Point follow_surface(const BlockedSegment& blocked_segment) {
        progress_direction_ = {request_.x, 0};
        const std::int64_t remaining_x = get_remaining_x();
        if (remaining_x == 0) {
            return {0, 0};
        }
        const Vec2 normal = get_normal(blocked_segment);
        const Vec2 exact_stop = frame_.to_local(blocked_segment.get_exact_stop());
        const Point stop_offset = frame_.to_local(blocked_segment.stop_offset);
        std::int64_t end_x = stop_offset.x + remaining_x;
        if (normal.x != 0) {
            has_walked_on_slope_ = true;
            const std::int64_t x_sign = get_sign(remaining_x);
            const auto real_sign = static_cast<double>(x_sign);
            const auto face_end_x = round_to_nearest(
                exact_stop.x + real_sign * compute_face_run(blocked_segment, real_sign));
            const auto run_length =
                std::max<std::int64_t>((face_end_x - stop_offset.x) * x_sign, 1);
            is_clipped_at_face_end_ = run_length < std::abs(remaining_x);
            end_x = is_clipped_at_face_end_ ? stop_offset.x + run_length * x_sign : end_x;
        }
        return frame_.to_world(compute_surface_point(exact_stop, normal, end_x) - stop_offset);
    }

    Deflection deflect_along_floor(const BlockedSegment& blocked_segment) {
        is_grounded_ = request_.y >= 0;
        is_following_floor_ = true;
        const bool is_moving_forward =
            get_sign(frame_.to_local(blocked_segment.displacement).x) == get_sign(request_.x);
        return {is_moving_forward ? follow_surface(blocked_segment) : Point{0, 0}, Reason::walk};
    }

    Deflection deflect_at_ceiling(const BlockedSegment& blocked_segment) {
        if (is_grounded()) {
            return {follow_surface(blocked_segment), Reason::follow_ceiling};
        }
        if (request_.y < 0) {
            add_bumped_targets(state_, blocked_segment);
        }
        if (!walker_.stops_at_ceilings) {
            return slide_along_surface(blocked_segment);
        }
        // Each axis continues only if it does not lead into the ceiling.
        const Point remainder =
            frame_.to_local(blocked_segment.displacement - blocked_segment.stop_offset);
        const bool is_x_blocked =
            get_normal(blocked_segment).x * static_cast<double>(remainder.x) < 0;
        return {frame_.to_world(
                    Point{is_x_blocked ? 0 : remainder.x, std::max<std::int64_t>(remainder.y, 0)}),
                Reason::ceiling_stop};
    }

    /// Only the vertical component continues: down the slope, or up it during a jump.
    Deflection deflect_on_steep_slope(const BlockedSegment& blocked_segment) {
        const Vec2 normal = get_normal(blocked_segment);
        const Vec2 remainder = frame_.to_local(blocked_segment.get_remainder());
        if (remainder.x * normal.x > 0) {
            return slide_along_surface(blocked_segment);
        }
        if (remainder.y * static_cast<double>(request_.y) <= 0 || is_grounded()) {
            return {{0, 0}, Reason::too_steep};
        }
        progress_direction_ = remainder.y > 0 ? Point{0, 1} : progress_direction_;
        const Vec2 desired_displacement =
            remainder.y < 0 ? Vec2{-remainder.y * normal.y / normal.x, remainder.y}
                            : Vec2{0, remainder.y} - normal * (remainder.y * normal.y);
        return {blocked_segment.compute_next_segment(frame_.to_world(desired_displacement)),
                Reason::too_steep};
    }

    /// Takes a grounded walker over or under the obstacle that blocks its horizontal motion.
    std::optional<Deflection> try_passing_obstacle(const BlockedSegment& blocked_segment,
                                                   bool was_following_floor) {
        if (get_normal(blocked_segment).x * static_cast<double>(get_remaining_x()) >= 0 ||
            !is_grounded()) {
            return std::nullopt;
        }
        const std::int64_t step_height = to_subpixels(walker_.step_up);
        if (try_climbing_one_way_step() ||
            (step_height > 0 &&
             try_step_up(state_, step_height, get_remaining_x(), get_normal(blocked_segment)))) {
            return Deflection{frame_.get_lateral(get_remaining_x()), Reason::none};
        }
        return was_following_floor ? std::nullopt : try_following_floor_down();
    }

    /// A segment leaves a floor that descends, and can then hit an obstacle that is clear of the
    /// floor. This returns the body to the floor, and continues along it.
    std::optional<Deflection> try_following_floor_down() {
        const std::int64_t start_y = frame_.to_local(state_.body.bounds).top;
        SweepResult floor_result = state_.find_floor();
        if (!floor_result.has_hit &&
            try_ground_snap(state_,
                            compute_snap_distance(walker_, state_.body, has_walked_on_slope_))) {
            floor_result = state_.find_floor();
        }
        const Point probe_displacement = frame_.get_down(probe_distance);
        const BlockedSegment floor_segment{
            floor_result, state_.body, probe_displacement, {0, 0}, frame_};
        if (!floor_result.has_hit || !is_floor(state_.context, state_.body, floor_result) ||
            (frame_.to_local(state_.body.bounds).top == start_y &&
             get_normal(floor_segment).x * static_cast<double>(request_.x) <= 0)) {
            return std::nullopt;
        }
        is_following_floor_ = true;
        return Deflection{follow_surface(floor_segment), Reason::none};
    }

    bool try_climbing_one_way_step() {
        if (walker_.step_up == 0 || request_.x == 0 || !state_.context.has_one_way_colliders() ||
            !is_grounded() ||
            !try_one_way_step_up(state_, to_subpixels(walker_.step_up), get_start_shape())) {
            return false;
        }
        start_bounds_ = state_.body.bounds;
        return true;
    }

    /// Returns the axis direction in which the walker tries to enter an opening, or zero.
    Point get_opening_direction() {
        const Point horizontal_direction{get_sign(request_.x), 0};
        const Point vertical_direction{0, get_sign(request_.y)};
        if (walker_.top_down) {
            const std::int64_t axis_difference = std::abs(request_.x) - std::abs(request_.y);
            return axis_difference > 0 ? horizontal_direction
                                       : (axis_difference < 0 ? vertical_direction : Point{0, 0});
        }
        // Disabled when moving down or grounded: the shift would move the walker off ledges and up
        // steps.
        return request_.y < 0
                   ? vertical_direction
                   : (request_.y == 0 && !is_grounded() ? horizontal_direction : Point{0, 0});
    }

    bool try_corner_correction(const BlockedSegment& blocked_segment) {
        const std::int64_t max_distance = to_subpixels(walker_.corner);
        if (has_corner_shifted_ || max_distance == 0) {
            return false;
        }
        const Point direction = get_opening_direction();
        const std::int64_t start_x = get_body_x();
        if (compute_dot(get_normal(blocked_segment), to_vec2(direction)) >= 0 ||
            !try_corner_shift(state_, max_distance, direction,
                              blocked_segment.sweep_result.collider)) {
            return false;
        }
        target_x_ += get_body_x() - start_x;
        has_corner_shifted_ = true;
        return true;
    }

    MoveState& state_;
    const Walker& walker_;
    UpFrame frame_;
    Point request_;
    Rect start_bounds_;
    /// The request; horizontal on a floor, and downward on a steep slope.
    Point progress_direction_{};
    std::int64_t target_x_ = 0;
    std::optional<bool> is_grounded_; ///< Empty until a floor is hit or is_grounded() is called.
    bool is_following_floor_ = false; ///< The current segment lies along a floor.
    bool has_walked_on_slope_ = false;
    bool has_corner_shifted_ = false;
    bool is_clipped_at_face_end_ = false;
};

/// Returns the area that the segments and probes of a short move cover on a floor of up
/// to 51 degrees.
Rect compute_walk_area(const MoveState& state) {
    const UpFrame frame = state.context.get_up_frame();
    const Point request = frame.to_local(state.request);
    const auto max_rise = static_cast<std::int32_t>(std::abs(request.x) * 5 / 4);
    const Rect bounds = frame.to_local(state.body.bounds);
    Rect area = bounds.compute_swept_bounds(request);
    area.top -= max_rise;
    area.bottom = std::max(area.bottom, bounds.bottom + max_rise);
    return frame.to_world(area.expand_by(2 * probe_distance));
}

} // namespace

void move_character(MoveState& state) {
    // One search serves all sweeps of a short move. A longer one searches interval by interval.
    constexpr std::int64_t max_short_distance = 16 * limits::subpixels_per_pixel;
    if (std::max(std::abs(state.request.x), std::abs(state.request.y)) <= max_short_distance) {
        state.context.query_colliders(compute_walk_area(state));
    }
    CharacterPolicy policy(state);
    execute_segments(state, policy);
    if (state.result.status == Status::ok || state.result.status == Status::pushed_out) {
        policy.apply_floor_corrections();
    }
}

} // namespace choque::detail
