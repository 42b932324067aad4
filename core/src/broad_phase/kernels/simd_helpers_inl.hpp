// Helpers for all kernels. Included by kernels.cpp once per instruction set.
//
// A sign mask is a vector whose sign bits hold booleans: a < b is a - b, and logical AND is bitwise
// AND. That takes fewer instructions than Highway masks. No coordinate difference can overflow.

HWY_BEFORE_NAMESPACE();
namespace choque::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using WideInts = hn::CappedTag<std::int32_t, SortedAabbArrays::max_lane_count>;
using WideWords = hn::RebindToUnsigned<WideInts>;
constexpr auto wide_lane_count = static_cast<std::uint32_t>(hn::MaxLanes(WideInts()));
/// For queries, whose slot ranges are short: wider loads would only touch more cache lines.
using Ints = hn::CappedTag<std::int32_t, 8>;

template <class D>
HWY_INLINE auto is_negative(D d, hn::Vec<D> sign_mask) {
    return hn::Lt(sign_mask, hn::Zero(d));
}

/// Avoids Iota(d, first), which some Highway versions build in memory, lane by lane.
template <class D>
HWY_INLINE auto make_sequence(D d, std::uint32_t first) {
    return hn::Add(hn::Iota(d, 0), hn::Set(d, static_cast<std::int32_t>(first)));
}

/// Returns the sign mask of the lanes for which `slot + lane < end`.
template <class D>
HWY_INLINE auto make_range_mask(D d, std::uint32_t slot, std::uint32_t end) {
    return make_sequence(d, slot - end);
}

template <class D>
HWY_INLINE auto load_packed_ids(D d, const SortedAabbArrays& arrays, std::uint32_t slot) {
    return hn::BitCast(d, hn::LoadU(hn::RebindToUnsigned<D>(), arrays.packed_ids + slot));
}

/// Stores the lanes selected by `sign_mask` contiguously and returns their count. May write a whole
/// vector to `destination`.
template <class D>
HWY_INLINE std::size_t store_selected(D d, hn::Vec<D> values, hn::Vec<D> sign_mask,
                                      std::uint32_t* destination) {
    const hn::RebindToUnsigned<D> du;
    const auto is_selected = is_negative(d, sign_mask);
    hn::StoreU(hn::BitCast(du, hn::Compress(values, is_selected)), du, destination);
    return hn::CountTrue(d, is_selected);
}

/// The SIMD equivalent of SpatialHash::compute_rect_key.
template <class D>
HWY_INLINE auto compute_keys(D d, const SpatialHash& spatial_hash, hn::Vec<D> left,
                             hn::Vec<D> top) {
    const hn::RebindToUnsigned<D> du;
    const auto column = hn::BitCast(du, hn::ShiftRightSame(left, spatial_hash.shift.x));
    const auto row = hn::BitCast(du, hn::ShiftRightSame(top, spatial_hash.shift.y));
    const auto key = hn::Add(hn::Mul(row, hn::Set(du, spatial_hash.stride)), column);
    return hn::BitCast(d, hn::And(key, hn::Set(du, spatial_hash.key_count - 1)));
}

/// One rectangle per lane.
template <class D>
struct RectVector {
    template <class Columns>
    HWY_INLINE RectVector(const Columns& columns, std::size_t slot)
        : left(hn::LoadU(D(), &columns.left[slot])), top(hn::LoadU(D(), &columns.top[slot])),
          right(hn::LoadU(D(), &columns.right[slot])),
          bottom(hn::LoadU(D(), &columns.bottom[slot])) {}
    HWY_INLINE explicit RectVector(const Rect& rect)
        : left(hn::Set(D(), rect.left)), top(hn::Set(D(), rect.top)),
          right(hn::Set(D(), rect.right)), bottom(hn::Set(D(), rect.bottom)) {}

    [[nodiscard]] HWY_INLINE hn::Vec<D> test_overlap(const RectVector& other) const {
        return hn::And(hn::And(hn::Sub(left, other.right), hn::Sub(other.left, right)),
                       hn::And(hn::Sub(top, other.bottom), hn::Sub(other.top, bottom)));
    }

    hn::Vec<D> left, top, right, bottom;
};

/// Appends to a ResultBatch and keeps the counters in registers until it is destroyed.
struct BatchWriter {
    HWY_INLINE explicit BatchWriter(ResultBatch& target_batch)
        : batch(target_batch), count(target_batch.count) {}
    BatchWriter(const BatchWriter&) = delete;
    ~BatchWriter() {
        batch.count = count;
        batch.test_count += test_count;
    }

    /// Appends the lanes of `results` and `payloads` that `sign_mask` selects.
    template <class D>
    HWY_INLINE void add_results(D d, hn::Vec<D> sign_mask, hn::Vec<D> results,
                                hn::Vec<D> payloads) {
        store_selected(d, payloads, sign_mask, &batch.payloads[count]);
        count += store_selected(d, results, sign_mask, &batch.results[count]);
        if (HWY_UNLIKELY(count >= ResultBatch::capacity)) {
            batch.count = count;
            batch.flush();
            count = 0;
        }
    }

    ResultBatch& batch;
    std::size_t count;
    std::uint64_t test_count = 0;
};

} // namespace
} // namespace choque::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
