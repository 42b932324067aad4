#pragma once

#include "group/body_group.hpp"
#include "movement/move_state.hpp"

// Moves that displace other bodies: those of platforms, of carriers, and into pushable bodies.
namespace choque::detail {

/// A new RideState that a move has yet to commit.
struct RideUpdate {
    std::uint32_t body_index;
    RideState state;
};
using RideUpdates = SmallVector<RideUpdate, 32>;

/// The part of may_move_other_bodies() that reads other bodies.
bool has_affected_body(const MoveState& state);

/// Returns false if the completed move in `state`, which displaced no other body, is final.
inline bool may_move_other_bodies(const MoveState& state) {
    return (is_carrier(state.context.get_world_data().bodies, state.context.get_body_index()) ||
            std::ranges::any_of(
                state.result.contacts,
                [](const Contact& contact) { return bool(contact.target.body); })) &&
           has_affected_body(state);
}

/// Executes the move of the root of `group`, and of the bodies that it carries and pushes. Appends
/// those bodies and their events to the result. The context of `state` must use `group` as its
/// position overrides.
void execute_group_move(BodyGroup& group, MoveState& state, RideUpdates& ride_updates);

} // namespace choque::detail
