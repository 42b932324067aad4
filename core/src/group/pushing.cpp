#include "group/pushing.hpp"

#include <limits>
#include <utility>

namespace choque::detail {
namespace {

/// cos(87 degrees). It limits a forced body to 20 times the speed of the push.
constexpr double min_forced_push_cosine = 0.05;

bool is_axis_aligned(Vec2 direction) { return direction.x == 0 || direction.y == 0; }

double compute_progress(Point push, Point displacement) {
    return compute_dot(to_vec2(displacement), normalize_vector(to_vec2(push)));
}

/// Returns the distance along `tangent` from the exact stop to the end of the surface that was hit.
double compute_surface_run(const BlockedSegment& blocked_segment, Vec2 tangent) {
    const SweepResult& hit = blocked_segment.sweep_result;
    const MinkowskiDifference obstacle(blocked_segment.start_shape, hit.collider.shape);
    if (hit.impact.feature == ContactFeature::arc) {
        // A tangent of length radius / 8 deviates from the arc by radius / 128.
        return static_cast<double>(obstacle.radius) / 8;
    }
    const Vec2 exact_stop = blocked_segment.get_exact_stop();
    double run = 0;
    for (const Point vertex : std::span(obstacle.vertices).first(obstacle.vertex_count)) {
        const Vec2 offset = to_vec2(vertex) - exact_stop;
        if (compute_dot(offset, hit.get_normal()) + static_cast<double>(obstacle.radius) > -0.5) {
            run = std::max(run, compute_dot(offset, tangent));
        }
    }
    return run;
}

/// Follows each surface to its end, and then resumes the direction of the push.
class PushedBodyPolicy {
public:
    PushedBodyPolicy(MoveState& state, double min_cosine)
        : state_(state), direction_(normalize_vector(to_vec2(state.request))),
          min_cosine_(min_cosine) {
        reset_state();
    }

    void reset_state() { end_position_ = state_.body.get_position() + state_.request; }
    [[nodiscard]] Point get_progress_direction(Point /*displacement*/) const {
        return state_.request;
    }
    static Point get_corner_bias(Point displacement) { return displacement; }

    Point take_pending_segment() {
        return std::exchange(is_clipped_, false)
                   ? make_push(direction_, get_remaining_distance(state_.body))
                   : Point{0, 0};
    }

    Deflection compute_deflection(const BlockedSegment& blocked_segment, int /*stall_count*/) {
        is_clipped_ = false;
        const Vec2 normal = blocked_segment.sweep_result.get_normal();
        const double signed_cosine = compute_dot({-normal.y, normal.x}, direction_);
        // In a wedge, rounding lets the body alternate between the two surfaces.
        constexpr int max_idle_contact_count = 3;
        const double remaining_distance = get_remaining_distance(state_.body);
        idle_contact_count_ =
            remaining_distance < min_remaining_distance_ ? 0 : idle_contact_count_ + 1;
        min_remaining_distance_ = std::min(min_remaining_distance_, remaining_distance);
        if (std::fabs(signed_cosine) < min_cosine_ ||
            idle_contact_count_ > max_idle_contact_count) {
            return {{0, 0}, Reason::wedged};
        }
        const Vec2 tangent = Vec2{-normal.y, normal.x} * std::copysign(1.0, signed_cosine);
        const double required_run = (get_remaining_distance(blocked_segment.start_shape) -
                                     compute_dot(blocked_segment.get_exact_stop(), direction_)) /
                                    std::fabs(signed_cosine);
        const double surface_run =
            std::max<double>(compute_surface_run(blocked_segment, tangent) + 1, contact_tolerance);
        is_clipped_ = surface_run < required_run;
        // A shorter run would round to zero and leave the push one subpixel short.
        constexpr double min_run = 0.75;
        return {blocked_segment.compute_next_segment(
                    tangent * std::clamp(required_run, min_run, surface_run)),
                Reason::slide};
    }

private:
    [[nodiscard]] double get_remaining_distance(const FixedShapeView& body) const {
        return compute_dot(to_vec2(end_position_ - body.get_position()), direction_);
    }

    MoveState& state_;
    Vec2 direction_;
    double min_cosine_;
    Point end_position_{};
    double min_remaining_distance_ = std::numeric_limits<double>::infinity();
    int idle_contact_count_ = 0;
    bool is_clipped_ = false;
};

/// Returns the maximum projection of `body`, a box or a circle, on `direction`.
double compute_support(const FixedShapeView& body, Vec2 direction) {
    const Rect core = body.bounds.expand_by(-body.get_radius());
    return compute_dot(to_vec2({direction.x > 0 ? core.right : core.left,
                                direction.y > 0 ? core.bottom : core.top}),
                       direction) +
           body.get_radius();
}

} // namespace

Point make_push(Vec2 direction, double distance) {
    constexpr double epsilon = 1e-4;
    if (distance < epsilon) {
        return {0, 0};
    }
    // Off the axes, one extra subpixel keeps rounding from leaving the body inside its pusher.
    const Vec2 push =
        direction * (is_axis_aligned(direction) ? std::ceil(distance - epsilon) : distance + 1);
    return round_outward(push, push, direction);
}

bool is_push_complete(Point push, Point displacement) {
    const double tolerance = is_axis_aligned(to_vec2(push)) ? 0.5 : 1;
    return compute_progress(push, push - displacement) < tolerance;
}

Point compute_platform_push(const Collider& platform, Point displacement,
                            const FixedShapeView& body, Point up_direction) {
    Impact impact;
    if (sweep_collider(body, -displacement, platform, impact) != SweepStatus::hit) {
        return {0, 0};
    }
    const auto compute_distance = [&](Vec2 normal) {
        return compute_dot(to_vec2(displacement), normal) * (1 - impact.time.to_double());
    };
    Vec2 normal = impact.normal;
    if (impact.feature == ContactFeature::vertex && platform.one_way == OneWay::none) {
        // Corner meets corner: the face that pushes less wins, and on a tie the one that lifts.
        const auto compute_rank = [&](const VertexFace& face) {
            return std::pair(compute_distance(face.normal),
                             -compute_dot(face.normal, to_vec2(up_direction)));
        };
        normal = std::ranges::min(get_vertex_faces(body, -displacement, platform.shape, impact), {},
                                  compute_rank)
                     .normal;
    }
    return make_push(normal, std::max(compute_distance(normal), 0.5));
}

Point compute_contact_push(const PusherTrial& pusher, const Contact& contact) {
    const Vec2 direction = Vec2{} - contact.normal;
    const std::optional<Walker>& walker = pusher.extra.walker;
    const bool is_walking = walker && !walker->top_down && !pusher.is_forced;
    if (is_walking && is_floor_normal(pusher.extra, contact.normal)) {
        return {0, 0};
    }
    // A walker pushes a wall with its lateral motion alone, so gravity pushes nothing.
    const bool is_lateral = is_walking && !is_floor_normal(pusher.extra, direction);
    const Vec2 lateral_axis = to_vec2(UpFrame(pusher.extra.up_direction).get_lateral());
    const auto project_on_push = [&](Point vector) {
        return compute_dot(is_lateral ? lateral_axis * compute_dot(to_vec2(vector), lateral_axis)
                                      : to_vec2(vector),
                           direction);
    };
    const double gap = compute_dot(contact.point * limits::subpixels_per_pixel, direction) -
                       compute_support(pusher.start_shape, direction);
    const Point shortfall = pusher.request - pusher.displacement;
    const double distance =
        std::max(project_on_push(pusher.request) - std::max(gap, 0.0), project_on_push(shortfall));
    if (is_lateral) {
        const double cosine = compute_dot(direction, lateral_axis);
        const double max_distance = std::fabs(compute_dot(to_vec2(pusher.request), lateral_axis));
        return cosine == 0 ? Point{0, 0}
                           : make_push(lateral_axis * std::copysign(1.0, cosine),
                                       std::min(distance / std::fabs(cosine), max_distance));
    }
    // A slope deflected the pusher into a body that is not ahead of its request.
    if (distance <= 0 && pusher.is_forced &&
        !is_push_complete(pusher.request, pusher.displacement)) {
        return make_push(direction, compute_progress(pusher.request, shortfall));
    }
    return make_push(direction, distance);
}

void move_pushed_body(MoveState& state, bool is_forced) {
    const BodyExtraData& extra = state.context.get_body_extra();
    const FixedShapeView start_shape = state.body;
    const auto slide_body = [&](MoveState& slide_state) {
        PushedBodyPolicy policy(slide_state,
                                is_forced ? min_forced_push_cosine : extra.min_floor_cosine);
        execute_segments(slide_state, policy);
    };
    if (!extra.walker || !is_axis_aligned(to_vec2(state.request))) {
        slide_body(state);
        return;
    }
    move_character(state);
    const Point displacement = state.body.get_position() - start_shape.get_position();
    if (is_push_complete(state.request, displacement) || !(is_forced || extra.walker->top_down)) {
        return;
    }
    MoveResult slide_result;
    MoveState slide_state(state.context, start_shape, state.request, slide_result);
    slide_body(slide_state);
    if (dot(slide_state.body.get_position() - state.body.get_position(), state.request) > 0) {
        state.body = slide_state.body;
        state.result = slide_result;
    }
}

} // namespace choque::detail
