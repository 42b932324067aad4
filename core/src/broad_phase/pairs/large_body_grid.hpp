#pragma once

#include "broad_phase/hierarchical_grid.hpp"

namespace choque::detail {

/// Returns whether `level` holds large bodies: those over 4 of the finest cells wide or tall.
bool is_large_body_level(const HierarchicalGrid& grid, const GridLevel& level);

/// A coarse grid that lists each large body in every cell from which another body may overlap it.
class LargeBodyGrid {
public:
    /// Returns false, leaving the grid invalid, if the lists would be too long to be faster: in
    /// total, or any one longer than `max_list_length`.
    bool try_build_lists(const BodyTable& bodies, const HierarchicalGrid& grid,
                         std::size_t max_list_length);

    /// Sorted by body index. A large body's ordinal is its index in this span.
    [[nodiscard]] std::span<const PackedBodyId> get_large_bodies() const { return large_bodies_; }
    [[nodiscard]] const LargeBodyLists& get_lists() const { return lists_; }

private:
    bool collect_large_bodies(const HierarchicalGrid& grid, std::size_t max_count);
    [[nodiscard]] CellShift select_cell_size(const BodyTable& bodies) const;
    template <class Visitor>
    void for_each_key(const Rect& bounds, Visitor visitor) const;
    void fill_lists(const BodyTable& bodies);

    std::vector<PackedBodyId> large_bodies_;
    LargeBodyLists lists_;
    std::vector<std::uint32_t> list_lengths_;
    std::vector<std::uint32_t> start_blocks_;
    std::vector<LargeBodyBlock> blocks_;
};

} // namespace choque::detail
