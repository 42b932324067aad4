#include "broad_phase/pairs/pair_keys.hpp"

#include "broad_phase/pairs/capacity.hpp"

#include <numeric>

namespace choque::detail {
namespace {

constexpr int max_digit_bits = 11;

/// Returns the lower and the higher index of two bodies.
std::pair<std::uint32_t, std::uint32_t> get_ordered_indices(PackedBodyId first_id,
                                                            PackedBodyId second_id) {
    // Compares as signed, which every SIMD instruction set supports.
    const PackedBodyId lower_id =
        static_cast<std::int32_t>(first_id) < static_cast<std::int32_t>(second_id) ? first_id
                                                                                   : second_id;
    return {unpack_body_index(lower_id), unpack_body_index(first_id ^ second_id ^ lower_id)};
}

/// LSD radix sort. Returns whichever of `keys` and `scratch_keys` holds the result.
template <int PassCount>
std::uint32_t* radix_sort(std::uint32_t* keys, std::uint32_t* scratch_keys, std::size_t count,
                          int key_bits, std::uint32_t* digit_counts) {
    const int digit_bits = (key_bits + PassCount - 1) / PassCount;
    const std::uint32_t mask = (1U << digit_bits) - 1;
    std::array<std::uint32_t*, PassCount> offsets;
    for (int pass = 0; pass < PassCount; ++pass) {
        offsets[pass] = digit_counts + (pass << digit_bits);
    }
    std::fill_n(digit_counts, PassCount << digit_bits, 0);
    for (const std::uint32_t key : std::span(keys, count)) {
        for (int pass = 0; pass < PassCount; ++pass) {
            ++offsets[pass][key >> (pass * digit_bits) & mask];
        }
    }
    std::array<std::uint32_t, PassCount> prefix_sums{};
    for (std::uint32_t value = 0; value <= mask; ++value) {
        for (int pass = 0; pass < PassCount; ++pass) {
            prefix_sums[pass] += std::exchange(offsets[pass][value], prefix_sums[pass]);
        }
    }
    for (int pass = 0; pass < PassCount; ++pass) {
        for (const std::uint32_t key : std::span(keys, count)) {
            scratch_keys[offsets[pass][key >> (pass * digit_bits) & mask]++] = key;
        }
        std::swap(keys, scratch_keys);
    }
    return keys;
}

} // namespace

void PairKeys::reset_pairs(std::size_t index_count) {
    // The previous pair count, `size_`, is the best estimate of the next.
    constexpr std::size_t max_bucket_size = 1 << 15;
    const int index_bits = 64 - std::countl_zero(std::uint64_t{index_count});
    const auto exceeds_bucket_size = [&](int shift, std::size_t pair_count) {
        return shift > 0 && pair_count > max_bucket_size * ((index_count >> shift) + 1);
    };
    const int max_shift = std::min(index_bits, 32 - index_bits);
    // Keep the bucket layout until the pair count is too large for it, or far too small.
    if (index_bits != index_bits_ || buckets_.empty() ||
        exceeds_bucket_size(bucket_shift_, size_) ||
        (bucket_shift_ < max_shift && !exceeds_bucket_size(bucket_shift_ + 1, 2 * size_))) {
        index_bits_ = index_bits;
        for (bucket_shift_ = max_shift; exceeds_bucket_size(bucket_shift_, size_);) {
            --bucket_shift_;
        }
        buckets_.clear();
    }
    buckets_.resize((index_count >> bucket_shift_) + 1);
    for (Bucket& bucket : buckets_) {
        bucket.count = 0;
    }
    digit_counts_.resize(3 << max_digit_bits);
    size_ = 0;
}

void PairKeys::add_pairs(const std::uint32_t* first_ids, const std::uint32_t* second_ids,
                         std::size_t count) {
    size_ += count;
    const int index_bits = index_bits_;
    const int bucket_shift = bucket_shift_;
    decltype(ResultBatch::results) keys;
    decltype(ResultBatch::results) bucket_indices;
    for (std::size_t index = 0; index < count; ++index) {
        const auto [lower_index, higher_index] =
            get_ordered_indices(first_ids[index], second_ids[index]);
        bucket_indices[index] = lower_index >> bucket_shift;
        keys[index] = (lower_index & ((1U << bucket_shift) - 1)) << index_bits | higher_index;
    }
    Bucket* const buckets = buckets_.data();
    for (std::size_t index = 0; index < count; ++index) {
        Bucket& bucket = buckets[bucket_indices[index]];
        if (bucket.keys.data() + bucket.count == std::to_address(bucket.keys.end())) [[unlikely]] {
            ensure_size(bucket.keys, bucket.count + ResultBatch::capacity);
        }
        bucket.keys[bucket.count++] = keys[index];
    }
}

std::span<const std::uint32_t> PairKeys::sort_bucket(Bucket& bucket) {
    constexpr std::size_t max_comparison_sort_count = 32;
    constexpr std::size_t min_wide_digit_count = 1500;
    std::uint32_t* const keys = bucket.keys.data();
    const std::size_t count = bucket.count;
    if (scratch_keys_.size() < bucket.keys.size()) {
        scratch_keys_.resize(bucket.keys.size());
    }
    if (count <= max_comparison_sort_count) {
        std::sort(keys, keys + count);
        return {keys, count};
    }
    // Wide digits save passes, but with few keys their histograms cost more than they save.
    const int key_bits = index_bits_ + bucket_shift_;
    const int digit_bits = count < min_wide_digit_count ? 8 : max_digit_bits;
    const auto sort_keys = key_bits <= 2 * digit_bits   ? radix_sort<2>
                           : key_bits <= 3 * digit_bits ? radix_sort<3>
                                                        : radix_sort<4>;
    return {sort_keys(keys, scratch_keys_.data(), count, key_bits, digit_counts_.data()), count};
}

} // namespace choque::detail
