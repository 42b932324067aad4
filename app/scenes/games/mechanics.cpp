#include "scenes/games/common.hpp"
#include "scenes/games/games.hpp"
#include "scenes/games/player_controller.hpp"

#include <choque/io/reach.hpp>

#include <algorithm>
#include <cmath>
#include <map>

namespace choque::scenes {
namespace {

using simulation::Input;
using simulation::SceneInstance;

Vec2 get_up_direction(const World& world, BodyId body) {
    return world.options(body).walker.value_or(Walker{}).up_direction;
}

/// Returns the world displacement for a lateral and a downward speed.
Vec2 to_world_displacement(Vec2 up_direction, Vec2 local_velocity) {
    return Vec2{std::abs(up_direction.y), std::abs(up_direction.x)} * local_velocity.x -
           up_direction * local_velocity.y;
}

class MechanicsGame : public simulation::Cloneable<MechanicsGame> {
public:
    void run_tick(SceneInstance& scene_instance, const Input& input) override {
        // Carriers move before their riders.
        scene_instance.run_scripts();
        World& world = scene_instance.get_world();
        const BodyId player = find_first_movable_body(world, scene_instance.get_players());
        bool is_player_hit = move_patrols(scene_instance, player);
        for (const BodyId crate : find_movable_bodies(scene_instance, "crate")) {
            scene_instance.move_body(crate, get_up_direction(world, crate) * -crate_fall_speed);
        }
        if (!player) {
            return;
        }
        // A press that continues on a crush leaves the player inside it.
        is_player_hit =
            is_player_hit || !world.can_fit(world.shape(player),
                                            {.mask = world.options(player).mask, .ignore = player});
        if (is_player_hit ||
            !handle_events(scene_instance, player, move_player(scene_instance, player, input))) {
            respawn_player(scene_instance, player);
        }
    }

    [[nodiscard]] std::string get_hud_text(const SceneInstance& scene_instance) const override {
        return format_score(score_, scene_instance.find_bodies_by_tag("coin").size());
    }

    [[nodiscard]] bool is_fast_paced() const override { return true; }

private:
    // Pixels and frames.
    static constexpr double conveyor_speed = -1;
    static constexpr double crate_fall_speed = 3;
    static constexpr double patrol_speed = 0.5;
    static constexpr double patrol_distance = 40;
    static constexpr double ice_acceleration = 0.04;

    static std::vector<BodyId> find_movable_bodies(const SceneInstance& scene_instance,
                                                   std::string_view tag) {
        std::vector<BodyId> bodies = scene_instance.find_bodies_by_tag(tag);
        std::erase_if(bodies, [&](BodyId body) {
            return std::holds_alternative<Polygon>(scene_instance.get_world().shape(body));
        });
        return bodies;
    }

    /// Moves each "patrol" back and forth around its start. Returns true if one touched `player`.
    bool move_patrols(SceneInstance& scene_instance, BodyId player) {
        bool has_hit_player = false;
        for (const BodyId body : find_movable_bodies(scene_instance, "patrol")) {
            const Vec2 up_direction = get_up_direction(scene_instance.get_world(), body);
            double& direction = patrol_directions_.try_emplace(body, 1).first->second;
            const MoveResult result = scene_instance.move_body(
                body, to_world_displacement(up_direction, {direction * patrol_speed, 1}));
            const Vec2 offset =
                result.position - get_shape_position(scene_instance.find_scene_body(body)->shape);
            if ((direction > 0 ? result.on_right_wall : result.on_left_wall) ||
                dot(offset, to_world_displacement(up_direction, {direction, 0})) >=
                    patrol_distance) {
                direction = -direction;
            }
            has_hit_player = has_hit_player ||
                             std::ranges::contains(result.events,
                                                   Event{EventType::enter, body, {.body = player}});
        }
        return has_hit_player;
    }

    MoveResult move_player(SceneInstance& scene_instance, BodyId player, const Input& input) {
        World& world = scene_instance.get_world();
        const Box standing_bounds = get_shape_bounds(scene_instance.find_scene_body(player)->shape);
        const bool is_on_ladder = controller_.can_climb();
        if (std::holds_alternative<Box>(world.shape(player))) {
            const double height =
                standing_bounds.h * (input.is_down_pressed && !is_on_ladder ? 0.5 : 1);
            if (round_to_subpixel(height) != world.bounds(player).h) {
                world.try_resize(player, {standing_bounds.w, height});
            }
        }
        const SurfaceContacts surfaces = world.touching(player);
        const auto is_on_floor_tag = [&](std::string_view tag) {
            return surfaces.floor && has_tag(scene_instance, surfaces.floor->target.body, tag);
        };
        CharacterSettings settings = scene_instance.get_character();
        if (is_on_floor_tag("ice")) {
            settings.acceleration = ice_acceleration;
        }
        world.set_options(player, io::make_player_options(world.options(player), settings));
        // Down crouches here, and does not drop.
        Input player_input = input;
        player_input.is_down_pressed =
            input.is_down_pressed && (is_on_ladder || settings.is_top_down());
        const Vec2 belt_velocity{is_on_floor_tag("conveyor") ? conveyor_speed : 0, 0};
        return controller_.move_player(
            scene_instance, player, settings, player_input,
            to_world_displacement(get_up_direction(world, player), belt_velocity));
    }

    /// Returns false if the player touched a "patrol" or a hazard.
    bool handle_events(SceneInstance& scene_instance, BodyId player, const MoveResult& result) {
        World& world = scene_instance.get_world();
        for (const Target& target : result.bumped_targets) {
            if (has_tag(scene_instance, target.body, "brick")) {
                world.remove(target.body);
            }
        }
        // A platform reports the events of its riders, so the current overlaps count too.
        std::vector<Target> touched_targets;
        world.query_triggers(player, touched_targets);
        for (const Event& event : result.events) {
            if (event.type == EventType::enter && event.body == player) {
                touched_targets.push_back(event.other);
                flip_gravity_at(scene_instance, player, event.other.body);
            }
        }
        bool is_safe = !controller_.has_touched_hazard();
        for (const Target& target : touched_targets) {
            if (world.contains(target.body) && has_tag(scene_instance, target.body, "coin")) {
                world.remove(target.body);
                ++score_;
            }
            is_safe = is_safe && !has_tag(scene_instance, target.body, "patrol");
        }
        return is_safe;
    }

    void flip_gravity_at(SceneInstance& scene_instance, BodyId player, BodyId trigger) {
        if (BodyOptions options = scene_instance.get_world().options(player);
            options.walker && has_tag(scene_instance, trigger, "flip")) {
            options.walker->up_direction = Vec2{} - options.walker->up_direction;
            scene_instance.get_world().set_options(player, options);
            controller_.state.velocity.y = -controller_.state.velocity.y;
            controller_.state.is_grounded = false;
        }
    }

    void respawn_player(SceneInstance& scene_instance, BodyId player) {
        const io::SceneBody& definition = *scene_instance.find_scene_body(player);
        scene_instance.get_world().set_options(player, definition.options);
        scene_instance.get_world().set_shape(player, definition.shape);
        controller_ = {};
    }

    PlayerController controller_;
    int score_ = 0;
    std::map<BodyId, double> patrol_directions_;
};

} // namespace

std::unique_ptr<simulation::Game> make_mechanics_game(SceneInstance& /*scene_instance*/) {
    return std::make_unique<MechanicsGame>();
}

} // namespace choque::scenes
