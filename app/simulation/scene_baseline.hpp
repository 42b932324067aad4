#pragma once

#include "document/edited_scene.hpp"
#include "simulation/action.hpp"
#include "simulation/scene_instance.hpp"

#include <deque>

namespace choque::simulation {

/// The last scene passed to SceneBinding. Converts the differences in the next version to
/// actions.
class SceneBaseline {
public:
    /// `scene_instance` must be newly constructed from `scene`. Body `i` gets slot `i`.
    SceneBaseline(const io::Scene& scene, const SceneInstance& scene_instance);
    /// Moves the bodies of a new baseline to their slots in `bodies`, which holds the same bodies.
    void adopt_slots(const model::BodyList& bodies);

    /// Makes `scene` the new baseline and returns the actions that update a simulation to match it.
    /// Only the bodies in the ascending `changed_slots` are compared.
    std::vector<Action> diff_and_update(const model::EditedScene& scene,
                                        std::span<const model::Slot> changed_slots);
    /// As above, but compares every body, and body `i` gets slot `i`. Throws Error, and changes
    /// nothing, if `scene` is invalid.
    std::vector<Action> diff_and_update(const io::Scene& scene);

    /// The name of the scene's game.
    [[nodiscard]] const std::string& get_game_name() const { return game_name_; }
    /// Returns the key of `scene.bodies[index]`, or nullopt for an invalid `index`.
    [[nodiscard]] std::optional<EntityKey> find_key(std::size_t index) const;
    /// Returns the index in the scene of the body with `key`.
    [[nodiscard]] std::optional<std::size_t> find_index(EntityKey key) const;

private:
    struct Entry {
        EntityKey key = 0;
        std::shared_ptr<const EntityDefinition> definition; // Null if the body is removed.
        FileOrder file_order = 0;                           // Ascends with the slot.
    };

    [[nodiscard]] std::vector<const Entry*>
    match_bodies(const std::vector<io::SceneBody>& bodies) const;
    EditBodies diff_and_update_bodies(const std::vector<io::SceneBody>& bodies);
    void diff_and_update_slot(model::Slot slot, const io::SceneBody* body, EditBodies& edit);
    std::vector<Action> diff_and_update_settings(EditBodies edit, const io::Scene& scene,
                                                 const CharacterSettings& character);
    void replace_entries(std::deque<Entry> entries);
    void index_slot(model::Slot slot);
    static void append_empty_entry(std::deque<Entry>& entries);

    std::deque<Entry> entries_; // By slot.
    model::SlotSet occupied_slots_;
    std::deque<model::Slot> slot_by_key_; // Of every key ever used, so an element may be stale.
    std::vector<std::uint64_t> tile_hashes_;
    const Resolver* resolver_;
    double speed_;
    CharacterSettings character_;
    std::string game_name_;
};

} // namespace choque::simulation
