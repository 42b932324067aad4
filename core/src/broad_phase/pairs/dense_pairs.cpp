#include "broad_phase/pairs/dense_pairs.hpp"

#include "broad_phase/pairs/capacity.hpp"
#include "broad_phase/pairs/narrow_phase_filter.hpp"

namespace choque::detail {

std::uint64_t DensePairs::find_pairs(const BodyTable& bodies, std::vector<BodyPair>& pairs) {
    ensure_size(packed_ids_, bodies.bounds.size() + SortedAabbArrays::padding);
    ensure_size(overlapping_ids_, packed_ids_.size());
    SortedAabbArrays arrays;
    arrays.packed_ids = packed_ids_.data();
    bool are_all_simple = true;
    for (std::uint32_t index = 0; index < bodies.bounds.size(); ++index) {
        if (bodies.is_live(index)) {
            packed_ids_[arrays.count++] = bodies.get_packed_id(index);
            are_all_simple = are_all_simple && bodies.simple_generations[index] != 0;
        }
    }
    columns_.allocate_columns(arrays);
    kernels_->fill_columns(bodies.bounds.data(), arrays, false);

    std::size_t pair_count = 0;
    for (std::uint32_t slot = 0; slot < arrays.count; ++slot) {
        const std::size_t count =
            kernels_->find_later_overlaps(arrays, slot, overlapping_ids_.data());
        if (count == 0) {
            continue;
        }
        if (const std::size_t size = pair_count + count + PairColumns::padding;
            size > pairs.size()) {
            resize_with_headroom(pairs, size);
        }
        kernels_->write_body_pairs(packed_ids_[slot], {overlapping_ids_.data(), count},
                                   &pairs[pair_count]);
        pair_count += are_all_simple ? count : filter_pairs(bodies, {&pairs[pair_count], count});
    }
    pairs.resize(pair_count);
    return std::uint64_t{arrays.count} * (arrays.count - 1) / 2;
}

} // namespace choque::detail
