#include "broad_phase/grid_level.hpp"

#include "broad_phase/prefetch.hpp"

#include <numeric>

namespace choque::detail {
namespace {

/// The modification cost of an overflow insertion, relative to a move within a slot.
constexpr std::size_t overflow_insertion_cost = 4;
/// Above this body count, the key histogram no longer fits in the cache.
constexpr std::size_t max_cached_key_count = 1 << 17;
/// Above this body count, the bounds and the columns do not both fit in the cache.
constexpr std::size_t max_cached_rect_count = 1 << 19;

} // namespace

/// Bodies with key `key_count` or `key_count + 1` are excluded. Returns those with key `key_count`.
template <class BodyIndexGetter>
std::span<const PackedBodyId> GridLevel::sort_bodies(const BodyTable& bodies,
                                                     std::span<const std::uint32_t> keys,
                                                     BodyIndexGetter get_body_index) {
    // Count at offset 2 and scatter at offset 1, so that the start slots end up at offset 0.
    start_slots_.assign(arrays_.spatial_hash.key_count + SortedAabbArrays::start_sentinel_count, 0);
    std::uint32_t* const start_slots = start_slots_.data();
    const auto get_clamped_key = [&keys](std::size_t index) {
        return keys[std::min(index, keys.size() - 1)];
    };
    const bool exceeds_cache = keys.size() > max_cached_key_count;
    for (std::size_t index = 0; index < keys.size(); ++index) {
        if (exceeds_cache) {
            prefetch(start_slots + get_clamped_key(index + 64));
        }
        ++start_slots[keys[index] + 2];
    }
    std::partial_sum(start_slots_.begin(), start_slots_.end(), start_slots_.begin());
    sorted_ids_.resize(keys.size() + SortedAabbArrays::padding);
    std::uint32_t* const sorted_ids = sorted_ids_.data();
    for (std::uint32_t index = 0; index < keys.size(); ++index) {
        if (exceeds_cache) {
            prefetch(start_slots + get_clamped_key(index + 96));
            prefetch(sorted_ids + start_slots[get_clamped_key(index + 48) + 1]);
        }
        sorted_ids[start_slots[keys[index] + 1]++] = bodies.get_packed_id(get_body_index(index));
    }

    const std::uint32_t count = start_slots[arrays_.spatial_hash.key_count];
    arrays_.count = count;
    arrays_.start_slots = start_slots;
    arrays_.packed_ids = sorted_ids;
    columns_.allocate_columns(arrays_);
    kernels_->fill_columns(bodies.bounds.data(), arrays_, count > max_cached_rect_count);
    arrays_.max_drift = {0, 0};
    overflow_lists_.clear();
    modification_cost_ = 0;
    const std::span oversized_bodies(sorted_ids + count,
                                     sorted_ids + start_slots[arrays_.spatial_hash.key_count + 1]);
    std::fill(start_slots_.begin() + arrays_.spatial_hash.key_count + 1, start_slots_.end(),
              SortedAabbArrays::start_sentinel);
    return oversized_bodies;
}

std::span<const PackedBodyId> GridLevel::pack_all_bodies(const BodyTable& bodies, CellShift shift,
                                                         std::vector<std::uint32_t>& keys) {
    arrays_.spatial_hash = SpatialHash(shift, bodies.get_live_count());
    const std::uint32_t oversized_key = arrays_.spatial_hash.key_count;
    keys.resize(bodies.bounds.size());
    arrays_.statistics = kernels_->assign_keys(bodies.bounds, arrays_.spatial_hash, keys.data());
    for (const std::uint32_t index : bodies.free_indices) {
        keys[index] = oversized_key + 1;
    }
    return sort_bodies(bodies, keys, [](std::uint32_t index) { return index; });
}

void GridLevel::pack_members(const BodyTable& bodies, CellShift shift,
                             std::vector<std::uint32_t>& keys) {
    arrays_.spatial_hash = SpatialHash(shift, member_indices.size());
    arrays_.statistics = {};
    keys.resize(std::max(keys.size(), member_indices.size()));
    for (std::size_t index = 0; index < member_indices.size(); ++index) {
        keys[index] = arrays_.spatial_hash.compute_rect_key(bodies.bounds[member_indices[index]]);
        arrays_.statistics.add_rect(bodies.bounds[member_indices[index]]);
    }
    sort_bodies(bodies, {keys.data(), member_indices.size()},
                [this](std::uint32_t index) { return member_indices[index]; });
    member_indices.clear();
}

void GridLevel::write_locations(std::uint32_t level, std::vector<BodyLocation>& locations) const {
    for (std::uint32_t slot = 0; slot < arrays_.count; ++slot) {
        locations[unpack_body_index(arrays_.packed_ids[slot])] = {
            level & 511U, 0, slot & 0x3FFFFFU, arrays_.left[slot], arrays_.top[slot]};
    }
}

void GridLevel::query_each_body(const GridLevel& query_level, std::int32_t margin,
                                ResultBatch& batch) const {
    if (has_overflow() || query_level.has_overflow()) {
        query_level.for_each_body([&](PackedBodyId body, const Rect& rect) {
            if (batch.is_canceled) {
                return;
            }
            batch.query_body = body;
            kernels_->query_aabb(arrays_, rect.expand_by(margin), batch);
            find_overflow_overlaps(rect.expand_by(margin), batch);
        });
    } else if (arrays_.count != 0) {
        kernels_->query_each_aabb(arrays_, query_level.arrays_, margin, batch);
    }
}

void GridLevel::find_internal_pairs(ResultBatch& batch) const {
    kernels_->find_level_pairs(arrays_, batch);
    // The cell to the right of the last key's cell may have key 0.
    for (std::uint32_t last_key_slot = start_slots_[arrays_.spatial_hash.key_count - 1];
         last_key_slot < arrays_.count && !batch.is_canceled; ++last_key_slot) {
        batch.query_body = arrays_.packed_ids[last_key_slot];
        for (std::uint32_t first_key_slot = 0; first_key_slot < start_slots_[1]; ++first_key_slot) {
            if (arrays_.get_rect(first_key_slot).overlaps_rect(arrays_.get_rect(last_key_slot))) {
                batch.push_result(arrays_.packed_ids[first_key_slot]);
            }
        }
    }
}

void GridLevel::insert_body(PackedBodyId body, const Rect& rect, BodyLocation& location) {
    modification_cost_ += overflow_insertion_cost;
    arrays_.statistics.add_rect(rect);
    location.is_in_overflow = 1;
    location.slot = overflow_lists_.add_body(arrays_.spatial_hash, body, rect) & 0x3FFFFFU;
}

void GridLevel::move_body(PackedBodyId body, const Rect& rect, BodyLocation& location) {
    ++modification_cost_;
    arrays_.statistics.add_rect(rect);
    if (location.is_in_overflow != 0) {
        overflow_lists_.move_body(arrays_.spatial_hash, location.slot, body, rect);
        return;
    }
    const Point drift{std::abs(rect.left - location.left), std::abs(rect.top - location.top)};
    const Point cell_size = arrays_.spatial_hash.shift.get_cell_size();
    if (2 * drift.x > cell_size.x || 2 * drift.y > cell_size.y) {
        remove_body(location);
        insert_body(body, rect, location);
        return;
    }
    arrays_.max_drift = {std::max(arrays_.max_drift.x, drift.x),
                         std::max(arrays_.max_drift.y, drift.y)};
    arrays_.set_rect(location.slot, rect);
    arrays_.packed_ids[location.slot] = body;
}

void GridLevel::remove_body(const BodyLocation& location) {
    ++modification_cost_;
    if (location.is_in_overflow != 0) {
        overflow_lists_.remove_node(arrays_.spatial_hash, location.slot);
    } else {
        arrays_.set_rect(location.slot, AabbStatistics::empty_bounds);
    }
}

} // namespace choque::detail
