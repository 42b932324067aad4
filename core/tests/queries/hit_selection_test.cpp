#include "support/printers.hpp"
#include "support/random_world_fixture.hpp"

#include <gtest/gtest.h>

namespace choque::testing {
namespace {

TEST(HitSelection, CastAgreesWithTouchMove) {
    int hit_count = 0;
    for (int seed = 0; seed < 30; ++seed) {
        RandomWorldFixture fixture(seed);
        World& world = fixture.world;
        RandomGenerator& rng = fixture.rng;
        const BodyId body = world.add(Box{0, 0, 1, 1}, {.response = Response::touch});
        // Multiples of a quarter tile produce many exact ties.
        const auto generate_grid_vector = [&](int low, int high) {
            return Vec2{rng.generate_int(low, high) * fixture.tile_size.x / 4,
                        rng.generate_int(low, high) * fixture.tile_size.y / 4};
        };
        for (int iteration = 0; iteration < 400; ++iteration) {
            const Vec2 position = generate_grid_vector(4, 60);
            const Vec2 size = generate_grid_vector(1, 4);
            const Vec2 displacement = generate_grid_vector(-4, 4) * rng.pick_value({1.0, 1.0, 6.0});
            const Shape shape = rng.is_one_in(4) ? Shape(Circle{position.x, position.y, size.x})
                                                 : Box{position.x, position.y, size.x, size.y};
            SCOPED_TRACE(::testing::Message() << "seed " << seed << position << displacement);
            world.set_shape(body, shape);
            const std::optional<Hit> hit = world.cast(shape, displacement, {.ignore = body});
            const MoveResult result = world.preview(body, displacement);
            ASSERT_EQ(result.status != Status::ok, hit && hit->normal == Vec2{});
            if (result.status != Status::ok) {
                continue;
            }
            ASSERT_EQ(result.contacts.size(), hit ? 1U : 0U);
            if (hit) {
                ASSERT_EQ(hit->target, result.contacts[0].target);
                ASSERT_EQ(hit->normal, result.contacts[0].normal);
                ASSERT_LT(length(hit->point - result.contacts[0].point), 1e-9);
                ++hit_count;
            }
        }
    }
    EXPECT_GT(hit_count, 1'000);
}

TEST(HitSelection, LongerAxisContinuesAtCornerForMovesCastsAndRays) {
    World tile_world(TileMap::from_rows({"00", "01"}, {16, 16}));
    World body_world;
    body_world.add(Box{16, 16, 16, 16});
    for (World* world : {&tile_world, &body_world}) {
        for (const auto& [displacement, normal] :
             {std::pair{Vec2{4, 8}, Vec2{-1, 0}}, {{8, 4}, {0, -1}}, {{4, 4}, {0, -1}}}) {
            const Vec2 corner = Vec2{16, 16} - displacement * 0.5;
            const Box box{corner.x - 8, corner.y - 8, 8, 8};
            EXPECT_EQ(world->ray(corner, displacement).value().normal, normal);
            EXPECT_EQ(world->cast(box, displacement).value().normal, normal);
            const BodyId body = world->add(box, {.response = Response::touch});
            EXPECT_EQ(world->move(body, displacement).contacts.front().normal, normal);
            world->remove(body);
        }
    }
}

} // namespace
} // namespace choque::testing
