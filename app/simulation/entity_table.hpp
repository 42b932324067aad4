#pragma once

#include <choque/io/scene.hpp>

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <ranges>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace choque::simulation {

/// Identifies a scene body. Unlike its index or BodyId, it is stable across edits and
/// re-simulation.
using EntityKey = std::uint32_t;

/// Sorts entities in file order. Unlike an index, it is stable when other bodies are added or
/// removed.
using FileOrder = std::uint64_t;

/// Returns the FileOrder of the body at `index` of a scene as it is loaded. The values in between
/// are for the bodies that edits insert.
[[nodiscard]] constexpr FileOrder get_initial_file_order(std::size_t index) {
    return FileOrder{index + 1} << 32U;
}

/// A scene body with a lookup table for its scripted moves.
class EntityDefinition {
public:
    explicit EntityDefinition(io::SceneBody body);

    /// Returns the body as defined in the scene.
    [[nodiscard]] const io::SceneBody& get_body() const { return body_; }
    /// Returns the move at `script_tick`, or null after the end of the script.
    [[nodiscard]] const io::ScriptedMove* get_scripted_move(std::int64_t script_tick) const;

private:
    io::SceneBody body_;
    std::vector<std::int64_t> move_end_ticks_; // The exclusive end tick of each move.
};

/// A scene body in a running world.
struct Entity {
    EntityKey key = 0;
    BodyId id;                                          ///< Stale if the game removed the body.
    std::shared_ptr<const EntityDefinition> definition; ///< Never null.
    FileOrder file_order = 0;
    std::int64_t script_start_tick = 0; ///< The tick at which its script started.
};

/// The entities of a running scene, with indexes that one edit updates in logarithmic time.
class EntityTable {
    using OrderedKeys = std::set<std::pair<FileOrder, EntityKey>>;

    [[nodiscard]] auto view_entities(const OrderedKeys& keys) const {
        return keys | std::views::transform([this](const auto& entry) -> const Entity& {
                   return entities_[entry.second];
               });
    }

public:
    /// Returns a view of all entities, in the order of their keys.
    [[nodiscard]] auto get_entities() const {
        return entities_ | std::views::filter(
                               [](const Entity& entity) { return entity.definition != nullptr; });
    }
    /// Returns a view of the entities that have scripted moves, in file order.
    [[nodiscard]] auto get_scripted_entities() const { return view_entities(scripted_keys_); }
    /// Returns a view of the keyboard-controlled entities, in file order.
    [[nodiscard]] auto get_players() const { return view_entities(player_keys_); }
    /// Returns a view of the entities with `tag`, in file order. The empty tag matches none.
    [[nodiscard]] auto get_tagged_entities(std::string_view tag) const {
        return view_entities(get_tagged_keys(tag));
    }
    /// Returns the entity with `id`, or null.
    [[nodiscard]] const Entity* find_entity(BodyId id) const;
    /// Returns the entity with `key`, or null.
    [[nodiscard]] const Entity* find_entity(EntityKey key) const;

    /// Adds `entity`, in place of any entity with its key.
    void set_entity(Entity entity);
    /// Removes the entity with `key`, if there is one.
    void remove_entity(EntityKey key);

private:
    [[nodiscard]] const OrderedKeys& get_tagged_keys(std::string_view tag) const;
    void update_indexes(const Entity& entity, bool is_member);

    std::deque<Entity> entities_;       // By key. An unused element has no definition.
    std::deque<EntityKey> key_by_body_; // By BodyId::index. It may be stale.
    OrderedKeys scripted_keys_;
    OrderedKeys player_keys_;
    std::map<std::string, OrderedKeys, std::less<>> keys_by_tag_;
};

} // namespace choque::simulation
