#include "simulation/scene_baseline.hpp"

#include <choque/io/reach.hpp>

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

namespace choque::simulation {
namespace {

std::vector<std::uint64_t> compute_tile_hashes(const std::vector<TileMap>& maps) {
    std::vector<std::uint64_t> hashes(maps.size());
    std::transform(maps.begin(), maps.end(), hashes.begin(),
                   [](const TileMap& map) { return map.hash(); });
    return hashes;
}

} // namespace

SceneBaseline::SceneBaseline(const io::Scene& scene, const SceneInstance& scene_instance)
    : tile_hashes_(compute_tile_hashes(scene.tile_maps)), resolver_(&scene_instance.get_resolver()),
      speed_(scene.speed), character_(scene_instance.get_character()),
      game_name_(select_game_name(scene)) {
    for (const Entity& entity : scene_instance.get_entity_table().get_entities()) {
        entries_.push_back({entity.key, entity.definition, entity.file_order});
        index_slot(model::Slot(entries_.size() - 1));
    }
}

void SceneBaseline::adopt_slots(const model::BodyList& bodies) {
    std::deque<Entry> entries;
    std::size_t index = 0;
    for (model::Slot slot = 0; slot < bodies.get_slot_count(); ++slot) {
        if (bodies.find_body(slot) != nullptr) {
            entries.push_back(std::move(entries_[index++]));
        } else {
            append_empty_entry(entries);
        }
    }
    replace_entries(std::move(entries));
}

std::vector<Action> SceneBaseline::diff_and_update(const model::EditedScene& scene,
                                                   std::span<const model::Slot> changed_slots) {
    std::ignore = get_resolver_by_name(scene.resolver); // Throws before anything has changed.
    EditBodies edit;
    for (const model::Slot slot : changed_slots) {
        diff_and_update_slot(slot, scene.bodies.find_body(slot), edit);
    }
    return diff_and_update_settings(std::move(edit), scene.get_scene_without_bodies(),
                                    scene.get_character_settings());
}

std::vector<Action> SceneBaseline::diff_and_update(const io::Scene& scene) {
    std::ignore = get_resolver_by_name(scene.resolver);
    return diff_and_update_settings(diff_and_update_bodies(scene.bodies), scene,
                                    io::get_character_settings(scene));
}

// Returns `edit`, unless it is empty, followed by the changes to all but the bodies.
std::vector<Action> SceneBaseline::diff_and_update_settings(EditBodies edit, const io::Scene& scene,
                                                            const CharacterSettings& character) {
    const Resolver* resolver = &get_resolver_by_name(scene.resolver);
    std::vector<Action> actions;
    if (!edit.changes.empty()) {
        actions.emplace_back(std::move(edit));
    }
    if (auto hashes = compute_tile_hashes(scene.tile_maps); hashes != tile_hashes_) {
        tile_hashes_ = std::move(hashes);
        actions.emplace_back(SetTiles{scene.tile_maps});
    }
    if (std::exchange(resolver_, resolver) != resolver) {
        actions.emplace_back(SetResolver{resolver});
    }
    if (std::exchange(speed_, scene.speed) != scene.speed) {
        actions.emplace_back(SetSpeed{scene.speed});
    }
    if (uses_character(scene) && std::exchange(character_, character) != character) {
        actions.emplace_back(SetCharacter{character});
    }
    return actions;
}

// Returns the old entry for each element of `bodies`, or null. Bodies have no ID in a file, so the
// common prefix and suffix are matched by equality, and the rest by index or, if the count changed,
// by name.
std::vector<const SceneBaseline::Entry*>
SceneBaseline::match_bodies(const std::vector<io::SceneBody>& bodies) const {
    std::vector<const Entry*> old_entries;
    for (const Entry& entry : entries_) {
        if (entry.definition) {
            old_entries.push_back(&entry);
        }
    }
    const auto get_body = [&](std::size_t index) -> const io::SceneBody& {
        return old_entries[index]->definition->get_body();
    };
    std::vector<const Entry*> matches(bodies.size());
    std::size_t prefix_length = 0;
    std::size_t old_end = old_entries.size();
    std::size_t new_end = bodies.size();
    const bool has_same_count = old_end == new_end;
    for (; prefix_length < std::min(old_end, new_end) &&
           (has_same_count || get_body(prefix_length) == bodies[prefix_length]);
         ++prefix_length) {
        matches[prefix_length] = old_entries[prefix_length];
    }
    while (prefix_length < std::min(old_end, new_end) &&
           get_body(old_end - 1) == bodies[new_end - 1]) {
        matches[--new_end] = old_entries[--old_end];
    }
    std::multimap<std::string_view, const Entry*> entries_by_name;
    for (std::size_t index = prefix_length; index < old_end; ++index) {
        entries_by_name.emplace(get_body(index).name, old_entries[index]);
    }
    for (std::size_t index = prefix_length; index < new_end; ++index) {
        const auto iterator = entries_by_name.lower_bound(bodies[index].name);
        if (iterator != entries_by_name.end() && iterator->first == bodies[index].name) {
            matches[index] = iterator->second;
            entries_by_name.erase(iterator);
        }
    }
    return matches;
}

// The document has validated `body`, which is null if the slot is empty.
void SceneBaseline::diff_and_update_slot(model::Slot slot, const io::SceneBody* body,
                                         EditBodies& edit) {
    while (entries_.size() <= slot) {
        append_empty_entry(entries_);
    }
    Entry& entry = entries_[slot];
    const bool is_new = !entry.definition;
    if (is_new ? body == nullptr : body != nullptr && entry.definition->get_body() == *body) {
        return;
    }
    // A restored body gets a new key, because a later frame may hold the removal of the old one.
    entry.key = is_new ? EntityKey(slot_by_key_.size()) : entry.key;
    entry.definition = body != nullptr ? std::make_shared<EntityDefinition>(*body) : nullptr;
    index_slot(slot);
    edit.changes.push_back({entry.key, entry.definition,
                            is_new ? std::optional(entry.file_order) : std::nullopt, is_new});
}

EditBodies SceneBaseline::diff_and_update_bodies(const std::vector<io::SceneBody>& bodies) {
    const std::vector<const Entry*> matches = match_bodies(bodies);
    std::vector<bool> is_key_matched(slot_by_key_.size());
    std::deque<Entry> entries;
    auto next_key = EntityKey(slot_by_key_.size());
    EditBodies edit;
    for (std::size_t index = 0; index < bodies.size(); ++index) {
        const io::SceneBody& new_body = bodies[index];
        const bool is_new = matches[index] == nullptr;
        Entry& entry = entries.emplace_back(is_new ? Entry{next_key++} : *matches[index]);
        const bool is_changed = is_new || entry.definition->get_body() != new_body;
        if (is_changed) {
            if (const char* error_message = problem_with(new_body.shape)) {
                throw Error("body \"" + new_body.name + "\": " + error_message);
            }
            entry.definition = std::make_shared<EntityDefinition>(new_body);
        }
        if (!is_new) {
            is_key_matched[entry.key] = true;
        }
        const FileOrder file_order = get_initial_file_order(index);
        if (std::exchange(entry.file_order, file_order) != file_order || is_changed) {
            edit.changes.push_back({entry.key, entry.definition, file_order, is_new});
        }
    }
    for (const Entry& entry : entries_) {
        if (entry.definition && !is_key_matched[entry.key]) {
            edit.changes.push_back({entry.key});
        }
    }
    replace_entries(std::move(entries));
    return edit;
}

std::optional<EntityKey> SceneBaseline::find_key(std::size_t index) const {
    return index < occupied_slots_.size()
               ? std::optional(entries_[occupied_slots_.get_slot(index)].key)
               : std::nullopt;
}

std::optional<std::size_t> SceneBaseline::find_index(EntityKey key) const {
    if (key >= slot_by_key_.size()) {
        return std::nullopt;
    }
    const model::Slot slot = slot_by_key_[key];
    return occupied_slots_.contains(slot) && entries_[slot].key == key
               ? std::optional(occupied_slots_.get_index(slot))
               : std::nullopt;
}

void SceneBaseline::replace_entries(std::deque<Entry> entries) {
    entries_ = std::move(entries);
    occupied_slots_ = {};
    for (model::Slot slot = 0; slot < entries_.size(); ++slot) {
        index_slot(slot);
    }
}

void SceneBaseline::index_slot(model::Slot slot) {
    const Entry& entry = entries_[slot];
    occupied_slots_.set_membership(slot, entry.definition != nullptr);
    if (entry.definition) {
        slot_by_key_.resize(std::max(slot_by_key_.size(), entry.key + std::size_t{1}));
        slot_by_key_[entry.key] = slot;
    }
}

void SceneBaseline::append_empty_entry(std::deque<Entry>& entries) {
    entries.push_back({.file_order = entries.empty() ? 0 : entries.back().file_order + 1});
}

} // namespace choque::simulation
