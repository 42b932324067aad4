#include "reachability/frame_stepper.hpp"

#include "reachability/box_utils.hpp"
#include "reachability/state_table.hpp"

#include <choque/geometry.hpp>

#include <numeric>

namespace choque::reachability {
namespace {

// A route may leave the level by this many tiles at the sides, for example to jump around a wall.
constexpr double side_margin_tiles = 4;

Box compute_allowed_bounds(const ReachProblem& problem, const Box& player_bounds) {
    const Vec2 tile_size = problem.world.tiles().tile_size();
    const Box bounds = merge_bounds(problem.bounds, player_bounds);
    if (problem.character.is_top_down()) {
        return bounds;
    }
    const double jump_height =
        compute_jump_metrics(problem.character).height * (problem.character.air_jumps + 1);
    const double side_margin = side_margin_tiles * tile_size.x;
    return {bounds.x - side_margin, bounds.y - jump_height - tile_size.y,
            bounds.w + 2 * side_margin, bounds.h + jump_height + tile_size.y};
}

} // namespace

TriggerRole get_trigger_role(const ReachProblem& problem, const Target& trigger) {
    if (problem.get_trigger_role) {
        return problem.get_trigger_role(trigger);
    }
    return trigger.is_tile() ? TriggerRole::none : TriggerRole::target;
}

std::size_t FrameStepper::Track::get_phase(std::int32_t frame) const {
    const std::size_t move_count = script->moves.size();
    return script->is_looping ? frame % move_count : std::min<std::size_t>(frame, move_count);
}

FrameStepper::FrameStepper(const ReachProblem& problem)
    : problem_(problem), world_(problem.world),
      local_bounds_(get_shape_bounds(placed_at(world_.shape(problem.player), {}))),
      allowed_bounds_(compute_allowed_bounds(problem, world_.bounds(problem.player))) {
    record_tracks();
    BodyOptions options = world_.options(problem.player);
    options.movable = true;
    world_.set_options(problem.player, options);
}

void FrameStepper::record_tracks() {
    std::size_t frame_count = 0;
    for (const ScriptedBody& script : problem_.scripted_bodies) {
        if (!script.moves.empty()) {
            tracks_.push_back({&script,
                               get_shape_bounds(placed_at(world_.shape(script.body), {})),
                               {world_.position(script.body)},
                               world_.bounds(script.body)});
            frame_count = std::max(frame_count, script.moves.size());
        }
    }
    World world = world_;
    world.remove(problem_.player);
    for (std::size_t frame = 0; frame < frame_count; ++frame) {
        for (Track& track : tracks_) {
            if (frame < track.script->moves.size()) {
                const CharacterMove& move = track.script->moves[frame];
                track.positions.push_back(world
                                              .move(track.script->body, move.displacement,
                                                    {.drop_through = move.drop_through})
                                              .position);
                track.path_bounds =
                    merge_bounds(track.path_bounds, world.bounds(track.script->body));
            }
        }
    }
}

bool FrameStepper::handle_trigger(const Target& trigger) {
    const TriggerRole role = get_trigger_role(problem_, trigger);
    if (role == TriggerRole::target && trigger.body) {
        touched_targets_.push_back(trigger.body);
    }
    return role != TriggerRole::hazard;
}

bool FrameStepper::advance_scripted_bodies(PlayerState& state) {
    const Vec2 velocity = state.character.velocity;
    const double margin = 2 * (std::abs(velocity.x) + std::abs(velocity.y) +
                               problem_.character.run_speed + problem_.character.jump_speed) +
                          world_.tiles().tile_size().y;
    nearby_tracks_.clear();
    for (const Track& track : tracks_) {
        if (are_bounds_near(track.path_bounds, get_player_bounds(state.position), margin)) {
            nearby_tracks_.push_back(&track);
            world_.set_position(track.script->body, track.positions[track.get_phase(state.frame)]);
        }
    }
    for (const Track* track : nearby_tracks_) {
        const std::size_t phase = track->get_phase(state.frame);
        if (phase == track->script->moves.size()) {
            continue;
        }
        const Vec2 start = track->positions[phase];
        const Vec2 end = track->positions[phase + 1];
        const BodyId body = track->script->body;
        if (are_bounds_near(translate_bounds(track->local_bounds, start),
                            get_player_bounds(state.position), length(end - start) + 1)) {
            const MoveResult result = world_.preview(body, end - start);
            const auto is_fatal = [&](const Event& event) {
                const bool is_player_inside =
                    event.type == EventType::enter &&
                    (event.body == problem_.player || event.other.body == problem_.player);
                return event.type == EventType::crush ||
                       (is_player_inside &&
                        !handle_trigger(event.body == problem_.player ? event.other
                                                                      : Target{event.body}));
            };
            if (result.position != end || std::ranges::any_of(result.events, is_fatal)) {
                return false;
            }
            for (const CarriedBody& carried : result.carried) {
                if (carried.body == problem_.player) {
                    state.position = carried.to;
                    world_.set_position(problem_.player, carried.to);
                }
            }
        }
        world_.set_position(body, end);
    }
    return true;
}

bool FrameStepper::advance_frame(PlayerState& state, CharacterInput input) {
    touched_targets_.clear();
    world_.set_position(problem_.player, state.position);
    if (!tracks_.empty() && !advance_scripted_bodies(state)) {
        return false;
    }
    input.can_climb = state.can_climb;
    const CharacterMove move = begin_character_move(problem_.character, state.character, input);
    const MoveResult result =
        world_.preview(problem_.player, move.displacement, {.drop_through = move.drop_through});
    end_character_move(problem_.character, state.character, result);
    state.position = result.position;
    state.has_contact = !result.contacts.empty();
    state.floor = state.character.is_grounded && result.floor ? result.floor->target : Target{};
    ++state.frame;

    // The world records no overlap, so every trigger that the player is in gives an enter event.
    int ladder_count = 0;
    for (const Event& event : result.events) {
        if (event.type == EventType::enter && !handle_trigger(event.other)) {
            return false;
        }
        if (get_trigger_role(problem_, event.other) == TriggerRole::ladder) {
            ladder_count += event.type == EventType::enter ? 1 : -1;
        }
    }
    state.can_climb = ladder_count > 0;
    return result.carried.empty() && result.status != Status::stuck &&
           are_bounds_near(allowed_bounds_, get_player_bounds(state.position), 0);
}

int FrameStepper::get_cycle_length(Vec2 position, double margin) const {
    std::size_t cycle_length = 0;
    for (const Track& track : tracks_) {
        if (are_bounds_near(track.path_bounds, get_player_bounds(position), margin)) {
            cycle_length = std::min<std::size_t>(
                std::lcm(std::max<std::size_t>(cycle_length, 1), track.script->moves.size()),
                max_cycle_length);
        }
    }
    return static_cast<int>(cycle_length);
}

std::uint64_t FrameStepper::hash_phases(const PlayerState& state, double margin,
                                        int frames_per_phase) const {
    std::uint64_t hash = 0;
    for (const Track& track : tracks_) {
        const std::size_t phase = track.get_phase(state.frame);
        if (are_bounds_near(translate_bounds(track.local_bounds, track.positions[phase]),
                            get_player_bounds(state.position), margin)) {
            hash = combine_key(combine_key(hash, track.script->body.index + 1),
                               phase / frames_per_phase);
        }
    }
    return hash;
}

bool FrameStepper::is_scripted(BodyId body) const {
    return body && std::ranges::any_of(
                       tracks_, [&](const Track& track) { return track.script->body == body; });
}

bool FrameStepper::is_one_way(const Target& target) const {
    const OneWay side = target.is_tile() ? world_.tiles(target.map).kinds()[target.tile].one_way
                        : target.body    ? world_.options(target.body).one_way
                                         : OneWay::none;
    return side != OneWay::none;
}

} // namespace choque::reachability
