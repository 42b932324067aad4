#include "broad_phase/pairs/static_pair_cache.hpp"

#include "broad_phase/pairs/capacity.hpp"
#include "broad_phase/pairs/narrow_phase_filter.hpp"
#include "broad_phase/prefetch.hpp"

#include <cstring>

namespace choque::detail {

void StaticPairCache::write_sentinels() {
    std::fill(pairs_.end() - copy_block_size, pairs_.end(), BodyPair{{.index = ~0U}, {}});
}

void StaticPairCache::assign(const std::vector<BodyPair>& pairs) {
    resize_with_headroom(pairs_, pairs.size() + copy_block_size);
    std::copy(pairs.begin(), pairs.end(), pairs_.begin());
    write_sentinels();
}

void StaticPairCache::remove_active_pairs(std::span<const std::uint8_t> is_active) {
    const auto end = std::remove_if(
        pairs_.begin(), pairs_.end() - copy_block_size, [is_active](const BodyPair& pair) {
            return (is_active[pair.a.index] | is_active[pair.b.index]) != 0;
        });
    pairs_.erase(end + copy_block_size, pairs_.end());
    write_sentinels();
}

std::uint32_t StaticPairCache::find_insertion_index(const CandidatePairCache::Pair& pair,
                                                    std::uint32_t start_index) const {
    const auto make_sort_key = [](std::uint64_t a, std::uint32_t b) { return a << 32U | b; };
    while (make_sort_key(pairs_[start_index].a.index, pairs_[start_index].b.index) <
           make_sort_key(pair.a, pair.b)) {
        ++start_index;
    }
    return start_index;
}

void StaticPairCache::merge_candidates(const BodyTable& bodies,
                                       std::span<CandidatePairCache::Pair> candidate_pairs,
                                       std::vector<BodyPair>& pairs) {
    ensure_size(overlapping_indices_, candidate_pairs.size());
    const Rect* const bounds = bodies.bounds.data();
    std::uint32_t* const overlapping_indices = overlapping_indices_.data();
    std::size_t count = 0;
    for (std::size_t entry_index = 0; entry_index < candidate_pairs.size(); ++entry_index) {
        const CandidatePairCache::Pair& prefetch_pair =
            candidate_pairs[std::min(entry_index + 32, candidate_pairs.size() - 1)];
        prefetch(bounds + prefetch_pair.a);
        prefetch(bounds + prefetch_pair.b);
        overlapping_indices[count] = static_cast<std::uint32_t>(entry_index);
        count += bounds[candidate_pairs[entry_index].a].overlaps_rect(
                     bounds[candidate_pairs[entry_index].b])
                     ? 1
                     : 0;
    }

    resize_with_headroom(pairs, pairs_.size() + count);
    NarrowPhaseFilter narrow_phase_filter(bodies, pairs.data());
    const BodyPair* const static_pairs = pairs_.data();
    std::uint32_t copied_count = 0;
    const auto copy_static_pairs_until = [&](std::uint32_t end) {
        std::size_t offset = 0;
        do {
            std::memcpy(narrow_phase_filter.output + offset, static_pairs + copied_count + offset,
                        copy_block_size * sizeof(BodyPair));
            offset += copy_block_size;
        } while (copied_count + offset < end);
        narrow_phase_filter.output += end - std::exchange(copied_count, end);
    };
    for (const std::uint32_t entry_index : std::span(overlapping_indices, count)) {
        CandidatePairCache::Pair& pair = candidate_pairs[entry_index];
        if (pair.insertion_index == CandidatePairCache::no_index) {
            pair.insertion_index = find_insertion_index(pair, copied_count);
        }
        copy_static_pairs_until(pair.insertion_index);
        narrow_phase_filter(pair.a, pair.b);
    }
    copy_static_pairs_until(static_cast<std::uint32_t>(pairs_.size() - copy_block_size));
    pairs.resize(static_cast<std::size_t>(narrow_phase_filter.output - pairs.data()));
}

} // namespace choque::detail
