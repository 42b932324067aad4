#include "simulation/scene_binding.hpp"

#include <algorithm>

namespace choque::simulation {

SceneBinding::SceneBinding(History& history)
    : history_(history), baseline_({}, history.get_scene_instance()) {}

void SceneBinding::bind_scene(const io::Scene& scene) {
    baseline_ = SceneBaseline(scene, history_.get_scene_instance());
    changed_slots_.clear();
}

void SceneBinding::apply_scene(const io::Scene& scene) {
    record_actions(baseline_.diff_and_update(scene), false);
}

void SceneBinding::apply_edits(const model::EditedScene& scene, bool are_already_moved) {
    std::ranges::sort(changed_slots_);
    record_actions(baseline_.diff_and_update(scene, changed_slots_), are_already_moved);
}

void SceneBinding::record_actions(std::vector<Action> actions, bool are_already_moved) {
    changed_slots_.clear();
    for (Action& action : actions) {
        if (auto* edit = std::get_if<EditBodies>(&action)) {
            for (BodyChange& change : edit->changes) {
                change.is_already_moved = are_already_moved;
            }
        }
        if (const auto* change = std::get_if<SetResolver>(&action)) {
            history_.record_resolver(*change->resolver);
        } else if (const auto* character = std::get_if<SetCharacter>(&action)) {
            history_.record_character(character->settings);
        } else {
            history_.record_action(action);
        }
    }
}

BodyId SceneBinding::get_body_id(std::size_t index) const {
    const EntityTable& entity_table = history_.get_scene_instance().get_entity_table();
    const std::optional<EntityKey> key = baseline_.find_key(index);
    const Entity* entity = key ? entity_table.find_entity(*key) : nullptr;
    return entity != nullptr && history_.get_world().contains(entity->id) ? entity->id : BodyId{};
}

std::optional<std::size_t> SceneBinding::find_body_index(BodyId body) const {
    const Entity* entity = history_.get_scene_instance().get_entity_table().find_entity(body);
    return entity != nullptr ? baseline_.find_index(entity->key) : std::nullopt;
}

} // namespace choque::simulation
