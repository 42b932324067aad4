#include "group/riding.hpp"

#include "sweep/contact_probes.hpp"

namespace choque::detail {
namespace {

/// Returns true if `body` is live and can change its position, and so can be a carrier.
bool can_support_riders(const BodyTable& bodies, BodyId body) {
    return bodies.contains(body) && bodies.attributes[body.index].kind != Kind::trigger &&
           (is_carrier(bodies, body.index) || is_movable_body(bodies, body.index));
}

/// Returns true if `root_move` completes the motion during which `ride.slip` arose: it is the move
/// of another platform by the same displacement.
bool is_same_motion(const BodyTable& bodies, const RideState& ride, const RootMove& root_move) {
    // Equal velocities can round to displacements that differ by one subpixel.
    const Point difference = to_subpixels(ride.source_displacement) - root_move.request;
    return bodies.attributes[root_move.body_index].kind == Kind::platform &&
           ride.slip_source != bodies.get_id(root_move.body_index) &&
           std::max(std::abs(difference.x), std::abs(difference.y)) <= 1 &&
           compute_length(to_vec2(to_subpixels(ride.slip))) <= compute_max_slip(root_move);
}

} // namespace

std::int32_t compute_max_slip(const RootMove& root_move) {
    // A rider can be pushed by the whole request, and again by another rider that catches up.
    constexpr double max_slip_ratio = 2;
    return static_cast<std::int32_t>(max_slip_ratio * compute_length(to_vec2(root_move.request))) +
           2 * contact_tolerance;
}

bool is_resting_on(const BodyTable& bodies, std::uint32_t index, Point offset, BodyId support) {
    if (!can_support_riders(bodies, support)) {
        return false;
    }
    const Collider collider{
        bodies.get_shape(support.index), {}, bodies.attributes[support.index].one_way};
    Impact impact;
    return sweep_collider(bodies.get_shape(index).translate_by(offset),
                          UpFrame(bodies.get_extra(index).up_direction).get_down(probe_distance),
                          collider, impact) == SweepStatus::hit;
}

RideLink find_ride_link(const WorldData& data, std::uint32_t index, const RootMove& root_move) {
    const BodyTable& bodies = data.bodies;
    if (is_top_down_walker(bodies, index)) {
        return {};
    }
    const RideState& ride = bodies.get_extra(index).ride;
    if (const Point slip = to_subpixels(ride.slip);
        !is_zero(slip) && is_same_motion(bodies, ride, root_move) &&
        is_resting_on(bodies, index, -slip, ride.carrier)) {
        return {ride.carrier.index, slip};
    }
    const MoveOptions options;
    SweepContext context(data, index, options);
    const FixedShapeView shape = bodies.get_shape(index);
    const SweepResult floor_result = probe_floor(context, shape);
    if (!floor_result.has_hit || !can_support_riders(bodies, floor_result.collider.target.body)) {
        return {};
    }
    const BodyId floor = floor_result.collider.target.body;
    // Only the rider's own motion changes its carrier while the carrier still supports it.
    const bool keeps_carrier = ride.carrier != floor &&
                               ride.position == to_pixels(shape.get_position()) &&
                               is_resting_on(bodies, index, {0, 0}, ride.carrier);
    return {keeps_carrier ? ride.carrier.index : floor.index};
}

RideState compute_ride_state(const BodyTable& bodies, std::uint32_t index, const RideLink& link,
                             const RootMove& root_move, Point offset, Point carrier_offset) {
    const RideState& previous_state = bodies.get_extra(index).ride;
    const BodyId root = bodies.get_id(root_move.body_index);
    const Vec2 position = to_pixels(bodies.get_shape(index).get_position() + offset);
    // An unrelated move nearby leaves the slip for the platform that will cancel it.
    if (is_zero(offset) && is_zero(carrier_offset) && previous_state.slip != Vec2{} &&
        previous_state.slip_source != root && previous_state.position == position) {
        return previous_state;
    }
    if (link.carrier_index == no_carrier) {
        return {};
    }
    RideState state{bodies.get_id(link.carrier_index), position};
    const Point slip = link.slip + offset - carrier_offset;
    if (!is_zero(slip) && bodies.attributes[root.index].kind == Kind::platform) {
        state.slip = to_pixels(slip);
        state.slip_source = root;
        state.source_displacement = to_pixels(root_move.request);
    }
    return state;
}

} // namespace choque::detail
