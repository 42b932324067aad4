#include "tools/character/jump_arc.hpp"

#include <choque/io/reach.hpp>

namespace choque::model {
namespace {

constexpr int max_arc_frame_count = 240;

// It only previews the moves, so that one arc pushes no crate into another.
JumpArc play_until_grounded(World& world, BodyId player, const CharacterSettings& settings,
                            CharacterState state, CharacterInput input, JumpArc arc) {
    const Vec2 up_direction = world.options(player).walker.value_or(Walker{}).up_direction;
    for (int frame = 0; frame < max_arc_frame_count && !arc.has_landed; ++frame) {
        world.set_position(player, arc.positions.back());
        const CharacterMove move = begin_character_move(settings, state, input, up_direction);
        const MoveResult result = world.preview(player, move.displacement);
        end_character_move(settings, state, result);
        arc.positions.push_back(result.position);
        arc.has_landed = state.is_grounded;
        input.is_jump_held = input.is_jump_held && arc.is_full_jump;
    }
    return arc;
}

} // namespace

std::vector<JumpArc> predict_jump_arcs(World world, BodyId player,
                                       const CharacterSettings& settings, Vec2 position) {
    const BodyOptions options = io::make_player_options(world.options(player), settings);
    if (settings.is_top_down() || !world.can_fit(placed_at(world.shape(player), position),
                                                 {.mask = options.mask, .ignore = player})) {
        return {};
    }
    world.set_options(player, options);
    const JumpArc fall = play_until_grounded(world, player, settings, {}, {}, {{position}});
    std::vector<JumpArc> arcs;
    if (!fall.has_landed) {
        return arcs;
    }
    for (const bool is_full_jump : {true, false}) {
        for (const double side : {1.0, -1.0}) {
            arcs.push_back(play_until_grounded(
                world, player, settings,
                {.velocity = {side * settings.run_speed, 0}, .is_grounded = true},
                {.direction = {side, 0}, .is_jump_held = true},
                {{fall.positions.back()}, is_full_jump}));
        }
    }
    return arcs;
}

} // namespace choque::model
