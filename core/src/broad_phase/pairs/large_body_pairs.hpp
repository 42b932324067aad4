#pragma once

#include "broad_phase/pairs/large_body_grid.hpp"
#include "broad_phase/pairs/large_body_pair_lists.hpp"
#include "broad_phase/pairs/pair_keys.hpp"

namespace choque::detail {

/// Finds every pair that includes a large body, for scenes in which a few large bodies cover many
/// others. The pairs are generated in order and need no sorting. In index order, each body looks up
/// the large bodies that it overlaps. Those with a higher index form its own pairs. For those with
/// a lower index, it is appended to their pair list, which therefore stays sorted.
class LargeBodyPairs {
public:
    /// Returns false if `expected_pair_count` or the list lengths show that querying `grid` and
    /// sorting is faster.
    bool try_prepare_lists(const BodyTable& bodies, const HierarchicalGrid& grid,
                           std::size_t expected_pair_count);
    /// Requires a successful try_prepare_lists().
    void find_pairs(const BodyTable& bodies);

    [[nodiscard]] std::size_t size() const { return higher_pair_count_ + pair_lists_.size(); }
    [[nodiscard]] std::uint64_t get_test_count() const { return test_count_; }
    /// Returns whether every live body is simple.
    [[nodiscard]] bool are_all_simple() const { return are_all_simple_; }

    /// Writes these pairs and `other_keys` to `pairs`, sorted, with simple generations.
    void merge_all_pairs(const BodyTable& bodies, PairKeys& other_keys,
                         std::vector<BodyPair>& pairs);

private:
    /// Storage for pairs of packed ids.
    class PairColumnBuffer {
    public:
        /// Ensures space for `additional_count` pairs and returns the cursor after the first
        /// `used_count`.
        PairColumns reserve_pairs(std::size_t used_count, std::size_t additional_count);

    private:
        std::vector<PackedBodyId> first_ids_;
        std::vector<PackedBodyId> second_ids_;
    };

    void look_up_body_range(const BodyTable& bodies, std::uint32_t first, std::uint32_t end);
    void process_large_body(const BodyTable& bodies, std::uint32_t ordinal);

    const Kernels* kernels_ = &get_best_kernels();
    LargeBodyGrid grid_;
    std::uint64_t test_count_ = 0;
    bool are_all_simple_ = true;

    PairColumnBuffer higher_pairs_; ///< Pairs of a small body and a higher-index large body.
    std::size_t higher_pair_count_ = 0;
    std::vector<std::size_t>
        higher_pair_ends_; ///< The count of those before each large body's list.
    std::vector<std::uint32_t>
        markers_; ///< Of lower-index large bodies, buffered for `pair_lists_`.
    LargeBodyPairLists pair_lists_;
    PairColumnBuffer other_pairs_;
};

} // namespace choque::detail
