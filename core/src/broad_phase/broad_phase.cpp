#include "broad_phase/broad_phase.hpp"

#include "broad_phase/pairs/narrow_phase_filter.hpp"

namespace choque::detail {

const HierarchicalGrid& BroadPhase::update_grid(const BodyTable& bodies) const {
    if (!is_stale_.load(std::memory_order_relaxed)) {
        return grid_;
    }
    // Set during the refresh, so that an allocation failure causes a rebuild on the next call.
    if (std::exchange(needs_rebuild_, true)) {
        pair_finder_.mark_all_changed();
        pending_indices_.resize(bodies.attributes.size() / 4 + 1);
        grid_.rebuild_levels(bodies);
    } else {
        const std::span changed_indices(pending_indices_.data(), pending_count_);
        pair_finder_.mark_changed(bodies, changed_indices);
        if (has_unbinned_active_bodies_) {
            grid_.update_bodies(bodies, pair_finder_.get_active_indices());
        }
        grid_.update_bodies(bodies, changed_indices);
    }
    needs_rebuild_ = false;
    has_unbinned_active_bodies_ = false;
    pending_count_ = 0;
    is_stale_.store(false, std::memory_order_release);
    return grid_;
}

bool BroadPhase::should_scan(const BodyTable& bodies) const {
    constexpr std::size_t scans_per_rebuild = 24;
    const std::lock_guard lock(mutex_);
    if (4 * (unlisted_change_count_ - round_change_count_) > bodies.bounds.size()) {
        round_change_count_ = unlisted_change_count_;
        scan_count_ = 0;
    }
    return needs_rebuild_ && scan_count_++ < scans_per_rebuild;
}

void BroadPhase::truncate_slots(const BodyTable& bodies, std::size_t slot_count) {
    if (needs_rebuild_ || slot_count == 0) {
        mark_all_changed();
    } else {
        update_grid(bodies);
    }
    pair_finder_.mark_all_changed();
}

void BroadPhase::collect_overlapping_bodies(const BodyTable& bodies, const Rect& area,
                                            BodyIndices& results) const {
    const std::size_t initial_size = results.size();
    if (!for_each_overlapping_body(bodies, area, [&results](PackedBodyId body) {
            results.push_back(unpack_body_index(body));
        })) {
        std::sort(results.begin() + initial_size, results.end());
    }
}

void BroadPhase::forward_changes_to_pair_finder(const BodyTable& bodies) const {
    if (needs_rebuild_) {
        pair_finder_.mark_all_changed();
    } else if (pair_finder_.get_cache_state() != PairCacheState::ready) {
        update_grid(bodies);
    } else if (pending_count_ != 0) {
        // Defer the grid update to the next area query, which may never occur.
        needs_rebuild_ = true;
        pair_finder_.mark_changed(bodies,
                                  {pending_indices_.data(), std::exchange(pending_count_, 0)});
        has_unbinned_active_bodies_ = true;
        needs_rebuild_ = false;
    }
}

PairCounts BroadPhase::find_pairs(const BodyTable& bodies, std::vector<BodyPair>& results) const {
    // Selected here, because it needs neither the lock nor any state.
    if (bodies.bounds.size() <= max_brute_force_body_count) {
        return find_pairs_brute_force(bodies, results);
    }
    const std::lock_guard lock(mutex_);
    forward_changes_to_pair_finder(bodies);
    return pair_finder_.find_pairs(bodies, *this, results);
}

std::vector<BroadPhaseCell> BroadPhase::get_occupied_cells(const BodyTable& bodies,
                                                           const Rect& area) const {
    std::vector<BroadPhaseCell> occupied_cells;
    for (const GridLevel& level : get_grid(bodies).get_levels()) {
        const CellShift shift = level.get_arrays().spatial_hash.shift;
        const auto get_cell_bounds = [&](std::int32_t x, std::int32_t y) {
            return make_rect({x >> shift.x << shift.x, y >> shift.y << shift.y},
                             shift.get_cell_size());
        };
        const Rect aligned_area =
            get_cell_bounds(area.left, area.top)
                .compute_union(get_cell_bounds(area.right - 1, area.bottom - 1));
        std::vector<std::pair<std::int32_t, std::int32_t>> cell_corners;
        CallbackBatch batch([&](const ResultBatch& full_batch) {
            for (const PackedBodyId body : std::span(full_batch.results.data(), full_batch.count)) {
                const Rect& bounds = bodies.bounds[unpack_body_index(body)];
                const Rect cell = get_cell_bounds(bounds.left, bounds.top);
                if (cell.overlaps_rect(area)) {
                    cell_corners.emplace_back(cell.top, cell.left);
                }
            }
        });
        level.find_overlaps(aligned_area.expand_by(1), batch);
        batch.flush();
        std::sort(cell_corners.begin(), cell_corners.end());
        for (auto run_begin = cell_corners.begin(); run_begin != cell_corners.end();) {
            const auto run_end = std::find_if(run_begin, cell_corners.end(),
                                              [&](auto corner) { return corner != *run_begin; });
            occupied_cells.push_back(
                {to_pixels(get_cell_bounds(run_begin->second, run_begin->first)),
                 static_cast<std::uint32_t>(run_end - run_begin)});
            run_begin = run_end;
        }
    }
    return occupied_cells;
}

} // namespace choque::detail
