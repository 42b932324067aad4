// Kernels that bin AABBs. Included by kernels.cpp once per instruction set.

HWY_BEFORE_NAMESPACE();
namespace choque::detail::HWY_NAMESPACE {
namespace {

AabbStatistics assign_keys(std::span<const Rect> rects, const SpatialHash& source_hash,
                           std::uint32_t* keys) {
    const WideInts d;
    const SpatialHash spatial_hash = source_hash;
    const Point cell_size = spatial_hash.shift.get_cell_size();
    const auto cell_width = hn::Set(d, static_cast<std::int32_t>(cell_size.x));
    const auto cell_height = hn::Set(d, static_cast<std::int32_t>(cell_size.y));
    const auto oversized_key = hn::Set(d, static_cast<std::int32_t>(spatial_hash.key_count));
    auto min_x = hn::Set(d, AabbStatistics::empty_bounds.left);
    auto min_y = min_x;
    auto max_x = hn::Set(d, AabbStatistics::empty_bounds.right);
    auto max_y = max_x;
    auto max_width = hn::Zero(d);
    auto max_height = max_width;
    std::size_t index = 0;
    for (; index + hn::Lanes(d) <= rects.size(); index += hn::Lanes(d)) {
        hn::Vec<WideInts> left, top, right, bottom;
        hn::LoadInterleaved4(d, &rects[index].left, left, top, right, bottom);
        const auto widths = hn::Sub(right, left);
        const auto heights = hn::Sub(bottom, top);
        const auto is_oversized = hn::Or(hn::Gt(widths, cell_width), hn::Gt(heights, cell_height));
        hn::StoreU(
            hn::IfThenElse(is_oversized, oversized_key, compute_keys(d, spatial_hash, left, top)),
            d, reinterpret_cast<std::int32_t*>(keys + index));
        min_x = hn::Min(min_x, left);
        min_y = hn::Min(min_y, top);
        max_x = hn::Max(max_x, right);
        max_y = hn::Max(max_y, bottom);
        max_width = hn::Max(max_width, hn::IfThenZeroElse(is_oversized, widths));
        max_height = hn::Max(max_height, hn::IfThenZeroElse(is_oversized, heights));
    }
    AabbStatistics statistics{
        {hn::GetLane(hn::MinOfLanes(d, min_x)), hn::GetLane(hn::MinOfLanes(d, min_y)),
         hn::GetLane(hn::MaxOfLanes(d, max_x)), hn::GetLane(hn::MaxOfLanes(d, max_y))},
        {hn::GetLane(hn::MaxOfLanes(d, max_width)), hn::GetLane(hn::MaxOfLanes(d, max_height))}};
    for (; index < rects.size(); ++index) {
        const Rect& rect = rects[index];
        const bool fits_in_cell =
            rect.get_size().x <= cell_size.x && rect.get_size().y <= cell_size.y;
        keys[index] = fits_in_cell ? spatial_hash.compute_rect_key(rect) : spatial_hash.key_count;
        if (fits_in_cell) {
            statistics.add_rect(rect);
        }
    }
    return statistics;
}

void fill_columns(const Rect* bounds, const SortedAabbArrays& source_arrays,
                  bool should_bypass_cache) {
    constexpr std::uint32_t block_size = 256;
    constexpr std::uint32_t prefetch_distance = 128;
    const WideInts d;
    const SortedAabbArrays arrays = source_arrays;
    std::array<Rect, block_size + SortedAabbArrays::padding + SortedAabbArrays::max_lane_count>
        rects;
    for (std::uint32_t first_slot = 0; first_slot <= arrays.count; first_slot += block_size) {
        std::uint32_t count = std::min(block_size, arrays.count - first_slot);
        const PackedBodyId* const packed_ids = arrays.packed_ids + first_slot;
        const PackedBodyId* const prefetch_ids =
            packed_ids +
            (first_slot + block_size + prefetch_distance <= arrays.count ? prefetch_distance : 0);
        for (std::uint32_t entry_index = 0; entry_index < count; ++entry_index) {
            hwy::Prefetch(bounds + unpack_body_index(prefetch_ids[entry_index]));
            rects[entry_index] = bounds[unpack_body_index(packed_ids[entry_index])];
        }
        if (count < block_size) {
            std::fill_n(&rects[count], SortedAabbArrays::padding + SortedAabbArrays::max_lane_count,
                        AabbStatistics::empty_bounds);
            count += SortedAabbArrays::padding;
        }
        for (std::uint32_t entry_index = 0; entry_index < count;
             entry_index += static_cast<std::uint32_t>(hn::Lanes(d))) {
            const auto store_column = [&](hn::Vec<WideInts> coordinates,
                                          std::int32_t* column) HWY_ATTR {
                should_bypass_cache ? hn::Stream(coordinates, d, column + first_slot + entry_index)
                                    : hn::Store(coordinates, d, column + first_slot + entry_index);
            };
            hn::Vec<WideInts> left, top, right, bottom;
            hn::LoadInterleaved4(d, &rects[entry_index].left, left, top, right, bottom);
            store_column(left, arrays.left);
            store_column(top, arrays.top);
            store_column(right, arrays.right);
            store_column(bottom, arrays.bottom);
        }
    }
    if (should_bypass_cache) {
        hwy::FlushStream();
    }
}

} // namespace
} // namespace choque::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
