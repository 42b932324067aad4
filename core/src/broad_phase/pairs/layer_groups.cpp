#include "broad_phase/pairs/layer_groups.hpp"

#include <algorithm>

namespace choque::detail {

LayerGroups::Group& LayerGroups::select_group(const BodyAttributes& attributes) {
    const std::span groups(groups_.data(), group_count_);
    auto group = std::ranges::find_if(groups, [&](const Group& candidate) {
        return candidate.layers == attributes.layers && candidate.mask == attributes.mask;
    });
    if (group != groups.end()) {
        return *group;
    }
    if (group_count_ < max_group_count) {
        groups_.resize(std::max(groups_.size(), group_count_ + 1));
        Group& new_group = groups_[group_count_++];
        new_group.layers = attributes.layers;
        new_group.mask = attributes.mask;
        new_group.member_indices.clear();
        return new_group;
    }
    // Prefer a group whose members still ignore each other afterwards.
    group = std::find_if(groups.begin(), groups.end() - 1, [&](const Group& candidate) {
        return ((candidate.layers | attributes.layers) & (candidate.mask | attributes.mask)) == 0;
    });
    group->layers |= attributes.layers;
    group->mask |= attributes.mask;
    return *group;
}

void LayerGroups::find_pairs(const BodyTable& bodies, const HierarchicalGrid& grid,
                             GridSearch& search) {
    group_count_ = 0;
    for (std::uint32_t index = 0; index < bodies.attributes.size(); ++index) {
        if (bodies.attributes[index].is_live) {
            select_group(bodies.attributes[index]).member_indices.push_back(index);
        }
    }
    const std::span groups(groups_.data(), group_count_);
    for (auto group = groups.begin(); group != groups.end(); ++group) {
        const auto can_collide = [&](const Group& other) { return group->can_collide_with(other); };
        if (std::ranges::none_of(groups, can_collide)) {
            continue;
        }
        group->grid.rebuild_from_subset(bodies, group->member_indices, grid);
        if (can_collide(*group)) {
            search.find_internal_pairs(group->grid);
        }
        for (const Group& earlier_group : std::span(groups.begin(), group)) {
            if (can_collide(earlier_group)) {
                search.find_pairs_between(group->grid, earlier_group.grid);
            }
        }
    }
}

} // namespace choque::detail
