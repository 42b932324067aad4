#pragma once

#include "bodies/body_table.hpp"
#include "broad_phase/kernels/kernels.hpp"
#include "broad_phase/overflow_lists.hpp"

namespace choque::detail {

/// The location of a body in the grid.
struct BodyLocation {
    static constexpr std::uint32_t no_level = 511;

    std::uint32_t level : 9 = no_level;
    std::uint32_t is_in_overflow : 1 = 0;
    std::uint32_t slot : 22 = 0; ///< The node index if `is_in_overflow` is set.
    std::int32_t left = 0;       ///< The body's position at packing time.
    std::int32_t top = 0;
};
static_assert(limits::max_body_count < 1U << 22U);

/// The grid for one size class, packed by a counting sort. After packing, a body keeps its slot
/// while it stays within half a cell of its packed position; otherwise it moves to the overflow
/// lists.
class GridLevel {
public:
    GridLevel() = default;
    GridLevel(GridLevel&&) = default; // Not copyable, because `arrays_` points into the vectors.

    /// Packs every live body that fits in a cell. Returns the other live bodies; the span is valid
    /// until the next packing.
    std::span<const PackedBodyId> pack_all_bodies(const BodyTable& bodies, CellShift shift,
                                                  std::vector<std::uint32_t>& keys);
    /// Packs the bodies in `member_indices`. `keys` is scratch memory, as in pack_all_bodies().
    void pack_members(const BodyTable& bodies, CellShift shift, std::vector<std::uint32_t>& keys);
    /// Writes the location of each body to `locations`. The level must be unmodified since packing.
    void write_locations(std::uint32_t level, std::vector<BodyLocation>& locations) const;

    void insert_body(PackedBodyId body, const Rect& rect, BodyLocation& location);
    void move_body(PackedBodyId body, const Rect& rect, BodyLocation& location);
    void remove_body(const BodyLocation& location);

    /// Returns whether nothing has changed since packing.
    [[nodiscard]] bool is_unmodified() const { return modification_cost_ == 0; }
    [[nodiscard]] bool has_overflow() const { return !overflow_lists_.get_nodes().empty(); }
    /// Returns whether there are overflow entries and enough modifications to amortize repacking.
    [[nodiscard]] bool needs_repack() const {
        return has_overflow() && modification_cost_ > arrays_.count / 2 + 32;
    }
    [[nodiscard]] const SortedAabbArrays& get_arrays() const { return arrays_; }
    [[nodiscard]] bool is_empty() const { return arrays_.count == 0 && !has_overflow(); }
    /// An upper bound on the body count.
    [[nodiscard]] std::size_t size() const {
        return arrays_.count + overflow_lists_.get_nodes().size();
    }

    void find_overlaps(const Rect& area, ResultBatch& batch) const {
        if (arrays_.count != 0) {
            kernels_->find_overlaps(arrays_, area, batch);
        }
        find_overflow_overlaps(area, batch);
    }
    void find_overflow_overlaps(const Rect& area, ResultBatch& batch) const {
        if (has_overflow()) {
            overflow_lists_.find_overlaps(arrays_.spatial_hash, arrays_.get_candidate_cells(area),
                                          area, batch);
        }
    }
    /// Queries the bounds of each body of `query_level`, expanded by `margin`, with that body as
    /// `batch.query_body`.
    void query_each_body(const GridLevel& query_level, std::int32_t margin,
                         ResultBatch& batch) const;
    /// See the Kernels members of the same names. Both ignore the overflow lists.
    void find_cast_candidates(const Rect& mover_bounds, const Point& displacement, Point position,
                              CastCandidates& candidates) const {
        (mover_bounds.left == mover_bounds.right ? kernels_->find_ray_candidates
                                                 : kernels_->find_cast_candidates)(
            arrays_, mover_bounds, displacement, position, candidates);
    }
    void find_swept_overlaps(const Rect& mover_bounds, Point displacement, const Rect& area,
                             ResultBatch& batch) const {
        kernels_->find_swept_overlaps(arrays_, mover_bounds, displacement, area, batch);
    }
    /// Finds each overlapping pair once. Requires is_unmodified().
    void find_internal_pairs(ResultBatch& batch) const;

    /// Calls `visitor(packed_id, rect)` for each body of the level.
    template <class Visitor>
    void for_each_body(Visitor&& visitor) const {
        for (std::uint32_t slot = 0; slot < arrays_.count; ++slot) {
            if (arrays_.left[slot] != AabbStatistics::empty_bounds.left) {
                visitor(arrays_.packed_ids[slot], arrays_.get_rect(slot));
            }
        }
        for (const OverflowLists::Node& node : overflow_lists_.get_nodes()) {
            if (node.rect != AabbStatistics::empty_bounds) {
                visitor(node.body, node.rect);
            }
        }
    }

    std::vector<std::uint32_t> member_indices; ///< The input of pack_members().

private:
    template <class BodyIndexGetter>
    std::span<const PackedBodyId> sort_bodies(const BodyTable& bodies,
                                              std::span<const std::uint32_t> keys,
                                              BodyIndexGetter get_body_index);

    const Kernels* kernels_ = &get_best_kernels();
    SortedAabbArrays arrays_;
    OverflowLists overflow_lists_;
    std::size_t modification_cost_ = 0;
    std::vector<std::uint32_t> start_slots_;
    std::vector<PackedBodyId> sorted_ids_;
    AabbColumnStorage columns_;
};

} // namespace choque::detail
