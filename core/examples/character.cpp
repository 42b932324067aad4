// Moves a character with the platformer controller, and searches what it can reach.
#include <choque/choque.hpp>
#include <choque/reachability.hpp>

#include <print>

using namespace choque;

int main() {
    World world(
        TileMap::from_rows({"1000001", "1000001", "1000011", "1000011", "1111111"}, {16, 16}));
    world.add(Box{84, 20, 8, 8}, {.kind = Kind::trigger});

    CharacterSettings settings{.run_speed = 1.5, .air_jumps = 1};
    set_jump_metrics(settings, {.height = 20, .apex_frames = 14});
    const BodyId player =
        world.add(Box{16, 50, 12, 14}, {.walker = make_character_walker(settings)});
    CharacterState state;

    const ReachProblem problem{world, player, settings, Box{0, 0, 112, 80}};
    const ReachResult result = search_reachability(problem);

    for (const RouteFrame& frame : replay_route(problem, result, result.targets[0].route.value())) {
        const CharacterInput input = frame.input;
        const MoveResult move = move_character(world, player, settings, state, input);
        if (!move.events.empty()) {
            std::println("reached the target");
        }
    }
}
