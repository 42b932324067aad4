#pragma once

#include "broad_phase/pairs/pair_finder.hpp"
#include "broad_phase/swept_bounds.hpp"

#include <atomic>
#include <mutex>

namespace choque::detail {

using BodyIndices = SmallVector<std::uint32_t, 256>;

/// Spatial index of the bodies. All of its data is derived from the BodyTable. Changes are queued
/// and applied by the next query. Const member functions are thread-safe.
class BroadPhase final : private LazyGrid {
public:
    /// Records that a body was added, removed or moved, or that its shape or options changed.
    void mark_changed(std::uint32_t index) {
        if (needs_rebuild_) {
            ++unlisted_change_count_;
            return;
        }
        is_stale_.store(true, std::memory_order_relaxed);
        if (pending_count_ < pending_indices_.size()) {
            pending_indices_[pending_count_++] = index;
        } else {
            needs_rebuild_ = true;
        }
    }
    void mark_changed(std::span<const BodyId> bodies) {
        if (pending_count_ + bodies.size() > pending_indices_.size()) {
            mark_all_changed();
            unlisted_change_count_ += bodies.size();
            return;
        }
        for (const BodyId body : bodies) {
            mark_changed(body.index);
        }
    }
    /// Marks every body as changed, so the next query rebuilds the grid.
    void mark_all_changed() {
        is_stale_.store(true, std::memory_order_relaxed);
        needs_rebuild_ = true;
    }

    /// Must precede the removal of the slots from `slot_count` on, none of which may be live.
    void truncate_slots(const BodyTable& bodies, std::size_t slot_count);

    /// Applies the pending changes and returns the grid.
    const HierarchicalGrid& get_grid(const BodyTable& bodies) const {
        if (is_stale_.load(std::memory_order_acquire)) {
            const std::lock_guard lock(mutex_);
            return update_grid(bodies);
        }
        return grid_;
    }

    /// Calls `visitor(packed_id)` for each live body whose bounds overlap `area`. Returns whether
    /// the calls were in index order, which holds unless the results overflow one batch.
    template <class Visitor>
    bool for_each_overlapping_body(const BodyTable& bodies, const Rect& area,
                                   Visitor visitor) const {
        bool is_sorted = true;
        CallbackBatch batch([&is_sorted, visitor](const ResultBatch& full_batch) {
            is_sorted = false;
            std::for_each_n(full_batch.results.begin(), full_batch.count, visitor);
        });
        if (is_stale_.load(std::memory_order_acquire) && should_scan(bodies)) [[unlikely]] {
            get_best_kernels().scan_bodies(bodies, area, batch);
        } else {
            const HierarchicalGrid& current_grid = get_grid(bodies);
            current_grid.find_overlaps(area, batch);
            current_grid.sort_results(batch);
        }
        std::for_each_n(batch.results.begin(), batch.count, visitor);
        return is_sorted;
    }
    /// Appends the indices of the live bodies whose bounds overlap `area` to `results`, in
    /// ascending order.
    void collect_overlapping_bodies(const BodyTable& bodies, const Rect& area,
                                    BodyIndices& results) const;
    /// Writes the overlapping pairs to `results`, sorted by index.
    PairCounts find_pairs(const BodyTable& bodies, std::vector<BodyPair>& results) const;
    /// Returns the occupied cells that overlap `area`.
    [[nodiscard]] std::vector<BroadPhaseCell> get_occupied_cells(const BodyTable& bodies,
                                                                 const Rect& area) const;

private:
    /// Returns true if a query should test every body instead of rebuilding the grid, because too
    /// few queries follow each round of changes to pay for a rebuild.
    [[nodiscard]] bool should_scan(const BodyTable& bodies) const;

    // The callers of these must hold `mutex_`.
    [[nodiscard]] const HierarchicalGrid& get_stale_grid() const override { return grid_; }
    const HierarchicalGrid& update_grid(const BodyTable& bodies) const override;
    void forward_changes_to_pair_finder(const BodyTable& bodies) const;

    mutable std::atomic<bool> is_stale_ = true;
    mutable bool needs_rebuild_ = true;
    /// The grid lacks the changes of the pair finder's active bodies.
    mutable bool has_unbinned_active_bodies_ = false;
    mutable std::size_t pending_count_ = 0;
    std::size_t unlisted_change_count_ = 0;      ///< Of the changes made while `needs_rebuild_`.
    mutable std::size_t round_change_count_ = 0; ///< Its value when `scan_count_` was last reset.
    mutable std::size_t scan_count_ = 0;
    /// Sized to the count above which a rebuild is faster.
    mutable std::vector<std::uint32_t> pending_indices_;
    mutable HierarchicalGrid grid_;
    mutable PairFinder pair_finder_;
    mutable std::mutex mutex_;
};

} // namespace choque::detail
