#include "group/group_move.hpp"

#include "group/group_solver.hpp"
#include "group/platform_move.hpp"
#include "group/pushing.hpp"
#include "movement/exact_move.hpp"
#include "movement/triggers.hpp"

namespace choque::detail {
namespace {

/// Returns false if one of the root's own riders blocked it.
bool move_solid_root(BodyGroup& group, MoveState& state) {
    GroupSolver solver(group);
    GroupSolver::RootTrial trial = solver.clear_root_path(state.request);
    // One blocked body stops the root, which must then not push another out of its reach.
    if (trial.has_blocked_push && group.max_offset != 0) {
        group.reset_members();
        trial = solver.clear_root_path(trial.displacement);
    }
    group.set_hidden_carrier(trial.hides_riders ? root_slot : no_slot);
    // Trials are not traced, so a traced move repeats the last one.
    if (state.context.get_trace() != nullptr) {
        execute_exact_move(state);
    } else {
        state.result = trial.result;
        state.body = state.body.translate_by(trial.displacement);
    }
    group[root_slot].is_moving = false;
    group.move_member(root_slot, state.result.path);
    solver.follow_carriers();
    return trial.hides_riders;
}

Step& trace_member(Trace& trace, const BodyTable& bodies, StepKind kind, std::uint32_t index,
                   Reason reason) {
    Step& trace_event = set_event_target(trace, append_trace_event(trace, kind),
                                         {.body = bodies.get_id(index)}, bodies.bounds[index]);
    trace_event.reason = reason;
    return trace_event;
}

/// Appends the displaced members, farthest along the request first, and their trigger events.
void report_carried_bodies(const BodyGroup& group, MoveState& state) {
    const WorldData& data = group.get_world_data();
    struct SortKey {
        std::int64_t negated_projection;
        std::uint32_t body_index;
        Slot slot;
        auto operator<=>(const SortKey&) const = default; // NOLINT(modernize-use-nullptr)
    };
    SmallVector<SortKey, 32> keys;
    for (Slot slot = root_slot + 1; slot < group.size(); ++slot) {
        // The path of a solid can cross a rider that it pushed aside and that then returned.
        if (const GroupMember& member = group[slot];
            !is_zero(member.offset) ||
            (member.was_pushed && data.bodies.attributes[group.root_index].kind == Kind::solid)) {
            const Rect& rect = data.bodies.bounds[member.body_index];
            keys.push_back({-dot({rect.left + rect.right, rect.top + rect.bottom}, state.request),
                            member.body_index, slot});
        }
    }
    std::ranges::sort(keys);
    const MoveOptions options;
    for (const auto& [negated_projection, index, slot] : keys) {
        const auto path = group.get_path(slot);
        state.result.carried.push_back({data.bodies.get_id(index), path.front(), path.back()});
        if (can_emit_trigger_events(data, index)) {
            sweep_triggers(SweepContext(data, index, options, &group), path, state.result);
        }
        if (Trace* trace = state.context.get_trace()) {
            Step& trace_event = trace_member(*trace, data.bodies, StepKind::carry, index,
                                             group[slot].was_pushed ? Reason::push : Reason::ride);
            trace_event.point = path.front();
            trace_event.to = path.back();
        }
    }
}

/// Records why a platform left a body behind.
void trace_skipped_members(Trace& trace, const BodyGroup& group) {
    const BodyTable& bodies = group.get_world_data().bodies;
    const bool is_one_way = bodies.attributes[group.root_index].one_way != OneWay::none;
    for (Slot slot = root_slot + 1; slot < group.size(); ++slot) {
        const GroupMember& member = group[slot];
        if (member.is_crushed && is_one_way) {
            trace_member(trace, bodies, StepKind::skip, member.body_index, Reason::no_room);
        } else if (member.link.carrier_index != no_carrier && member.carrier == no_slot &&
                   is_resting_on(bodies, member.body_index, {0, 0},
                                 bodies.get_id(group.root_index))) {
            trace_member(trace, bodies, StepKind::skip, member.body_index, Reason::other_carrier);
        }
    }
}

void report_crushed_bodies(MoveState& state, std::span<const std::uint32_t> crushed_indices) {
    const BodyTable& bodies = state.context.get_world_data().bodies;
    for (const std::uint32_t index : crushed_indices) {
        state.result.status = Status::crushing;
        state.result.events.push_back({EventType::crush,
                                       bodies.get_id(state.context.get_body_index()),
                                       {.body = bodies.get_id(index)}});
        if (Trace* trace = state.context.get_trace()) {
            Step& trace_event = trace_member(
                *trace, bodies, StepKind::crush, index,
                state.context.get_body_extra().continues_on_crush ? Reason::no_room : Reason::none);
            trace_event.to = to_pixels(state.body.get_position());
            trace_event.by = trace_event.to - trace_event.position;
        }
    }
}

void collect_ride_updates(const BodyGroup& group, RideUpdates& ride_updates) {
    const BodyTable& bodies = group.get_world_data().bodies;
    for (Slot slot = root_slot + 1; slot < group.size(); ++slot) {
        const GroupMember& member = group[slot];
        const Slot carrier = member.link.carrier_index == no_carrier
                                 ? no_slot
                                 : group.find_slot(member.link.carrier_index);
        const RideState state = compute_ride_state(
            bodies, member.body_index, member.link, group.get_root_move(), member.offset,
            carrier == no_slot ? Point{0, 0} : group[carrier].offset);
        if (state != bodies.get_extra(member.body_index).ride) {
            ride_updates.push_back({member.body_index, state});
        }
    }
}

} // namespace

bool has_affected_body(const MoveState& state) {
    const WorldData& data = state.context.get_world_data();
    const BodyTable& bodies = data.bodies;
    const std::uint32_t index = state.context.get_body_index();
    if (is_zero(state.request) || bodies.attributes[index].kind == Kind::trigger ||
        state.result.status != Status::ok) {
        return false;
    }
    const FixedShapeView start_shape = bodies.get_shape(index);
    const PusherTrial pusher{bodies.get_extra(index), start_shape, state.request,
                             state.body.get_position() - start_shape.get_position(), false};
    if (std::ranges::any_of(state.result.contacts, [&](const Contact& contact) {
            return contact.target.body && bodies.motions[contact.target.body.index].is_pushable &&
                   !is_zero(compute_contact_push(pusher, contact));
        })) {
        return true;
    }
    if (!is_carrier(bodies, index) ||
        !may_disturb_riders(bodies, index, pusher.displacement, state.result)) {
        return false;
    }
    const Rect rider_area = compute_rider_area(start_shape.bounds, state.request);
    // A platform also makes room for the bodies that it held back from their carriers.
    const Rect area = bodies.attributes[index].kind == Kind::platform
                          ? start_shape.bounds.expand_by(compute_max_slip({index, state.request}))
                                .compute_union(rider_area)
                          : rider_area;
    bool has_movable_body = false;
    data.broad_phase.for_each_overlapping_body(
        bodies, area, [&has_movable_body, &bodies, index](PackedBodyId body) {
            const std::uint32_t other_index = unpack_body_index(body);
            has_movable_body = has_movable_body || (other_index != index &&
                                                    may_affect_body(bodies, index, other_index));
        });
    return has_movable_body;
}

void execute_group_move(BodyGroup& group, MoveState& state, RideUpdates& ride_updates) {
    Trace* const trace = state.context.get_trace();
    if (group.get_world_data().bodies.attributes[group.root_index].kind == Kind::platform) {
        if (trace != nullptr) {
            append_trace_event(*trace, StepKind::leg, state.body, state.request);
        }
        const auto crushed_indices = move_platform(group, state);
        if (trace != nullptr) {
            trace_skipped_members(*trace, group);
        }
        report_carried_bodies(group, state);
        report_crushed_bodies(state, crushed_indices);
    } else {
        const bool hides_riders = move_solid_root(group, state);
        report_carried_bodies(group, state);
        // A rider that moves freely with the root is not its ceiling.
        group.set_hidden_carrier(hides_riders ? root_slot : no_slot);
    }
    collect_ride_updates(group, ride_updates);
    state.context.clear_cache();
}

} // namespace choque::detail
