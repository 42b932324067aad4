#pragma once

#include "simulation/entity_table.hpp"
#include "simulation/input.hpp"

#include <variant>
#include <vector>

// User actions between ticks, recorded so that they can be replayed.
namespace choque::simulation {

/// Moves a body toward the pointer through the resolver.
struct Drag {
    BodyId body;
    Vec2 displacement; ///< Pixels.
    bool drop_through = false;
};

/// The addition, modification or removal of a scene body.
struct BodyChange {
    EntityKey key = 0;
    std::shared_ptr<const EntityDefinition> definition; ///< Null if the body is removed.
    std::optional<FileOrder> file_order;                ///< Set if the body is new or reordered.
    bool is_new = false;                                ///< The body is added.
    bool is_already_moved = false; ///< A Drag has moved the body, so it keeps its position.
};

/// The body changes of one edit.
struct EditBodies {
    std::vector<BodyChange> changes;
};

/// Replaces all tile maps.
struct SetTiles {
    std::vector<TileMap> maps;
};

/// Sets the resolver.
struct SetResolver {
    const Resolver* resolver;
};

/// Sets the player speed.
struct SetSpeed {
    double speed; ///< Pixels per tick.
};

/// Sets the settings of the player's controller.
struct SetCharacter {
    CharacterSettings settings;
};

/// Sets the value of one game option.
struct SetOption {
    std::size_t index;
    double value;
};

/// Any recorded user action.
using Action =
    std::variant<Drag, EditBodies, SetTiles, SetResolver, SetSpeed, SetCharacter, SetOption>;

/// One timeline entry: a tick, followed by the user's actions before the next tick.
struct Frame {
    std::optional<Input> input; ///< Empty for a frame without a tick, such as a drag while paused.
    std::vector<Action> actions = {};
};

/// Returns the built-in resolver called `name`. Throws Error if there is none.
inline const Resolver& get_resolver_by_name(const std::string& name) {
    const Resolver* resolver = resolvers::find_by_name(name);
    if (resolver == nullptr) {
        throw Error("resolver is \"" + name + "\"; expected none, overlap, predict, snap or exact");
    }
    return *resolver;
}

} // namespace choque::simulation
