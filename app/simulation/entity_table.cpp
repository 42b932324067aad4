#include "simulation/entity_table.hpp"

#include <algorithm>
#include <limits>

namespace choque::simulation {

EntityDefinition::EntityDefinition(io::SceneBody body) : body_(std::move(body)) {
    std::int64_t end_tick = 0;
    for (const io::ScriptedMove& move : body_.moves) {
        end_tick +=
            std::min(move.repeat_count, std::numeric_limits<std::int64_t>::max() - end_tick);
        move_end_ticks_.push_back(end_tick);
    }
}

const io::ScriptedMove* EntityDefinition::get_scripted_move(std::int64_t script_tick) const {
    if (body_.loop && !move_end_ticks_.empty() && move_end_ticks_.back() > 0) {
        script_tick %= move_end_ticks_.back();
    }
    const auto move_end =
        std::upper_bound(move_end_ticks_.begin(), move_end_ticks_.end(), script_tick);
    return move_end == move_end_ticks_.end() ? nullptr
                                             : &body_.moves[move_end - move_end_ticks_.begin()];
}

const Entity* EntityTable::find_entity(BodyId id) const {
    const Entity* entity =
        id.index < key_by_body_.size() ? find_entity(key_by_body_[id.index]) : nullptr;
    return entity != nullptr && entity->id == id ? entity : nullptr;
}

const Entity* EntityTable::find_entity(EntityKey key) const {
    return key < entities_.size() && entities_[key].definition ? &entities_[key] : nullptr;
}

void EntityTable::set_entity(Entity entity) {
    const EntityKey key = entity.key;
    remove_entity(key);
    update_indexes(entity, true);
    key_by_body_.resize(std::max(key_by_body_.size(), entity.id.index + std::size_t{1}));
    key_by_body_[entity.id.index] = key;
    entities_.resize(std::max(entities_.size(), key + std::size_t{1}));
    entities_[key] = std::move(entity);
}

void EntityTable::remove_entity(EntityKey key) {
    if (const Entity* entity = find_entity(key)) {
        update_indexes(*entity, false);
        entities_[key] = {};
    }
}

const EntityTable::OrderedKeys& EntityTable::get_tagged_keys(std::string_view tag) const {
    static const OrderedKeys no_keys;
    const auto entry = keys_by_tag_.find(tag);
    return entry != keys_by_tag_.end() ? entry->second : no_keys;
}

void EntityTable::update_indexes(const Entity& entity, bool is_member) {
    const auto update_keys = [&](OrderedKeys& keys) {
        if (is_member) {
            keys.emplace_hint(keys.end(), entity.file_order, entity.key);
        } else {
            keys.erase({entity.file_order, entity.key});
        }
    };
    const io::SceneBody& body = entity.definition->get_body();
    if (!body.moves.empty()) {
        update_keys(scripted_keys_);
    }
    if (body.player) {
        update_keys(player_keys_);
    }
    if (!body.tag.empty()) {
        update_keys(keys_by_tag_[body.tag]);
    }
}

} // namespace choque::simulation
