// The kernel that finds the overlapping pairs within a level. Included by kernels.cpp once per
// instruction set.

HWY_BEFORE_NAMESPACE();
namespace choque::detail::HWY_NAMESPACE {
namespace {

/// Converts overlap bitmasks, one bit per overlapped entry, into pairs. Most masks are zero and few
/// have several bits, so the nonzero masks are buffered until they fill whole vectors.
class PairMaskBuffer {
public:
    PairMaskBuffer(const SortedAabbArrays& arrays, ResultBatch& batch)
        : packed_ids_(arrays.packed_ids), batch_(batch) {}

    /// Bit n of a mask represents slot `base_slots + n`.
    HWY_INLINE void add_masks(hn::Vec<WideInts> masks, hn::Vec<WideInts> base_slots,
                              hn::Vec<WideInts> bodies) {
        count_ = store_nonzero_masks(count_, masks, base_slots, bodies);
        if (HWY_UNLIKELY(count_ >= capacity)) {
            drain_to_count(capacity / 2);
        }
    }

    HWY_NOINLINE void drain_to_count(std::size_t max_count) {
        BatchWriter output(batch_);
        while (count_ > max_count) {
            emit_lowest_bits(output);
        }
    }

private:
    static constexpr std::size_t capacity = 256;
    using LaneArray = std::array<std::int32_t, capacity + 2 * wide_lane_count>;

    /// Stores the nonzero masks starting at `index`. Returns the index after the last one stored.
    HWY_INLINE std::size_t store_nonzero_masks(std::size_t index, hn::Vec<WideInts> masks,
                                               hn::Vec<WideInts> base_slots,
                                               hn::Vec<WideInts> bodies) {
        const WideInts d;
        const auto is_nonzero = hn::Gt(masks, hn::Zero(d));
        hn::StoreU(hn::Compress(masks, is_nonzero), d, &masks_[index]);
        hn::StoreU(hn::Compress(base_slots, is_nonzero), d, &base_slots_[index]);
        hn::StoreU(hn::Compress(bodies, is_nonzero), d, &bodies_[index]);
        return index + hn::CountTrue(d, is_nonzero);
    }

    HWY_INLINE void emit_lowest_bits(BatchWriter& output) {
        const WideInts d;
        const hn::RebindToFloat<WideInts> df;
        const std::size_t count = count_;
        hn::StoreU(hn::Zero(d), d, &masks_[count]);
        std::size_t remaining_count = 0;
        for (std::size_t first = 0; first < count; first += wide_lane_count) {
            const auto masks = hn::LoadU(d, &masks_[first]);
            const auto base_slots = hn::LoadU(d, &base_slots_[first]);
            const auto bodies = hn::LoadU(d, &bodies_[first]);
            const auto negated_masks = hn::Sub(hn::Zero(d), masks);
            const auto lowest_bits = hn::And(masks, negated_masks);
            const auto exponent =
                hn::ShiftRight<23>(hn::BitCast(d, hn::ConvertTo(df, lowest_bits)));
            const auto slots =
                hn::IfThenElseZero(is_negative(d, negated_masks),
                                   hn::Add(base_slots, hn::Sub(exponent, hn::Set(d, 127))));
            output.add_results(
                d, negated_masks,
                hn::GatherIndex(d, reinterpret_cast<const std::int32_t*>(packed_ids_), slots),
                bodies);
            remaining_count = store_nonzero_masks(remaining_count, hn::Xor(masks, lowest_bits),
                                                  base_slots, bodies);
        }
        count_ = remaining_count;
    }

    const PackedBodyId* packed_ids_;
    ResultBatch& batch_;
    std::size_t count_ = 0;
    LaneArray masks_;
    LaneArray base_slots_;
    LaneArray bodies_;
};

/// Tests a vector of consecutive entries against their neighbors. It works in fixed-size chunks,
/// and the chunk count is known early, so few branches are mispredicted.
class NeighborTester {
public:
    using Vector = hn::Vec<WideInts>;

    HWY_INLINE NeighborTester(const SortedAabbArrays& arrays, std::uint32_t slot,
                              PairMaskBuffer& mask_buffer, std::uint64_t& test_count)
        : arrays_(arrays), slot_(slot), mask_buffer_(mask_buffer), test_count_(test_count),
          lane_rects_(arrays, slot), cell_bounds_(lane_rects_),
          bodies_(load_packed_ids(WideInts(), arrays, slot)) {
        const WideInts d;
        const auto x_offset_mask = hn::Set(d, (1 << arrays.spatial_hash.shift.x) - 1);
        const auto y_offset_mask = hn::Set(d, (1 << arrays.spatial_hash.shift.y) - 1);
        cell_bounds_.left = hn::AndNot(x_offset_mask, lane_rects_.left);
        cell_bounds_.top = hn::AndNot(y_offset_mask, lane_rects_.top);
        cell_bounds_.bottom = hn::Or(y_offset_mask, lane_rects_.top);
    }

    /// Tests each lane against the later entries of its cell and the entries of the cell to its
    /// right.
    HWY_INLINE void test_same_row() {
        constexpr std::uint32_t chunk_size = 6;
        const WideInts d;
        const auto bottom =
            hn::Min(lane_rects_.bottom, hn::Add(cell_bounds_.bottom, hn::Set(d, 1)));
        const auto key_limits =
            hn::Add(compute_keys(d, arrays_.spatial_hash, lane_rects_.left, lane_rects_.top),
                    hn::Set(d, 2));
        for (std::uint32_t first = slot_ + 1;; first += chunk_size) {
            const bool is_last_chunk = !has_key_below(key_limits, first + chunk_size);
            auto overlap_mask = hn::Zero(d);
            for (std::uint32_t offset = 0; offset < chunk_size; ++offset) {
                const RectVector<WideInts> other_rects(arrays_, first + offset);
                const auto is_outside_cell = hn::Or(hn::Sub(other_rects.left, cell_bounds_.left),
                                                    hn::Sub(other_rects.top, cell_bounds_.top));
                const auto overlaps_y = hn::And(hn::Sub(other_rects.top, bottom),
                                                hn::Sub(lane_rects_.top, other_rects.bottom));
                overlap_mask = set_mask_bit(
                    overlap_mask, offset,
                    hn::AndNot(
                        is_outside_cell,
                        hn::And(test_x_overlap(other_rects.left, other_rects.right), overlaps_y)));
            }
            test_count_ += wide_lane_count * chunk_size;
            mask_buffer_.add_masks(overlap_mask, make_sequence(d, first), bodies_);
            if (is_last_chunk) {
                return;
            }
        }
    }

    /// Tests all lanes against those entries in slots [first, end) that are in a lower cell row.
    HWY_INLINE void test_row_below(std::uint32_t first, std::uint32_t end) {
        constexpr std::uint32_t chunk_size = wide_lane_count + 8;
        static_assert(chunk_size <= SortedAabbArrays::padding && chunk_size < 32);
        const WideInts d;
        for (; first < end; first += chunk_size) {
            auto overlap_mask = hn::Zero(d);
            HWY_UNROLL(24)
            for (std::uint32_t offset = 0; offset < chunk_size; ++offset) {
                const auto top = hn::Set(d, (arrays_.top + first)[offset]);
                overlap_mask = set_mask_bit(
                    overlap_mask, offset,
                    hn::And(test_x_overlap(hn::Set(d, (arrays_.left + first)[offset]),
                                           hn::Set(d, (arrays_.right + first)[offset])),
                            hn::And(hn::Sub(cell_bounds_.bottom, top),
                                    hn::Sub(top, lane_rects_.bottom))));
            }
            test_count_ += wide_lane_count * chunk_size;
            mask_buffer_.add_masks(
                hn::And(overlap_mask, hn::Set(d, (1 << std::min(end - first, chunk_size)) - 1)),
                hn::Set(d, static_cast<std::int32_t>(first)), bodies_);
        }
    }

private:
    /// Returns whether, for any lane, the entry at `slot + lane` has a key below that lane's limit.
    [[nodiscard]] HWY_INLINE bool has_key_below(Vector key_limits, std::uint32_t slot) const {
        const WideInts d;
        const RectVector<WideInts> other_rects(arrays_, slot);
        const auto is_below_limit = hn::Sub(
            compute_keys(d, arrays_.spatial_hash, other_rects.left, other_rects.top), key_limits);
        return !hn::AllFalse(
            d, is_negative(d, hn::And(is_below_limit, make_range_mask(d, slot, arrays_.count))));
    }
    [[nodiscard]] HWY_INLINE Vector test_x_overlap(Vector left, Vector right) const {
        return hn::And(hn::Sub(left, lane_rects_.right), hn::Sub(lane_rects_.left, right));
    }
    static HWY_INLINE Vector set_mask_bit(Vector overlap_mask, std::uint32_t bit,
                                          Vector sign_mask) {
        const auto sign_bits =
            hn::BitCast(WideWords(), hn::And(sign_mask, hn::SignBit(WideInts())));
        return hn::Or(
            overlap_mask,
            hn::BitCast(WideInts(), hn::ShiftRightSame(sign_bits, static_cast<int>(31 - bit))));
    }

    const SortedAabbArrays& arrays_;
    std::uint32_t slot_;
    PairMaskBuffer& mask_buffer_;
    std::uint64_t& test_count_;
    RectVector<WideInts> lane_rects_;
    RectVector<WideInts> cell_bounds_; ///< The min x, min y and max y of each lane's cell.
    Vector bodies_;
};

/// Tests each entry against the rest of its cell, the cell to its right and the three cells below.
void find_level_pairs(const SortedAabbArrays& source_arrays, ResultBatch& batch) {
    const SortedAabbArrays arrays = source_arrays;
    const SpatialHash& spatial_hash = arrays.spatial_hash;
    PairMaskBuffer mask_buffer(arrays, batch);
    std::uint64_t test_count = 0;
    for (std::uint32_t slot = 0; slot < arrays.count && !batch.is_canceled;
         slot += wide_lane_count) {
        const std::uint32_t min_key = spatial_hash.compute_rect_key(arrays.get_rect(slot));
        const std::uint32_t max_key = spatial_hash.compute_rect_key(
            arrays.get_rect(std::min(slot + wide_lane_count, arrays.count) - 1));
        const std::uint32_t first_key = spatial_hash.wrap_key(min_key + spatial_hash.stride - 1);
        const std::uint32_t end_key =
            first_key + std::min(max_key - min_key + 3, spatial_hash.key_count);
        // An entry is first accessed as part of the row below, so prefetch ahead of that row.
        const std::uint32_t prefetch_slot =
            std::min(arrays.start_slots[first_key] + 256, arrays.count);
        for (const std::int32_t* column : {arrays.left, arrays.top, arrays.right, arrays.bottom}) {
            hwy::Prefetch(column + prefetch_slot);
        }
        hwy::Prefetch(arrays.packed_ids + prefetch_slot);
        NeighborTester neighbor_tester(arrays, slot, mask_buffer, test_count);
        neighbor_tester.test_same_row();
        neighbor_tester.test_row_below(
            arrays.start_slots[first_key],
            arrays.start_slots[std::min(end_key, spatial_hash.key_count)]);
        if (HWY_UNLIKELY(end_key > spatial_hash.key_count)) {
            neighbor_tester.test_row_below(0, arrays.start_slots[end_key - spatial_hash.key_count]);
        }
    }
    mask_buffer.drain_to_count(0);
    batch.test_count += test_count;
}

std::size_t find_later_overlaps(const SortedAabbArrays& source_arrays, std::uint32_t query_slot,
                                PackedBodyId* results) {
    const WideInts d;
    const SortedAabbArrays arrays = source_arrays;
    const RectVector<WideInts> query_rects(arrays.get_rect(query_slot));
    std::size_t count = 0;
    // The padding after the last entry overlaps nothing.
    for (std::uint32_t slot = query_slot + 1; slot < arrays.count; slot += wide_lane_count) {
        count += store_selected(d, load_packed_ids(d, arrays, slot),
                                RectVector<WideInts>(arrays, slot).test_overlap(query_rects),
                                results + count);
    }
    return count;
}

} // namespace
} // namespace choque::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
