#pragma once

#include "movement/move_state.hpp"

namespace choque::detail {

/// Executes a move with exact collision, dispatching on the body's kind and options. It displaces
/// no other body.
inline void execute_exact_move(MoveState& state) {
    const BodyTable& bodies = state.context.get_world_data().bodies;
    const std::uint32_t index = state.context.get_body_index();
    const Response response = bodies.motions[index].response;
    if (bodies.attributes[index].kind != Kind::solid) {
        if (Trace* trace = state.context.get_trace()) {
            append_trace_event(*trace, StepKind::leg, state.body, state.request);
        }
        state.advance_body(state.request);
    } else if (response == Response::slide && bodies.get_extra(index).walker) {
        move_character(state);
    } else {
        move_and_slide(state, response);
    }
}

} // namespace choque::detail
