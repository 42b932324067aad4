#include "recording/state_patch.hpp"

#include <choque/error.hpp>

#include <algorithm>
#include <format>

namespace choque::io::recording {
namespace {

void validate_delta_index(std::string_view name, std::size_t index, std::size_t count) {
    if (index >= count) {
        throw Error(std::format("a restore's {} is {}; expected less than {}", name, index, count),
                    ErrorCode::invalid_file);
    }
}

/// Makes the free indices and the trigger overlaps agree with the bodies. It changes nothing unless
/// the world was edited.
void repair_references(WorldState& state) {
    const auto is_live_body = [&state](BodyId body) {
        return body.index < state.bodies.size() && state.bodies[body.index].is_live &&
               state.bodies[body.index].generation == body.generation;
    };
    std::vector<bool> is_listed(state.bodies.size());
    std::erase_if(state.free_indices, [&](std::uint32_t index) {
        if (index >= state.bodies.size() || state.bodies[index].is_live || is_listed[index]) {
            return true;
        }
        is_listed[index] = true;
        return false;
    });
    for (std::uint32_t index = 0; index < state.bodies.size(); ++index) {
        if (!state.bodies[index].is_live && !is_listed[index]) {
            state.free_indices.push_back(index);
        }
        std::erase_if(state.bodies[index].trigger_overlaps, [&](const Target& target) {
            return target.body && (target.body.index == index || !is_live_body(target.body));
        });
    }
}

} // namespace

WorldState apply_delta(const World& world, std::span<const BodyId> body_ids,
                       const WorldDelta& delta) {
    // Every new slot is in the delta.
    validate_delta_index("body count", delta.slot_count, body_ids.size() + delta.bodies.size() + 1);
    WorldState state = world.state();
    std::vector<BodyState> bodies(delta.slot_count, BodyState{.generation = 1});
    for (std::size_t index = 0; index < std::min(bodies.size(), body_ids.size()); ++index) {
        const BodyId body = body_ids[index];
        if (world.contains(body)) {
            bodies[index] = std::move(state.bodies[body.index]);
        } else {
            bodies[index].generation = body.generation;
        }
    }
    state.bodies = std::move(bodies);
    for (const BodyChange& change : delta.bodies) {
        validate_delta_index("body index", change.index, state.bodies.size());
        state.bodies[change.index] = change.state;
    }
    state.free_indices.resize(std::min(state.free_indices.size(), delta.kept_free_index_count));
    state.free_indices.append_range(delta.pushed_free_indices);
    repair_references(state);
    for (const TileChange& change : delta.tiles) {
        validate_delta_index("tile map index", change.map_index, state.tile_maps.size());
        state.tile_maps[change.map_index].set(change.cell, change.tile);
    }
    return state;
}

} // namespace choque::io::recording
