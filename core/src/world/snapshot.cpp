#include "tiles/tile_editing.hpp"
#include "world/state.hpp"
#include "world_data/world_data.hpp"

#include <choque/world.hpp>

namespace choque {
namespace detail {
namespace {

/// Appends the cells that differ. Returns false if anything else does, or if listing the cells
/// would be larger than the maps.
bool try_compare_maps(std::span<const TileMap> old_maps, std::span<const TileMap> new_maps,
                      std::vector<TileChange>& changes) {
    if (old_maps.size() != new_maps.size()) {
        return false;
    }
    for (std::size_t map_index = 0; map_index < old_maps.size(); ++map_index) {
        const TileMap& old_map = old_maps[map_index];
        const TileMap& new_map = new_maps[map_index];
        const TileStore& old_store = get_tile_store(old_map);
        const TileStore& new_store = get_tile_store(new_map);
        if (&old_store == &new_store) {
            continue;
        }
        if (old_map.tile_size() != new_map.tile_size() || old_map.origin() != new_map.origin() ||
            (old_store.kinds != new_store.kinds &&
             old_store.kinds->kinds != new_store.kinds->kinds)) {
            return false;
        }
        const std::size_t max_change_count = changes.size() + new_map.filled() / 4 + 256;
        for (const Cell first_cell : find_unshared_chunks(old_store, new_store)) {
            for (int offset = 0; offset < Chunk::side_length * Chunk::side_length; ++offset) {
                const Cell cell{first_cell.column + (offset & chunk_mask),
                                first_cell.row + (offset >> chunk_shift)};
                if (const Tile tile = new_store.get_tile(cell); tile != old_store.get_tile(cell)) {
                    changes.push_back({map_index, cell, tile});
                }
            }
            if (changes.size() > max_change_count) {
                return false;
            }
        }
    }
    // Erasures come first, so that no map exceeds limits::max_tiles_per_side in between.
    std::ranges::stable_partition(
        changes, [](const TileChange& change) { return change.tile == empty_tile; });
    return true;
}

/// Restores the bodies, and describes the change in `delta`.
void restore_and_compare_bodies(WorldData& data, const BodySnapshot& source, WorldDelta& delta) {
    const BodyTable& bodies = data.bodies;
    const std::size_t old_free_index_count = bodies.free_indices.size();
    const RestoredChanges& changes = data.restore_bodies(source);
    std::vector<std::uint32_t> indices = changes.changed_indices;
    indices.append_range(changes.moved_indices);
    indices.append_range(changes.extra_owner_indices);
    std::ranges::sort(indices);
    indices.erase(std::ranges::unique(indices).begin(), indices.end());
    delta.slot_count = bodies.bounds.size();
    delta.bodies.reserve(indices.size());
    for (const std::uint32_t index : indices) {
        delta.bodies.push_back({index, get_body_state(bodies, index)});
    }
    delta.kept_free_index_count = std::min(old_free_index_count, changes.kept_free_index_count);
    delta.pushed_free_indices.assign_range(
        std::span(bodies.free_indices).subspan(delta.kept_free_index_count));
}

} // namespace
} // namespace detail

Snapshot World::snapshot() const {
    Snapshot result;
    snapshot(result);
    return result;
}

void World::snapshot(Snapshot& destination) const {
    // Taken out meanwhile, so that an allocation failure leaves no partial snapshot.
    std::shared_ptr<detail::SnapshotData> data = std::move(destination.data_);
    if (data.use_count() != 1) {
        data = std::make_shared<detail::SnapshotData>();
    }
    data_->snapshot_store.save_bodies(data_->bodies, data->bodies);
    data->maps = data_->maps;
    destination.data_ = std::move(data);
}

void World::restore(const Snapshot& snapshot) {
    if (!snapshot.data_) {
        detail::throw_argument_error("restore: snapshot", "empty", "a result of World::snapshot");
    }
    const detail::SnapshotData& source = *snapshot.data_;
    WorldDelta delta;
    const bool has_delta =
        observer_ != nullptr && detail::try_compare_maps(data_->maps, source.maps, delta.tiles);
    data_->maps = source.maps;
    data_->bodies.clearances.invalidate_all();
    if (has_delta) {
        detail::restore_and_compare_bodies(*data_, source.bodies, delta);
        observer_->on_world_restored(*this, delta);
        return;
    }
    data_->restore_bodies(source.bodies);
    if (observer_ != nullptr) {
        observer_->on_world_replaced(*this);
    }
}

} // namespace choque
