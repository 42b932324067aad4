#include "broad_phase/pairs/candidate_pair_cache.hpp"

#include "broad_phase/pairs/capacity.hpp"

namespace choque::detail {
namespace {

/// Building with a margin costs about twice as much as without, so the result must stay valid for
/// several frames.
constexpr std::int64_t min_lifetime_frames = 4;

Rect get_bounds_or_empty(const BodyTable& bodies, std::uint32_t body) {
    return bodies.is_live(body) ? bodies.bounds[body] : AabbStatistics::empty_bounds;
}

} // namespace

void CandidatePairCache::clear() {
    pairs_.clear();
    reference_bounds_.clear();
}

std::optional<std::int32_t> CandidatePairCache::compute_rebuild_margin(
    const BodyTable& bodies, std::span<const std::uint32_t> active_indices, Point cell_size) {
    // The active set only grows, so an equal size means an equal set.
    if (active_indices.size() != reference_bounds_.size()) {
        return 0;
    }
    std::int32_t max_drift = 0;
    for (std::size_t entry_index = 0; entry_index < active_indices.size(); ++entry_index) {
        const Rect current_bounds = get_bounds_or_empty(bodies, active_indices[entry_index]);
        const Rect reference_bounds = reference_bounds_[entry_index];
        max_drift = std::max({max_drift, std::abs(current_bounds.left - reference_bounds.left),
                              std::abs(current_bounds.top - reference_bounds.top),
                              std::abs(current_bounds.right - reference_bounds.right),
                              std::abs(current_bounds.bottom - reference_bounds.bottom)});
    }
    ++frame_count_;
    if (max_drift <= margin_) {
        return std::nullopt;
    }
    const std::int64_t drift_per_frame = max_drift / frame_count_ + 1;
    const std::int64_t max_margin =
        std::min({cell_size.x, cell_size.y,
                  std::int64_t{limits::max_displacement} * limits::subpixels_per_pixel}) /
        2;
    return static_cast<std::int32_t>(
        drift_per_frame * min_lifetime_frames > max_margin
            ? 0
            : std::min(drift_per_frame * target_lifetime_frames_, max_margin));
}

void CandidatePairCache::store_pairs(const BodyTable& bodies,
                                     std::span<const std::uint32_t> active_indices, PairKeys& keys,
                                     std::int32_t margin) {
    clear();
    resize_with_headroom(pairs_, keys.size());
    Pair* output = pairs_.data();
    keys.for_each_sorted(
        [&output](std::uint32_t a, std::uint32_t b) { *output++ = {a, b, no_index}; });
    reference_bounds_.resize(active_indices.size());
    std::transform(active_indices.begin(), active_indices.end(), reference_bounds_.begin(),
                   [&](std::uint32_t body) { return get_bounds_or_empty(bodies, body); });
    margin_ = margin;
    frame_count_ = 0;
}

} // namespace choque::detail
