#include "scenes/games/player_controller.hpp"

#include <algorithm>

namespace choque::scenes {

CharacterInput PlayerController::make_character_input(const CharacterSettings& settings,
                                                      const simulation::Input& input) {
    // Up and Down climb at a ladder. Elsewhere they jump and drop.
    const bool uses_vertical_axis =
        settings.is_top_down() || (can_climb_ && settings.climb_speed > 0);
    is_up_climbing_ = input.is_up_pressed && (is_up_climbing_ || uses_vertical_axis);
    CharacterInput character_input = input.route_input.value_or(CharacterInput{
        .direction = input.get_direction(),
        .is_jump_held = input.is_jump_pressed || (input.is_up_pressed && !is_up_climbing_),
        .should_drop = input.is_drop_pressed || (input.is_down_pressed && !uses_vertical_axis)});
    character_input.can_climb = can_climb_;
    return character_input;
}

MoveResult PlayerController::move_player(simulation::SceneInstance& scene_instance, BodyId player,
                                         const CharacterSettings& settings,
                                         const simulation::Input& input, Vec2 floor_velocity) {
    const World& world = scene_instance.get_world();
    const CharacterMove move =
        begin_character_move(settings, state, make_character_input(settings, input),
                             world.options(player).walker.value_or(Walker{}).up_direction);
    MoveResult result = scene_instance.move_body(player, move.displacement + floor_velocity,
                                                 {.drop_through = move.drop_through});
    end_character_move(settings, state, result);

    std::vector<Target> triggers;
    world.query_triggers(player, triggers);
    const auto has_role = [&](TriggerRole role) {
        return std::ranges::any_of(triggers, [&](const Target& trigger) {
            return scene_instance.get_trigger_role(trigger) == role;
        });
    };
    can_climb_ = has_role(TriggerRole::ladder);
    // A hazard also counts if the move passed completely through it.
    for (const Event& event : result.events) {
        if (event.type == EventType::enter && event.body == player) {
            triggers.push_back(event.other);
        }
    }
    has_touched_hazard_ = has_role(TriggerRole::hazard);
    return result;
}

} // namespace choque::scenes
