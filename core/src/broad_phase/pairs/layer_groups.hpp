#pragma once

#include "broad_phase/pairs/grid_search.hpp"

namespace choque::detail {

/// Partitions the bodies by layers and mask, and searches only the pairs of groups that collide.
class LayerGroups {
public:
    /// `grid` must be up to date; it provides the cell size.
    void find_pairs(const BodyTable& bodies, const HierarchicalGrid& grid, GridSearch& search);

private:
    static constexpr std::size_t max_group_count = 32;

    struct Group {
        Layers layers = 0; ///< The union over the members, as is `mask`.
        Layers mask = 0;
        std::vector<std::uint32_t> member_indices;
        HierarchicalGrid grid;

        [[nodiscard]] bool can_collide_with(const Group& other) const {
            return ((layers & other.mask) | (mask & other.layers)) != 0;
        }
    };

    Group& select_group(const BodyAttributes& attributes);

    std::vector<Group> groups_; ///< Never shrinks, so that the grids keep their memory.
    std::size_t group_count_ = 0;
};

} // namespace choque::detail
