#pragma once

#include "simulation/entity_table.hpp"
#include "simulation/input.hpp"

#include <choque/io/scene.hpp>
#include <choque/reachability.hpp>
#include <choque/validation.hpp>

#include <memory>
#include <string_view>
#include <vector>

namespace choque::simulation {

/// Ticks per simulated second.
inline constexpr int ticks_per_second = 60;

/// Returns whether `body` covers so many cells that tracing or validating its move would block the
/// UI.
[[nodiscard]] bool exceeds_trace_limit(const World& world, BodyId body);

/// Returns whether the game "platformer" takes the place of `game_name` in a scene that has a
/// `character`.
[[nodiscard]] bool is_replaced_by_character(std::string_view game_name);
/// Returns the name of the game that runs `scene`.
[[nodiscard]] std::string_view select_game_name(const io::Scene& scene);
/// Returns whether the game that runs `scene` moves its player with the character controller.
[[nodiscard]] bool uses_character(const io::Scene& scene);

class SceneInstance;

/// Intercepts the moves of a SceneInstance to trace and log them.
class MoveInterceptor {
public:
    virtual ~MoveInterceptor() = default;
    /// Executes the move in `scene_instance.get_world()`.
    virtual MoveResult move_body(SceneInstance& scene_instance, BodyId body, Vec2 displacement,
                                 MoveOptions options) = 0;
    /// Receives a fault that the game detected.
    virtual void report_fault(BodyId body, const Fault& fault) = 0;
};

/// A running scene: the world, and the scene's definitions of its bodies.
class SceneInstance {
public:
    /// Creates the state of `scene` before its first tick.
    explicit SceneInstance(const io::Scene& scene);
    /// Uses an existing `world`, in which body `i` of `scene` is `world.bodies()[i]`.
    SceneInstance(const io::Scene& scene, World world);
    SceneInstance(SceneInstance&&) = default;
    SceneInstance& operator=(SceneInstance&&) = default;

    /// The world may be modified directly, but use SceneInstance::move_body for moves so that they
    /// are traced.
    [[nodiscard]] World& get_world() { return world_; }
    /// The bodies and tiles.
    [[nodiscard]] const World& get_world() const { return world_; }
    /// Moves `body` with the selected resolver, unless `options.resolver` is set.
    MoveResult move_body(BodyId body, Vec2 displacement, MoveOptions options = {});
    /// Adds `fault` to the timeline. Moves by the built-in resolvers are validated automatically.
    void report_fault(BodyId body, const Fault& fault);

    /// Returns the existing bodies with `tag`, in file order.
    [[nodiscard]] std::vector<BodyId> find_bodies_by_tag(std::string_view tag) const;
    /// Returns the existing keyboard-controlled bodies, in file order.
    [[nodiscard]] std::vector<BodyId> get_players() const;
    /// Returns the scene's definition of `body`, or null for a body that a game added.
    [[nodiscard]] const io::SceneBody* find_scene_body(BodyId body) const;
    /// The player's speed, in pixels per tick.
    [[nodiscard]] double get_player_speed() const { return player_speed_; }
    /// Returns the settings of the player's controller.
    [[nodiscard]] const CharacterSettings& get_character() const { return character_; }
    /// Returns the role that the reachability search gives `trigger`.
    [[nodiscard]] TriggerRole get_trigger_role(const Target& trigger) const;
    /// Returns the selected resolver.
    [[nodiscard]] const Resolver& get_resolver() const { return *resolver_; }
    /// Returns whether the user has selected a resolver since the simulation started.
    [[nodiscard]] bool is_resolver_overridden() const { return is_resolver_overridden_; }
    /// Returns the number of completed ticks.
    [[nodiscard]] std::int64_t get_tick_count() const { return tick_count_; }

    /// Executes this tick's scripted moves, in file order.
    void run_scripts();
    /// Moves each player by the player speed along each axis whose key is pressed.
    void move_players(const Input& input);
    /// Whether run_scripts or move_players would move anything.
    [[nodiscard]] bool has_pending_moves(const Input& input) const;

    /// Returns the entities for the scene's bodies.
    [[nodiscard]] const EntityTable& get_entity_table() const { return *entity_table_; }

private:
    friend class Simulation;

    SceneInstance(const SceneInstance&) = default; // The copy shares `entity_table_`.

    [[nodiscard]] std::vector<BodyId> get_controlled_bodies(const Input& input) const;

    World world_;
    std::shared_ptr<EntityTable> entity_table_; // Only keyframes share one.
    const Resolver* resolver_;
    bool is_resolver_overridden_ = false;
    double player_speed_;
    CharacterSettings character_;
    std::shared_ptr<const io::Scene> data_scene_; // Holds only the level data, for trigger roles.
    std::int64_t tick_count_ = 0;
    MoveInterceptor* interceptor_ = nullptr;
};

} // namespace choque::simulation
