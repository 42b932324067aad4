#include "world_data/world_data.hpp"

namespace choque::detail {

void WorldData::mark_moved(std::span<const BodyId> moved_bodies) {
    broad_phase.mark_changed(moved_bodies);
    const bool is_large_batch = 4 * moved_bodies.size() > bodies.bounds.size();
    if (is_large_batch) {
        bodies.dirty_pages.slots.mark_range(0, bodies.bounds.size());
    } else {
        for (const BodyId body : moved_bodies) {
            bodies.dirty_pages.slots.mark_element(body.index);
        }
    }
    // Moves may never need the masked grids again, so do not slow down a huge batch for them.
    constexpr std::size_t max_batch_size = 4096;
    if (is_large_batch && moved_bodies.size() > max_batch_size) {
        masked_grids_.mark_all_changed();
    } else if (masked_grids_.has_grid()) {
        for (const BodyId body : moved_bodies) {
            masked_grids_.mark_moved(bodies, body.index);
        }
    }
}

const RestoredChanges& WorldData::restore_bodies(const BodySnapshot& source) {
    // The indexes must let go of the slots that are about to disappear.
    if (const std::size_t slot_count = source.slots.size; slot_count < bodies.bounds.size()) {
        for (auto index = static_cast<std::uint32_t>(slot_count); index < bodies.bounds.size();
             ++index) {
            if (bodies.is_live(index)) {
                bodies.remove_body(index);
                mark_changed(index);
            }
        }
        broad_phase.truncate_slots(bodies, slot_count);
    }
    const RestoredChanges& changes = snapshot_store.restore_bodies(bodies, source);
    for (const std::uint32_t index : changes.changed_indices) {
        broad_phase.mark_changed(index);
        masked_grids_.mark_changed(bodies, index);
    }
    for (const std::uint32_t index : changes.moved_indices) {
        broad_phase.mark_changed(index);
        masked_grids_.mark_moved(bodies, index);
    }
    return changes;
}

void WorldData::collect_visible_bodies(std::uint32_t index, VisibleLayers layers, const Rect& area,
                                       BodyIndices& indices) const {
    find_visible_body(index, layers, area, [&indices](std::uint32_t other_index) {
        indices.push_back(other_index);
        return false;
    });
    if (indices.size() > 1) {
        std::ranges::sort(indices);
        for (std::size_t count = std::ranges::unique(indices).size(); count > 0; --count) {
            indices.pop_back();
        }
    }
}

} // namespace choque::detail
