#pragma once

#include "sweep/sweep_context.hpp"

#include <vector>

namespace choque::detail {

/// Returns true if bodies `a` and `b` report their overlaps. The rule is symmetric, so that it does
/// not matter which of them moves.
inline bool is_trigger_pair(const BodyTable& bodies, std::uint32_t a, std::uint32_t b) {
    const BodyAttributes& first = bodies.attributes[a];
    const BodyAttributes& second = bodies.attributes[b];
    return ((first.kind == Kind::trigger) != (second.kind == Kind::trigger) &&
            (first.layers & second.mask) != 0 && (second.layers & first.mask) != 0) ||
           (bodies.get_extra(a).overlap_mask & second.layers) != 0 ||
           (bodies.get_extra(b).overlap_mask & first.layers) != 0;
}

/// Returns false if no move of the body at `index` can produce a trigger event.
inline bool can_emit_trigger_events(const WorldData& data, std::uint32_t index) {
    const BodyAttributes& tag = data.bodies.attributes[index];
    Layers tile_layers = 0;
    for (const TileMap& map : data.maps) {
        tile_layers |= get_tile_store(map).kinds->trigger_layers;
    }
    return (tile_layers & tag.mask) != 0 || tag.kind == Kind::trigger ||
           data.bodies.can_overlap_other_body(index) ||
           !data.bodies.get_extra(index).trigger_overlaps.empty();
}

/// Appends the enter and exit events of a body that moves along `path`, which has at least two
/// points. If the context has position overrides, each pair of displaced bodies is reported by only
/// one of the two.
void sweep_triggers(const SweepContext& context, std::span<const Vec2> path, MoveResult& result);

/// Fills `targets` with what the body of `context` overlaps now and would get an `enter` event for.
void find_overlapped_triggers(const SweepContext& context, std::vector<Target>& targets);

/// Returns the key that identifies a trigger overlap: all tiles of one kind count as one trigger.
inline Target strip_cell(Target target) {
    target.cell = {};
    return target;
}

} // namespace choque::detail
