#include "support/printers.hpp"
#include "support/random_generator.hpp"
#include "support/reference.hpp"

#include <gtest/gtest.h>

namespace choque::testing {
namespace {

/// Solid tiles, half tiles and slopes in every orientation, centered on the origin.
struct MixedTilesFixture {
    MixedTilesFixture(RandomGenerator& rng, bool is_solid_only) {
        TileMap tiles({16, 16});
        std::vector<Tile> palette(4, solid_tile);
        for (int flip = 0; flip < 8 && !is_solid_only; ++flip) {
            const Polygon slope{{{0, 16}, {16, 0}, {16, 16}}};
            const Polygon half_tile{{{0, 8}, {16, 8}, {16, 16}, {0, 16}}};
            palette.push_back(
                tiles.add_kind(flipped({.polygons = {flip < 4 ? slope : half_tile}}, {16, 16},
                                       {flip % 2 == 1, flip % 4 >= 2, flip > 4 && flip % 2 == 1})));
        }
        for (int index = 0; index < 64; ++index) {
            const Cell cell{index % 8 - 4, index / 8 - 4};
            if (rng.generate_int(0, 9) < 4) {
                tiles.set(cell, palette[rng.generate_int(0, static_cast<int>(palette.size()) - 1)]);
                const Shape shape = tiles.shapes_at(cell).front();
                const Box box = get_shape_bounds(shape);
                const auto* polygon = std::get_if<Polygon>(&shape);
                cell_polygons[index] = polygon != nullptr
                                           ? polygon->points
                                           : std::vector<Vec2>{{box.x, box.y},
                                                               {box.x + box.w, box.y},
                                                               {box.x + box.w, box.y + box.h},
                                                               {box.x, box.y + box.h}};
                tile_shapes.emplace_back(shape, Target{.cell = cell, .tile = tiles.at(cell)});
            }
        }
        world.set_tiles(tiles);
    }

    /// Requires that (`x`, `y`) is not on an edge.
    [[nodiscard]] bool is_inside_tile(double x, double y) const {
        if (std::abs(x) > 64 || std::abs(y) > 64) {
            return false;
        }
        const auto& points =
            cell_polygons[static_cast<int>(y / 16 + 4) * 8 + static_cast<int>(x / 16 + 4)];
        int orientation_sum = 0;
        for (std::size_t index = 0; index < points.size(); ++index) {
            const Vec2 a = points[index];
            const Vec2 b = points[(index + 1) % points.size()];
            orientation_sum += (b.x - a.x) * (y - a.y) > (b.y - a.y) * (x - a.x) ? 1 : -1;
        }
        return orientation_sum != 0 && std::abs(orientation_sum) == std::ssize(points);
    }
    /// Returns whether tiles cover all eight octants around `position`.
    [[nodiscard]] bool is_interior_point(Vec2 position) const {
        for (int octant = 0; octant < 8; ++octant) {
            const double x = (octant & 1 ? 1e-7 : -1e-7) * (octant & 4 ? 2 : 1);
            const double y = (octant & 2 ? 1e-7 : -1e-7) * (octant & 4 ? 1 : 2);
            if (!is_inside_tile(position.x + x, position.y + y)) {
                return false;
            }
        }
        return true;
    }

    World world;
    std::array<std::vector<Vec2>, 64> cell_polygons;
    std::vector<std::pair<Shape, Target>> tile_shapes;
};

/// Returns multiples of 4 px, so that rays often run along tile seams and through corners.
Vec2 generate_grid_point(RandomGenerator& rng, int max_multiple) {
    return {4.0 * rng.generate_int(-max_multiple, max_multiple),
            4.0 * rng.generate_int(-max_multiple, max_multiple)};
}

TEST(TileQueries, RaysAndPointsTreatAdjacentTilesAsOneSurface) {
    constexpr int sample_count = 1024;
    RandomGenerator rng(9);
    std::vector<Target> results;
    std::vector<Hit> hits;
    for (int map_index = 0; map_index < 40; ++map_index) {
        const MixedTilesFixture fixture(rng, map_index % 2 == 0);
        for (int iteration = 0; iteration < 100 && !HasFailure(); ++iteration) {
            const Vec2 origin = generate_grid_point(rng, 17);
            Vec2 displacement = generate_grid_point(rng, 10);
            displacement = rng.pick_value(
                {displacement, displacement, Vec2{displacement.x, 0}, Vec2{0, displacement.y},
                 Vec2{displacement.x, displacement.x}, Vec2{displacement.x, -displacement.x}});
            SCOPED_TRACE(::testing::Message() << map_index << origin << displacement);
            int first_interior_sample = 0;
            while (first_interior_sample <= sample_count &&
                   !fixture.is_interior_point(
                       origin + displacement * (1.0 * first_interior_sample / sample_count))) {
                ++first_interior_sample;
            }
            fixture.world.query(origin, results);
            EXPECT_EQ(results.empty(), first_interior_sample != 0);

            const std::optional<Hit> hit = fixture.world.ray(origin, displacement);
            fixture.world.ray_all(origin, displacement, hits);
            EXPECT_EQ(hit, hits.empty() ? std::nullopt : std::optional(hits.front()));
            ASSERT_EQ(hit.has_value(), first_interior_sample <= sample_count);
            if (hit) {
                EXPECT_NEAR(hit->fraction * sample_count, first_interior_sample - 0.5, 0.5);
                EXPECT_EQ(hit->normal == Vec2{}, first_interior_sample == 0);
            }
        }
    }
}

TEST(TileQueries, ShapesAndCastsMatchBruteForce) {
    RandomGenerator rng(2);
    std::vector<Target> results;
    for (int map_index = 0; map_index < 12; ++map_index) {
        const MixedTilesFixture fixture(rng, false);
        for (int iteration = 0; iteration < 60 && !HasFailure(); ++iteration) {
            const Shape shape = rng.generate_box_or_circle(rng.generate_point(-100, 100), 20);
            const Vec2 displacement = rng.generate_point(-200, 200);
            std::vector<Target> expected_targets;
            double min_fraction = 1;
            for (const auto& [tile_shape, target] : fixture.tile_shapes) {
                if (reference_overlaps(ReferenceShape(shape), ReferenceShape(tile_shape))) {
                    expected_targets.push_back(target);
                }
                World single_body_world;
                single_body_world.add(tile_shape);
                min_fraction =
                    std::min(min_fraction,
                             single_body_world.cast(shape, displacement).value_or(Hit{1}).fraction);
            }
            fixture.world.query(shape, results);
            EXPECT_EQ(results, expected_targets);
            EXPECT_DOUBLE_EQ(fixture.world.cast(shape, displacement).value_or(Hit{1}).fraction,
                             min_fraction);
        }
    }
}

TEST(TileQueries, HiddenFaceProducesNoNormal) {
    const World world(TileMap::from_rows({"0011", "0011", "1111"}, {16, 16}));
    for (const Vec2 displacement : {Vec2{40, 0}, Vec2{40, 40}, Vec2{40, -40}}) {
        const Hit hit = world.ray(Vec2{32, 16} - displacement * 0.25, displacement).value();
        EXPECT_EQ(hit.point, (Vec2{32, 16}));
        EXPECT_EQ(hit.normal, (Vec2{-1, 0}));
    }
    EXPECT_EQ(world.ray({8, 24}, {16, 16}).value().normal, (Vec2{0, -1}));
    EXPECT_EQ(world.cast(Box{0, 22, 10, 10}, {100, 0}).value().position, (Vec2{22, 22}));
    EXPECT_FALSE(world.ray({-8, 32}, {30, 0})) << "along the floor is only touching";
}

TEST(TileQueries, RayAllReturnsEachTileEntered) {
    World world(TileMap::from_rows({"0111011", "0111011"}, {16, 16}));
    const BodyId box_body = world.add(Box{66, 0, 8, 32});
    std::vector<Hit> hits;
    for (const double y : {5.0, 16.0}) {
        world.ray_all({0, y}, {200, 0}, hits);
        std::vector<double> entry_xs;
        for (const Hit& hit : hits) {
            entry_xs.push_back(hit.point.x);
            EXPECT_EQ(hit.normal, (Vec2{-1, 0}));
        }
        ASSERT_EQ(entry_xs, (std::vector<double>{16, 32, 48, 66, 80, 96}));
        EXPECT_EQ(hits[3].target.body, box_body);
    }
}

TEST(TileQueries, RayAllMatchesBruteForce) {
    RandomGenerator rng(5);
    std::vector<Hit> hits;
    for (int map_index = 0; map_index < 10; ++map_index) {
        const MixedTilesFixture fixture(rng, false);
        for (int iteration = 0; iteration < 30; ++iteration) {
            // The odd offset keeps the ray off the seams between tiles.
            const Vec2 origin = rng.generate_point(-60, 60) * 2 + Vec2{subpixel, 3 * subpixel};
            const Vec2 displacement = rng.generate_point(-60, 60) * 2;
            std::vector<Target> expected_targets;
            for (const auto& [tile_shape, target] : fixture.tile_shapes) {
                const ReferenceShape ray =
                    ReferenceShape(Circle{origin.x, origin.y, 0}).compute_swept_shape(displacement);
                if (reference_overlaps(ray, ReferenceShape(tile_shape))) {
                    expected_targets.push_back(target);
                }
            }
            fixture.world.ray_all(origin, displacement, hits);
            ASSERT_TRUE(std::ranges::is_permutation(hits, expected_targets, {}, &Hit::target));
            ASSERT_TRUE(std::ranges::is_sorted(hits, {}, &Hit::fraction));
        }
    }
}

TEST(TileQueries, OneWayTilesBlockOnlyFromOpenSide) {
    TileMap tiles({16, 16});
    const Tile one_way_tile = tiles.add_kind({.one_way = OneWay::up});
    tiles.set_row({0, 0}, std::vector{one_way_tile, one_way_tile});
    const World world(tiles);
    for (const double x : {5.0, 16.0}) {
        EXPECT_EQ(world.ray({x, -9}, {0, 30}).value().normal, (Vec2{0, -1}));
        EXPECT_FALSE(world.ray({x, 30}, {0, -50}));
        EXPECT_FALSE(world.ray({x, 4}, {0, 30})) << "from within";
        EXPECT_EQ(world.cast(Circle{x, -9, 2}, {0, 30}).value().position.y, -2);
        EXPECT_FALSE(world.cast(Box{x, 30, 4, 4}, {0, -50}));
    }
    EXPECT_FALSE(world.ray({-9, 8}, {60, 0}));
}

TEST(TileQueries, SortsTilesByMapRowAndColumnBeforeBodies) {
    World world(TileMap::from_rows({"01", "10"}, {16, 16}));
    world.set_tiles(TileMap::from_rows({"1"}, {8, 8}), 1);
    const BodyId body = world.add(Circle{4, 4, 2});
    std::vector<Target> results;
    world.query(Box{0, 0, 32, 32}, results);
    EXPECT_EQ(results, (std::vector<Target>{{.cell = {1, 0}, .tile = solid_tile},
                                            {.cell = {0, 1}, .tile = solid_tile},
                                            {.map = 1, .tile = solid_tile},
                                            {.body = body}}));
}

} // namespace
} // namespace choque::testing
