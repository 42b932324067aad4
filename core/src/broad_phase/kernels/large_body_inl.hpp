// Kernels that find the pairs of large bodies. Included by kernels.cpp once per instruction set.

HWY_BEFORE_NAMESPACE();
namespace choque::detail::HWY_NAMESPACE {
namespace {

LargeBodyLookupResult look_up_large_bodies(const BodyTable& bodies, std::uint32_t first,
                                           std::uint32_t end, const LargeBodyLists& source_lists,
                                           PairColumns higher_pairs, std::uint32_t* markers) {
    const WideInts d;
    const WideWords du;
    const LargeBodyLists lists = source_lists;
    const Rect* const bounds = bodies.bounds.data();
    const std::uint8_t* const simple_generations = bodies.simple_generations.data();
    std::size_t higher_pair_count = 0;
    std::size_t lower_pair_count = 0;
    std::uint64_t test_count = 0;
    bool are_all_simple = true;
    for (std::uint32_t index = first; index < end; ++index) {
        if (HWY_UNLIKELY(simple_generations[index] == 0)) {
            if (!bodies.attributes[index].is_live) {
                continue;
            }
            are_all_simple = false;
        }
        const std::uint32_t key = lists.spatial_hash.compute_rect_key(bounds[index]);
        const RectVector<WideInts> body_rects(bounds[index]);
        const auto body = hn::Set(
            d, static_cast<std::int32_t>(index << packed_index_shift | simple_generations[index]));
        const auto body_offset = hn::Set(d, static_cast<std::int32_t>(index - first));
        hwy::Prefetch(higher_pairs.first_ids + higher_pair_count + PairColumns::prefetch_distance);
        hwy::Prefetch(higher_pairs.second_ids + higher_pair_count + PairColumns::prefetch_distance);
        for (const LargeBodyBlock& block : lists.get_blocks(key)) {
            test_count += LargeBodyBlock::lane_count;
            for (std::uint32_t lane = 0; lane < LargeBodyBlock::lane_count;
                 lane += wide_lane_count) {
                const auto overlap_mask =
                    RectVector<WideInts>(block, lane).test_overlap(body_rects);
                const auto ids_or_markers = hn::Load(d, &block.ids_or_markers[lane]);
                hn::StoreU(hn::BitCast(du, body), du, higher_pairs.first_ids + higher_pair_count);
                higher_pair_count +=
                    store_selected(d, ids_or_markers, hn::AndNot(ids_or_markers, overlap_mask),
                                   higher_pairs.second_ids + higher_pair_count);
                lower_pair_count += store_selected(d, hn::Or(ids_or_markers, body_offset),
                                                   hn::And(ids_or_markers, overlap_mask),
                                                   markers + lower_pair_count);
            }
        }
    }
    return {higher_pair_count, lower_pair_count, test_count, are_all_simple};
}

/// Two large bodies share many keys. Their pair is reported only under the key of the top-left
/// corner of their intersection.
void process_large_body(const Rect& bounds, PackedBodyId large_body, std::uint32_t marker,
                        const LargeBodyLists& lists, ResultBatch& batch) {
    const WideInts d;
    const RectVector<WideInts> body_rects(bounds);
    const auto id_vector = hn::Set(d, static_cast<std::int32_t>(large_body));
    const auto marker_vector = hn::Set(d, static_cast<std::int32_t>(marker));
    const CellBlock cells = lists.get_covered_cells(bounds);
    BatchWriter output(batch);
    for (std::int64_t row = cells.row; row < cells.row + cells.row_count; ++row) {
        for (std::int64_t column = cells.column; column < cells.column + cells.column_count;
             ++column) {
            const std::uint32_t key = lists.spatial_hash.compute_key(column, row);
            for (LargeBodyBlock& block : lists.get_blocks(key)) {
                output.test_count += LargeBodyBlock::lane_count;
                for (std::uint32_t lane = 0; lane < LargeBodyBlock::lane_count;
                     lane += wide_lane_count) {
                    const RectVector<WideInts> other_rects(block, lane);
                    const auto corner_keys = compute_keys(
                        d, lists.spatial_hash, hn::Max(other_rects.left, body_rects.left),
                        hn::Max(other_rects.top, body_rects.top));
                    const auto ids_or_markers = hn::Load(d, &block.ids_or_markers[lane]);
                    const auto lower_overlap_mask =
                        hn::And(other_rects.test_overlap(body_rects), ids_or_markers);
                    const auto is_owner_cell =
                        hn::Eq(corner_keys, hn::Set(d, static_cast<std::int32_t>(key)));
                    output.add_results(d, hn::IfThenElseZero(is_owner_cell, lower_overlap_mask),
                                       ids_or_markers, id_vector);
                    hn::Store(hn::IfThenElse(hn::Eq(ids_or_markers, id_vector), marker_vector,
                                             ids_or_markers),
                              d, &block.ids_or_markers[lane]);
                }
            }
        }
    }
}

/// Unpacks the ids into handles with simple generations.
HWY_INLINE void write_pairs(hn::Vec<WideWords> first_ids, hn::Vec<WideWords> second_ids,
                            BodyPair* output) {
    static_assert(sizeof(BodyPair) == 4 * sizeof(std::uint32_t));
    const WideWords d;
    const auto generation_mask = hn::Set(d, (1U << packed_index_shift) - 1);
    hn::StoreInterleaved4(hn::ShiftRight<packed_index_shift>(first_ids),
                          hn::And(first_ids, generation_mask),
                          hn::ShiftRight<packed_index_shift>(second_ids),
                          hn::And(second_ids, generation_mask), d, &output->a.index);
}
HWY_INLINE void write_pairs(PairColumns pairs, BodyPair* output) {
    write_pairs(hn::LoadU(WideWords(), pairs.first_ids), hn::LoadU(WideWords(), pairs.second_ids),
                output);
}

HWY_INLINE void prefetch_pairs(const BodyPair* output) {
    for (std::size_t offset = 0; offset < wide_lane_count; offset += 4) {
        hwy::Prefetch(output + PairColumns::prefetch_distance + offset);
    }
}

/// Writes `sorted_pairs` in whole vectors. Another pair that sorts within a vector overwrites its
/// element, and then the rest of the vector is written again after it.
void merge_pairs(PairColumns sorted_pairs, std::size_t count, PackedBodyId limit,
                 PairMergeState& merge_state) {
    const WideInts d;
    const auto make_sort_key = [](PairColumns pair) {
        return std::uint64_t{*pair.first_ids} << 32U | *pair.second_ids;
    };
    const auto subtract_id = [](const PackedBodyId* ids, PackedBodyId id) HWY_ATTR {
        return hn::BitCast(WideInts(),
                           hn::Sub(hn::LoadU(WideWords(), ids), hn::Set(WideWords(), id)));
    };
    PairColumns other_pairs = merge_state.other_pairs;
    BodyPair* output = merge_state.output;
    for (std::size_t offset = 0; offset < count; offset += wide_lane_count) {
        const PairColumns vector_pairs = sorted_pairs + offset;
        hwy::Prefetch(vector_pairs.first_ids + PairColumns::prefetch_distance);
        hwy::Prefetch(vector_pairs.second_ids + PairColumns::prefetch_distance);
        prefetch_pairs(output);
        const auto valid_lane_count =
            static_cast<std::uint32_t>(std::min<std::size_t>(count - offset, wide_lane_count));
        write_pairs(vector_pairs, output);
        for (const std::uint64_t last_key = make_sort_key(vector_pairs + (valid_lane_count - 1));
             make_sort_key(other_pairs) < last_key; other_pairs = other_pairs + 1) {
            // A smaller second id subtracts 1 from the difference of the first ids, which breaks a
            // tie.
            const auto is_less_mask =
                hn::Add(subtract_id(vector_pairs.first_ids, *other_pairs.first_ids),
                        hn::BroadcastSignBit(
                            subtract_id(vector_pairs.second_ids, *other_pairs.second_ids)));
            const std::size_t insertion_index = hn::CountTrue(
                d, is_negative(d, hn::And(is_less_mask, make_range_mask(d, 0, valid_lane_count))));
            output[insertion_index] = {unpack_body_id(*other_pairs.first_ids),
                                       unpack_body_id(*other_pairs.second_ids)};
            ++output;
            write_pairs(vector_pairs + insertion_index, output + insertion_index);
        }
        output += valid_lane_count;
    }
    for (; *other_pairs.first_ids < limit; other_pairs = other_pairs + 1) {
        *output++ = {unpack_body_id(*other_pairs.first_ids),
                     unpack_body_id(*other_pairs.second_ids)};
    }
    merge_state = {other_pairs, output};
}

void write_body_pairs(PackedBodyId first_id, std::span<const PackedBodyId> second_ids,
                      BodyPair* output) {
    const WideWords d;
    for (std::size_t offset = 0; offset < second_ids.size(); offset += wide_lane_count) {
        prefetch_pairs(output + offset);
        write_pairs(hn::Set(d, first_id), hn::LoadU(d, &second_ids[offset]), output + offset);
    }
}

} // namespace
} // namespace choque::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
