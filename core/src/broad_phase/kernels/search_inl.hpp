// Kernels that query SortedAabbArrays. Included by kernels.cpp once per instruction set.

HWY_BEFORE_NAMESPACE();
namespace choque::detail::HWY_NAMESPACE {
namespace {

/// Calls `scanner(slot, end)` for each vector of the slots in [slot, end), and at least once.
template <class Scanner>
HWY_INLINE void scan_slots(std::uint32_t slot, std::uint32_t end, Scanner& scanner) {
    do {
        scanner(slot, end);
        slot += static_cast<std::uint32_t>(hn::Lanes(Ints()));
    } while (HWY_UNLIKELY(slot < end));
}

/// Calls scan_slots() for each row of `cells`, whose keys may wrap around.
template <class Scanner>
HWY_INLINE void scan_cells(const SortedAabbArrays& arrays, const CellBlock& cells,
                           Scanner& scanner) {
    const SpatialHash spatial_hash = arrays.spatial_hash;
    const std::uint32_t* const starts = arrays.start_slots;
    const auto column_count = static_cast<std::uint32_t>(cells.column_count);
    std::uint32_t key = spatial_hash.compute_key(cells.column, cells.row);
    for (std::int64_t remaining_row_count = cells.row_count; remaining_row_count > 0;
         --remaining_row_count) {
        std::uint32_t end = key + column_count;
        if (HWY_UNLIKELY(end > spatial_hash.key_count)) {
            scan_slots(0, starts[end - spatial_hash.key_count], scanner);
            end = spatial_hash.key_count;
        }
        scan_slots(starts[key], starts[end], scanner);
        key = spatial_hash.wrap_key(key + spatial_hash.stride);
    }
}

/// Returns whether scanning the whole key span of `cells` is better than scanning row by row.
HWY_INLINE bool should_scan_key_span(const SortedAabbArrays& arrays, const CellBlock& cells) {
    return cells.column_count > arrays.spatial_hash.stride || cells.row_count > arrays.count / 4;
}

/// Returns one row that contains each key from the first of `cells` to the last, exactly once.
HWY_INLINE CellBlock get_key_span(const SortedAabbArrays& arrays, const CellBlock& cells) {
    const std::int64_t key_count =
        (cells.row_count - 1) * arrays.spatial_hash.stride + cells.column_count;
    return {arrays.spatial_hash.compute_key(cells.column, cells.row), 0,
            std::min<std::int64_t>(key_count, arrays.spatial_hash.key_count), 1};
}

/// Finds the entries that overlap `area` and whose top is at least `min_top`.
struct BandScanner {
    HWY_INLINE void operator()(std::uint32_t slot, std::uint32_t end) {
        const Ints d;
        const RectVector<Ints> rects(arrays, slot);
        const auto above_band_mask = hn::Sub(rects.top, hn::Set(d, min_top));
        const auto sign_mask =
            hn::And(rects.test_overlap(RectVector<Ints>(area)), make_range_mask(d, slot, end));
        output.test_count += std::min(end - slot, static_cast<std::uint32_t>(hn::Lanes(d)));
        output.add_results(d, hn::AndNot(above_band_mask, sign_mask),
                           load_packed_ids(d, arrays, slot),
                           hn::Set(d, static_cast<std::int32_t>(output.batch.query_body)));
    }

    const SortedAabbArrays& arrays;
    Rect area;
    std::int32_t min_top;
    BatchWriter output;
};

/// Handles any area. In an area taller than the hash's `row_count`, cells share keys, so it is
/// split into bands with unique keys. Each band reports the entries whose top edge it contains.
HWY_NOINLINE void find_overlaps_in_bands(const SortedAabbArrays& arrays, const Rect& area,
                                         ResultBatch& batch) {
    const SpatialHash& spatial_hash = arrays.spatial_hash;
    CellBlock cells = arrays.get_candidate_cells(area);
    const auto min_top = static_cast<std::int32_t>(area.top - arrays.statistics.max_size.y);
    if (should_scan_key_span(arrays, cells) || cells.row_count <= spatial_hash.row_count) {
        BandScanner scanner{arrays, area, min_top, BatchWriter(batch)};
        scan_cells(arrays,
                   should_scan_key_span(arrays, cells) ? get_key_span(arrays, cells) : cells,
                   scanner);
        return;
    }
    const std::int64_t band_height = std::int64_t{spatial_hash.row_count - 2}
                                     << spatial_hash.shift.y;
    for (std::int64_t top = min_top; top < area.bottom; top += band_height) {
        const std::int64_t bottom = std::min<std::int64_t>(top + band_height, area.bottom);
        cells.row = (top - arrays.max_drift.y) >> spatial_hash.shift.y;
        cells.row_count =
            ((bottom - 1 + arrays.max_drift.y) >> spatial_hash.shift.y) - cells.row + 1;
        BandScanner scanner{arrays,
                            {area.left, area.top, area.right, static_cast<std::int32_t>(bottom)},
                            static_cast<std::int32_t>(top),
                            BatchWriter(batch)};
        scan_cells(arrays, cells, scanner);
    }
}

/// Fast path for a query whose keys do not wrap and whose results fit in `batch`. It makes no
/// calls, so its state stays in registers. For any other query, it returns false and leaves
/// `batch.count` unchanged.
template <bool HasQueryBody>
HWY_INLINE bool try_find_overlaps_fast(const SortedAabbArrays& source_arrays, const Rect& area,
                                       ResultBatch& batch) {
    const Ints d;
    const hn::RebindToUnsigned<Ints> du;
    const SortedAabbArrays arrays = source_arrays;
    const SpatialHash& spatial_hash = arrays.spatial_hash;
    const CellBlock cells = arrays.get_candidate_cells(area);
    if (HWY_UNLIKELY(cells.column_count > spatial_hash.stride ||
                     cells.row_count > spatial_hash.row_count)) {
        return false;
    }
    const RectVector<Ints> query_rects(area);
    const auto query_body = hn::Set(du, batch.query_body);
    const auto column_count = static_cast<std::uint32_t>(cells.column_count);
    std::uint32_t key = spatial_hash.compute_key(cells.column, cells.row);
    std::size_t count = batch.count;
    std::uint64_t test_count = 0;
    for (std::int64_t remaining_row_count = cells.row_count; remaining_row_count > 0;
         --remaining_row_count) {
        std::uint32_t slot = arrays.start_slots[key];
        const std::uint32_t end =
            arrays.start_slots[std::min(key + column_count, spatial_hash.key_count + 1)];
        if (HWY_UNLIKELY(count + (end - slot) >= ResultBatch::capacity)) {
            return false;
        }
        test_count += end - slot;
        do {
            if constexpr (HasQueryBody) {
                hn::StoreU(query_body, du, &batch.payloads[count]);
            }
            const auto sign_mask = hn::And(RectVector<Ints>(arrays, slot).test_overlap(query_rects),
                                           make_range_mask(d, slot, end));
            count += store_selected(d, load_packed_ids(d, arrays, slot), sign_mask,
                                    &batch.results[count]);
            slot += static_cast<std::uint32_t>(hn::Lanes(d));
        } while (HWY_UNLIKELY(slot < end));
        key = spatial_hash.wrap_key(key + spatial_hash.stride);
    }
    batch.count = count;
    batch.test_count += HasQueryBody ? test_count : 0;
    return true;
}

void find_overlaps(const SortedAabbArrays& arrays, const Rect& area, ResultBatch& batch) {
    if (!try_find_overlaps_fast<false>(arrays, area, batch)) {
        find_overlaps_in_bands(arrays, area, batch);
    }
}

void query_aabb(const SortedAabbArrays& arrays, const Rect& area, ResultBatch& batch) {
    if (batch.count > ResultBatch::capacity / 2) {
        batch.flush();
    }
    if (!try_find_overlaps_fast<true>(arrays, area, batch)) {
        find_overlaps_in_bands(arrays, area, batch);
    }
}

/// Prefetches the first rows of two upcoming queries: the start slots for `far_area`, and the
/// entries for `near_area`, whose start slots are already cached.
HWY_INLINE void prefetch_searches(const SortedAabbArrays& arrays, const Rect& far_area,
                                  const Rect& near_area) {
    constexpr std::int64_t row_count = 4;
    const CellBlock far_cells = arrays.get_candidate_cells(far_area);
    const CellBlock near_cells = arrays.get_candidate_cells(near_area);
    for (std::int64_t row = 0; row < row_count; ++row) {
        hwy::Prefetch(arrays.start_slots +
                      arrays.spatial_hash.compute_key(far_cells.column + 1, far_cells.row + row));
        const std::uint32_t slot = arrays.start_slots[arrays.spatial_hash.compute_key(
                                       near_cells.column, near_cells.row + row)] +
                                   3;
        for (const std::int32_t* column : {arrays.left, arrays.top, arrays.right, arrays.bottom}) {
            hwy::Prefetch(column + slot);
        }
        hwy::Prefetch(arrays.packed_ids + slot);
    }
}

HWY_FLATTEN void query_each_aabb(const SortedAabbArrays& arrays,
                                 const SortedAabbArrays& query_arrays, std::int32_t margin,
                                 ResultBatch& batch) {
    // Sparse queries of a large level rarely reuse each other's cache lines.
    const bool is_cache_cold = arrays.count > 1U << 15U && query_arrays.count < arrays.count / 4;
    for (std::uint32_t slot = 0; slot < query_arrays.count && !batch.is_canceled; ++slot) {
        if (is_cache_cold) {
            prefetch_searches(arrays, query_arrays.get_rect(slot + 8).expand_by(margin),
                              query_arrays.get_rect(slot + 4).expand_by(margin));
        }
        if (query_arrays.left[slot] != AabbStatistics::empty_bounds.left) {
            batch.query_body = query_arrays.packed_ids[slot];
            query_aabb(arrays, query_arrays.get_rect(slot).expand_by(margin), batch);
        }
    }
}

void scan_bodies(const BodyTable& bodies, const Rect& area, ResultBatch& batch) {
    const WideInts d;
    const RectVector<WideInts> query(area);
    const std::span<const Rect> rects = bodies.bounds;
    const auto test_each = [&](std::size_t first, std::size_t end) {
        for (auto index = static_cast<std::uint32_t>(first); index < end; ++index) {
            if (rects[index].overlaps_rect(area) && bodies.is_live(index)) {
                batch.push_result(bodies.get_packed_id(index));
            }
        }
    };
    std::size_t first = 0;
    for (; first + hn::Lanes(d) <= rects.size(); first += hn::Lanes(d)) {
        RectVector<WideInts> block = query;
        hn::LoadInterleaved4(d, &rects[first].left, block.left, block.top, block.right,
                             block.bottom);
        if (HWY_UNLIKELY(!hn::AllFalse(d, is_negative(d, block.test_overlap(query))))) {
            test_each(first, first + hn::Lanes(d));
        }
    }
    test_each(first, rects.size());
}

} // namespace
} // namespace choque::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
