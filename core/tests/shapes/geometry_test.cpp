#include "support/printers.hpp"
#include "support/random_generator.hpp"
#include "support/reference.hpp"

#include <gtest/gtest.h>

#include <limits>

namespace choque::testing {
namespace {

TEST(Geometry, TouchingIsNotOverlapping) {
    EXPECT_FALSE(overlaps(Box{0, 0, 10, 10}, Box{10, 0, 10, 10}));
    EXPECT_TRUE(overlaps(Box{0, 0, 10, 10}, Box{10 - subpixel, 0, 10, 10}));
    EXPECT_FALSE(overlaps(Circle{0, 0, 2}, Circle{3, 4, 3}));
    EXPECT_TRUE(overlaps(Circle{0, 0, 2 + subpixel}, Circle{3, 4, 3}));
    EXPECT_FALSE(overlaps(Circle{0, 0, 5}, Box{3, 4, 9, 9}));
    EXPECT_FALSE(contains(Box{0, 0, 4, 4}, {0, 2}));
    EXPECT_TRUE(contains(Box{0, 0, 4, 4}, {subpixel, 2}));
    EXPECT_FALSE(contains(Circle{0, 0, 5}, {3, 4}));
    EXPECT_TRUE(contains(Polygon{{{0, 0}, {0, 4}, {4, 4}}}, {1, 2}));
    EXPECT_FALSE(contains(Polygon{{{0, 0}, {0, 4}, {4, 4}}}, {2, 2}));
}

TEST(Geometry, OverlapAndPenetrationMatchReference) {
    RandomGenerator rng(1);
    int overlap_count = 0;
    for (int trial = 0; trial < 6'000; ++trial) {
        const Vec2 offset = rng.pick_value<Vec2>({{0, 0}, {-1'999'000, 1'999'000}});
        const Shape a = rng.generate_box_or_circle(offset + rng.generate_point(-6, 6), 10);
        const Shape b = rng.generate_shape(offset + rng.generate_point(-6, 6), 10);
        const bool is_overlap_expected = reference_overlaps(ReferenceShape(a), ReferenceShape(b));
        ASSERT_EQ(overlaps(a, b), is_overlap_expected) << trial;
        ASSERT_EQ(overlaps(b, a), is_overlap_expected) << trial;
        const auto penetration_result = penetration(a, b);
        ASSERT_EQ(penetration_result.has_value(), is_overlap_expected) << trial;
        if (!penetration_result || penetration_result->depth < 4 * subpixel) {
            continue;
        }
        ++overlap_count;
        const auto translate_first_shape = [&](Vec2 displacement) {
            return placed_at(a, get_shape_position(a) + displacement);
        };
        ASSERT_FALSE(overlaps(translate_first_shape(penetration_result->normal *
                                                    (penetration_result->depth + 2 * subpixel)),
                              b))
            << trial;
        const double angle = rng.generate_int(0, 628) / 100.0;
        const Vec2 direction{std::cos(angle), std::sin(angle)};
        ASSERT_TRUE(overlaps(
            translate_first_shape(direction * (penetration_result->depth - 2 * subpixel)), b))
            << trial;
    }
    EXPECT_GT(overlap_count, 1'000);
}

TEST(Geometry, IsExactForLargestShapes) {
    const Circle large_circle{-750'000, -1'000'000, 1'000'000};
    EXPECT_FALSE(overlaps(large_circle, Circle{150'000, 200'000, 500'000}));
    EXPECT_TRUE(overlaps(large_circle, Circle{150'000, 200'000, 500'000 + subpixel}));
    const Polygon large_triangle{{{-2e6, -2e6}, {2e6, 2e6}, {-2e6, 2e6}}};
    EXPECT_FALSE(overlaps(large_triangle, Box{0, -2e6, 2e6, 2e6}));
    EXPECT_TRUE(overlaps(large_triangle, Box{-subpixel, -2e6, 2e6, 2e6}));
}

TEST(Geometry, ComparisonsExposeIntermediateValues) {
    const auto comparisons = compare_boxes({0, 0, 44, 44}, {140, 10, 60, 60});
    EXPECT_TRUE(comparisons[0].is_satisfied && comparisons[2].is_satisfied &&
                comparisons[3].is_satisfied);
    EXPECT_FALSE(comparisons[1].is_satisfied);
    EXPECT_EQ(comparisons[1].start, 140);
    EXPECT_EQ(comparisons[1].end, 44);

    const DistanceTest distance_test = compare_distance({0, 0, 2}, Circle{6, 8, 3});
    EXPECT_EQ(distance_test.distance, 10);
    EXPECT_EQ(distance_test.distance_squared, 100);
    EXPECT_EQ(distance_test.radius_sum_squared, 25);
    EXPECT_FALSE(distance_test.is_overlapping);
    EXPECT_EQ(compare_distance({5, -3, 4}, Box{0, 0, 10, 10}).to, (Vec2{5, 0}));
}

TEST(Geometry, ClipsAndReflectsVelocities) {
    EXPECT_EQ(clip({3, 4}, {0, -1}), (Vec2{3, 0}));
    EXPECT_EQ(reflect({3, 4}, {0, -1}), (Vec2{3, -4}));
    EXPECT_EQ(reflect({3, 4}, {0, -1}, 0.5), (Vec2{3, -2}));
    EXPECT_EQ(reflect({3, -4}, {0, -1}), (Vec2{3, -4}));
}

TEST(Geometry, RoundsSymmetricallyAroundZero) {
    EXPECT_EQ(round_to_subpixel(subpixel / 2), subpixel);
    EXPECT_EQ(round_to_subpixel(-subpixel / 2), -subpixel);
    World world;
    EXPECT_EQ(world.position(world.add(Box{subpixel / 2, -subpixel / 2, 1, 1})),
              (Vec2{subpixel, -subpixel}));
}

TEST(Geometry, RejectsInvalidShapes) {
    const double nan = std::numeric_limits<double>::quiet_NaN();
    const double infinity = std::numeric_limits<double>::infinity();
    for (const Shape& shape : std::vector<Shape>{
             Box{nan, 0, 1, 1}, Box{0, 0, 0, 1}, Box{0, 0, 1, -1}, Box{0, 0, infinity, 1},
             Box{2e6, 0, 1, 1}, Box{0, 0, 0.001, 1}, Circle{0, 0, 0}, Circle{0, 0, nan},
             Circle{2e6, 0, 4e6}, Polygon{{{0, 0}}}, Polygon{{{1, 1}, {1, 1}}},
             Polygon{{{0, 0}, {8, 0}, {2, 2}, {0, 8}}},
             Polygon{{{0, 0}, {8, 8}, {8, 0}, {0, 8}}}}) {
        EXPECT_NE(problem_with(shape), nullptr);
        EXPECT_THROW((void)overlaps(shape, Box{0, 0, 1, 1}), Error);
    }
    EXPECT_EQ(problem_with(Polygon{{{0, 0}, {4, 0}, {8, 0}, {8, 8}, {0, 0}}}), nullptr);
}

} // namespace
} // namespace choque::testing
