#include <choque/choque.hpp>
#include <choque/overlay/explain.hpp>
#include <choque/overlay/history.hpp>

#include <gtest/gtest.h>

#include <set>

namespace choque::overlay {
namespace {

Trace trace_move_near_wall(const Resolver& resolver, Vec2 displacement) {
    World world(TileMap::from_rows({"000", "001", "000"}));
    Trace trace;
    world.move(world.add(Box{15, 15, 16, 15}), displacement,
               {.resolver = &resolver, .trace = &trace});
    return trace;
}

std::string format_explanation(const Trace& trace) {
    std::string explanation = explain_move(trace, [](BodyId) { return "hero"; });
    for (const Step& event : trace.steps) {
        explanation += "\n" + explain_event(event);
    }
    return explanation;
}

TEST(Explain, SnapExplanationIncludesTraceValues) {
    const std::string explanation =
        format_explanation(trace_move_near_wall(resolvers::snap(), {4, 0}));
    for (const char* expected_text :
         {"From (15, 15), hero requested (4, 0) and moved (1, 0).", "Block 4 is empty.",
          "Block 6 is solid; at the predicted (19, 15) the body overlaps it by 3 in x and 15 in y.",
          "With y alone the body clears it by 1 in x.", "x alone would overlap block 6 by 3.",
          "Snapped to x = 16, flush with block 6; dx is now 0.", "The move ends at (16, 15)."}) {
        EXPECT_NE(explanation.find(expected_text), std::string::npos)
            << expected_text << "\nis not in\n"
            << explanation;
    }
}

TEST(Explain, ExactExplanationIncludesTileAndTimeOfImpact) {
    const std::string explanation =
        format_explanation(trace_move_near_wall(resolvers::exact(), {4, 2}));
    for (const char* expected_text :
         {"tile (2, 1)", "after 25% of its length", "Stopped at (16, 15.5)", "normal (-1, 0)",
          "(0, 1.5) remains"}) {
        EXPECT_NE(explanation.find(expected_text), std::string::npos)
            << expected_text << "\nis not in\n"
            << explanation;
    }
}

TEST(Explain, EveryEventKindAndReasonHasUniqueMessage) {
    std::set<std::string> messages;
    const auto expect_unique_message = [&](StepKind kind, Reason reason) {
        const std::string message =
            explain_event(Step{.kind = kind, .reason = reason, .by = {1, 0}, .hit = true});
        EXPECT_TRUE(messages.insert(message).second) << message;
    };
    for (int kind = 0; kind <= static_cast<int>(StepKind::finish); ++kind) {
        expect_unique_message(static_cast<StepKind>(kind), Reason::none);
    }
    const auto expect_unique_messages = [&](StepKind kind, Reason first, Reason last) {
        for (int reason = static_cast<int>(first); reason <= static_cast<int>(last); ++reason) {
            expect_unique_message(kind, static_cast<Reason>(reason));
        }
    };
    expect_unique_messages(StepKind::skip, Reason::mask, Reason::hidden_face);
    expect_unique_messages(StepKind::respond, Reason::corner_rule, Reason::wedged);
    expect_unique_messages(StepKind::correct, Reason::depenetration, Reason::corner_shift);
    expect_unique_messages(StepKind::respond, Reason::follow_ceiling, Reason::ceiling_stop);
    expect_unique_message(StepKind::ground, Reason::wedged);
    expect_unique_message(StepKind::bump, Reason::none);
    expect_unique_message(StepKind::carry, Reason::push);
}

TEST(Explain, NumberFormatIsCompactAndDistinguishesSubpixels) {
    EXPECT_EQ(format_pixels(100), "100");
    EXPECT_EQ(format_pixels(-0.0001), "0");
    EXPECT_EQ(format_pixels(-2.5), "-2.5");
    EXPECT_EQ(format_pixels(16 + 1.0 / 256), "16.004");
}

TEST(History, RetainsLastContactAndLastNonzeroMove) {
    History history;
    history.record_move(trace_move_near_wall(resolvers::exact(), {4, 0}));
    history.record_move(trace_move_near_wall(resolvers::exact(), {-2, 0}));
    history.record_move(trace_move_near_wall(resolvers::exact(), {}));
    EXPECT_EQ(history.get_last_contact()->by, (Vec2{4, 0}));
    EXPECT_EQ(history.get_last_move()->by, (Vec2{-2, 0}));
}

} // namespace
} // namespace choque::overlay
