#pragma once

#include "document/document.hpp"
#include "simulation/history.hpp"
#include "simulation/scene_baseline.hpp"

namespace choque::simulation {

/// Connects a scene to the History that runs it: maps body indices to handles, and records the
/// scene's edits as actions. Register it with the scene's document, which reports the edited
/// bodies.
class SceneBinding : public model::DocumentObserver {
public:
    /// `history` must be newly constructed.
    explicit SceneBinding(History& history);

    /// Binds to `scene`, which was just passed to History::load_source.
    void bind_scene(const io::Scene& scene);
    /// Follows bind_scene if the scene was a copy of a document's, whose bodies are `bodies`.
    void adopt_slots(const model::BodyList& bodies) { baseline_.adopt_slots(bodies); }
    /// Returns the name of the game that the bound scene started with.
    [[nodiscard]] const std::string& get_game_name() const { return baseline_.get_game_name(); }

    /// Applies the differences between `scene` and its previous version at the current frame.
    /// If `are_already_moved`, a Drag has moved the changed bodies. Throws Error, and changes
    /// nothing, if `scene` is invalid.
    void apply_edits(const model::EditedScene& scene, bool are_already_moved = false);
    /// As apply_edits, for a scene whose changes no document reported. It compares every body.
    void apply_scene(const io::Scene& scene);

    /// Returns the ID of `scene.bodies[index]`, or a null ID if it is not in the current world.
    [[nodiscard]] BodyId get_body_id(std::size_t index) const;
    /// Returns the index of `body` in the scene, or nullopt for a body that a game added.
    [[nodiscard]] std::optional<std::size_t> find_body_index(BodyId body) const;

private:
    void on_slot_changed(model::Slot slot) override { changed_slots_.push_back(slot); }
    void record_actions(std::vector<Action> actions, bool are_already_moved);

    History& history_;
    SceneBaseline baseline_;
    std::vector<model::Slot> changed_slots_; // Since the last apply_edits.
};

} // namespace choque::simulation
