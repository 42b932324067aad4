#include "support/printers.hpp"

#include <gtest/gtest.h>

namespace choque {
namespace {

Vec2 simulate_moves(const Resolver& resolver, const std::vector<Cell>& solid_cells,
                    Vec2 start_position, Vec2 displacement, int move_count = 1) {
    World world;
    for (const Cell cell : solid_cells) {
        world.set_tile(cell, solid_tile);
    }
    const BodyId player = world.add(Box{start_position.x, start_position.y, 16, 15});
    for (int move_index = 0; move_index < move_count; ++move_index) {
        world.move(player, displacement, {.resolver = &resolver});
    }
    return world.position(player);
}

TEST(TeachingResolvers, EachResolverStopsAtItsExpectedPosition) {
    const auto compute_final_x = [](const Resolver& resolver) {
        return simulate_moves(resolver, {{2, 1}}, {9, 15}, {3, 0}, 20).x;
    };
    EXPECT_EQ(compute_final_x(resolvers::none()), 69);
    EXPECT_EQ(compute_final_x(resolvers::overlap()), 18);
    EXPECT_EQ(compute_final_x(resolvers::predict()), 15);
    EXPECT_EQ(compute_final_x(resolvers::snap()), 16);
    EXPECT_EQ(compute_final_x(resolvers::exact()), 16);
    EXPECT_EQ(simulate_moves(resolvers::overlap(), {{2, 1}}, {18, 15}, {-3, 0}).x, 18);
}

TEST(TeachingResolvers, SnapReproducesKnownDefectsAndExactDoesNot) {
    struct DefectCase {
        std::vector<Cell> solid_cells;
        Vec2 start_position, displacement, snap_position, exact_position;
    };
    for (const DefectCase& test_case : std::vector<DefectCase>{
             {{{2, 2}}, {16, 15}, {1, 1}, {17, 16}, {17, 15}},
             {{{3, 1}}, {23, 15}, {10, 0}, {33, 15}, {32, 15}},
             {{{2, 1}}, {16, 15}, {32, 0}, {48, 15}, {16, 15}},
             {{{2, 1}, {1, 2}}, {16, 15}, {16, 16}, {32, 31}, {16, 15}},
             {{{1, 0}, {2, 1}}, {16, 15}, {15, -15}, {31, 15}, {16, 15}},
             {{{1, 3}, {2, 3}, {2, 1}}, {15, 29}, {3, 3}, {16, 30}, {18, 30}},
         }) {
        EXPECT_EQ(simulate_moves(resolvers::snap(), test_case.solid_cells, test_case.start_position,
                                 test_case.displacement),
                  test_case.snap_position);
        EXPECT_EQ(simulate_moves(resolvers::exact(), test_case.solid_cells,
                                 test_case.start_position, test_case.displacement),
                  test_case.exact_position);
    }
}

TEST(TeachingResolvers, TraceRecordsEachOverlapTestWithValues) {
    World world(TileMap::from_rows({"000", "001"}));
    Trace trace;
    world.move(world.add(Box{15, 15, 16, 15}), {4, 0}, {&resolvers::snap(), &trace});
    std::vector<StepKind> kinds;
    for (const Step& event : trace.steps) {
        if (event.keypad == 6) {
            kinds.push_back(event.kind);
            EXPECT_TRUE(event.kind != StepKind::test_x || (event.hit && event.overlap.x == 3));
        }
    }
    EXPECT_EQ(kinds, (std::vector{StepKind::test_predicted, StepKind::test_y, StepKind::test_x,
                                  StepKind::snap}));
    EXPECT_EQ(trace.cell, (Cell{1, 1}));
    EXPECT_EQ(trace.predicted, (Vec2{19, 15}));
    EXPECT_EQ(trace.corrections.at(0).to, (Vec2{16, 15}));
    EXPECT_EQ(trace.neighbours[4].state, NeighborState::hit);
}

TEST(TeachingResolvers, ResolversAreFoundByName) {
    for (const Resolver* resolver : resolvers::get_all()) {
        EXPECT_EQ(resolvers::find_by_name(resolver->name()), resolver);
    }
    EXPECT_EQ(resolvers::find_by_name("swept"), nullptr);
}

} // namespace
} // namespace choque
