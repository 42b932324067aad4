#pragma once

#include "bodies/body_table.hpp"
#include "broad_phase/broad_phase.hpp"
#include "broad_phase/masked/masked_grid_set.hpp"
#include "snapshots/snapshot_store.hpp"
#include "tiles/tile_store.hpp"

#include <choque/world.hpp>

namespace choque::detail {

/// The complete simulation state of a world.
struct WorldStorage {
    BodyTable bodies;
    std::vector<TileMap> maps;
};

/// The private data of a Snapshot.
struct SnapshotData {
    BodySnapshot bodies;
    std::vector<TileMap> maps;
};

/// The private data of a World: its state, and everything derived from it. Each write to a body
/// must be followed by one of the `mark_` functions.
struct WorldData : WorldStorage {
    explicit WorldData(WorldStorage storage) : WorldStorage(std::move(storage)) {
        // Sizes the sets, so that marking a page later does not allocate.
        bodies.dirty_pages.slots.mark_range(0, bodies.bounds.size());
        bodies.dirty_pages.extras.mark_range(0, bodies.extras.size());
    }

    /// Records that the position or the BodyMotion of body `index` changed.
    void mark_moved(std::uint32_t index) {
        bodies.dirty_pages.slots.mark_element(index);
        broad_phase.mark_changed(index);
        masked_grids_.mark_moved(bodies, index);
    }
    void mark_moved(std::span<const BodyId> moved_bodies);
    /// Records that body `index` was added or removed, or that its shape or options changed.
    void mark_changed(std::uint32_t index) {
        bodies.dirty_pages.slots.mark_element(index);
        broad_phase.mark_changed(index);
        masked_grids_.mark_changed(bodies, index);
    }
    /// Replaces the bodies with `source`, and updates the indexes for those that differ.
    const RestoredChanges& restore_bodies(const BodySnapshot& source);

    /// Calls `visitor(other_index)` at least once, in no particular order, for each body but
    /// `index` that `layers` accepts and whose bounds overlap `area`, until it returns true.
    /// Returns whether it did.
    template <class Visitor>
    bool find_visible_body(std::uint32_t index, VisibleLayers layers, const Rect& area,
                           Visitor visitor) const {
        if (!layers.accepts_any_body(bodies)) {
            return false;
        }
        if (const MaskedGrid* const grid = masked_grids_.find_grid(bodies, layers)) [[likely]] {
            return grid->find_overlap(bodies, area, [index, visitor](std::uint32_t other_index) {
                return other_index != index && visitor(other_index);
            });
        }
        return find_in_broad_phase(index, layers, area, visitor);
    }
    /// Returns the grid of the bodies that the moves of body `index` can meet, or null. It is valid
    /// while get_route_version() is unchanged.
    [[nodiscard]] const MaskedGrid* find_grid(std::uint32_t index) const {
        return masked_grids_.find_grid(bodies, VisibleLayers::from_body(bodies, index));
    }
    /// Returns a number that changes with the set of layers in use and with the set of grids.
    [[nodiscard]] std::uint32_t get_route_version() const {
        return bodies.layer_version + masked_grids_.get_version();
    }
    /// Fills `indices`, which must be empty, with the bodies of find_visible_body() in ascending
    /// order.
    void collect_visible_bodies(std::uint32_t index, VisibleLayers layers, const Rect& area,
                                BodyIndices& indices) const;

    BroadPhase broad_phase;
    SnapshotStore snapshot_store;

private:
    template <class Visitor>
    [[gnu::noinline]] bool find_in_broad_phase(std::uint32_t index, VisibleLayers layers,
                                               const Rect area, Visitor visitor) const {
        BodyIndices indices;
        broad_phase.collect_overlapping_bodies(bodies, area, indices);
        return std::ranges::any_of(indices, [&](std::uint32_t other_index) {
            return other_index != index && layers.accepts_body(bodies.attributes[other_index]) &&
                   visitor(other_index);
        });
    }

    MaskedGridSet masked_grids_;
};

struct WorldAccess {
    static const WorldData& get_data(const World& world) { return *world.data_; }
    static WorldData& get_mutable_data(World& world) { return *world.data_; }
};

inline const WorldData& get_world_data(const World& world) { return WorldAccess::get_data(world); }

} // namespace choque::detail
