#include "scenes/games/common.hpp"
#include "scenes/games/games.hpp"
#include "scenes/games/player_controller.hpp"

#include <choque/io/reach.hpp>

#include <algorithm>
#include <map>

namespace choque::scenes {
namespace {

// Lengths are in 1/16 of the tile height and times in frames.
constexpr double crate_gravity = 0.25;
constexpr double max_crate_fall_speed = 6;
constexpr double max_sink_speed = 1;
constexpr double swim_speed_factor = 0.6;

class PlatformerGame : public simulation::Cloneable<PlatformerGame> {
public:
    void run_tick(simulation::SceneInstance& scene_instance,
                  const simulation::Input& input) override {
        World& world = scene_instance.get_world();
        const BodyId player = find_first_movable_body(world, scene_instance.get_players());
        CharacterSettings settings = scene_instance.get_character();
        // The search models neither falling crates nor water, so its routes play without them.
        const bool has_extra_rules = !input.route_input && !settings.is_top_down();
        if (player) {
            update_player_options(scene_instance, player);
        }
        scene_instance.run_scripts();
        if (has_extra_rules) {
            apply_gravity_to_pushable_bodies(scene_instance);
        }
        if (!player) {
            return;
        }
        if (has_extra_rules && is_in_water(scene_instance, player)) {
            settings.run_speed *= swim_speed_factor;
            settings.max_fall_speed = max_sink_speed * world.tiles().tile_size().y / 16;
            controller_.state.coyote_frames = 1; // A swimmer can always jump.
        }
        collect_coins(scene_instance,
                      controller_.move_player(scene_instance, player, settings, input));
        if (controller_.has_touched_hazard() ||
            (!settings.is_top_down() && is_below_level(world, player))) {
            respawn_body(scene_instance, player);
            controller_ = {};
        }
    }

    [[nodiscard]] std::string
    get_hud_text(const simulation::SceneInstance& scene_instance) const override {
        return format_score(score_, scene_instance.find_bodies_by_tag("coin").size());
    }

    [[nodiscard]] bool needs_tick(const simulation::SceneInstance& scene_instance,
                                  const simulation::Input& input) const override {
        const World& world = scene_instance.get_world();
        const BodyId player = find_first_movable_body(world, scene_instance.get_players());
        const CharacterState& state = controller_.state;
        const bool has_gravity = !scene_instance.get_character().is_top_down();
        // is_resting() previews with the exact resolver, so it says nothing about another one.
        if (player &&
            (input.is_any_key_pressed() || state.was_jump_held || state.velocity != Vec2{} ||
             (has_gravity &&
              (!state.is_grounded || &scene_instance.get_resolver() != &resolvers::exact() ||
               !is_resting(world, player))))) {
            return true;
        }
        return scene_instance.has_pending_moves({}) ||
               (has_gravity && std::ranges::any_of(world.bodies(), [&](BodyId body) {
                    return is_falling_pushable_body(scene_instance, body);
                }));
    }

    [[nodiscard]] bool is_fast_paced() const override { return true; }

private:
    // Makes any level playable with gravity, with no change to its scene.
    static void update_player_options(simulation::SceneInstance& scene_instance, BodyId player) {
        const BodyOptions options = io::make_player_options(
            scene_instance.find_scene_body(player)->options, scene_instance.get_character());
        if (options != scene_instance.get_world().options(player)) {
            scene_instance.get_world().set_options(player, options);
        }
    }

    static bool is_resting(const World& world, BodyId body) {
        const MoveResult result =
            world.preview(body, {0, crate_gravity * world.tiles().tile_size().y / 16});
        return result.grounded && result.position == world.position(body);
    }

    static bool is_falling_pushable_body(const simulation::SceneInstance& scene_instance,
                                         BodyId body) {
        const io::SceneBody* scene_body = scene_instance.find_scene_body(body);
        return scene_body != nullptr && scene_body->options.pushable && !scene_body->player &&
               scene_body->moves.empty() && !std::holds_alternative<Polygon>(scene_body->shape) &&
               !is_resting(scene_instance.get_world(), body);
    }

    void apply_gravity_to_pushable_bodies(simulation::SceneInstance& scene_instance) {
        const World& world = scene_instance.get_world();
        std::map<BodyId, double> fall_speeds;
        for (const BodyId body : world.bodies()) {
            // A resting body makes no move, so it adds nothing to the timeline.
            if (!is_falling_pushable_body(scene_instance, body)) {
                continue;
            }
            const double speed = std::min(fall_speeds_[body] + crate_gravity, max_crate_fall_speed);
            const Vec2 displacement{0, speed * world.tiles().tile_size().y / 16};
            const bool is_grounded = scene_instance.move_body(body, displacement).grounded;
            if (!is_grounded && is_below_level(world, body)) {
                respawn_body(scene_instance, body);
            } else if (!is_grounded) {
                fall_speeds[body] = speed;
            }
        }
        fall_speeds_ = std::move(fall_speeds);
    }

    // Water is any trigger tile that is neither a ladder nor a hazard.
    static bool is_in_water(const simulation::SceneInstance& scene_instance, BodyId player) {
        const World& world = scene_instance.get_world();
        const Tile tile =
            world.tiles().at(world.tiles().cell_at(get_shape_center(world.shape(player))));
        return world.tiles().kinds()[tile].trigger &&
               scene_instance.get_trigger_role({.tile = tile}) == TriggerRole::none;
    }

    // Triggers are swept, so a coin is collected even if one move passes completely through it.
    void collect_coins(simulation::SceneInstance& scene_instance, const MoveResult& result) {
        for (const Event& event : result.events) {
            if (event.type == EventType::enter &&
                has_tag(scene_instance, event.other.body, "coin")) {
                scene_instance.get_world().remove(event.other.body);
                ++score_;
            }
        }
    }

    static bool is_below_level(const World& world, BodyId body) {
        const std::optional<Box> arena = compute_arena_bounds(world);
        return arena && world.position(body).y > arena->y + 2 * arena->h;
    }

    static void respawn_body(simulation::SceneInstance& scene_instance, BodyId body) {
        scene_instance.get_world().set_position(
            body, get_shape_position(scene_instance.find_scene_body(body)->shape));
    }

    std::map<BodyId, double> fall_speeds_; // Of the pushable bodies that are falling.
    PlayerController controller_;
    int score_ = 0;
};

} // namespace

std::unique_ptr<simulation::Game>
make_platformer_game(simulation::SceneInstance& /*scene_instance*/) {
    return std::make_unique<PlatformerGame>();
}

} // namespace choque::scenes
