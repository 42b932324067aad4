#include "broad_phase/pairs/large_body_pairs.hpp"

#include "broad_phase/pairs/capacity.hpp"

namespace choque::detail {

PairColumns LargeBodyPairs::PairColumnBuffer::reserve_pairs(std::size_t used_count,
                                                            std::size_t additional_count) {
    ensure_size(first_ids_, used_count + additional_count + PairColumns::padding);
    ensure_size(second_ids_, used_count + additional_count + PairColumns::padding);
    return PairColumns{first_ids_.data(), second_ids_.data()} + used_count;
}

bool LargeBodyPairs::try_prepare_lists(const BodyTable& bodies, const HierarchicalGrid& grid,
                                       std::size_t expected_pair_count) {
    const std::size_t index_count = bodies.bounds.size();
    // The limit on the list length keeps the work linear in the body count and the pair count.
    return expected_pair_count > index_count &&
           grid_.try_build_lists(bodies, grid, 32 + 16 * expected_pair_count / index_count);
}

void LargeBodyPairs::find_pairs(const BodyTable& bodies) {
    test_count_ = higher_pair_count_ = 0;
    are_all_simple_ = true;
    higher_pair_ends_.clear();
    pair_lists_.reset_lists(grid_.get_large_bodies().size());
    ensure_size(markers_, std::size_t{LargeBodyLists::max_query_body_count} *
                                  grid_.get_lists().max_list_length +
                              SortedAabbArrays::max_lane_count);
    std::uint32_t first = 0;
    for (std::uint32_t ordinal = 0; ordinal < grid_.get_large_bodies().size(); ++ordinal) {
        const std::uint32_t large_body_index = unpack_body_index(grid_.get_large_bodies()[ordinal]);
        look_up_body_range(bodies, first, large_body_index);
        higher_pair_ends_.push_back(higher_pair_count_);
        process_large_body(bodies, ordinal);
        first = large_body_index + 1;
    }
    look_up_body_range(bodies, first, static_cast<std::uint32_t>(bodies.bounds.size()));
}

void LargeBodyPairs::look_up_body_range(const BodyTable& bodies, std::uint32_t first,
                                        std::uint32_t end) {
    constexpr std::uint32_t block_size = LargeBodyLists::max_query_body_count;
    for (; first < end; first += block_size) {
        const LargeBodyLookupResult lookup_result = kernels_->look_up_large_bodies(
            bodies, first, std::min(first + block_size, end), grid_.get_lists(),
            higher_pairs_.reserve_pairs(higher_pair_count_, markers_.size()), markers_.data());
        higher_pair_count_ += lookup_result.higher_pair_count;
        test_count_ += lookup_result.test_count;
        are_all_simple_ = are_all_simple_ && lookup_result.are_all_simple;
        std::array<PackedBodyId, block_size> query_bodies;
        for (std::uint32_t index = first; index < std::min(first + block_size, end); ++index) {
            query_bodies[index - first] = bodies.get_packed_id(index);
        }
        pair_lists_.append_entries({markers_.data(), lookup_result.lower_pair_count},
                                   [&query_bodies](std::uint32_t marker) {
                                       return std::pair(LargeBodyLists::decode_marker(marker),
                                                        query_bodies[marker % block_size]);
                                   });
    }
}

void LargeBodyPairs::process_large_body(const BodyTable& bodies, std::uint32_t ordinal) {
    const PackedBodyId large_body = grid_.get_large_bodies()[ordinal];
    are_all_simple_ = are_all_simple_ && unpack_body_id(large_body);
    CallbackBatch marker_batch([this, large_body](const ResultBatch& batch) {
        pair_lists_.append_entries(
            {batch.results.data(), batch.count}, [large_body](std::uint32_t marker) {
                return std::pair(LargeBodyLists::decode_marker(marker), large_body);
            });
    });
    kernels_->process_large_body(bodies.bounds[unpack_body_index(large_body)], large_body,
                                 LargeBodyLists::encode_marker(ordinal), grid_.get_lists(),
                                 marker_batch);
    marker_batch.flush();
    test_count_ += marker_batch.test_count;
}

void LargeBodyPairs::merge_all_pairs(const BodyTable& bodies, PairKeys& other_keys,
                                     std::vector<BodyPair>& pairs) {
    const PairColumns other_pairs_begin = other_pairs_.reserve_pairs(0, other_keys.size());
    PairColumns other_pairs_end = other_pairs_begin;
    other_keys.for_each_sorted([&](std::uint32_t a, std::uint32_t b) {
        *other_pairs_end.first_ids++ = bodies.get_packed_id(a);
        *other_pairs_end.second_ids++ = bodies.get_packed_id(b);
    });
    *other_pairs_end.first_ids = *other_pairs_end.second_ids = invalid_packed_id;

    const std::size_t total_pair_count = size() + other_keys.size();
    resize_with_headroom(pairs, total_pair_count + PairColumns::padding);
    PairMergeState merge_state{other_pairs_begin, pairs.data()};
    const PairColumns higher_pairs = higher_pairs_.reserve_pairs(0, higher_pair_count_);
    std::size_t merged_count = 0;
    for (std::uint32_t ordinal = 0; ordinal < higher_pair_ends_.size(); ++ordinal) {
        const PackedBodyId large_body = grid_.get_large_bodies()[ordinal];
        pair_lists_.prefetch_list(ordinal);
        kernels_->merge_pairs(higher_pairs + merged_count,
                              higher_pair_ends_[ordinal] - merged_count, large_body, merge_state);
        merged_count = higher_pair_ends_[ordinal];
        pair_lists_.for_each_chunk(ordinal, [&](std::span<const PackedBodyId> chunk_ids) {
            kernels_->write_body_pairs(large_body, chunk_ids, merge_state.output);
            merge_state.output += chunk_ids.size();
        });
    }
    kernels_->merge_pairs(higher_pairs + merged_count, higher_pair_count_ - merged_count,
                          invalid_packed_id, merge_state);
    pairs.resize(total_pair_count);
}

} // namespace choque::detail
