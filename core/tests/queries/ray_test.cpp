#include "queries/mutating_world_fixture.hpp"
#include "support/printers.hpp"
#include "support/reference.hpp"

#include <gtest/gtest.h>

namespace choque::testing {
namespace {

/// Runs `run_cast` against each body in isolation and returns the hits, nearest first.
template <class CastFunction>
std::vector<Hit> compute_reference_hits(const World& world, CastFunction run_cast) {
    std::vector<Hit> hits;
    World single_body_world;
    const BodyId proxy_body = single_body_world.add(Box{0, 0, 1, 1});
    for (const BodyId body : world.bodies()) {
        single_body_world.set_shape(proxy_body, world.shape(body));
        if (const std::optional<Hit> hit = run_cast(single_body_world)) {
            hits.push_back(*hit);
            hits.back().target.body = body;
        }
    }
    std::stable_sort(hits.begin(), hits.end(),
                     [](const Hit& a, const Hit& b) { return a.fraction < b.fraction; });
    return hits;
}

void expect_nearest_hit(const std::optional<Hit>& hit, const std::vector<Hit>& expected_hits) {
    ASSERT_EQ(hit.has_value(), !expected_hits.empty());
    if (hit) {
        EXPECT_DOUBLE_EQ(hit->fraction, expected_hits.front().fraction);
        EXPECT_NE(std::find(expected_hits.begin(), expected_hits.end(), *hit), expected_hits.end());
    }
}

TEST(Rays, MatchBruteForceAmongBodies) {
    const QueryOptions query_options{.triggers = true};
    std::vector<Hit> hits;
    for (const Distribution distribution : distributions) {
        MutatingWorldFixture fixture(distribution, 200, 21);
        for (int iteration = 0; iteration < 60 && !HasFailure(); ++iteration) {
            fixture.apply_random_mutations();
            const Vec2 origin = fixture.generate_position() + fixture.rng.generate_point(-60, 60);
            Vec2 displacement = fixture.generate_position() - origin;
            displacement =
                fixture.rng.pick_value({displacement, displacement, Vec2{displacement.x, 0},
                                        Vec2{0, displacement.y}, Vec2{}});
            SCOPED_TRACE(::testing::Message()
                         << static_cast<int>(distribution) << origin << displacement);
            const std::vector<Hit> expected =
                compute_reference_hits(fixture.world, [&](const World& single_body_world) {
                    return single_body_world.ray(origin, displacement);
                });
            expect_nearest_hit(fixture.world.ray(origin, displacement, query_options), expected);
            EXPECT_EQ(fixture.world.ray_any(origin, displacement, query_options),
                      !expected.empty());
            fixture.world.ray_all(origin, displacement, hits, query_options);
            EXPECT_TRUE(
                std::is_permutation(hits.begin(), hits.end(), expected.begin(), expected.end()));
            EXPECT_EQ(fixture.world.ray(origin, displacement, query_options),
                      hits.empty() ? std::nullopt : std::optional(hits.front()));

            const Shape shape = fixture.rng.generate_box_or_circle(origin, 30);
            const Vec2 cast_displacement = fixture.rng.generate_point(-700, 700);
            expect_nearest_hit(
                fixture.world.cast(shape, cast_displacement, query_options),
                compute_reference_hits(fixture.world, [&](const World& single_body_world) {
                    return single_body_world.cast(shape, cast_displacement);
                }));
        }
    }
}

// Integer coordinates make many rays collinear with an edge or tied in distance.
TEST(Rays, MatchBruteForceAmongDefaultBoxes) {
    RandomGenerator rng(8);
    for (const int half_extent : {120, 600, 6000}) {
        World world;
        for (int i = 0; i < 500; ++i) {
            const Vec2 position = rng.generate_point(-half_extent, half_extent);
            world.add(Box{position.x, position.y, rng.generate_pixels(4, 32),
                          rng.generate_pixels(4, 32)});
        }
        const std::vector<BodyId> bodies = world.bodies();
        for (int iteration = 0; iteration < 250 && !HasFailure(); ++iteration) {
            const BodyId source_body = bodies[rng.generate_int(0, 499)];
            world.set_position(source_body,
                               world.position(source_body) + rng.generate_point(-9, 9));
            const Vec2 origin = world.position(source_body) + rng.generate_point(-3, 3);
            const Vec2 direction{1.0 * rng.generate_int(-3, 3), 1.0 * rng.generate_int(-3, 3)};
            const Vec2 displacement =
                rng.pick_value({direction * 16, direction * 300'000,
                                rng.generate_point(-half_extent, half_extent)});
            SCOPED_TRACE(::testing::Message() << half_extent << origin << displacement);
            // A filter disables the fast path for every body.
            const auto is_other_body = [&](const Target& target) {
                return target.body != source_body;
            };
            std::vector<Hit> expected =
                compute_reference_hits(world, [&](const World& single_body_world) {
                    return single_body_world.ray(origin, displacement,
                                                 {.filter = [](const Target&) { return true; }});
                });
            expect_nearest_hit(world.ray(origin, displacement), expected);
            std::erase_if(expected, [&](const Hit& hit) { return !is_other_body(hit.target); });
            expect_nearest_hit(world.ray(origin, displacement, {.ignore = source_body}), expected);
            EXPECT_EQ(world.ray(origin, displacement, {.ignore = source_body}),
                      world.ray(origin, displacement, {.filter = is_other_body}));
        }
    }
}

TEST(Rays, RayAndCastHitsMatchReferenceGeometry) {
    RandomGenerator rng(4);
    for (int iteration = 0; iteration < 4000 && !HasFailure(); ++iteration) {
        World world;
        const Shape obstacle = rng.generate_shape(rng.generate_point(-6, 6), 8);
        world.add(obstacle);
        const Vec2 origin = rng.generate_point(-12, 12);
        const Vec2 displacement = rng.generate_point(-20, 20);
        const bool is_ray = rng.is_one_in(2);
        const Shape shape =
            is_ray ? Circle{origin.x, origin.y, 0} : rng.generate_box_or_circle(origin, 6);
        const std::optional<Hit> hit =
            is_ray ? world.ray(origin, displacement) : world.cast(shape, displacement);
        ASSERT_EQ(hit.has_value(),
                  reference_overlaps(ReferenceShape(shape).compute_swept_shape(displacement),
                                     ReferenceShape(obstacle)))
            << iteration;
        if (hit && hit->normal != Vec2{}) {
            const Circle contact_circle{hit->point.x, hit->point.y, 2 * subpixel};
            EXPECT_TRUE(
                reference_overlaps(ReferenceShape(contact_circle), ReferenceShape(obstacle)))
                << iteration;
            EXPECT_LT(dot(hit->normal, displacement), 0) << iteration;
            EXPECT_LT(length(hit->position - origin - displacement * hit->fraction), 1e-9)
                << iteration;
            const Vec2 separated_position = hit->position + hit->normal * (2 * subpixel);
            EXPECT_FALSE(reference_overlaps(ReferenceShape(placed_at(shape, separated_position)),
                                            ReferenceShape(obstacle)))
                << iteration;
        }
    }
}

TEST(Rays, AreExactAcrossFullCoordinateRange) {
    World world;
    const BodyId distant_body = world.add(Box{1'999'990, 1'999'000, 5, 1000});
    world.set_tile({-100, 5000}, solid_tile);
    const std::optional<Hit> hit = world.ray({-2e6, -1'999'999.3}, {4e6, 3'999'998.1});
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->target.body, distant_body);
    EXPECT_EQ(hit->position.x, 1'999'990);
    EXPECT_EQ(hit->normal, (Vec2{-1, 0}));
    EXPECT_EQ(world.ray({-1590, -2e6}, {0, 4e6}).value().position, (Vec2{-1590, 75'000}));
}

TEST(Rays, RespectQueryOptions) {
    World world(TileMap::from_rows({"0001"}, {16, 16}));
    const BodyId source_body = world.add(Box{0, 0, 8, 16});
    const BodyId trigger_body = world.add(Circle{16, 8, 2}, {.kind = Kind::trigger});
    const BodyId layer_two_body = world.add(Box{24, 0, 2, 16}, {.layers = 2});
    world.add(Box{32, 0, 2, 16}, {.one_way = OneWay::right});
    const auto get_first_target = [&](const QueryOptions& options) {
        return world.ray({4, 8}, {100, 0}, options).value().target;
    };
    EXPECT_EQ(get_first_target({}).body, source_body);
    EXPECT_EQ(get_first_target({.ignore = source_body}).body, layer_two_body);
    EXPECT_EQ(get_first_target({.triggers = true, .ignore = source_body}).body, trigger_body);
    EXPECT_EQ(get_first_target({.mask = 1, .ignore = source_body}),
              (Target{.cell = {3, 0}, .tile = solid_tile}));
    const auto accept_tiles = [](const Target& target) { return target.is_tile(); };
    EXPECT_TRUE(get_first_target({.filter = accept_tiles}).is_tile());
    const auto reject_all = [](const Target& /*target*/) { return false; };
    EXPECT_FALSE(world.ray_any({4, 8}, {100, 0}, {.filter = reject_all}));
    EXPECT_EQ(world.ray({40, 8}, {-100, 0}).value().position.x, 34);
}

TEST(Rays, RejectInvalidArguments) {
    const World world;
    std::vector<Target> results;
    EXPECT_THROW((void)world.ray({std::nan(""), 0}, {1, 0}), Error);
    EXPECT_THROW((void)world.ray({1e6, 0}, {1.1e6, 0}), Error);
    EXPECT_THROW((void)world.cast(Box{0, 0, 1, 1}, {20'000, 0}), Error);
    EXPECT_THROW((void)world.cast(Polygon{{{0, 0}, {1, 1}}}, {1, 0}), Error);
    EXPECT_THROW(world.query(Box{0, 0, 0, 1}, results), Error);
    EXPECT_THROW(world.query(Vec2{3e6, 0}, results), Error);
}

} // namespace
} // namespace choque::testing
