#pragma once

#include "broad_phase/result_batch.hpp"

#include <span>
#include <vector>

namespace choque::detail {

/// Pairs of body indices, added in any order and read in sorted order. A pair's key is its lower
/// index followed by its higher index. The top bits select a bucket, so that the rest fits in 32
/// bits and a bucket can be sorted within the cache.
class PairKeys {
public:
    /// Removes all pairs. The indices of subsequent pairs must be less than `index_count`.
    void reset_pairs(std::size_t index_count);

    /// Adds each (payload, result) pair of `batch`.
    void add_pairs(const ResultBatch& batch) {
        add_pairs(batch.payloads.data(), batch.results.data(), batch.count);
    }
    /// Adds each pair of `batch` for which `should_keep(query_body, result)` is true.
    template <class Predicate>
    void add_pairs(const ResultBatch& batch, Predicate should_keep) {
        decltype(batch.results) query_bodies;
        decltype(batch.results) result_bodies;
        std::size_t count = 0;
        for (std::size_t index = 0; index < batch.count; ++index) {
            query_bodies[count] = batch.payloads[index];
            result_bodies[count] = batch.results[index];
            count += should_keep(batch.payloads[index], batch.results[index]) ? 1 : 0;
        }
        add_pairs(query_bodies.data(), result_bodies.data(), count);
    }

    [[nodiscard]] std::size_t size() const { return size_; }

    /// Calls `visitor(lower_index, higher_index)` for each pair, in sorted order.
    template <class Visitor>
    void for_each_sorted(Visitor visitor) {
        const int index_bits = index_bits_;
        for (std::size_t bucket_index = 0; bucket_index < buckets_.size(); ++bucket_index) {
            const auto first_index = static_cast<std::uint32_t>(bucket_index << bucket_shift_);
            for (const std::uint32_t key : sort_bucket(buckets_[bucket_index])) {
                visitor(first_index + (key >> index_bits), key & ((1U << index_bits) - 1));
            }
        }
    }

private:
    struct Bucket {
        std::vector<std::uint32_t> keys;
        std::size_t count = 0;
    };

    void add_pairs(const std::uint32_t* first_ids, const std::uint32_t* second_ids,
                   std::size_t count);
    std::span<const std::uint32_t> sort_bucket(Bucket& bucket);

    std::size_t size_ = 0;
    int index_bits_ = 0;
    int bucket_shift_ = 0; ///< A bucket covers 2^bucket_shift_ lower indices.
    std::vector<Bucket> buckets_;
    std::vector<std::uint32_t> scratch_keys_;
    std::vector<std::uint32_t> digit_counts_;
};

} // namespace choque::detail
