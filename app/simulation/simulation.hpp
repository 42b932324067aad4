#pragma once

#include "simulation/action.hpp"
#include "simulation/game.hpp"
#include "simulation/timeline_log.hpp"

#include <unordered_map>

namespace choque::simulation {

/// The maximum body count at which every move is traced and logged. Above it, only the moves of the
/// players and the watched body are.
inline constexpr std::size_t max_traced_body_count = 512;

/// Specifies how a simulation logs its moves.
struct LoggingContext {
    TimelineLog* log = nullptr; ///< Null if the frames are already logged.
    int frame = 0;              ///< The frame being simulated.
    BodyId watched_body;        ///< Traced regardless of the body count.
};

/// The state of a game and its SceneInstance at one point in time. A copy evolves identically.
class Simulation : MoveInterceptor {
public:
    Simulation(SceneInstance scene_instance, std::unique_ptr<Game> game);
    Simulation(const Simulation& other);
    Simulation(Simulation&&) = default;
    Simulation& operator=(const Simulation& other) { return *this = Simulation(other); }
    Simulation& operator=(Simulation&&) = default;
    ~Simulation() override = default;

    /// Advances the game by one tick. An Error, such as a move that exceeds a limit, aborts the
    /// tick and is logged.
    void run_tick(const Input& input, const LoggingContext& logging_context);
    /// Applies a user action. An Error is logged.
    void apply_action(const Action& action, const LoggingContext& logging_context);
    /// Returns a copy for seeking, which may only be copied. If many bodies have traces, only the
    /// watched body's are copied, because they would dominate the memory use.
    [[nodiscard]] Simulation make_keyframe() const;

    [[nodiscard]] const SceneInstance& get_scene_instance() const { return scene_instance_; }
    /// Returns the world, for attaching an observer.
    [[nodiscard]] World& get_world() { return scene_instance_.get_world(); }
    [[nodiscard]] const Game& get_game() const { return *game_; }
    /// Returns the name of `body`, or a default such as "body 7" if it has none.
    [[nodiscard]] std::string get_body_name(BodyId body) const;
    /// Returns the trace of the latest move of `body`, or null.
    [[nodiscard]] const Trace* get_last_trace(BodyId body) const;
    /// Returns what the external resolver printed during the latest move of `body`.
    [[nodiscard]] std::string get_debug_output(BodyId body) const;
    /// Returns the latest trace of `body` that has a contact or a correction, or null.
    [[nodiscard]] const Trace* get_last_contact_trace(BodyId body) const;
    /// Returns the last traced body that moved.
    [[nodiscard]] BodyId get_last_moved_body() const { return last_moved_body_; }

private:
    // Shared with keyframes, so a trace is overwritten only while its use count is 1.
    struct BodyTraces {
        std::shared_ptr<Trace> last_trace;
        std::shared_ptr<Trace> contact_trace;
        std::string debug_output; // Of the move in `last_trace`.
    };

    Simulation(const Simulation& other, std::shared_ptr<EntityTable> entity_table);

    MoveResult move_body(SceneInstance& scene_instance, BodyId body, Vec2 displacement,
                         MoveOptions options) override;
    void report_fault(BodyId body, const Fault& fault) override;
    [[nodiscard]] bool should_trace(BodyId body) const;
    [[nodiscard]] const BodyTraces* find_traces(BodyId body) const;
    template <class Function>
    void run_with_logging(const LoggingContext& logging_context, const Function& function);

    void execute_action(const Drag& drag);
    void execute_action(const EditBodies& edit);
    void execute_action(const SetTiles& tiles);
    void execute_action(const SetResolver& action);
    void execute_action(const SetSpeed& action);
    void execute_action(const SetCharacter& action);
    void execute_action(const SetOption& option);
    void update_entity(Entity entity, const BodyChange& change);

    SceneInstance scene_instance_;
    std::unique_ptr<Game> game_;
    std::unordered_map<std::uint32_t, BodyTraces> traces_; // Keyed by BodyId::index.
    std::shared_ptr<Trace> spare_trace_;
    BodyId last_moved_body_;
    LoggingContext logging_context_;
    // The copy of the entity table that keyframes share; null after an edit. A running simulation
    // has a table of its own, so that no edit has to copy it.
    mutable std::shared_ptr<EntityTable> keyframe_entity_table_;
};

} // namespace choque::simulation
