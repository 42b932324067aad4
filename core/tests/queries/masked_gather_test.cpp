#include "support/random_generator.hpp"

#include <gtest/gtest.h>

namespace choque::testing {
namespace {

// A traced move gathers from the grid of all bodies, and an untraced one from the grid of its mask.
TEST(MaskedGather, MatchesTheUnmaskedGatherWhileBodiesChange) {
    for (const int mask_count : {3, 40}) {
        RandomGenerator rng(mask_count);
        World world;
        const auto generate_options = [&]() -> BodyOptions {
            return {.kind = rng.is_one_in(6) ? Kind::trigger : Kind::solid,
                    .layers = rng.pick_value({1U, 2U, 6U}),
                    .mask = static_cast<Layers>(rng.generate_int(1, mask_count))};
        };
        const auto generate_shape = [&]() -> Shape {
            const Vec2 position = rng.generate_point(-400, 400);
            if (rng.is_one_in(40)) {
                return Box{position.x - 3000, position.y, rng.pick_value({6000.0, 900'000.0}), 2};
            }
            return rng.generate_box_or_circle(position, rng.is_one_in(30) ? 90 : 16);
        };
        std::vector<BodyId> bodies{world.add(generate_shape())};
        Trace trace;
        std::size_t contact_count = 0;
        for (int iteration = 0; iteration < 4000; ++iteration) {
            BodyId& body = bodies[rng.generate_int(0, static_cast<int>(bodies.size()) - 1)];
            const int distance = rng.is_one_in(10) ? 200 : 12;
            const Vec2 displacement = rng.generate_point(-distance, distance);
            const MoveResult expected = world.preview(body, displacement, {.trace = &trace});
            ASSERT_TRUE(world.move(body, displacement) == expected) << iteration;
            contact_count += expected.contacts.size();
            switch (rng.generate_int(0, 11)) {
            case 0:
                world.remove(body);
                body = world.add(generate_shape(), generate_options());
                break;
            case 1:
                world.set_shape(body, generate_shape());
                break;
            case 2:
                world.set_options(body, generate_options());
                break;
            case 3:
                world.set_position(body, rng.generate_point(-400, 400));
                break;
            case 4:
                bodies.push_back(world.add(generate_shape(), generate_options()));
                break;
            default:
                break;
            }
        }
        EXPECT_GT(contact_count, 200U);
    }
}

} // namespace
} // namespace choque::testing
