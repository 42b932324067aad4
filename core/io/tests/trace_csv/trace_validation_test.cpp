#include "reference_engines.hpp"
#include "validation_helpers.hpp"

#include <gtest/gtest.h>

#include <cstdlib>

namespace choque::io {
namespace {

using testing::ReferenceEngines;
using MoveFunction = Vec2 (ReferenceEngines::*)(Vec2, Vec2) const;
constexpr std::array<MoveFunction, 4> reference_move_functions{
    &ReferenceEngines::move_swept, &ReferenceEngines::move_x_then_y,
    &ReferenceEngines::move_y_then_x, &ReferenceEngines::move_in_substeps};

TraceTable run_engine(ReferenceEngines& fixture, MoveFunction move_function, int frame_count) {
    TraceTable table{{"hero"}, {{0, 0, 0, fixture.start_position, fixture.size, Vec2{}}}};
    for (int frame = 1; frame <= frame_count; ++frame) {
        const Vec2 displacement = fixture.generate_displacement();
        table.rows.push_back({frame, 0, 0,
                              (fixture.*move_function)(table.rows.back().position, displacement),
                              fixture.size, displacement});
    }
    return table;
}

std::string format_diagnostics(const Scene& level, const TraceTable& table) {
    return testing::validate_table(level, table).faults;
}

std::string format_diagnostics(std::string_view bodies, std::string_view csv) {
    return testing::validate_csv(csv, bodies).faults;
}

std::uint64_t get_seed_count() {
    const char* environment_value = std::getenv("CHOQUE_CHECK_SEEDS");
    return environment_value != nullptr ? std::strtoull(environment_value, nullptr, 10) : 12;
}

TEST(TraceValidation, ReportsNoFaultsForCorrectEngines) {
    for (std::uint64_t seed = 0; seed < get_seed_count(); ++seed) {
        for (std::size_t engine_index = 0; engine_index < reference_move_functions.size();
             ++engine_index) {
            SCOPED_TRACE("seed " + std::to_string(seed) + ", engine " +
                         std::to_string(engine_index));
            ReferenceEngines fixture(seed);
            TraceTable table = run_engine(fixture, reference_move_functions[engine_index], 500);
            EXPECT_EQ(format_diagnostics(fixture.level, table), "");
            for (TraceRow& row : table.rows) {
                row.position = row.position + Vec2{fixture.generate_uniform(-0.02, 0.02),
                                                   fixture.generate_uniform(-0.02, 0.02)};
            }
            EXPECT_EQ(format_diagnostics(fixture.level, table), "") << "with noise";
            for (TraceRow& row : table.rows) {
                row.displacement.reset();
            }
            EXPECT_EQ(format_diagnostics(fixture.level, table), "") << "with no requests";
        }
    }
}

// Rewrites `table` as an engine with `options` would log it. The level's bottom edge is at
// `bottom`.
TraceTable express_in_convention(TraceTable table, const TraceOptions& options, double bottom) {
    const double scale = 1 / options.pixels_per_unit;
    const double y_sign = options.is_y_up ? -1 : 1;
    for (TraceRow& row : table.rows) {
        const bool is_centered =
            options.anchor == TraceAnchor::center || options.anchor == TraceAnchor::bottom_center;
        row.position.x += is_centered ? row.size.x / 2 : 0;
        row.position.y += options.anchor == TraceAnchor::top_left ? 0
                          : options.anchor == TraceAnchor::center ? row.size.y / 2
                                                                  : row.size.y;
        row.position =
            Vec2{row.position.x, options.is_y_up ? bottom - row.position.y : row.position.y} *
            scale;
        row.displacement = Vec2{row.displacement->x, y_sign * row.displacement->y} * scale;
        row.size = row.size * scale;
    }
    return table;
}

TEST(TraceValidation, ReadsAndSuggestsEngineConventions) {
    ReferenceEngines fixture(4);
    const TraceTable table = run_engine(fixture, &ReferenceEngines::move_x_then_y, 200);
    EXPECT_EQ(suggest_trace_options(fixture.level, table, {}), std::nullopt);
    for (const TraceOptions& options :
         {TraceOptions{.anchor = TraceAnchor::center},
          TraceOptions{.anchor = TraceAnchor::bottom_center},
          TraceOptions{.anchor = TraceAnchor::bottom_left, .is_y_up = true},
          TraceOptions{.anchor = TraceAnchor::center, .is_y_up = true, .pixels_per_unit = 50}}) {
        SCOPED_TRACE(format_trace_options(options));
        const TraceTable logged_table = express_in_convention(table, options, -75 + 16 * 15);
        EXPECT_EQ(testing::validate_table(fixture.level, logged_table, options).summary,
                  "No fault in 200 judged moves");
        EXPECT_EQ(suggest_trace_options(fixture.level, logged_table, {}), options);
    }
}

TEST(TraceValidation, SkinAcceptsOnlyGapsUpToItsWidth) {
    const std::string csv = "frame,body,x,y,w,h,dx,dy\n1,a,0,9.1,10,10,0,0\n2,a,1,9.5,10,10,1,2\n"
                            "3,a,2,9.5,10,10,1,2\n4,a,3,5,10,10,1,-4.5\n5,a,4,8,10,10,1,9\n";
    EXPECT_EQ(testing::validate_csv(csv).faults, "2 gap;3 gap;5 gap;");
    EXPECT_EQ(testing::validate_csv(csv, "", {.skin = 0.5}).faults, "5 gap;");
}

TEST(TraceValidation, YUpStartsAtBottomOfEmptyRows) {
    EXPECT_EQ(
        testing::validate_csv("frame,body,x,y,w,h,dx,dy\n1,a,0,21,5,5,0,0\n2,a,0,20,5,5,0,-3\n", "",
                              {.anchor = TraceAnchor::bottom_left, .is_y_up = true})
            .summary,
        "No fault in 1 judged move");
}

TEST(TraceValidation, DetectsInjectedFaultsOfEveryKind) {
    std::array<int, fault_names.size()> injected_counts{};
    for (std::uint64_t seed = 0; seed < get_seed_count(); ++seed) {
        ReferenceEngines fixture(seed);
        for (const TraceRow& row :
             run_engine(fixture, reference_move_functions[seed % 4], 60).rows) {
            const auto expect_fault = [&](FaultKind kind, Vec2 displacement,
                                          Vec2 actual_displacement) {
                const TraceTable table{{"hero"},
                                       {row,
                                        {row.frame + 1, 0, 0, row.position + actual_displacement,
                                         fixture.size, displacement}}};
                EXPECT_EQ(format_diagnostics(fixture.level, table),
                          std::to_string(row.frame + 1) + " " + std::string(name_of(kind)) + ";")
                    << "seed " << seed << ", from " << row.position.x << ", " << row.position.y;
                ++injected_counts[std::size_t(kind)];
            };
            const Vec2 direction =
                std::array<Vec2, 4>{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}}[row.frame % 4];
            const double free_distance =
                length(fixture.move_swept(row.position, direction * 400) - row.position);
            if (fixture.compute_penetration(row.position + direction * (free_distance + 1)) > 0.5) {
                expect_fault(FaultKind::inside, direction * (free_distance + 1),
                             direction * (free_distance + 1));
                if (fixture.compute_penetration(row.position + direction * (free_distance + 36)) ==
                    0) {
                    expect_fault(FaultKind::through, direction * (free_distance + 36),
                                 direction * (free_distance + 36));
                }
            }
            // A body aligned with an exposed corner could have been blocked by it within the
            // tolerance.
            const Vec2 lateral_offset = Vec2{direction.y, direction.x} * 0.1;
            const auto is_unobstructed = [&](Vec2 position) {
                return fixture.compute_penetration(position) > 1e-6 ||
                       fixture.compute_penetration(position + direction * 2.2) < 1e-6;
            };
            if (free_distance > 3 && is_unobstructed(row.position + lateral_offset) &&
                is_unobstructed(row.position - lateral_offset)) {
                expect_fault(FaultKind::snag, direction * 2, {});
                expect_fault(FaultKind::overshoot, direction * 0.5, direction * 2);
                expect_fault(FaultKind::gap, direction * (free_distance + 1), {});
            }
        }
    }
    EXPECT_GT(*std::min_element(injected_counts.begin(), injected_counts.end()), 50);
}

TEST(TraceValidation, TeleportAndFrameGapAreNotMoves) {
    const std::string csv_prefix = "frame,body,x,y,w,h,teleport\n1,a,0,10,10,10,\n";
    EXPECT_EQ(format_diagnostics("", csv_prefix + "2,a,80,10,10,10,\n"), "2 through;");
    EXPECT_EQ(format_diagnostics("", csv_prefix + "2,a,80,10,10,10,1\n"), "");
    EXPECT_EQ(format_diagnostics("", csv_prefix + "9,a,80,10,10,10,\n"), "");
    EXPECT_EQ(format_diagnostics("", csv_prefix + "2,a,0,15,10,5,\n3,a,0,15,10,10,\n"),
              "3 inside;");
    EXPECT_EQ(format_diagnostics("", csv_prefix + "2,a,55,10,10,10,1\n3,a,56,10,10,10,\n"),
              "2 inside;");
}

TEST(TraceValidation, AllowsRemainderInIntegerPixelEngines) {
    EXPECT_EQ(format_diagnostics("",
                                 "frame,body,x,y,w,h,dx,dy\n1,a,0,0,5,5,0,0\n2,a,1,0,5,5,1.6,0\n"
                                 "3,a,3,0,5,5,1.6,0\n4,a,3,0,5,5,1.6,0\n"),
              "4 snag;");
}

TEST(TraceValidation, StaticBodiesAreSolidAndUnmarkedBodiesOnlySuppressFaults) {
    const std::string csv_prefix = "frame,body,x,y,w,h,dx,dy\n1,a,0,10,10,10,0,0\n";
    const std::string crate_json = R"({"name": "crate", "box": [12, 10, 10, 10]})";
    EXPECT_EQ(format_diagnostics(crate_json, csv_prefix + "2,a,4,10,10,10,4,0\n"), "2 inside;");
    EXPECT_EQ(format_diagnostics(crate_json, csv_prefix + "2,a,2,10,10,10,4,0\n"), "");
    const std::string other_body_rows = "1,b,13,10,10,10,0,0\n2,b,12,10,10,10,-1,0\n";
    EXPECT_EQ(format_diagnostics("", csv_prefix + other_body_rows + "2,a,2,10,10,10,4,0\n"), "");
    EXPECT_EQ(format_diagnostics("", csv_prefix + other_body_rows + "2,a,4,10,10,10,4,0\n"), "");
    EXPECT_EQ(format_diagnostics(R"({"name": "other name", "box": [0, 10, 10, 10]})",
                                 csv_prefix + "2,a,4,10,10,10,4,0\n"),
              "");
}

TEST(TraceValidation, WritesDiagnosticAsJson) {
    const TraceTable table =
        parse_trace_table("frame,body,x,y,r\n7,\"a \"\"b\"\"\",8,-2,3\n", "trace");
    Scene level;
    level.tile_maps[0].set({0, 0}, solid_tile);
    EXPECT_EQ(testing::validate_table(level, table).json_lines.at(0),
              R"x({"frame": 7, "body": "a \"b\"", "kind": "inside", "tile": [0, 0], "depth": 1, )x"
              R"x("position": [8, -2], "line": 2, "message": "ended 1 px inside tile (0, 0)"})x");
}

} // namespace
} // namespace choque::io
