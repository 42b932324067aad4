#include "reachability/route_replay.hpp"

#include "math/argument_checks.hpp"
#include "reachability/frame_stepper.hpp"

#include <algorithm>
#include <ranges>

namespace choque {
namespace reachability {
namespace {

std::vector<CharacterInput> list_inputs(const std::vector<RouteEdge>& routes, RouteId route) {
    std::vector<CharacterInput> inputs;
    for (; route != 0; route = routes[route].parent) {
        const RouteEdge& edge = routes[route];
        for (int frame = edge.frame_count - 1; frame >= 0; --frame) {
            inputs.push_back({{1.0 * edge.direction_x, 1.0 * edge.direction_y},
                              frame < edge.jump_frame_count,
                              edge.should_drop});
        }
    }
    std::ranges::reverse(inputs);
    return inputs;
}

} // namespace

RouteReplay play_route(const ReachProblem& problem, const std::vector<RouteEdge>& routes,
                       RouteId route) {
    World world = problem.world;
    RouteReplay replay;
    bool is_alive = true;
    const auto record_events = [&](const MoveResult& result) {
        for (const Event& event : result.events) {
            const Target other = event.body == problem.player ? event.other : Target{event.body};
            if (event.type == EventType::enter &&
                (event.body == problem.player || event.other.body == problem.player)) {
                is_alive = is_alive && get_trigger_role(problem, other) != TriggerRole::hazard;
                if (is_alive && other.body) {
                    replay.entered_triggers.push_back(other.body);
                }
            }
        }
    };
    CharacterState state;
    bool can_climb = false;
    std::vector<Target> triggers;
    for (CharacterInput input : list_inputs(routes, route)) {
        const std::size_t frame = replay.frames.size();
        for (const ScriptedBody& script : problem.scripted_bodies) {
            if (!script.moves.empty() && (script.is_looping || frame < script.moves.size())) {
                const CharacterMove& move = script.moves[frame % script.moves.size()];
                record_events(world.move(script.body, move.displacement,
                                         {.drop_through = move.drop_through}));
            }
        }
        input.can_climb = can_climb;
        const CharacterMove move = begin_character_move(problem.character, state, input);
        const MoveResult result =
            world.move(problem.player, move.displacement, {.drop_through = move.drop_through});
        end_character_move(problem.character, state, result);
        record_events(result);
        world.query_triggers(problem.player, triggers);
        can_climb = std::ranges::any_of(triggers, [&](const Target& trigger) {
            return get_trigger_role(problem, trigger) == TriggerRole::ladder;
        });
        replay.frames.push_back({input, move, result.position});
    }
    return replay;
}

} // namespace reachability

std::vector<RouteFrame> replay_route(const ReachProblem& problem, const ReachResult& result,
                                     RouteId route) {
    if (route >= result.routes.size()) {
        detail::throw_argument_error("replay_route: route", std::to_string(route),
                                     "a route of the result");
    }
    return reachability::play_route(problem, result.routes, route).frames;
}

} // namespace choque
