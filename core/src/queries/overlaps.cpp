#include "narrow_phase/minkowski_difference.hpp"
#include "queries/tile_junction.hpp"

#include <choque/world.hpp>

#include <numeric>

namespace choque::detail {
namespace {

/// Reports a tile with several shapes only once.
void add_unique_tile(const Target& tile, std::vector<Target>& results) {
    if (results.empty() || results.back() != tile) {
        results.push_back(tile);
    }
}

[[gnu::noinline]] void find_tiles(const QueryFilter& query_filter, std::uint16_t map_index,
                                  CellRange cells, const FixedShapeView& fixed_shape,
                                  std::vector<Target>& results) {
    query_filter.for_each_tile_shape(
        map_index, cells,
        [&](const FixedShapeView& tile_shape, const Target& tile, const TileKind&) {
            if (shapes_overlap(fixed_shape, tile_shape) && query_filter.options.filter(tile)) {
                add_unique_tile(tile, results);
            }
        });
}

[[gnu::noinline]] void test_body(const QueryFilter& query_filter, const FixedShapeView& fixed_shape,
                                 std::uint32_t index, std::vector<Target>& results) {
    const BodyTable& bodies = query_filter.world.bodies;
    const Target target{.body = bodies.get_id(index)};
    if (query_filter.accepts_body(index) && shapes_overlap(fixed_shape, bodies.get_shape(index)) &&
        query_filter.options.filter(target)) {
        results.push_back(target);
    }
}

/// Radix sorts the bodies starting at `first_index` by body index, in two passes. Uses the end of
/// `results` as scratch memory, so a reused vector needs no allocation.
[[gnu::noinline]] void sort_bodies(std::vector<Target>& results, std::size_t first_index) {
    constexpr int digit_bits = 11;
    static_assert(limits::max_body_count <= 1U << 2 * digit_bits);
    const std::size_t count = results.size() - first_index;
    results.resize(first_index + 2 * count);
    std::span source(results.data() + first_index, count);
    std::span destination(results.data() + first_index + count, count);
    for (const int shift : {0, digit_bits}) {
        const auto get_digit = [shift](const Target& target) {
            return (target.body.index >> shift) % (1U << digit_bits);
        };
        std::array<std::uint32_t, 1U << digit_bits> offsets{};
        for (const Target& target : source) {
            ++offsets[get_digit(target)];
        }
        std::exclusive_scan(offsets.begin(), offsets.end(), offsets.begin(), 0U);
        for (const Target& target : source) {
            destination[offsets[get_digit(target)]++].body = target.body;
        }
        std::swap(source, destination);
    }
    results.resize(first_index + count);
}

void find_bodies(const QueryFilter& query_filter, const FixedShapeView& fixed_shape,
                 std::vector<Target>& results) {
    if (!query_filter.can_accept_any_body()) {
        return;
    }
    const BodyTable& bodies = query_filter.world.bodies;
    const std::size_t tile_count = results.size();
    const bool can_use_fast_path =
        fixed_shape.type == ShapeType::box && query_filter.accepts_plain_bodies();
    // A nonzero masked generation selects the fast path. A mask of 0 disables it.
    const std::uint32_t generation_mask = can_use_fast_path ? ~0U : 0;
    const auto process_body = [&, generation_mask,
                               ignored_body = query_filter.options.ignore](PackedBodyId packed_id) {
        const BodyId plain_body = unpack_body_id(packed_id);
        if ((plain_body.generation & generation_mask) != 0 && plain_body != ignored_body)
            [[likely]] {
            results.emplace_back().body = plain_body;
        } else {
            test_body(query_filter, fixed_shape, plain_body.index, results);
        }
    };
    if (!query_filter.world.broad_phase.for_each_overlapping_body(bodies, fixed_shape.bounds,
                                                                  process_body)) {
        sort_bodies(results, tile_count);
    }
}

void find_overlapping_targets(const QueryFilter& query_filter, const FixedShapeView& fixed_shape,
                              std::vector<Target>& results) {
    results.clear();
    query_filter.for_each_map([&](std::uint16_t map_index, const TileStore& store) {
        find_tiles(query_filter, map_index, store.get_cell_range(fixed_shape.bounds), fixed_shape,
                   results);
    });
    find_bodies(query_filter, fixed_shape, results);
}

[[gnu::noinline]] void find_targets_in_shape(const QueryFilter& query_filter, const Shape& shape,
                                             std::vector<Target>& results) {
    find_overlapping_targets(query_filter, to_checked_shape(shape, "query: shape"), results);
}

} // namespace
} // namespace choque::detail

namespace choque {

void World::query(Vec2 point, std::vector<Target>& results, const QueryOptions& options) const {
    using namespace detail;
    const Point position = to_checked_point(point, "query: point");
    const QueryFilter query_filter{*data_, options};
    results.clear();
    query_filter.for_each_map([&](std::uint16_t map_index, const TileStore& /*store*/) {
        const TileJunction tile_junction(query_filter, map_index, position, true);
        if (tile_junction.is_enclosed()) {
            for (const TileJunction::TileShape& tile_shape : tile_junction.get_shapes()) {
                add_unique_tile(tile_shape.target, results);
            }
        }
    });
    find_bodies(query_filter, make_point_shape(position), results);
}

[[gnu::flatten]] void World::query(const Shape& shape, std::vector<Target>& results,
                                   const QueryOptions& options) const {
    using namespace detail;
    const QueryFilter query_filter{*data_, options};
    // Boxes are the common case, and this branch makes the shape type a compile-time constant.
    FixedShapeView box;
    if (std::holds_alternative<Box>(shape) &&
        round_box(std::get<Box>(shape), box.bounds) == nullptr) {
        find_overlapping_targets(query_filter, box, results);
    } else {
        find_targets_in_shape(query_filter, shape, results);
    }
}

PairCounts World::overlapping_pairs(std::vector<BodyPair>& pairs) const {
    return data_->broad_phase.find_pairs(data_->bodies, pairs);
}

std::vector<BroadPhaseCell> World::broad_phase_cells(const Box& area) const {
    // A viewport may extend beyond the coordinate limits.
    if (!std::isfinite(area.x + area.w) || !std::isfinite(area.y + area.h)) {
        detail::throw_argument_error("broad_phase_cells: area", detail::format_shape(area),
                                     "finite coordinates");
    }
    const auto to_clamped_subpixels = [](double pixels) {
        constexpr double limit = limits::max_coordinate;
        return static_cast<std::int32_t>(detail::to_subpixels(std::clamp(pixels, -limit, limit)));
    };
    return data_->broad_phase.get_occupied_cells(
        data_->bodies,
        {to_clamped_subpixels(area.x), to_clamped_subpixels(area.y),
         to_clamped_subpixels(area.x + area.w), to_clamped_subpixels(area.y + area.h)});
}

} // namespace choque
