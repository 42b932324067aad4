// Properties of carrying and pushing that must hold in any arrangement of bodies.
#include "support/printers.hpp"
#include "support/random_generator.hpp"
#include "support/reference.hpp"
#include "support/run_length.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <vector>

namespace choque::testing {
namespace {

// Set CHOQUE_GROUP_SEEDS for an extended run.
int get_seed_count() { return static_cast<int>(get_run_length("CHOQUE_GROUP_SEEDS", 150)); }

/// Builds scenes in local coordinates, in which up is -y, for any up direction.
class StackFixture {
public:
    explicit StackFixture(int seed, bool has_any_up_direction)
        : rng(seed), up_direction(up_directions[has_any_up_direction ? seed % 4 : 0]) {}

    [[nodiscard]] Vec2 to_world(Vec2 local) const {
        return Vec2{std::abs(up_direction.y), std::abs(up_direction.x)} * local.x -
               up_direction * local.y;
    }
    [[nodiscard]] Box to_world(const Box& local) const {
        const Vec2 a = to_world(Vec2{local.x, local.y});
        const Vec2 b = to_world(Vec2{local.x + local.w, local.y + local.h});
        return {std::min(a.x, b.x), std::min(a.y, b.y), std::abs(a.x - b.x), std::abs(a.y - b.y)};
    }

    /// Adds `count` adjacent platforms that span [0, 96] with their tops at y = 0.
    void add_platforms(int count, OneWay one_way = OneWay::none) {
        for (int index = 0; index < count; ++index) {
            platforms.push_back(world.add(to_world(Box{96.0 / count * index, 0, 96.0 / count, 6}),
                                          {.kind = Kind::platform, .one_way = one_way}));
        }
    }

    /// Drops bodies on the platforms and on each other. Each rests on the flat top of a box.
    void add_stack(int attempt_count) {
        std::vector<std::pair<Box, bool>> placed{{Box{0, 0, 96, 6}, true}};
        for (int attempt = 0; attempt < attempt_count; ++attempt) {
            const bool is_box = !rng.is_one_in(4);
            const double radius = rng.generate_pixels(2, 7);
            Box box{rng.generate_pixels(-4, 84), 0,
                    is_box ? rng.generate_pixels(6, 30) : 2 * radius,
                    is_box ? rng.generate_pixels(4, 16) : 2 * radius};
            if (rng.is_one_in(2)) {
                box.x = placed.back().first.x + placed.back().first.w;
            }
            const std::pair<Box, bool>* support = nullptr;
            for (const auto& other : placed) {
                if (other.first.x < box.x + box.w && box.x < other.first.x + other.first.w &&
                    (support == nullptr || other.first.y < support->first.y)) {
                    support = &other;
                }
            }
            if (support == nullptr || !support->second ||
                (!is_box && (box.x + radius < support->first.x ||
                             box.x + radius > support->first.x + support->first.w))) {
                continue;
            }
            box.y = support->first.y - box.h;
            placed.emplace_back(box, is_box);
            const Vec2 center = to_world(Vec2{box.x + radius, box.y + radius});
            add_rider(is_box ? Shape(to_world(box)) : Shape(Circle{center.x, center.y, radius}));
        }
    }

    void add_rider(const Shape& shape) {
        BodyOptions options{.movable = true, .pushable = rng.is_one_in(3)};
        if (up_direction != Walker{}.up_direction || rng.is_one_in(2)) {
            options.walker =
                Walker{.snap = rng.generate_pixels(0, 4), .up_direction = up_direction};
        }
        riders.push_back(world.add(shape, options));
    }

    [[nodiscard]] std::vector<Vec2> get_rider_offsets(BodyId reference) const {
        std::vector<Vec2> offsets;
        offsets.reserve(riders.size());
        for (const BodyId rider : riders) {
            offsets.push_back(world.position(rider) - world.position(reference));
        }
        return offsets;
    }

    [[nodiscard]] bool has_overlapping_rider() const {
        return std::ranges::any_of(riders, [&](BodyId rider) {
            return std::ranges::any_of(world.bodies(), [&](BodyId other) {
                return other != rider && world.options(other).one_way == OneWay::none &&
                       reference_overlaps(ReferenceShape(world.shape(rider)),
                                          ReferenceShape(world.shape(other)));
            });
        });
    }

    RandomGenerator rng;
    Vec2 up_direction;
    World world;
    std::vector<BodyId> platforms;
    std::vector<BodyId> riders;
};

TEST(RidingProperty, AnyStackFollowsOneCarrierWithoutDrift) {
    for (int seed = 0; seed < get_seed_count(); ++seed) {
        StackFixture fixture(seed, true);
        fixture.add_platforms(1, seed % 8 == 0 ? OneWay::up : OneWay::none);
        const BodyId carrier = fixture.platforms.front();
        if (seed % 3 == 0) {
            fixture.world.set_options(carrier, {.carries_riders = true});
        }
        fixture.add_stack(20);
        const std::vector<Vec2> expected_offsets = fixture.get_rider_offsets(carrier);
        for (int frame = 0; frame < 12; ++frame) {
            const int speed = fixture.rng.pick_value({1, 4, 60});
            const Vec2 displacement = fixture.rng.generate_point(-speed, speed);
            const Vec2 start_position = fixture.world.position(carrier);
            const MoveResult result = fixture.world.move(carrier, displacement);
            ASSERT_EQ(result.position, start_position + displacement) << "seed " << seed;
            ASSERT_EQ(fixture.get_rider_offsets(carrier), expected_offsets)
                << "seed " << seed << ", frame " << frame << ", displacement " << displacement;
        }
    }
}

TEST(RidingProperty, PlatformsThatMoveTogetherCarryOnceInAnyOrder) {
    // Rare piles that once slipped or were crushed between the moves of two platforms.
    std::vector<int> seeds{483,  517,  557,  869,  942,  999,  1096, 1130, 1169, 1172, 1291, 1311,
                           1345, 1581, 1650, 1756, 1800, 2005, 2007, 2149, 2294, 2341, 2485, 3069,
                           3084, 3296, 3298, 3338, 3398, 3463, 3515, 3821, 3906, 4352, 4841, 18663};
    for (int seed = 0; seed < get_seed_count(); ++seed) {
        seeds.push_back(seed);
    }
    for (const int seed : seeds) {
        StackFixture fixture(seed, true);
        fixture.add_platforms(fixture.rng.generate_int(2, 4),
                              seed % 8 == 0 ? OneWay::up : OneWay::none);
        fixture.add_stack(fixture.rng.pick_value({1, 3, 12}));
        const BodyId reference = fixture.platforms.front();
        const std::vector<Vec2> expected_offsets = fixture.get_rider_offsets(reference);
        Vec2 displacement;
        for (int frame = 0; frame < 12; ++frame) {
            displacement = frame % 3 == 0 ? fixture.rng.generate_point(-3, 3) : displacement;
            std::swap(
                fixture.platforms.front(),
                fixture.platforms[fixture.rng.generate_int(0, int(fixture.platforms.size()) - 1)]);
            for (const BodyId platform : fixture.platforms) {
                ASSERT_EQ(fixture.world.move(platform, displacement).status, Status::ok)
                    << "seed " << seed << ", frame " << frame << ", displacement " << displacement;
                // The link between a rider and its carrier is part of the state.
                fixture.world = World(fixture.world.state());
            }
            ASSERT_EQ(fixture.get_rider_offsets(reference), expected_offsets)
                << "seed " << seed << ", frame " << frame << ", displacement " << displacement;
        }
    }
}

TEST(RidingProperty, RisingPlatformCrushesNothingUnderOpenSky) {
    for (int seed = 0; seed < get_seed_count(); ++seed) {
        StackFixture fixture(seed, true);
        const BodyId lift =
            fixture.world.add(fixture.to_world(Box{-200, 0, 400, 6}), {.kind = Kind::platform});
        for (int index = 0; index < 8; ++index) {
            fixture.add_rider(fixture.rng.generate_box_or_circle(
                fixture.to_world(Vec2{fixture.rng.generate_pixels(0, 24), -24.0 - 34 * index}),
                16));
        }
        const Vec2 velocity{fixture.rng.generate_pixels(-3, 3),
                            fixture.rng.generate_pixels(-6, -1)};
        for (int frame = 0; frame < 50; ++frame) {
            ASSERT_EQ(fixture.world.move(lift, fixture.to_world(velocity)).status, Status::ok)
                << "seed " << seed << ", frame " << frame;
            for (const BodyId rider : fixture.riders) {
                fixture.world.move(rider, fixture.to_world(Vec2{0, 3}));
            }
        }
        ASSERT_FALSE(fixture.has_overlapping_rider()) << "seed " << seed;
    }
}

TEST(RidingProperty, PlatformPushesAnyPileOverOpenHills) {
    for (int seed = 0; seed < get_seed_count(); ++seed) {
        StackFixture fixture(seed, true);
        fixture.world.add(fixture.to_world(Box{-100, 0, 1000, 6}));
        if (seed % 3 != 0) {
            const double height = fixture.rng.generate_pixels(2, 30);
            fixture.world.add(
                Polygon{{fixture.to_world(Vec2{160, 0}), fixture.to_world(Vec2{200, -height}),
                         fixture.to_world(Vec2{240, 0})}});
        }
        const BodyId wall =
            fixture.world.add(fixture.to_world(Box{-16, -300, 8, 300}), {.kind = Kind::platform});
        fixture.add_stack(8);
        const Vec2 velocity{fixture.rng.generate_pixels(2, 7), 0};
        for (int frame = 0; frame < 50; ++frame) {
            ASSERT_EQ(fixture.world.move(wall, fixture.to_world(velocity)).status, Status::ok)
                << "seed " << seed << ", frame " << frame;
            for (const BodyId rider : fixture.riders) {
                fixture.world.move(rider, fixture.to_world(Vec2{0, 2}));
            }
        }
        ASSERT_FALSE(fixture.has_overlapping_rider()) << "seed " << seed;
    }
}

TEST(RidingProperty, RowStopsFlushAgainstWall) {
    for (int seed = 0; seed < get_seed_count(); ++seed) {
        StackFixture fixture(seed, true);
        World& world = fixture.world;
        world.add(fixture.to_world(Box{-100, 0, 400, 6}));
        world.add(fixture.to_world(Box{200, -50, 6, 50}));
        const bool is_platform = seed % 3 == 0;
        const Walker walker{.snap = 2, .up_direction = fixture.up_direction};
        const BodyId pusher =
            world.add(fixture.to_world(Box{-12, -14, 12, 14}),
                      {.kind = is_platform ? Kind::platform : Kind::solid, .walker = walker});
        double total_width = 0;
        const int crate_count = fixture.rng.generate_int(1, 6);
        for (int index = 0; index < crate_count; ++index) {
            const double width = fixture.rng.generate_pixels(4, 20);
            const double height = fixture.rng.generate_pixels(4, 20);
            fixture.riders.push_back(
                world.add(fixture.to_world(Box{24.0 * index, -height, width, height}),
                          {.walker = seed % 8 == 0 ? std::nullopt : std::optional(walker),
                           .pushable = true}));
            total_width += width;
        }
        const double speed = fixture.rng.generate_pixels(5, 30);
        for (int frame = 1; frame <= 41; ++frame) {
            const MoveResult result =
                world.move(pusher, fixture.to_world(Vec2{speed, is_platform ? 0 : 0.5}));
            const double distance = std::min(frame * speed, 200 - total_width);
            ASSERT_EQ(world.bounds(pusher), fixture.to_world(Box{distance - 12, -14, 12, 14}))
                << "seed " << seed << ", frame " << frame;
            ASSERT_EQ(result.events.size(),
                      is_platform && distance < frame * speed ? crate_count : 0)
                << "seed " << seed << ", frame " << frame;
        }
        ASSERT_FALSE(fixture.has_overlapping_rider()) << "seed " << seed;
    }
}

} // namespace
} // namespace choque::testing
