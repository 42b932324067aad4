#pragma once

#include "broad_phase/pairs/dense_pairs.hpp"
#include "broad_phase/pairs/large_body_pairs.hpp"
#include "broad_phase/pairs/layer_groups.hpp"
#include "broad_phase/pairs/static_pair_cache.hpp"

#include <choque/query.hpp>

#include <optional>

namespace choque::detail {

/// The grid of all bodies. Updating it costs as much as some strategies, which do without.
class LazyGrid {
public:
    /// Its entries for the active bodies may be out of date.
    [[nodiscard]] virtual const HierarchicalGrid& get_stale_grid() const = 0;
    virtual const HierarchicalGrid& update_grid(const BodyTable& bodies) const = 0;

protected:
    ~LazyGrid() = default;
};

/// What the PairFinder knows about the changes since its last result.
enum class PairCacheState : std::uint8_t {
    invalid,  ///< Too many bodies changed to track them.
    tracking, ///< Every changed body is active. The next result is worth caching.
    ready,    ///< Every changed body is active, and the pairs of the others are cached.
};

/// Finds the overlapping pairs with the PairStrategy that suits the bodies and their changes. A
/// body that changes becomes active; the others are static.
class PairFinder {
public:
    /// Records the bodies that changed since the last pair query.
    void mark_changed(const BodyTable& bodies, std::span<const std::uint32_t> changed_indices) {
        if (cache_state_ != PairCacheState::invalid) {
            activate_bodies(bodies, changed_indices);
        }
    }
    void mark_all_changed() { cache_state_ = PairCacheState::invalid; }

    [[nodiscard]] PairCacheState get_cache_state() const { return cache_state_; }
    [[nodiscard]] std::span<const std::uint32_t> get_active_indices() const {
        return active_indices_;
    }

    /// Every change must have been marked.
    PairCounts find_pairs(const BodyTable& bodies, const LazyGrid& grid,
                          std::vector<BodyPair>& pairs);

private:
    /// The input and output of one find_pairs() call.
    struct Query {
        const BodyTable& bodies;
        const LazyGrid& grid;
        std::vector<BodyPair>& pairs;
    };
    /// The number of AABB tests, or nullopt if a strategy gave up because of too many overlaps.
    using TestCount = std::optional<std::uint64_t>;

    PairStrategy select_strategy(const Query& query);
    TestCount run_strategy(PairStrategy strategy, const Query& query);
    TestCount find_with_grid(const Query& query);
    TestCount find_with_large_bodies(const Query& query);
    TestCount find_incrementally(const Query& query);
    TestCount find_with_candidate_cache(const Query& query);
    TestCount find_with_layer_groups(const Query& query);

    [[nodiscard]] std::size_t compute_overlap_limit(const BodyTable& bodies) const;
    const HierarchicalGrid& update_grid(const Query& query);
    void write_sorted_pairs(const Query& query);
    void activate_bodies(const BodyTable& bodies, std::span<const std::uint32_t> changed_indices);
    void deactivate_all_bodies(const std::vector<BodyPair>& pairs);

    PairCacheState cache_state_ = PairCacheState::invalid;
    std::vector<std::uint32_t> active_indices_;
    std::vector<std::uint8_t> is_active_;   ///< Indexed by body.
    std::size_t excluded_active_count_ = 0; ///< Active bodies whose pairs left `static_pairs_`.
    std::size_t change_count_ = 0;          ///< Since the last pair query.

    /// What earlier queries measured. It predicts the next one, and never affects the result.
    struct History {
        std::size_t pair_count = 0;
        std::size_t overlap_count = 0; ///< Before masks and the narrow phase.
        std::size_t large_body_overlap_count = 0;
        bool has_varied_sizes = false;
        int remaining_layer_group_queries = 0;
    } history_;

    PairKeys pair_keys_;
    DensePairs dense_pairs_;
    LargeBodyPairs large_body_pairs_;
    LayerGroups layer_groups_;
    StaticPairCache static_pairs_;
    HierarchicalGrid active_grid_;
    CandidatePairCache active_candidates_{8};
    CandidatePairCache all_candidates_{16};
    std::vector<std::uint32_t> all_indices_;
};

} // namespace choque::detail
