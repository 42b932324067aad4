#pragma once

#include "broad_phase/hierarchical_grid.hpp"
#include "broad_phase/pairs/pair_keys.hpp"

namespace choque::detail {

/// Adds the pairs whose bounds overlap in one or two grids to a PairKeys. It gives up once there
/// are more than a limit, which keeps a pile of masked-out bodies from taking quadratic time.
class GridSearch {
public:
    /// Clears `keys`.
    GridSearch(const BodyTable& bodies, PairKeys& keys, std::size_t max_pair_count)
        : keys_(keys), max_pair_count_(max_pair_count) {
        keys.reset_pairs(bodies.bounds.size());
    }

    /// Finds the pairs that include a large body if `has_large_body`, and otherwise the rest.
    void find_pairs_by_size(const HierarchicalGrid& grid, bool has_large_body);
    /// Finds each pair once, with all bounds expanded by `margin`.
    void find_internal_pairs(const HierarchicalGrid& grid, std::int32_t margin = 0);
    /// Finds the pairs of a body in `a` and a body in `b`, which have no body in common.
    void find_pairs_between(const HierarchicalGrid& a, const HierarchicalGrid& b);
    /// Finds the pairs of a body in `active_grid`, expanded by `margin`, and a body in `grid` whose
    /// element of `is_active` is 0.
    void find_static_neighbors(const HierarchicalGrid& active_grid, const HierarchicalGrid& grid,
                               std::int32_t margin, std::span<const std::uint8_t> is_active);

    /// Returns false if the search gave up.
    [[nodiscard]] bool is_complete() const { return result_count_ <= max_pair_count_; }
    [[nodiscard]] std::uint64_t get_test_count() const { return test_count_; }

private:
    /// Calls `search(batch)`, and keeps the results that pass the optional predicate.
    template <class Search, class... Predicate>
    void run_search(Search search, Predicate... should_keep);

    PairKeys& keys_;
    std::size_t max_pair_count_;
    std::size_t result_count_ = 0;
    std::uint64_t test_count_ = 0;
};

} // namespace choque::detail
