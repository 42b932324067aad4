#include <choque/choque.hpp>
#include <choque/hunt.hpp>

#include <gtest/gtest.h>

#include <numeric>

#include <fstream>
#include <sstream>

namespace choque {
namespace {

World make_enclosed_world() {
    return World(TileMap::from_rows(
        {"111111111", "100000001", "101001101", "100010001", "100000001", "111111111"}, {16, 15},
        {-64, -45}));
}

TEST(Fuzzing, MinimizesSnapCornerFaultToOneTileAndOnePixel) {
    World world = make_enclosed_world();
    world.add(Circle{0, 20, 4});
    const HuntResult result = hunt(world, resolvers::snap(), {.moves = 5000});

    ASSERT_FALSE(result.catches.empty());
    const Catch& counterexample = result.catches.front();
    EXPECT_EQ(counterexample.fault.kind, FaultKind::inside);
    EXPECT_EQ(counterexample.move.tile_maps.at(0).filled(), 1);
    EXPECT_TRUE(counterexample.move.other_bodies.empty());
    EXPECT_EQ(std::abs(counterexample.move.displacement.x), 1);
    EXPECT_EQ(std::abs(counterexample.move.displacement.y), 1);
    EXPECT_EQ(run_test_case(counterexample.move, resolvers::snap()).fault, counterexample.fault);
    EXPECT_FALSE(run_test_case(counterexample.move, resolvers::exact()).fault);
}

TEST(Fuzzing, HistogramCountsEveryFault) {
    const HuntResult result = hunt(make_enclosed_world(), resolvers::predict(), {.moves = 2000});
    std::int64_t histogram_total = 0;
    for (const FaultHistogramCell& cell : result.heat) {
        histogram_total += cell.fault_count;
    }
    EXPECT_EQ(result.tried, 2000);
    EXPECT_GT(result.faults[std::size_t(FaultKind::gap)], 0);
    EXPECT_EQ(histogram_total,
              std::accumulate(result.faults.begin(), result.faults.end(), std::int64_t{0}));
}

TEST(Fuzzing, FindsNoFaultInExactResolver) {
    World world = make_enclosed_world();
    world.add(Polygon{{{0, 20}, {14, 16}, {14, 28}}});
    const BodyId circle_body = world.add(Circle{-40, -20, 5});
    for (const BodyId body : {BodyId{}, circle_body}) {
        const HuntResult result = hunt(world, resolvers::exact(), {.body = body, .moves = 10'000});
        EXPECT_EQ(result.tried, 10'000);
        EXPECT_TRUE(result.catches.empty())
            << as_cpp_test(result.catches[0].move, resolvers::exact());
    }
}

TEST(Fuzzing, StopsOnCancellationOrEmptyWorld) {
    const auto should_continue = [](double completed_fraction) {
        return completed_fraction < 0.01;
    };
    EXPECT_LT(hunt(make_enclosed_world(), resolvers::snap(), {.progress = should_continue}).tried,
              5000);
    EXPECT_EQ(hunt(World(), resolvers::snap()).tried, 0);
    EXPECT_THROW((void)hunt(make_enclosed_world(), resolvers::snap(), {.speed = 0}), Error);
}

TEST(TestCaseMinimization, ValidMoveRetainsOnlyBlockingObstacle) {
    World world = make_enclosed_world();
    const BodyId body = world.add(Box{-44, -30, 8, 8});
    const MoveTestCase test_case =
        minimize_test_case(extract_test_case(world, body, {-44, -30}, {-9, 0}), resolvers::exact());

    // The expected text is itself part of this test program, so it is known to compile and pass.
    std::ostringstream expected;
    expected << std::ifstream(CHOQUE_GENERATED_TEST).rdbuf();
    EXPECT_EQ(as_cpp_test(test_case, resolvers::exact()), expected.str());
}

} // namespace
} // namespace choque
