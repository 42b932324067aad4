#include "broad_phase/pairs/grid_search.hpp"

#include "broad_phase/pairs/large_body_grid.hpp"

#include <functional>

namespace choque::detail {
namespace {

/// Estimates the number of vector tests for querying `target_level` with each body of
/// `query_level`.
double estimate_query_cost(const GridLevel& query_level, const GridLevel& target_level) {
    const SortedAabbArrays& arrays = target_level.get_arrays();
    const Vec2 cell_size = to_vec2(arrays.spatial_hash.shift.get_cell_size());
    const Vec2 extent =
        to_vec2(Point{arrays.statistics.extent.right, arrays.statistics.extent.bottom} -
                arrays.statistics.extent.get_top_left()) +
        cell_size;
    // Assumes that the average query body is half the max size.
    const Vec2 query_size = to_vec2(query_level.get_arrays().statistics.max_size) * 0.5 +
                            to_vec2(arrays.statistics.max_size) + cell_size;
    const double covered_fraction =
        std::min(query_size.x / extent.x, 1.0) * std::min(query_size.y / extent.y, 1.0);
    constexpr double vectors_per_row = 2;
    return static_cast<double>(query_level.size()) *
           (vectors_per_row * query_size.y / cell_size.y +
            covered_fraction * static_cast<double>(target_level.size()) / 8);
}

/// Finds each pair of a body in `a` and a body in `b` that are less than `margin` apart.
void find_pairs_between_levels(const GridLevel& a, const GridLevel& b, std::int32_t margin,
                               ResultBatch& batch) {
    if (a.size() == 0 || b.size() == 0) {
        return;
    }
    const bool is_a_query_level = estimate_query_cost(a, b) < estimate_query_cost(b, a);
    (is_a_query_level ? b : a).query_each_body(is_a_query_level ? a : b, margin, batch);
}

} // namespace

template <class Search, class... Predicate>
void GridSearch::run_search(Search search, Predicate... should_keep) {
    CallbackBatch batch([this, should_keep...](ResultBatch& full_batch) {
        if (is_complete()) {
            keys_.add_pairs(full_batch, should_keep...);
            // A predicate rejects the second occurrence of each pair.
            result_count_ += full_batch.count / (1 + sizeof...(should_keep));
        }
        full_batch.is_canceled = !is_complete();
    });
    batch.is_canceled = !is_complete();
    search(batch);
    batch.flush();
    test_count_ += batch.test_count;
}

void GridSearch::find_pairs_by_size(const HierarchicalGrid& grid, bool has_large_body) {
    const std::span<const GridLevel> levels = grid.get_levels();
    for (auto level = levels.begin(); level != levels.end(); ++level) {
        for (auto other_level = levels.begin(); other_level <= level; ++other_level) {
            if ((is_large_body_level(grid, *level) || is_large_body_level(grid, *other_level)) !=
                has_large_body) {
                continue;
            }
            const auto search = [&](ResultBatch& batch) {
                find_pairs_between_levels(*level, *other_level, 0, batch);
            };
            if (other_level != level) {
                run_search(search);
            } else if (level->is_unmodified()) {
                run_search([&](ResultBatch& batch) { level->find_internal_pairs(batch); });
            } else {
                run_search(search, std::less());
            }
        }
    }
}

void GridSearch::find_internal_pairs(const HierarchicalGrid& grid, std::int32_t margin) {
    if (margin == 0) {
        find_pairs_by_size(grid, false);
        find_pairs_by_size(grid, true);
        return;
    }
    const std::span<const GridLevel> levels = grid.get_levels();
    for (auto level = levels.begin(); level != levels.end(); ++level) {
        for (auto other_level = levels.begin(); other_level <= level; ++other_level) {
            const auto search = [&](ResultBatch& batch) {
                find_pairs_between_levels(*level, *other_level, 2 * margin, batch);
            };
            other_level != level ? run_search(search) : run_search(search, std::less());
        }
    }
}

void GridSearch::find_pairs_between(const HierarchicalGrid& a, const HierarchicalGrid& b) {
    run_search([&](ResultBatch& batch) {
        for (const GridLevel& level_a : a.get_levels()) {
            for (const GridLevel& level_b : b.get_levels()) {
                find_pairs_between_levels(level_a, level_b, 0, batch);
            }
        }
    });
}

void GridSearch::find_static_neighbors(const HierarchicalGrid& active_grid,
                                       const HierarchicalGrid& grid, std::int32_t margin,
                                       std::span<const std::uint8_t> is_active) {
    run_search(
        [&](ResultBatch& batch) {
            for (const GridLevel& query_level : active_grid.get_levels()) {
                for (const GridLevel& target_level : grid.get_levels()) {
                    target_level.query_each_body(query_level, margin, batch);
                }
            }
        },
        [is_active](PackedBodyId /*query_body*/, PackedBodyId other_body) {
            return is_active[unpack_body_index(other_body)] == 0;
        });
}

} // namespace choque::detail
