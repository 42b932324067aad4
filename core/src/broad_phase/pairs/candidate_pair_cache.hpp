#pragma once

#include "bodies/body_table.hpp"
#include "broad_phase/pairs/pair_keys.hpp"

namespace choque::detail {

/// The pairs of each active body with the bodies within a margin of it. While the active set is
/// unchanged and no body has moved by more than the margin, no other pair with an active body can
/// overlap.
class CandidatePairCache {
public:
    static constexpr std::uint32_t no_index = ~0U;

    struct Pair {
        std::uint32_t a;
        std::uint32_t b;
        std::uint32_t insertion_index; ///< Index among the static pairs. Computed lazily.
    };

    /// The margin is chosen so that the cache stays valid for `target_lifetime_frames`.
    explicit CandidatePairCache(int target_lifetime_frames)
        : target_lifetime_frames_(target_lifetime_frames) {}

    /// Empties the cache, which is the valid state when no body is active.
    void clear();
    /// Call once per frame. Returns nullopt if the cache is still valid. Otherwise returns the
    /// margin for rebuilding it, which is 0 unless the bodies are slow enough for the result to be
    /// reused.
    std::optional<std::int32_t>
    compute_rebuild_margin(const BodyTable& bodies, std::span<const std::uint32_t> active_indices,
                           Point cell_size);
    /// Replaces the cached pairs with `keys`.
    void store_pairs(const BodyTable& bodies, std::span<const std::uint32_t> active_indices,
                     PairKeys& keys, std::int32_t margin);

    /// Sorted by index.
    [[nodiscard]] std::span<Pair> get_pairs() { return pairs_; }

private:
    int target_lifetime_frames_;
    std::vector<Pair> pairs_;
    std::vector<Rect> reference_bounds_; ///< Of each active body, when the cache was built.
    std::int32_t margin_ = 0;
    std::int64_t frame_count_ = 0; ///< Frames since the cache was built.
};

} // namespace choque::detail
