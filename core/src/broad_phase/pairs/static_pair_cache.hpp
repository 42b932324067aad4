#pragma once

#include "broad_phase/pairs/candidate_pair_cache.hpp"

#include <choque/query.hpp>

namespace choque::detail {

/// The sorted pairs in which both bodies are static.
class StaticPairCache {
public:
    void assign(const std::vector<BodyPair>& pairs);
    /// Removes the pairs with an active body. The CandidatePairCache must be rebuilt afterwards.
    void remove_active_pairs(std::span<const std::uint8_t> is_active);
    /// Writes the static pairs and the currently overlapping `candidate_pairs` to `pairs`, sorted.
    /// Caches the `insertion_index` of those candidates.
    void merge_candidates(const BodyTable& bodies,
                          std::span<CandidatePairCache::Pair> candidate_pairs,
                          std::vector<BodyPair>& pairs);

private:
    /// Pairs are copied in blocks of this size, so that most ranges take one iteration.
    static constexpr std::size_t copy_block_size = 16;

    void write_sentinels();
    [[nodiscard]] std::uint32_t find_insertion_index(const CandidatePairCache::Pair& pair,
                                                     std::uint32_t start_index) const;

    std::vector<BodyPair> pairs_; ///< Ends with `copy_block_size` sentinels that sort last.
    std::vector<std::uint32_t> overlapping_indices_;
};

} // namespace choque::detail
