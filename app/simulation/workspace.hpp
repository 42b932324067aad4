#pragma once

#include "document/body_search.hpp"
#include "document/camera.hpp"
#include "document/document.hpp"
#include "document/selection.hpp"
#include "simulation/clock.hpp"
#include "simulation/command_resolver.hpp"
#include "simulation/inspection.hpp"
#include "simulation/scene_binding.hpp"

namespace choque::model {

/// The editor's state. `document` defines the level and `history` holds the current positions;
/// Workspace keeps them synchronized.
class Workspace {
public:
    Document document;                ///< The edited scene.
    Selection selection;              ///< The selected bodies.
    BodySearch body_search{document}; ///< The rows of the body list.
    Camera camera;                    ///< The canvas view.
    /// The user's own resolver, if a command was given.
    simulation::CommandResolver command_resolver{[this](BodyId body) {
        const io::SceneBody* scene_body = history.get_scene_instance().find_scene_body(body);
        return scene_body != nullptr ? scene_body->name : std::string();
    }};
    simulation::History history;                        ///< The frames of the running scene.
    simulation::ResolverComparison comparison{history}; ///< The same inputs with other resolvers.
    simulation::Clock clock{history, comparison};       ///< Advances `history` in real time.
    simulation::Inspection inspection{history};         ///< The watched body and trace event.
    simulation::SceneBinding binding{history}; ///< Maps document bodies to simulated bodies.

    /// Creates an empty scene. `game_factory` creates the game that a scene names.
    explicit Workspace(simulation::GameFactory game_factory = {});
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;

    /// Replaces the scene with `scene`, whose file is `path`, and resumes the clock. Throws, and
    /// changes nothing, if `scene` is invalid.
    void open_scene(io::Scene scene, std::filesystem::path path = {});
    /// As open_scene, with the frames of `source` in place of live play.
    void open_source(std::unique_ptr<simulation::FrameSource> source, io::Scene scene,
                     std::filesystem::path path = {});
    /// As open_source, for a new version of the open source. The breakpoints stay.
    void replace_source(std::unique_ptr<simulation::FrameSource> source, io::Scene scene);
    /// Discards the history and starts live play of the document at frame 0. The breakpoints and
    /// the external resolver stay.
    void restart_simulation();
    /// Starts `command` as the external resolver and selects it. Throws Error if it is malformed.
    void use_resolver_command(const std::string& command);
    /// Returns whether the external resolver decides the moves of the current frame.
    [[nodiscard]] bool is_command_selected() const {
        return &history.get_selected_resolver() == &command_resolver;
    }
    /// Simulates the frames again whose replies have changed, for a bounded time. Pauses and
    /// returns true if the external resolver has newly failed.
    bool update_external_resolver();
    /// Loads a new version of the open level, preserving the camera, the players and the recorded
    /// inputs.
    void reload_scene(io::Scene scene);
    /// Applies the document's changes to the simulation. If that fails, undoes them and rethrows.
    void sync_simulation();
    /// Moves the body at `index` with the selected resolver, as an edit. A scripted body's route
    /// shifts by the resulting displacement; any other body's spawn becomes its end position.
    void drag_body(std::size_t index, Vec2 displacement, bool drop_through);
    /// As drag_body, but the spawn follows only if the body was still there.
    void move_body(std::size_t index, Vec2 displacement, bool drop_through);
    /// Returns the scene for saving, with `view` set from the camera.
    [[nodiscard]] io::Scene make_scene_with_view() const;
    /// Writes the scene to `path`. Play does not affect what is written.
    void save_scene(const std::filesystem::path& path);

    /// Returns the simulated shape of the body at `index`, or its document shape if the simulation
    /// removed it.
    [[nodiscard]] Shape get_current_shape(std::size_t index) const;
    /// Returns the displacement of the body at `index` from its spawn, the position in the
    /// document. Requires a synchronized simulation.
    [[nodiscard]] Vec2 get_play_offset(std::size_t index) const;
    /// Returns the indices of the players and the primary selected body, if they have left their
    /// spawns.
    [[nodiscard]] std::vector<std::size_t> find_spawn_marker_indices() const;
    /// Returns the two bodies whose overlap test is shown: the selected pair, or else
    /// Game::get_compared_pair.
    [[nodiscard]] std::optional<std::pair<std::size_t, std::size_t>> get_compared_indices() const;
    /// Sets the document shape of the body at `index`, rounded to subpixels.
    void set_shape(std::size_t index, const Shape& shape);
    /// Returns the bounding box of all tiles, or nullopt if there are none.
    [[nodiscard]] std::optional<Box> compute_tile_bounds() const;
    /// Returns a box that contains all tiles and bodies and is at least five tiles per side.
    [[nodiscard]] Box compute_content_bounds() const;

private:
    void execute_drag(std::size_t index, const simulation::Drag& drag, bool should_move_spawn);
    void start_source(std::unique_ptr<simulation::FrameSource> source, const io::Scene& scene);
    void restart_source(std::unique_ptr<simulation::FrameSource> source, const io::Scene& scene);

    simulation::GameFactory game_factory_;
    std::uint64_t failed_start_count_ =
        0; // The start of the last process whose failure was reported.
    std::uint64_t synced_revision_ = 0;
};

} // namespace choque::model
