#include "fuzzing/tile_list.hpp"

#include <choque/error.hpp>
#include <choque/move_test_case.hpp>

#include <cmath>
#include <tuple>

namespace choque {
namespace {

// Lower is simpler: compares the number of fractional components, then the Manhattan length.
auto compute_complexity(Vec2 start_position, Vec2 displacement) {
    int fractional_count = 0;
    for (const double component :
         {start_position.x, start_position.y, displacement.x, displacement.y}) {
        fractional_count += static_cast<int>(component != std::round(component));
    }
    return std::tuple(fractional_count, std::abs(displacement.x) + std::abs(displacement.y));
}

class TestCaseMinimizer {
public:
    TestCaseMinimizer(MoveTestCase test_case, const Resolver& resolver)
        : best_case_(std::move(test_case)), resolver_(resolver),
          original_outcome_(run_test_case(best_case_, resolver)) {}

    MoveTestCase minimize_case() && {
        do {
            remove_irrelevant_solids();
        } while (original_outcome_.fault && simplify_move());
        return std::move(best_case_);
    }

private:
    bool try_candidate(MoveTestCase candidate) {
        try {
            const TestCaseResult outcome = run_test_case(candidate, resolver_);
            const bool has_same_outcome =
                original_outcome_.fault
                    ? outcome.fault && outcome.fault->kind == original_outcome_.fault->kind
                    : !outcome.fault && outcome.position == original_outcome_.position;
            if (has_same_outcome) {
                best_case_ = std::move(candidate);
            }
            return has_same_outcome;
        } catch (const Error& error) {
            if (error.get_code() == ErrorCode::resolver_failure) {
                throw;
            }
            return false; // The candidate exceeds the world limits.
        }
    }

    // Delta debugging: tries removing each half of `items`, then each quarter, down to single
    // items.
    template <class Item, class CaseBuilder>
    void minimize_list(std::vector<Item> items, const CaseBuilder& build_case) {
        for (auto chunk_size = std::ssize(items); chunk_size > 0; chunk_size /= 2) {
            for (std::ptrdiff_t chunk_start = 0; chunk_start < std::ssize(items);) {
                std::vector<Item> remaining_items = items;
                remaining_items.erase(remaining_items.begin() + chunk_start,
                                      remaining_items.begin() +
                                          std::min(chunk_start + chunk_size, std::ssize(items)));
                if (try_candidate(build_case(remaining_items))) {
                    items = std::move(remaining_items);
                } else {
                    chunk_start += chunk_size;
                }
            }
        }
    }

    void remove_irrelevant_solids() {
        minimize_list(best_case_.other_bodies,
                      [&](const std::vector<BodyDefinition>& other_bodies) {
                          MoveTestCase candidate = best_case_;
                          candidate.other_bodies = other_bodies;
                          return candidate;
                      });
        const std::vector<TileMap> maps = best_case_.tile_maps;
        minimize_list(fuzzing::list_tiles(maps), [&](const std::vector<Target>& tiles) {
            MoveTestCase candidate = best_case_;
            candidate.tile_maps = fuzzing::build_tile_map_subset(maps, tiles);
            return candidate;
        });
    }

    bool try_simpler_move(Vec2 start_position, Vec2 displacement) {
        if (compute_complexity(start_position, displacement) >=
            compute_complexity(get_shape_position(best_case_.moving_body.shape),
                               best_case_.displacement)) {
            return false;
        }
        MoveTestCase candidate = best_case_;
        candidate.moving_body.shape = placed_at(candidate.moving_body.shape, start_position);
        candidate.displacement = displacement;
        return try_candidate(std::move(candidate));
    }

    // Rounds the move on `axis`, or shortens it at its end or its start. Reductions are at least 1
    // px.
    bool simplify_axis(double Vec2::* axis) {
        const Vec2 start_position = get_shape_position(best_case_.moving_body.shape);
        const Vec2 displacement = best_case_.displacement;
        const auto try_axis = [&](double start, double distance) {
            Vec2 new_position = start_position;
            Vec2 new_displacement = displacement;
            new_position.*axis = start;
            new_displacement.*axis = distance;
            return try_simpler_move(new_position, new_displacement);
        };
        for (const double start : {std::floor(start_position.*axis),
                                   std::ceil(start_position.*axis), start_position.*axis}) {
            if (try_axis(start, std::floor(displacement.*axis)) ||
                try_axis(start, std::ceil(displacement.*axis))) {
                return true;
            }
        }
        for (auto reduction = static_cast<int>(displacement.*axis); reduction != 0;
             reduction /= 2) {
            if (try_axis(start_position.*axis, displacement.*axis - reduction) ||
                try_axis(start_position.*axis + reduction, displacement.*axis - reduction)) {
                return true;
            }
        }
        return false;
    }

    bool simplify_move() {
        bool has_simplified = false;
        while (simplify_axis(&Vec2::x) || simplify_axis(&Vec2::y)) {
            has_simplified = true;
        }
        return has_simplified;
    }

    MoveTestCase best_case_;
    const Resolver& resolver_;
    TestCaseResult original_outcome_;
};

} // namespace

MoveTestCase minimize_test_case(MoveTestCase test_case, const Resolver& resolver) {
    return TestCaseMinimizer(std::move(test_case), resolver).minimize_case();
}

} // namespace choque
