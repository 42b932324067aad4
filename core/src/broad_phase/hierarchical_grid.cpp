#include "broad_phase/hierarchical_grid.hpp"

namespace choque::detail {

CellShift HierarchicalGrid::get_cell_shift(std::size_t level) const {
    constexpr int max_shift = 30; // Fits any body.
    return {std::min(finest_shift_.x + 2 * size_classes_[level].x, max_shift),
            std::min(finest_shift_.y + 2 * size_classes_[level].y, max_shift)};
}

void HierarchicalGrid::add_level(const BodyTable& bodies, SizeClass size_class) {
    levels_.resize(size_classes_.size() + 1);
    size_classes_.push_back(size_class);
    levels_.back().pack_members(bodies, get_cell_shift(size_classes_.size() - 1), scratch_keys_);
}

inline std::uint32_t HierarchicalGrid::find_or_add_level(const BodyTable& bodies,
                                                         const Rect& rect) {
    const auto compute_size_class = [](std::int64_t size, int shift) {
        const auto cell_count =
            static_cast<std::uint64_t>(std::max<std::int64_t>(size - 1, 0) >> shift);
        return (64 - std::countl_zero(2 * cell_count + 1)) / 2;
    };
    const SizeClass size_class{compute_size_class(rect.get_size().x, finest_shift_.x),
                               compute_size_class(rect.get_size().y, finest_shift_.y)};
    std::uint16_t& level = level_by_size_class_[size_class.x * size_class_count + size_class.y];
    if (level == 0) [[unlikely]] {
        add_level(bodies, size_class);
        level = static_cast<std::uint16_t>(size_classes_.size());
    }
    return level - 1U;
}

inline void HierarchicalGrid::assign_to_level(const BodyTable& bodies, std::uint32_t body) {
    if (bodies.is_live(body)) {
        const std::uint32_t level = find_or_add_level(bodies, bodies.bounds[body]);
        levels_[level].member_indices.push_back(body);
    }
}

void HierarchicalGrid::pack_levels(const BodyTable& bodies, std::size_t first_level) {
    for (std::size_t level = first_level; level < size_classes_.size(); ++level) {
        levels_[level].pack_members(bodies, get_cell_shift(level), scratch_keys_);
    }
}

void HierarchicalGrid::rebuild_levels(const BodyTable& bodies) {
    locations_.clear();
    finest_shift_ = cell_size_selector_.select_cell_size(bodies);
    // Packing all bodies in one pass is faster only if most fit the finest level. The previous
    // build predicts that.
    const auto has_more_bodies_than_finest = [this](const GridLevel& level) {
        return level.size() > levels_[0].size();
    };
    if (std::ranges::any_of(levels_, has_more_bodies_than_finest)) {
        for (std::uint32_t body = 0; body < bodies.bounds.size(); ++body) {
            assign_to_level(bodies, body);
        }
        pack_levels(bodies, 0);
        return;
    }
    for (const PackedBodyId oversized_body :
         levels_[0].pack_all_bodies(bodies, finest_shift_, scratch_keys_)) {
        assign_to_level(bodies, unpack_body_index(oversized_body));
    }
    pack_levels(bodies, 1);
}

void HierarchicalGrid::rebuild_from_subset(const BodyTable& bodies,
                                           std::span<const std::uint32_t> body_indices,
                                           const HierarchicalGrid& reference_grid) {
    finest_shift_ = reference_grid.finest_shift_;
    for (const std::uint32_t body : body_indices) {
        assign_to_level(bodies, body);
    }
    pack_levels(bodies, 0);
}

void HierarchicalGrid::rebin_body(const BodyTable& bodies, std::uint32_t body) {
    const Rect& rect = bodies.bounds[body];
    const std::uint32_t level =
        bodies.is_live(body) ? find_or_add_level(bodies, rect) : BodyLocation::no_level;
    BodyLocation& location = locations_[body];
    if (level == location.level && level != BodyLocation::no_level) [[likely]] {
        levels_[level].move_body(bodies.get_packed_id(body), rect, location);
        return;
    }
    if (location.level != BodyLocation::no_level) {
        levels_[location.level].remove_body(location);
    }
    location.level = level & BodyLocation::no_level;
    if (level != BodyLocation::no_level) {
        levels_[level].insert_body(bodies.get_packed_id(body), rect, location);
    }
}

void HierarchicalGrid::repack_level(const BodyTable& bodies, std::uint32_t level) {
    GridLevel& grid_level = levels_[level];
    grid_level.for_each_body([&](PackedBodyId body, const Rect& /*rect*/) {
        grid_level.member_indices.push_back(unpack_body_index(body));
    });
    grid_level.pack_members(bodies, get_cell_shift(level), scratch_keys_);
    grid_level.write_locations(level, locations_);
}

void HierarchicalGrid::update_bodies(const BodyTable& bodies,
                                     std::span<const std::uint32_t> changed_indices) {
    if (locations_.size() != bodies.bounds.size()) [[unlikely]] {
        const bool should_write_locations = locations_.empty();
        locations_.resize(bodies.bounds.size());
        for (std::uint32_t level = 0; should_write_locations && level < levels_.size(); ++level) {
            levels_[level].write_locations(level, locations_);
        }
    }
    for (const std::uint32_t body : changed_indices) {
        rebin_body(bodies, body);
    }
    // If level 0 holds over a quarter of the bodies, a full rebuild is worth its cost, and it
    // reselects the cell size.
    bool should_rebuild_all = cell_size_selector_.is_sample_stale(bodies);
    for (std::uint32_t level = 0; level < levels_.size() && !should_rebuild_all; ++level) {
        if (levels_[level].needs_repack()) [[unlikely]] {
            should_rebuild_all = level == 0 && 4 * levels_[0].size() > bodies.bounds.size();
            if (!should_rebuild_all) {
                repack_level(bodies, level);
            }
        }
    }
    if (should_rebuild_all) {
        rebuild_levels(bodies);
    }
}

} // namespace choque::detail
