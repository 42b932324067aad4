#include "reachability/state_search.hpp"

#include <array>

namespace choque::reachability {
namespace {

constexpr std::array<std::int8_t, 3> directions{1, -1, 0};
// As RouteEdge::jump_frame_count before an edge is followed: hold the button until the apex.
constexpr std::uint16_t held_jump = 1;

// Extent::apex ends this many frames after the apex.
constexpr int apex_frame_count = 3;

// The purposes for StateFilter::is_first_in_cell.
enum Purpose : std::uint8_t { vertical_jump, running_jump, timed_jump };

bool is_same_motion(const PlayerState& a, const PlayerState& b) {
    return a.position == b.position && a.character == b.character;
}

} // namespace

StateSearch::StateSearch(const ReachProblem& problem, FrameStepper& stepper,
                         SearchObserver& observer)
    : settings_(problem.character), stepper_(stepper), observer_(observer),
      filter_(problem, stepper) {
    const JumpMetrics jump = compute_jump_metrics(settings_);
    jump_range_ = std::max({jump.height, 2 * jump.apex_frames * settings_.run_speed,
                            4 * filter_.get_cell_size()}) *
                  (settings_.air_jumps + 1);
}

RouteId StateSearch::add_route(const RouteEdge& edge) {
    routes_.push_back(edge);
    return static_cast<RouteId>(routes_.size() - 1);
}

std::optional<SearchNode> StateSearch::follow_edge(const SearchNode& node, RouteEdge edge,
                                                   Extent extent, int max_frame_count) {
    SearchNode next = node;
    PlayerState& state = next.state;
    bool is_jump_held = std::exchange(edge.jump_frame_count, 0) > 0;
    edge.parent = node.route;
    bool has_route = false;
    const auto store_route = [&] {
        next.route = std::exchange(has_route, true) ? next.route : add_route(edge);
        return next.route;
    };
    const std::function<RouteId()> route_factory = std::cref(store_route);

    for (std::uint64_t key = filter_.compute_key(state); edge.frame_count < max_frame_count;) {
        const PlayerState previous_state = state;
        if (!stepper_.advance_frame(state, {{1.0 * edge.direction_x, 1.0 * edge.direction_y},
                                            is_jump_held,
                                            edge.should_drop})) {
            return std::nullopt;
        }
        ++edge.frame_count;
        edge.jump_frame_count = is_jump_held ? edge.frame_count : edge.jump_frame_count;
        is_jump_held = is_jump_held && state.character.velocity.y < 0;
        has_route = false;

        for (const BodyId target : stepper_.get_touched_targets()) {
            observer_.on_target(target, state, next.origin, route_factory);
        }
        const bool is_grounded = state.character.is_grounded;
        if (is_grounded || settings_.is_top_down()) {
            const auto origin = observer_.on_floor(
                state, next.origin, previous_state.character.is_grounded, route_factory);
            if (!origin) {
                return std::nullopt;
            }
            next.origin = *origin;
        }
        const std::uint64_t previous_key = std::exchange(key, filter_.compute_key(state));
        if (key != previous_key && filter_.accept_state(state, key)) {
            store_route();
            queue_[state.frame].push_back(next);
        }
        const bool is_extended =
            extent == Extent::apex
                ? !is_grounded && state.character.velocity.y <= apex_frame_count * settings_.gravity
                : extent == Extent::landing &&
                      (!is_grounded || previous_state.character.is_grounded);
        if (!is_extended && (key != previous_key || is_same_motion(state, previous_state))) {
            return has_route ? std::optional(next) : std::nullopt;
        }
    }
    store_route();
    return next;
}

// The longest jumps start in the last frame on a floor, or in the coyote time after it.
void StateSearch::follow_ledge_jumps(SearchNode node, std::int8_t direction) {
    for (int frame = 0; frame <= settings_.coyote_frames; ++frame) {
        follow_edge(node, {.jump_frame_count = held_jump, .direction_x = direction},
                    Extent::landing);
        const auto next = follow_edge(node, {.direction_x = direction}, Extent::landing, 1);
        if (!next || next->state.character.is_grounded) {
            return;
        }
        node = *next;
    }
    follow_edge(node, {.direction_x = direction}, Extent::landing);
}

// Waits through the cycle of the moving bodies nearby, and departs in each of its phases.
void StateSearch::follow_timed_jumps(SearchNode node) {
    const int cycle_length = stepper_.get_cycle_length(node.state.position, jump_range_);
    if (cycle_length == 0 || stepper_.is_scripted(node.state.floor.body) ||
        !filter_.is_first_in_cell(node.state, 2 * filter_.get_cell_size(), timed_jump)) {
        return;
    }
    const auto walk_frame_count =
        static_cast<int>(std::min(jump_range_ / std::max(settings_.run_speed, 0.01), 120.0));
    for (int frame = 0; frame < cycle_length; frame += StateFilter::frames_per_phase) {
        if (stepper_.hash_phases(node.state, 1.5 * jump_range_, 1) != 0) {
            for (const std::int8_t direction : directions) {
                if (settings_.is_top_down()) {
                    follow_edge(node, {.direction_y = direction}, Extent::landing,
                                walk_frame_count);
                } else {
                    follow_edge(node, {.jump_frame_count = held_jump, .direction_x = direction},
                                Extent::landing);
                }
                follow_edge(node, {.direction_x = direction}, Extent::landing, walk_frame_count);
            }
        }
        const auto next = follow_edge(node, {}, Extent::landing, StateFilter::frames_per_phase);
        if (!next) {
            return;
        }
        node = *next;
    }
}

void StateSearch::expand_top_down(const SearchNode& node) {
    for (const std::int8_t x : directions) {
        for (const std::int8_t y : directions) {
            follow_edge(node, {.direction_x = x, .direction_y = y}, Extent::cell);
        }
    }
    follow_timed_jumps(node);
}

void StateSearch::expand_grounded(const SearchNode& node) {
    const PlayerState& state = node.state;
    const bool is_timed = stepper_.hash_phases(state, 3 * filter_.get_cell_size(), 1) != 0;
    for (const std::int8_t direction : directions) {
        if (direction != 0 || is_timed || state.character.was_jump_held ||
            state.character.velocity.x != 0) {
            follow_edge(node, {.direction_x = direction},
                        is_timed && direction == 0 ? Extent::landing : Extent::cell,
                        is_timed && direction == 0 ? StateFilter::frames_per_phase : 600);
        }
        PlayerState probe = state;
        if (direction != 0 && stepper_.advance_frame(probe, {{1.0 * direction, 0}}) &&
            !probe.character.is_grounded) {
            follow_ledge_jumps(node, direction);
        }
    }
    if (stepper_.is_one_way(state.floor)) {
        follow_edge(node, {.should_drop = true}, Extent::cell);
    }
    if (state.can_climb) {
        follow_edge(node, {.direction_y = -1}, Extent::cell);
    }
    if (state.character.was_jump_held) {
        return;
    }
    // A jump straight up must be tried often enough to pass a narrow opening.
    const double cell_size = filter_.get_cell_size();
    if (is_timed || state.character.wall_side != 0 ||
        filter_.is_first_in_cell(state, cell_size / 4, vertical_jump)) {
        follow_edge(node, {.jump_frame_count = held_jump}, Extent::apex);
    }
    const std::uint64_t speed_class = state.character.velocity.x == settings_.run_speed    ? 8
                                      : state.character.velocity.x == -settings_.run_speed ? 16
                                                                                           : 0;
    if (is_timed ||
        filter_.is_first_in_cell(state, cell_size / 2,
                                 running_jump + (settings_.acceleration > 0 ? speed_class : 0))) {
        for (const std::int8_t direction : {directions[0], directions[1]}) {
            follow_edge(node, {.jump_frame_count = held_jump, .direction_x = direction},
                        is_timed ? Extent::landing : Extent::cell);
        }
    }
    follow_timed_jumps(node);
}

void StateSearch::expand_airborne(const SearchNode& node) {
    const CharacterState& character = node.state.character;
    const bool can_hold = character.was_jump_held && character.velocity.y < 0;
    const bool can_press =
        !character.was_jump_held && (character.coyote_frames > 0 || character.is_climbing ||
                                     character.air_jump_count < settings_.air_jumps ||
                                     (settings_.wall_jump_speed > 0 && character.wall_side != 0));
    // Releasing the button has no effect on a slow rise, except to allow another press.
    const bool can_release = !can_hold || settings_.air_jumps > 0 ||
                             settings_.wall_jump_speed > 0 ||
                             character.velocity.y < -settings_.jump_speed * settings_.jump_cut;
    for (const std::int8_t direction : directions) {
        // Getting onto a ledge at the top of a jump depends on fractions of a pixel.
        const Extent extent = direction * character.wall_side > 0 ? Extent::apex : Extent::cell;
        if (can_hold || can_press) {
            follow_edge(node, {.jump_frame_count = held_jump, .direction_x = direction}, extent);
        }
        if (can_release) {
            follow_edge(node, {.direction_x = direction}, extent);
        }
        if (node.state.can_climb && direction != 0) {
            follow_edge(node, {.direction_y = direction}, Extent::cell);
        }
    }
}

bool StateSearch::run_search(const PlayerState& start) {
    queue_[start.frame].push_back({start, 0, SearchObserver::no_origin});
    while (!queue_.empty()) {
        for (const auto entry = queue_.extract(queue_.begin());
             const SearchNode& node : entry.mapped()) {
            if (!observer_.should_continue()) {
                return false;
            }
            if (settings_.is_top_down()) {
                expand_top_down(node);
            } else if (node.state.character.is_grounded) {
                expand_grounded(node);
            } else {
                expand_airborne(node);
            }
        }
    }
    return true;
}

} // namespace choque::reachability
