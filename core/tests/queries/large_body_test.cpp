#include "queries/brute_force_index.hpp"
#include "support/random_generator.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

namespace choque::testing {
namespace {

enum class LargeBodyLayout { boxes, mixed_types, extreme_sizes, overlapping };

/// Many small bodies overlapped by a few large ones, at positive and negative coordinates.
class LargeBodiesFixture {
public:
    LargeBodiesFixture(LargeBodyLayout layout, std::uint64_t seed) : rng_(seed), layout_(layout) {
        for (int i = 0; i < 1100; ++i) {
            // Produces runs of hundreds of small bodies, and large bodies at adjacent indices.
            add_body(i > 300 && i < 800 ? rng_.is_one_in(12) : i == 0 || i > 1097);
        }
    }

    /// Moves either every body or one in five, which just exceeds the limit for incremental
    /// updates.
    void apply_random_mutations() {
        const int move_period = rng_.pick_value({1, 1, 5});
        for (const BodyId body : world.bodies()) {
            if (rng_.is_one_in(move_period)) {
                world.set_position(body, world.position(body) + rng_.generate_point(-9, 9));
            }
            if (layout_ != LargeBodyLayout::boxes && rng_.is_one_in(100)) {
                world.remove(body);
            }
        }
        for (int remaining_count = rng_.generate_int(0, 9); remaining_count > 0;
             --remaining_count) {
            add_body(false);
        }
    }

    World world;

private:
    void add_body(bool is_large) {
        const Vec2 position = rng_.generate_point(-500, 500);
        if (is_large) {
            world.add(generate_large_shape(position), generate_options());
        } else if (layout_ == LargeBodyLayout::mixed_types) {
            world.add(rng_.generate_shape(position, rng_.is_one_in(60) ? 100 : 20),
                      generate_options());
        } else {
            world.add(Box{position.x, position.y, rng_.generate_pixels(8, 24),
                          rng_.generate_pixels(8, 24)});
        }
    }

    Shape generate_large_shape(Vec2 position) {
        if (layout_ == LargeBodyLayout::overlapping) {
            return Box{-400 + position.x / 50, -400 + position.y / 50, 700, 700};
        }
        if (layout_ == LargeBodyLayout::extreme_sizes && rng_.is_one_in(8)) {
            return rng_.is_one_in(2) ? Box{-9000, position.y, 18'000, 2}
                                     : Box{-9000, -9000, 18'000, 18'000};
        }
        if (layout_ == LargeBodyLayout::mixed_types && rng_.is_one_in(3)) {
            return Circle{position.x, position.y, rng_.generate_pixels(150, 300)};
        }
        return Box{position.x - 200, position.y - 200, rng_.generate_pixels(150, 700),
                   rng_.generate_pixels(150, 700)};
    }

    BodyOptions generate_options() {
        if (layout_ != LargeBodyLayout::mixed_types) {
            return {};
        }
        return {.kind = rng_.pick_value({Kind::solid, Kind::trigger}),
                .layers = rng_.pick_value({1U, 1U, 2U}),
                .mask = rng_.pick_value({all_layers, 1U})};
    }

    RandomGenerator rng_;
    LargeBodyLayout layout_;
};

TEST(LargeBodies, PairsMatchBruteForceAtEveryVectorWidth) {
    std::vector<BodyPair> pairs;
    std::uint64_t seed = 0;
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        for (const LargeBodyLayout layout :
             {LargeBodyLayout::boxes, LargeBodyLayout::mixed_types, LargeBodyLayout::extreme_sizes,
              LargeBodyLayout::overlapping}) {
            LargeBodiesFixture fixture(layout, ++seed);
            fixture.world.overlapping_pairs(pairs);
            for (int frame = 0; frame < 3; ++frame) {
                fixture.apply_random_mutations();
                fixture.world.overlapping_pairs(pairs);
                EXPECT_GT(pairs.size(), 3 * fixture.world.body_count());
                EXPECT_TRUE(pairs == BruteForceIndex(fixture.world).find_pairs())
                    << hwy::TargetName(target) << ' ' << seed << ' ' << frame;
            }
        }
    }
    hwy::SetSupportedTargetsForTest(0);
}

} // namespace
} // namespace choque::testing
