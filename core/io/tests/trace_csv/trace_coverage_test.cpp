// What a trace table can log besides moves, and what its summary admits was not judged.
#include "validation_helpers.hpp"

#include <gtest/gtest.h>

namespace choque::io {
namespace {

using testing::validate_csv;

const std::string kind_header = "frame,body,x,y,w,h,dx,dy,kind,note\n";

TEST(LoggedColliders, ReportsBodyInsideMarkedCrate) {
    const std::string first_frame =
        kind_header + "1,a,0,10,10,10,0,0,\n1,crate,13,10,10,10,,,Solid\n";
    EXPECT_EQ(validate_csv(first_frame + "2,a,4,10,10,10,4,0,\n2,crate,13,10,10,10,,,\n").faults,
              "2 inside;");
    EXPECT_EQ(validate_csv(first_frame + "2,a,4,10,10,10,4,0,\n2,crate,14,10,10,10,,,\n").faults,
              "");
    EXPECT_EQ(validate_csv(first_frame + "2,a,1,10,10,10,4,0,\n2,crate,13,10,10,10,,,\n").faults,
              "2 gap;");
}

TEST(LoggedColliders, ColliderExistsUntilItsRowsStop) {
    const std::string rows =
        kind_header + "1,a,0,10,10,10,0,0,\n1,crate,13,10,10,10,,,solid\n2,a,0,10,10,10,0,0,\n";
    EXPECT_EQ(validate_csv(rows + "3,a,4,10,10,10,4,0,\n").faults, "3 inside;");
    EXPECT_EQ(validate_csv(rows + "2,crate,13,10,10,10,,,\n3,a,4,10,10,10,4,0,\n").faults, "");
}

TEST(LoggedColliders, AcceptsRiderAndReportsFallThroughLift) {
    for (const Vec2 velocity : {Vec2{0, -1}, Vec2{0, 1}, Vec2{-1.5, 0}, Vec2{0.75, -0.5}}) {
        for (const std::string kind : {"platform", "one-way"}) {
            const auto make_trace = [&](double last_drop) {
                std::string csv = kind_header;
                for (int frame = 1; frame <= 5; ++frame) {
                    const Vec2 lift = Vec2{20, 8} + velocity * frame;
                    csv += std::format("{0},a,{1},{2},4,4,0.25,0.5,\n{0},lift,{3},{4},45,3,,,{5}\n",
                                       frame, lift.x + 0.25 * frame,
                                       lift.y - 4 + (frame == 5 ? last_drop : 0), lift.x, lift.y,
                                       kind);
                }
                return csv;
            };
            SCOPED_TRACE(make_trace(0));
            // The lift itself passes through the wall, which is not a fault.
            EXPECT_EQ(validate_csv(make_trace(0)).faults, "");
            EXPECT_EQ(validate_csv(make_trace(0.5)).faults,
                      kind == "platform" ? "5 inside;" : "5 through;");
        }
    }
}

TEST(LoggedColliders, LevelBodyWithSameNameSuppliesKind) {
    EXPECT_EQ(
        validate_csv(
            "frame,body,x,y,w,h\n1,lift,0,10,20,2\n1,a,4,6,4,4\n2,lift,0,9,20,2\n2,a,4,6.5,4,4\n",
            R"({"name": "lift", "box": [0, 10, 20, 2], "kind": "platform", "moves": [[0, -1, 5]]})")
            .faults,
        "2 inside;");
}

TEST(LoggedTiles, ChangesApplyInEitherOrderWithinFrame) {
    const std::string start = kind_header + "1,a,50,10,10,10,0,0,\n";
    const std::string clear_wall = "2,wall,60,0,10,20,,,clear_tile\n";
    EXPECT_EQ(validate_csv(start + "2,a,52,10,10,10,2,0,\n").faults, "2 inside;");
    EXPECT_EQ(validate_csv(start + "2,a,52,10,10,10,2,0,\n" + clear_wall).faults, "");
    EXPECT_EQ(validate_csv(start + "2,a,50,10,10,10,2,0,\n" + clear_wall + "3,a,50,10,10,10,2,0,\n")
                  .faults,
              "3 snag;");
    EXPECT_EQ(validate_csv(start + "1,new,45,15,1,1,,,set_tile\n2,a,48,10,10,10,-2,0,\n").faults,
              "2 inside;");
}

TEST(TraceCoverage, SummaryCountsSkippedMovesByReason) {
    const std::string start = kind_header + "1,a,0,10,10,10,0,0,\n2,a,1,10,10,10,1,0,\n";
    EXPECT_EQ(validate_csv(start).summary, "No fault in 1 judged move");
    EXPECT_EQ(
        validate_csv(start + "3,a,30,10,10,10,1,0,,teleport\n9,a,36,10,10,10,1,0,\n").summary,
        "0 faults in 1 judged move; not judged: 1 marked as a teleport, 1 after missing frames");
    EXPECT_EQ(validate_csv(start + "3,a,1,12,10,10,0,2,\n4,a,1,13,10,10,0,1,\n").summary,
              "1 inside in 2 judged moves; not judged: 1 from inside a solid");
    EXPECT_EQ(validate_csv(kind_header + "1,a,900,10,10,10,1,0,\n2,a,900,10,10,10,1,0,\n").summary,
              "0 faults in 0 judged moves; not judged: 1 outside the level");
    EXPECT_EQ(validate_csv("frame,body,x,y,w,h\n1,a,0,0,5,5\n2,a,1,0,5,5\n").summary,
              "0 faults in 1 judged move; 1 of them without dx and dy, so not for snag, gap or "
              "overshoot");
}

TEST(TraceCoverage, JudgesEveryMoveWhateverTheFrameNumbers) {
    const auto make_trace = [](std::array<int, 4> frames, double distance) {
        std::string csv = kind_header;
        for (std::size_t index = 0; index < frames.size(); ++index) {
            csv += std::format("{},a,{},10,10,10,2,0.5,\n", frames[index],
                               distance * double(std::min<std::size_t>(index, 2)));
        }
        return csv;
    };
    EXPECT_EQ(validate_csv(make_trace({2, 4, 6, 8}, 2)).faults, "8 snag;");
    EXPECT_EQ(validate_csv(make_trace({0, 17, 33, 50}, 2)).faults, "50 snag;");
    EXPECT_EQ(validate_csv(make_trace({2, 4, 6, 8}, 4)).summary,
              "0 faults in 0 judged moves; not judged: 3 after missing frames");
}

TEST(TraceCoverage, ResizeOrNegatedNoteDoesNotHideFall) {
    const std::string start = kind_header + "1,a,0,10,10,10,0,0,\n";
    EXPECT_EQ(validate_csv(start + "2,a,0,31,10,8,0,21,\n").faults, "2 through;");
    EXPECT_EQ(validate_csv(start + "2,a,1,14,10,6,1,0.5,\n3,a,2,10,10,10,1,0.5,\n").summary,
              "No fault in 2 judged moves");
    for (const char* note :
         {"not a teleport", "no teleport", "wasn't teleported", "teleporter nearby"}) {
        EXPECT_EQ(validate_csv(start + "2,a,0,31,10,10,0,21,," + note + "\n").faults, "2 through;")
            << note;
    }
    EXPECT_EQ(validate_csv(start + "2,a,0,31,10,10,0,21,,Teleported to the checkpoint\n").faults,
              "");
}

TEST(TraceCoverage, OutOfRangeValueIsOneFindingAndHidesNoOther) {
    for (const char* value : {"nan", "NaN", "-nan(ind)", "Infinity", "-inf", "1e9", "1e300"}) {
        const auto output =
            validate_csv(kind_header + std::format("1,a,0,10,10,10,0,0,\n2,a,0,10,10,10,2,0,\n"
                                                   "3,a,{0},10,10,10,2,0,\n4,a,{0},10,10,10,2,0,"
                                                   "\n5,a,0,10,10,10,0,0,\n6,a,0,10,10,10,0,{0},\n",
                                                   value));
        EXPECT_EQ(output.faults, "2 snag;3 overshoot;6 overshoot;") << value;
        EXPECT_TRUE(output.json_lines.at(1).contains("\"position\": [0, 10]"));
    }
}

} // namespace
} // namespace choque::io
