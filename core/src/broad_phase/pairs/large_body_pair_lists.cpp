#include "broad_phase/pairs/large_body_pair_lists.hpp"

#include "broad_phase/pairs/capacity.hpp"
#include "broad_phase/prefetch.hpp"

namespace choque::detail {
namespace {

void prefetch_chunk(const PackedBodyId* chunk_begin) {
    for (std::uint32_t offset = 0; offset <= LargeBodyPairLists::chunk_size;
         offset += SortedAabbArrays::max_lane_count) {
        prefetch(chunk_begin + offset);
    }
}

} // namespace

void LargeBodyPairLists::reset_lists(std::size_t list_count) {
    size_ = 0;
    resize_with_headroom(list_ends_, list_count);
    resize_with_headroom(next_chunks_, list_count);
    ensure_size(pool_, (list_count + 1) * chunk_size);
    for (std::uint32_t list_index = 0; list_index < list_count; ++list_index) {
        list_ends_[list_index] = list_index * chunk_size;
    }
}

void LargeBodyPairLists::prefetch_list(std::uint32_t list_index) const {
    for_each_chunk(list_index, [](std::span<const PackedBodyId> packed_ids) {
        prefetch_chunk(packed_ids.data());
    });
}

std::uint32_t LargeBodyPairLists::add_chunk_after(std::uint32_t full_chunk_index) {
    const auto new_chunk_index = static_cast<std::uint32_t>(next_chunks_.size());
    next_chunks_.push_back(0);
    next_chunks_[full_chunk_index] = new_chunk_index;
    ensure_size(pool_, (next_chunks_.size() + 1) * chunk_size);
    prefetch_chunk(&pool_[new_chunk_index * chunk_size]);
    return new_chunk_index;
}

} // namespace choque::detail
