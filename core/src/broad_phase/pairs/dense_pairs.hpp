#pragma once

#include "broad_phase/kernels/kernels.hpp"

#include <vector>

namespace choque::detail {

/// Tests every pair of bodies, a vector at a time and in index order, so the result needs no
/// sorting. That beats the grid if more than 1 in 32 of the pairs overlap.
class DensePairs {
public:
    /// Writes the pairs to `pairs` and returns the number of AABB tests.
    std::uint64_t find_pairs(const BodyTable& bodies, std::vector<BodyPair>& pairs);

private:
    const Kernels* kernels_ = &get_best_kernels();
    std::vector<PackedBodyId> packed_ids_;
    AabbColumnStorage columns_;
    std::vector<PackedBodyId> overlapping_ids_;
};

} // namespace choque::detail
