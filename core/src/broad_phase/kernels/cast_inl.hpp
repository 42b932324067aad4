// Kernels that run a float slab test of a swept AABB to reject most non-intersecting entries. The
// test is conservative: it errs only toward false positives and earlier times. Included by
// kernels.cpp once per instruction set.

HWY_BEFORE_NAMESPACE();
namespace choque::detail::HWY_NAMESPACE {
namespace {

using Floats = hn::RebindToFloat<Ints>;

/// One axis of the slab test. The direction is unpredictable, so it is handled with masks instead
/// of branches.
class SlabAxis {
public:
    HWY_INLINE SlabAxis(const std::int32_t* min_coordinates, std::ptrdiff_t max_column_offset,
                        std::int32_t mover_min, std::int32_t mover_max,
                        std::int64_t axis_displacement)
        : entry_coordinates_(min_coordinates + (max_column_offset & axis_displacement >> 63)),
          exit_coordinates_(min_coordinates + max_column_offset -
                            (max_column_offset & axis_displacement >> 63)),
          leading_edge_(
              hn::Set(Ints(), static_cast<std::int32_t>(
                                  select_by_mask(axis_displacement >> 63, mover_min, mover_max) +
                                  compute_margin(axis_displacement)))),
          trailing_edge_(hn::Sub(hn::Set(Ints(), mover_min + mover_max), leading_edge_)),
          time_scale_(hn::Set(Floats(), -get_fraction_per_subpixel<float>(axis_displacement))) {}

    /// The times at which the leading edge reaches, and the trailing edge leaves, the entries
    /// starting at `slot`.
    [[nodiscard]] HWY_INLINE hn::Vec<Floats> compute_entry_times(std::size_t slot) const {
        return compute_times(entry_coordinates_ + slot, leading_edge_);
    }
    [[nodiscard]] HWY_INLINE hn::Vec<Floats> compute_exit_times(std::size_t slot) const {
        return compute_times(exit_coordinates_ + slot, trailing_edge_);
    }

private:
    /// Subpixels added to both the leading and the trailing edge: 1 so that touching counts, plus
    /// more than the float rounding error.
    static std::int64_t compute_margin(std::int64_t axis_displacement) {
        return (axis_displacement >> 19) + ((axis_displacement >> 63) | 1);
    }

    [[nodiscard]] HWY_INLINE hn::Vec<Floats> compute_times(const std::int32_t* coordinates,
                                                           hn::Vec<Ints> mover_edge) const {
        return hn::Mul(hn::ConvertTo(Floats(), hn::Sub(mover_edge, hn::LoadU(Ints(), coordinates))),
                       time_scale_);
    }

    const std::int32_t* entry_coordinates_;
    const std::int32_t* exit_coordinates_;
    hn::Vec<Ints> leading_edge_;
    hn::Vec<Ints> trailing_edge_;
    hn::Vec<Floats> time_scale_;
};

/// The entry times for a vector of entries, as float bits, which sort in the same order.
struct SlabResult {
    hn::Vec<Ints> entry_times;
    hn::Vec<Ints> miss_mask; ///< A sign mask.
};

struct SlabTest {
    HWY_INLINE SlabTest(const SortedAabbArrays& arrays, const Rect& mover_bounds,
                        Point displacement)
        : x(arrays.left, arrays.right - arrays.left, mover_bounds.left, mover_bounds.right,
            displacement.x),
          y(arrays.top, arrays.right - arrays.left, mover_bounds.top, mover_bounds.bottom,
            displacement.y) {}

    [[nodiscard]] HWY_INLINE SlabResult test_entries(std::size_t slot) const {
        const Ints d;
        const auto entry_times = hn::Max(
            hn::BitCast(d, hn::Max(x.compute_entry_times(slot), y.compute_entry_times(slot))),
            hn::Zero(d));
        const auto exit_times = hn::Min(x.compute_exit_times(slot), y.compute_exit_times(slot));
        return {entry_times,
                hn::BitCast(d, hn::Sub(exit_times, hn::BitCast(Floats(), entry_times)))};
    }

    SlabAxis x;
    SlabAxis y;
};

/// Consecutive cells on one axis that contain everything the mover can touch within `duration`.
struct CellSpan {
    std::int64_t first_cell;
    float duration;
};

/// Returns the cell span ahead of an interval that starts within 1 subpixel of `position`.
template <std::int64_t CellCount>
HWY_INLINE CellSpan compute_cell_span(std::int64_t position, std::int64_t size,
                                      std::int64_t axis_displacement, int shift,
                                      std::int64_t max_size, std::int64_t drift) {
    const std::int64_t direction_mask = axis_displacement >> 63;
    const std::int64_t trailing_margin = max_size + drift + 3;
    const std::int64_t padded_size = trailing_margin + size + drift + 3;
    const std::int64_t trailing_edge = position - trailing_margin + (padded_size & direction_mask);
    const std::int64_t cell_offset =
        (trailing_edge ^ direction_mask) & ((std::int64_t{1} << shift) - 1);
    return {(trailing_edge >> shift) - ((CellCount - 1) & direction_mask),
            static_cast<float>((CellCount << shift) - cell_offset - padded_size) *
                std::fabs(get_fraction_per_subpixel<float>(axis_displacement))};
}

/// Tracks the two smallest candidate keys of each lane.
class MinKeyTracker {
public:
    using KeyTag = hn::RebindToUnsigned<Ints>;

    HWY_INLINE MinKeyTracker() : min_keys_(hn::Set(KeyTag(), ~0U)), second_min_keys_(min_keys_) {}

    HWY_INLINE void add_keys(hn::Vec<KeyTag> candidate_keys) {
        second_min_keys_ = hn::Min(second_min_keys_, hn::Max(min_keys_, candidate_keys));
        min_keys_ = hn::Min(min_keys_, candidate_keys);
    }

    HWY_INLINE void write_min_keys(CastCandidates& candidates) const {
        const auto min_key = hn::MinOfLanes(KeyTag(), min_keys_);
        const auto remaining_keys =
            hn::IfThenElse(hn::Eq(min_keys_, min_key), second_min_keys_, min_keys_);
        candidates.first_key = hn::GetLane(min_key);
        candidates.second_key = hn::GetLane(hn::MinOfLanes(KeyTag(), remaining_keys));
    }

private:
    hn::Vec<KeyTag> min_keys_;
    hn::Vec<KeyTag> second_min_keys_;
};

using RowLengths = std::array<std::uint32_t, CastCandidates::row_count>;

/// Computes the keys of one vector of each row, starting at `row_offset`.
HWY_INLINE void compute_candidate_keys(const SlabTest& slab_test, const RowLengths& row_lengths,
                                       std::uint32_t row_offset, MinKeyTracker& min_tracker,
                                       CastCandidates& candidates) {
    const Ints d;
    const MinKeyTracker::KeyTag du;
    const auto entry_offsets = make_sequence(d, row_offset);
    const auto time_mask = hn::Set(d, -std::int32_t{CastCandidates::capacity});
    for (std::uint32_t row = 0; row < CastCandidates::row_count; ++row) {
        const SlabResult slab_result =
            slab_test.test_entries(candidates.first_slots[row] + row_offset);
        const auto in_row_mask =
            hn::Sub(entry_offsets, hn::Set(d, static_cast<std::int32_t>(row_lengths[row])));
        const auto rejected_mask = hn::Or(slab_result.miss_mask, hn::Not(in_row_mask));
        const auto candidate_indices =
            hn::Or(entry_offsets,
                   hn::Set(d, static_cast<std::int32_t>(row * CastCandidates::max_row_length)));
        const auto candidate_keys = hn::BitCast(
            du, hn::Or(hn::Or(hn::And(slab_result.entry_times, time_mask), candidate_indices),
                       hn::And(rejected_mask, hn::SignBit(d))));
        min_tracker.add_keys(candidate_keys);
        hn::StoreU(candidate_keys, du,
                   &candidates.keys[row_offset * CastCandidates::row_count + row * hn::Lanes(d)]);
    }
}

/// Finds the rows ahead of a mover whose top-left corner is at `position`. The block has the same
/// size for every slope, so no load depends on a division and no loop is mispredicted.
HWY_INLINE void find_candidate_rows(const SortedAabbArrays& arrays, Point size, Point displacement,
                                    Point position, RowLengths& row_lengths,
                                    CastCandidates& candidates) {
    constexpr std::uint32_t column_count =
        5; // 5 cells rarely hold more than one vector of entries.
    static_assert(column_count < SortedAabbArrays::start_sentinel_count);
    const SpatialHash spatial_hash = arrays.spatial_hash;
    const CellSpan x_span =
        compute_cell_span<column_count>(position.x, size.x, displacement.x, spatial_hash.shift.x,
                                        arrays.statistics.max_size.x, arrays.max_drift.x);
    const CellSpan y_span = compute_cell_span<CastCandidates::row_count>(
        position.y, size.y, displacement.y, spatial_hash.shift.y, arrays.statistics.max_size.y,
        arrays.max_drift.y);
    std::uint32_t key = spatial_hash.compute_key(x_span.first_cell, y_span.first_cell);
    for (std::uint32_t row = 0; row < CastCandidates::row_count; ++row) {
        const std::uint32_t* const starts = arrays.start_slots + key;
        row_lengths[row] = starts[column_count] - starts[0];
        candidates.first_slots[row] = starts[0];
        key = spatial_hash.wrap_key(key + spatial_hash.stride);
    }
    candidates.duration = std::min(x_span.duration, y_span.duration) * (1 - 0x1p-20F);
}

/// Splits all entries of a small level into rows, which therefore cover the whole displacement.
HWY_INLINE void split_all_into_rows(const SortedAabbArrays& arrays, RowLengths& row_lengths,
                                    CastCandidates& candidates) {
    for (std::uint32_t row = 0; row < CastCandidates::row_count; ++row) {
        candidates.first_slots[row] = arrays.count * row / CastCandidates::row_count;
        row_lengths[row] =
            arrays.count * (row + 1) / CastCandidates::row_count - candidates.first_slots[row];
    }
    candidates.duration = 2;
}

HWY_INLINE void collect_cast_candidates(const SortedAabbArrays& arrays, const Rect& mover_bounds,
                                        Point displacement, Point position,
                                        CastCandidates& candidates) {
    constexpr std::uint32_t max_exhaustive_count = 64;
    static_assert(max_exhaustive_count <= CastCandidates::capacity &&
                  CastCandidates::max_row_length <= SortedAabbArrays::padding);
    RowLengths row_lengths;
    if (arrays.count <= max_exhaustive_count) {
        split_all_into_rows(arrays, row_lengths, candidates);
    } else {
        find_candidate_rows(arrays, mover_bounds.get_size(), displacement, position, row_lengths,
                            candidates);
    }
    std::uint32_t max_length = 0;
    for (const std::uint32_t length : row_lengths) {
        max_length = std::max(max_length, length);
    }

    const SlabTest slab_test(arrays, mover_bounds, displacement);
    MinKeyTracker min_tracker;
    compute_candidate_keys(slab_test, row_lengths, 0, min_tracker, candidates);
    auto row_offset = static_cast<std::uint32_t>(hn::Lanes(Ints()));
    for (; HWY_UNLIKELY(row_offset < max_length);
         row_offset += static_cast<std::uint32_t>(hn::Lanes(Ints()))) {
        if (max_length > CastCandidates::max_row_length) {
            candidates.duration = 0;
            return;
        }
        compute_candidate_keys(slab_test, row_lengths, row_offset, min_tracker, candidates);
    }
    candidates.count = row_offset * CastCandidates::row_count;
    min_tracker.write_min_keys(candidates);
}

void find_cast_candidates(const SortedAabbArrays& arrays, const Rect& mover_bounds,
                          const Point& displacement, Point position, CastCandidates& candidates) {
    collect_cast_candidates(arrays, mover_bounds, displacement, position, candidates);
}

void find_ray_candidates(const SortedAabbArrays& arrays, const Rect& mover_bounds,
                         const Point& displacement, Point position, CastCandidates& candidates) {
    collect_cast_candidates(
        arrays, {mover_bounds.left, mover_bounds.top, mover_bounds.left, mover_bounds.top},
        displacement, position, candidates);
}

struct SlabScanner {
    HWY_INLINE void operator()(std::uint32_t slot, std::uint32_t end) {
        const Ints d;
        const SlabResult slab_result = slab_test.test_entries(slot);
        output.add_results(d, hn::AndNot(slab_result.miss_mask, make_range_mask(d, slot, end)),
                           make_sequence(d, slot), slab_result.entry_times);
    }

    SlabTest slab_test;
    BatchWriter output;
};

void find_swept_overlaps(const SortedAabbArrays& arrays, const Rect& mover_bounds,
                         Point displacement, const Rect& area, ResultBatch& batch) {
    const CellBlock cells = arrays.get_candidate_cells(area);
    SlabScanner scanner{{arrays, mover_bounds, displacement}, BatchWriter(batch)};
    scan_cells(arrays, should_scan_key_span(arrays, cells) ? get_key_span(arrays, cells) : cells,
               scanner);
}

} // namespace
} // namespace choque::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
