// The kernel that sorts a ResultBatch. Included by kernels.cpp once per instruction set.

HWY_BEFORE_NAMESPACE();
namespace choque::detail::HWY_NAMESPACE {
namespace {

/// Branchless rank sort: the output index of a value is the number of smaller values.
template <std::uint32_t MaxCount>
HWY_INLINE void sort_by_rank(ResultBatch& batch) {
    const hn::CappedTag<std::int32_t, MaxCount> d;
    std::array<std::int32_t, MaxCount> values;
    std::array<std::int32_t, MaxCount> ranks;
    const auto count = static_cast<std::uint32_t>(batch.count);
    for (std::uint32_t first = 0; first < MaxCount;
         first += static_cast<std::uint32_t>(hn::Lanes(d))) {
        const auto loaded_values =
            hn::LoadU(d, reinterpret_cast<const std::int32_t*>(&batch.results[first]));
        hn::StoreU(hn::IfThenElse(is_negative(d, make_range_mask(d, first, count)), loaded_values,
                                  hn::Set(d, static_cast<std::int32_t>(invalid_packed_id))),
                   d, &values[first]);
    }
    for (std::uint32_t first = 0; first < MaxCount;
         first += static_cast<std::uint32_t>(hn::Lanes(d))) {
        const auto lane_values = hn::LoadU(d, &values[first]);
        auto smaller_counts = hn::Zero(d);
        for (const std::int32_t other_value : values) {
            smaller_counts = hn::Sub(
                smaller_counts, hn::ShiftRight<31>(hn::Sub(hn::Set(d, other_value), lane_values)));
        }
        hn::StoreU(smaller_counts, d, &ranks[first]);
    }
    // Uses selects, because scatter instructions are slow on many CPUs.
    for (std::uint32_t first = 0; first < MaxCount;
         first += static_cast<std::uint32_t>(hn::Lanes(d))) {
        const auto target_ranks = make_sequence(d, first);
        auto sorted_values = hn::Zero(d);
        for (std::uint32_t other_index = 0; other_index < MaxCount; ++other_index) {
            const auto has_target_rank = hn::Eq(target_ranks, hn::Set(d, ranks[other_index]));
            sorted_values =
                hn::Or(sorted_values,
                       hn::IfThenElseZero(has_target_rank, hn::Set(d, values[other_index])));
        }
        hn::StoreU(sorted_values, d, reinterpret_cast<std::int32_t*>(&batch.results[first]));
    }
}

/// Rank sort for counts at which selects would cost more than a scalar scatter.
void sort_many_by_rank(ResultBatch& batch) {
    const WideInts d;
    const std::size_t count = batch.count;
    std::array<std::int32_t, std::tuple_size_v<decltype(batch.results)>> values;
    std::copy_n(batch.results.begin(), count, values.begin());
    std::fill_n(&values[count], wide_lane_count, 0);
    for (std::size_t first = 0; first < count; first += wide_lane_count) {
        const auto lane_values = hn::LoadU(d, &values[first]);
        auto smaller_counts = hn::Zero(d);
        for (const std::int32_t other_value : std::span(values.data(), count)) {
            smaller_counts = hn::Sub(
                smaller_counts, hn::ShiftRight<31>(hn::Sub(hn::Set(d, other_value), lane_values)));
        }
        std::array<std::int32_t, wide_lane_count> ranks;
        hn::StoreU(smaller_counts, d, ranks.data());
        for (std::size_t lane = 0; lane < std::min<std::size_t>(wide_lane_count, count - first);
             ++lane) {
            batch.results[ranks[lane]] = values[first + lane];
        }
    }
}

void sort_results(ResultBatch& batch) {
    if (batch.count <= 8) {
        sort_by_rank<8>(batch);
    } else if (batch.count <= 16) {
        sort_by_rank<16>(batch);
    } else {
        sort_many_by_rank(batch);
    }
}

} // namespace
} // namespace choque::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
