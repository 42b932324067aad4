#include <choque/choque.hpp>
#include <choque/overlay/correction.hpp>

#include <gtest/gtest.h>

#include <algorithm>

namespace choque::overlay {
namespace {

// A floor at y = 30 and a wall at x = 32.
Trace trace_move_in_corner(Vec2 from, Vec2 displacement,
                           const Resolver& resolver = resolvers::exact()) {
    World world(TileMap::from_rows({"001", "001", "111"}));
    Trace trace;
    world.move(world.add(Box{from.x, from.y, 16, 15}), displacement,
               {.resolver = &resolver, .trace = &trace});
    return trace;
}

TEST(TotalCorrection, SumsItsParts) {
    for (const Resolver* resolver : {&resolvers::snap(), &resolvers::exact()}) {
        const Trace trace = trace_move_in_corner({14, 14}, {6, 4}, *resolver);
        const TotalCorrection total = compute_total_correction(trace).value();
        EXPECT_EQ(total.from, (Vec2{20, 18}));
        EXPECT_EQ(total.to, (Vec2{16, 15}));
        EXPECT_EQ(total.label, "snap correction 5 px");
        ASSERT_EQ(total.parts.size(), 2U);
        EXPECT_EQ(format_correction_part(trace, total.parts[0]), "snap correction (0, -3)");
        EXPECT_EQ(format_correction_part(trace, total.parts[1]), "snap correction (-4, 0)");
    }
}

TEST(TotalCorrection, IncludesOnlyPastTraceEvents) {
    const Trace trace = trace_move_in_corner({14, 14}, {6, 4}, resolvers::snap());
    const auto first_snap_index = static_cast<std::size_t>(
        std::ranges::find(trace.steps, StepKind::snap, &Step::kind) - trace.steps.begin());
    EXPECT_FALSE(compute_total_correction(trace, first_snap_index - 1));
    EXPECT_EQ(compute_total_correction(trace, first_snap_index).value().label,
              "snap correction 3 px");
}

TEST(TotalCorrection, IsNamedSnapOnlyIfItEndsFlush) {
    const auto get_label = [](const Trace& trace) {
        return compute_total_correction(trace).value().label;
    };
    EXPECT_EQ(get_label(trace_move_in_corner({12, 15}, {6, 0}, resolvers::predict())),
              "cancelled 6 px");
    EXPECT_EQ(get_label(trace_move_in_corner({18, 15}, {-8, 0}, resolvers::overlap())),
              "cancelled 8 px");
    EXPECT_EQ(get_label(trace_move_in_corner({18, 10}, {-1, 0})), "push out 2 px");
    EXPECT_FALSE(
        compute_total_correction(trace_move_in_corner({12, 15}, {6, 0}, resolvers::none())));
}

TEST(TotalCorrection, IsRestingOnlyUnderGravityOnATouchedSurface) {
    const auto is_resting = [](Vec2 from, Vec2 displacement) {
        return compute_total_correction(trace_move_in_corner(from, displacement))
            .value()
            .is_resting;
    };
    EXPECT_TRUE(is_resting({4, 15}, {2, 0.25}));
    EXPECT_FALSE(is_resting({4, 14.75}, {2, 0.5})) << "a landing";
    EXPECT_FALSE(is_resting({16, 15}, {2, 0.25})) << "a push against the wall";
}

} // namespace
} // namespace choque::overlay
