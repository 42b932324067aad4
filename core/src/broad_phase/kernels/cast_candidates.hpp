#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace choque::detail {

/// The entries of a few cells that a swept AABB may intersect. Times are fractions of the
/// displacement.
struct CastCandidates {
    static constexpr std::uint32_t row_count = 4;
    static constexpr std::uint32_t max_row_length = 32;
    static constexpr std::uint32_t capacity = row_count * max_row_length;

    /// A lower bound on an entry's time of impact, as float bits, which sort in the same order. The
    /// low bits are replaced by the entry's index. The top bit is set if the sweep misses the
    /// entry.
    using CandidateKey = std::uint32_t;

    /// Returns an upper bound on the key of a candidate that is reached at `time`.
    static CandidateKey get_max_key(float time) {
        return std::bit_cast<CandidateKey>(time) + capacity;
    }
    [[nodiscard]] std::uint32_t get_slot(CandidateKey candidate_key) const {
        return first_slots[candidate_key % capacity / max_row_length] +
               candidate_key % max_row_length;
    }
    /// Returns the smallest key greater than `candidate_key`.
    [[nodiscard]] CandidateKey find_next_key(CandidateKey candidate_key) const {
        CandidateKey min_gap = ~candidate_key - 1;
        for (std::uint32_t index = 0; index < count; ++index) {
            min_gap = std::min(min_gap, keys[index] - candidate_key - 1);
        }
        return candidate_key + 1 + min_gap;
    }

    float duration; ///< Fraction covered by the cells. If <= 0, the other members are unset.
    CandidateKey first_key;
    CandidateKey second_key;
    std::uint32_t count;
    std::array<std::uint32_t, row_count> first_slots;
    std::array<CandidateKey, capacity> keys; ///< The first `count` are valid, unsorted.
};

} // namespace choque::detail
