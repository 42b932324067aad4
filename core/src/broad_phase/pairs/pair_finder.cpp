#include "broad_phase/pairs/pair_finder.hpp"

#include "broad_phase/pairs/capacity.hpp"
#include "broad_phase/pairs/narrow_phase_filter.hpp"

#include <functional>
#include <limits>
#include <numeric>

namespace choque::detail {
namespace {

/// If more than 1 in this many bodies is active, finding all pairs is faster.
constexpr std::size_t incremental_ratio_limit = 6;
/// After masks pruned most overlaps, this many queries pass before another strategy is tried.
constexpr int layer_group_query_count = 64;

Point get_finest_cell_size(const HierarchicalGrid& grid) {
    return grid.get_levels().front().get_arrays().spatial_hash.shift.get_cell_size();
}

} // namespace

PairStrategy PairFinder::select_strategy(const Query& query) {
    const std::uint64_t body_count = query.bodies.get_live_count();
    if (history_.remaining_layer_group_queries > 0) {
        return PairStrategy::layer_groups;
    }
    if (cache_state_ == PairCacheState::ready) {
        return PairStrategy::incremental;
    }
    // Testing 32 pairs costs about as much as sorting one pair, or binning half a body.
    if (body_count * body_count / 64 <= history_.pair_count + 2 * body_count) {
        return PairStrategy::dense;
    }
    // Searches between size classes are slow, and retesting a few candidates per body is not.
    if (history_.has_varied_sizes && history_.overlap_count <= 4 * body_count) {
        return PairStrategy::candidate_cache;
    }
    return large_body_pairs_.try_prepare_lists(query.bodies, update_grid(query),
                                               history_.large_body_overlap_count)
               ? PairStrategy::large_body
               : PairStrategy::grid;
}

PairFinder::TestCount PairFinder::run_strategy(PairStrategy strategy, const Query& query) {
    switch (strategy) {
    case PairStrategy::brute_force:
    case PairStrategy::dense:
        return dense_pairs_.find_pairs(query.bodies, query.pairs);
    case PairStrategy::grid:
        return find_with_grid(query);
    case PairStrategy::large_body:
        return find_with_large_bodies(query);
    case PairStrategy::incremental:
        return find_incrementally(query);
    case PairStrategy::candidate_cache:
        return find_with_candidate_cache(query);
    case PairStrategy::layer_groups:
        break;
    }
    return find_with_layer_groups(query);
}

PairCounts PairFinder::find_pairs(const BodyTable& bodies, const LazyGrid& grid,
                                  std::vector<BodyPair>& pairs) {
    const Query query{bodies, grid, pairs};
    PairStrategy strategy = select_strategy(query);
    TestCount test_count = run_strategy(strategy, query);
    if (!test_count) {
        strategy = PairStrategy::layer_groups;
        history_.remaining_layer_group_queries = layer_group_query_count;
        test_count = run_strategy(strategy, query);
    }
    history_.pair_count = pairs.size();
    // The incremental strategy keeps its active bodies until most of them have stopped changing.
    if (strategy != PairStrategy::incremental || active_indices_.size() > 2 * change_count_) {
        if (!active_indices_.empty()) {
            update_grid(query);
        }
        deactivate_all_bodies(pairs);
    }
    change_count_ = 0;
    return {test_count.value_or(0), pairs.size(), strategy};
}

/// More overlapping bounds than this suggest that masks reject most of them.
std::size_t PairFinder::compute_overlap_limit(const BodyTable& bodies) const {
    return 16 * bodies.get_live_count() + 2 * std::max(history_.overlap_count, history_.pair_count);
}

const HierarchicalGrid& PairFinder::update_grid(const Query& query) {
    const HierarchicalGrid& grid = query.grid.update_grid(query.bodies);
    history_.has_varied_sizes =
        3 * grid.get_levels().front().size() < 2 * query.bodies.get_live_count();
    return grid;
}

void PairFinder::write_sorted_pairs(const Query& query) {
    history_.overlap_count = pair_keys_.size();
    resize_with_headroom(query.pairs, pair_keys_.size());
    NarrowPhaseFilter narrow_phase_filter(query.bodies, query.pairs.data());
    pair_keys_.for_each_sorted(std::ref(narrow_phase_filter));
    query.pairs.resize(static_cast<std::size_t>(narrow_phase_filter.output - query.pairs.data()));
}

PairFinder::TestCount PairFinder::find_with_grid(const Query& query) {
    const HierarchicalGrid& grid = update_grid(query);
    GridSearch search(query.bodies, pair_keys_, compute_overlap_limit(query.bodies));
    search.find_pairs_by_size(grid, false);
    const std::size_t small_body_overlap_count = pair_keys_.size();
    search.find_pairs_by_size(grid, true);
    if (!search.is_complete()) {
        return std::nullopt;
    }
    history_.large_body_overlap_count = pair_keys_.size() - small_body_overlap_count;
    write_sorted_pairs(query);
    return search.get_test_count();
}

PairFinder::TestCount PairFinder::find_with_large_bodies(const Query& query) {
    GridSearch search(query.bodies, pair_keys_, compute_overlap_limit(query.bodies));
    search.find_pairs_by_size(update_grid(query), false);
    if (!search.is_complete()) {
        return std::nullopt;
    }
    large_body_pairs_.find_pairs(query.bodies);
    large_body_pairs_.merge_all_pairs(query.bodies, pair_keys_, query.pairs);
    history_.large_body_overlap_count = large_body_pairs_.size();
    history_.overlap_count = query.pairs.size();
    if (!large_body_pairs_.are_all_simple()) {
        query.pairs.resize(filter_pairs(query.bodies, query.pairs));
    }
    return search.get_test_count() + large_body_pairs_.get_test_count();
}

PairFinder::TestCount PairFinder::find_incrementally(const Query& query) {
    if (std::exchange(excluded_active_count_, active_indices_.size()) != active_indices_.size()) {
        static_pairs_.remove_active_pairs(is_active_);
    }
    const HierarchicalGrid& grid = query.grid.get_stale_grid();
    std::uint64_t test_count = 0;
    if (const auto margin = active_candidates_.compute_rebuild_margin(query.bodies, active_indices_,
                                                                      get_finest_cell_size(grid))) {
        active_candidates_.clear();
        active_grid_.rebuild_from_subset(query.bodies, active_indices_, grid);
        GridSearch search(query.bodies, pair_keys_, compute_overlap_limit(query.bodies));
        search.find_static_neighbors(active_grid_, grid, *margin, is_active_);
        search.find_internal_pairs(active_grid_, *margin);
        if (!search.is_complete()) {
            return std::nullopt;
        }
        active_candidates_.store_pairs(query.bodies, active_indices_, pair_keys_, *margin);
        test_count = search.get_test_count();
    }
    static_pairs_.merge_candidates(query.bodies, active_candidates_.get_pairs(), query.pairs);
    return test_count + active_candidates_.get_pairs().size();
}

PairFinder::TestCount PairFinder::find_with_candidate_cache(const Query& query) {
    const BodyTable& bodies = query.bodies;
    if (all_indices_.size() != bodies.bounds.size()) {
        all_indices_.resize(bodies.bounds.size());
        std::iota(all_indices_.begin(), all_indices_.end(), 0U);
    }
    std::uint64_t test_count = 0;
    if (const auto margin = all_candidates_.compute_rebuild_margin(
            bodies, all_indices_, get_finest_cell_size(query.grid.get_stale_grid()))) {
        all_candidates_.clear();
        GridSearch search(bodies, pair_keys_, compute_overlap_limit(bodies));
        search.find_internal_pairs(update_grid(query), *margin);
        if (!search.is_complete()) {
            return std::nullopt;
        }
        all_candidates_.store_pairs(bodies, all_indices_, pair_keys_, *margin);
        history_.overlap_count = pair_keys_.size();
        test_count = search.get_test_count();
    }
    const std::span candidates = all_candidates_.get_pairs();
    resize_with_headroom(query.pairs, candidates.size());
    BodyPair* output = query.pairs.data();
    for (const CandidatePairCache::Pair& pair : candidates) {
        *output = {{.index = pair.a}, {.index = pair.b}};
        output += bodies.bounds[pair.a].overlaps_rect(bodies.bounds[pair.b]) ? 1 : 0;
    }
    query.pairs.resize(filter_pairs(bodies, {query.pairs.data(), output}));
    return test_count + candidates.size();
}

PairFinder::TestCount PairFinder::find_with_layer_groups(const Query& query) {
    const std::size_t overlap_limit = compute_overlap_limit(query.bodies);
    GridSearch search(query.bodies, pair_keys_, std::numeric_limits<std::size_t>::max());
    layer_groups_.find_pairs(query.bodies, update_grid(query), search);
    write_sorted_pairs(query);
    // If the limit is exceeded here too, the overlaps are real, and another strategy is faster.
    history_.remaining_layer_group_queries =
        history_.overlap_count > overlap_limit ? 0 : history_.remaining_layer_group_queries - 1;
    return search.get_test_count();
}

void PairFinder::activate_bodies(const BodyTable& bodies,
                                 std::span<const std::uint32_t> changed_indices) {
    // Invalid meanwhile, in case an allocation fails.
    const PairCacheState state = std::exchange(cache_state_, PairCacheState::invalid);
    is_active_.resize(std::max(is_active_.size(), bodies.attributes.size()));
    for (const std::uint32_t body : changed_indices) {
        if (is_active_[body] == 0) {
            active_indices_.push_back(body);
            is_active_[body] = 1;
        }
    }
    change_count_ += changed_indices.size();
    if (active_indices_.size() * incremental_ratio_limit <= bodies.get_live_count()) {
        cache_state_ = state;
    }
}

/// `pairs` must be the current result.
void PairFinder::deactivate_all_bodies(const std::vector<BodyPair>& pairs) {
    // A frame with many changes is usually followed by another, which would waste the copy.
    const bool should_cache =
        std::exchange(cache_state_, PairCacheState::invalid) != PairCacheState::invalid;
    if (should_cache) {
        static_pairs_.assign(pairs);
    }
    for (const std::uint32_t body : active_indices_) {
        is_active_[body] = 0;
    }
    active_indices_.clear();
    active_candidates_.clear();
    excluded_active_count_ = 0;
    cache_state_ = should_cache ? PairCacheState::ready : PairCacheState::tracking;
}

} // namespace choque::detail
