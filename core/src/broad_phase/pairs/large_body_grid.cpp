#include "broad_phase/pairs/large_body_grid.hpp"

#include "broad_phase/pairs/capacity.hpp"

namespace choque::detail {

bool is_large_body_level(const HierarchicalGrid& grid, const GridLevel& level) {
    const CellShift finest_shift = grid.get_levels().front().get_arrays().spatial_hash.shift;
    const CellShift shift = level.get_arrays().spatial_hash.shift;
    return shift.x > finest_shift.x + 2 || shift.y > finest_shift.y + 2;
}

/// Selects a size at which a typical large body spans 1 or 2 cells per axis.
CellShift LargeBodyGrid::select_cell_size(const BodyTable& bodies) const {
    const auto compute_log2 = [](std::int64_t length) {
        return 63 - std::countl_zero<std::uint64_t>(length | 1);
    };
    Point log_size_sums{0, 0};
    for (const PackedBodyId large_body : large_bodies_) {
        const Point size =
            bodies.bounds[unpack_body_index(large_body)].get_size() + lists_.max_small_body_size;
        log_size_sums = log_size_sums + Point{compute_log2(size.x), compute_log2(size.y)};
    }
    return {static_cast<int>(log_size_sums.x / std::ssize(large_bodies_)),
            static_cast<int>(log_size_sums.y / std::ssize(large_bodies_))};
}

template <class Visitor>
void LargeBodyGrid::for_each_key(const Rect& bounds, Visitor visitor) const {
    const SpatialHash spatial_hash = lists_.spatial_hash;
    const CellBlock cells = lists_.get_covered_cells(bounds);
    for (std::int64_t row = cells.row; row < cells.row + cells.row_count; ++row) {
        for (std::int64_t column = cells.column; column < cells.column + cells.column_count;
             ++column) {
            visitor(spatial_hash.compute_key(column, row));
        }
    }
}

bool LargeBodyGrid::collect_large_bodies(const HierarchicalGrid& grid, std::size_t max_count) {
    lists_.max_small_body_size = {0, 0};
    large_bodies_.clear();
    for (const GridLevel& level : grid.get_levels()) {
        if (!is_large_body_level(grid, level)) {
            const Point max_size = level.get_arrays().statistics.max_size;
            lists_.max_small_body_size = {std::max(lists_.max_small_body_size.x, max_size.x),
                                          std::max(lists_.max_small_body_size.y, max_size.y)};
        } else if (large_bodies_.size() + level.size() > max_count) {
            return false;
        } else {
            level.for_each_body([this](PackedBodyId large_body, const Rect& /*rect*/) {
                large_bodies_.push_back(large_body);
            });
        }
    }
    return !large_bodies_.empty();
}

bool LargeBodyGrid::try_build_lists(const BodyTable& bodies, const HierarchicalGrid& grid,
                                    std::size_t max_list_length) {
    constexpr std::size_t min_bodies_per_large_body = 16;
    constexpr std::size_t keys_per_large_body = 2;
    if (!collect_large_bodies(grid, bodies.get_live_count() / min_bodies_per_large_body)) {
        return false;
    }
    lists_.spatial_hash =
        SpatialHash(select_cell_size(bodies), keys_per_large_body * large_bodies_.size());
    list_lengths_.assign(lists_.spatial_hash.key_count, 0);
    std::size_t entry_count = 0;
    for (const PackedBodyId large_body : large_bodies_) {
        for_each_key(bodies.bounds[unpack_body_index(large_body)], [&](std::uint32_t key) {
            ++list_lengths_[key];
            ++entry_count;
        });
        if (entry_count > bodies.get_live_count()) {
            return false;
        }
    }
    lists_.max_list_length = *std::max_element(list_lengths_.begin(), list_lengths_.end());
    if (lists_.max_list_length > max_list_length) {
        return false;
    }
    fill_lists(bodies);
    return true;
}

void LargeBodyGrid::fill_lists(const BodyTable& bodies) {
    constexpr std::uint32_t lane_count = LargeBodyBlock::lane_count;
    start_blocks_.resize(list_lengths_.size() + 1);
    for (std::size_t key = 0; key < list_lengths_.size(); ++key) {
        start_blocks_[key + 1] =
            start_blocks_[key] +
            (std::exchange(list_lengths_[key], 0) + lane_count - 1) / lane_count;
    }
    LargeBodyBlock empty_block{};
    empty_block.left.fill(AabbStatistics::empty_bounds.left);
    resize_with_headroom(blocks_, start_blocks_.back());
    std::fill(blocks_.begin(), blocks_.end(), empty_block);
    lists_.starts = start_blocks_.data();
    lists_.blocks = blocks_.data();

    std::sort(large_bodies_.begin(), large_bodies_.end());
    for (const PackedBodyId large_body : large_bodies_) {
        const Rect rect = bodies.bounds[unpack_body_index(large_body)];
        for_each_key(rect, [&](std::uint32_t key) {
            const std::uint32_t list_index = list_lengths_[key]++;
            LargeBodyBlock& block = blocks_[start_blocks_[key] + list_index / lane_count];
            const std::uint32_t lane = list_index % lane_count;
            block.left[lane] = rect.left;
            block.top[lane] = rect.top;
            block.right[lane] = rect.right;
            block.bottom[lane] = rect.bottom;
            block.ids_or_markers[lane] = static_cast<std::int32_t>(large_body);
        });
    }
}

} // namespace choque::detail
