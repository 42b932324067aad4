#pragma once

#include "broad_phase/cell_size_selector.hpp"
#include "broad_phase/grid_level.hpp"

namespace choque::detail {

/// Stores every live body in the level for its size. Width and height are classified independently,
/// each class 4 times the previous one, so that a long thin body does not get a huge square cell.
class HierarchicalGrid {
public:
    /// Rebins every body.
    void rebuild_levels(const BodyTable& bodies);
    /// Bins only `body_indices`, with the cell size of `reference_grid`. update_bodies() must not
    /// be called afterwards.
    void rebuild_from_subset(const BodyTable& bodies, std::span<const std::uint32_t> body_indices,
                             const HierarchicalGrid& reference_grid);
    /// Rebins the bodies in `changed_indices`. Requires a previous rebuild_levels().
    void update_bodies(const BodyTable& bodies, std::span<const std::uint32_t> changed_indices);

    /// The finest level is first. Levels may be empty.
    [[nodiscard]] std::span<const GridLevel> get_levels() const { return levels_; }

    /// Adds each body whose bounds overlap `area` to `batch`, exactly once.
    void find_overlaps(const Rect& area, ResultBatch& batch) const {
        for (const GridLevel& level : levels_) {
            level.find_overlaps(area, batch);
        }
    }

    /// Sorts the results in `batch` by body index.
    void sort_results(ResultBatch& batch) const {
        if (batch.count > 1) {
            kernels_->sort_results(batch);
        }
    }

private:
    /// The cell size of a level relative to the finest level, as a power of 4 on each axis.
    struct SizeClass {
        int x;
        int y;
    };
    static constexpr int size_class_count = 16; ///< Per axis. 4^15 subpixels fit any body.

    [[nodiscard]] CellShift get_cell_shift(std::size_t level) const;
    void add_level(const BodyTable& bodies, SizeClass size_class);
    std::uint32_t find_or_add_level(const BodyTable& bodies, const Rect& rect);
    void assign_to_level(const BodyTable& bodies, std::uint32_t body);
    void pack_levels(const BodyTable& bodies, std::size_t first_level);
    void rebin_body(const BodyTable& bodies, std::uint32_t body);
    void repack_level(const BodyTable& bodies, std::uint32_t level);

    const Kernels* kernels_ = &get_best_kernels();
    CellSizeSelector cell_size_selector_;
    CellShift finest_shift_;
    std::vector<GridLevel> levels_ = std::vector<GridLevel>(1);
    std::vector<SizeClass> size_classes_{{0, 0}}; ///< Indexed by level.
    /// The level index plus 1 for each size class, or 0 if the class has no level yet.
    std::array<std::uint16_t, size_class_count * size_class_count> level_by_size_class_{1};
    std::vector<BodyLocation> locations_; ///< Indexed by body. Empty until the first update.
    std::vector<std::uint32_t> scratch_keys_;
};

} // namespace choque::detail
