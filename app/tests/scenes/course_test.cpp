// Checks that each page of the course shows what its text and its exercise claim.
#include "scene_runner.hpp"

#include "scenes/course/course.hpp"
#include "scenes/course/listing.hpp"

#include <choque/overlay/correction.hpp>

#include <algorithm>
#include <format>

namespace choque::scenes {
namespace {

// A page whose player has a probe.
class MovePage {
public:
    explicit MovePage(std::string_view scene_name)
        : scene(find_built_in_scene(scene_name)->make_scene()), world(io::make_world(scene)),
          player(world.bodies().front()), displacement(scene.bodies.front().probe.value()) {}

    [[nodiscard]] Trace trace_move() const {
        Trace trace;
        (void)world.preview(player, displacement,
                            {.resolver = resolvers::find_by_name(scene.resolver), .trace = &trace});
        return trace;
    }
    [[nodiscard]] Vec2 get_end_position() const { return trace_move().result.position; }
    [[nodiscard]] bool ends_inside_tile() const {
        return validate_position(World(world.tiles()),
                                 placed_at(world.shape(player), get_end_position()))
            .has_value();
    }

    io::Scene scene;
    World world;
    BodyId player;
    Vec2 displacement;
};

std::string format_line(const ListingLine& line) {
    const std::string_view code = line.code.substr(line.code.find_first_not_of(' '));
    return std::format("{} [{}{}{}]", code, line.values,
                       !line.values.empty() && line.condition ? " " : "",
                       line.condition ? std::format("{}", *line.condition) : "");
}

std::string format_current_line(const Listing& listing) {
    return format_line(listing.lines.at(listing.current_line_index));
}

// Returns the current line at each trace event of the block with `keypad_number`.
std::vector<std::string> list_block_lines(const Trace& trace, int keypad_number) {
    std::vector<std::string> lines;
    for (std::size_t index = 0; index < trace.steps.size(); ++index) {
        if (trace.steps[index].keypad == keypad_number &&
            trace.steps[index].kind != StepKind::ground) {
            lines.push_back(format_current_line(make_move_listing(trace, index)));
        }
    }
    return lines;
}

using Lines = std::vector<std::string>;

TEST(Course, FollowsTheLessonsInOrder) {
    std::string scene_names;
    for (const CoursePage& page : get_course_pages()) {
        scene_names += std::string(page.scene_name) + " ";
        EXPECT_NE(find_built_in_scene(page.scene_name), nullptr) << page.scene_name;
        EXPECT_EQ(&get_course_pages()[find_course_page_index(page.scene_name).value()], &page);
    }
    EXPECT_EQ(scene_names,
              "start boxes circles coins none overlap predict snap corner reach tunnel "
              "diagonal order stale exact ");
    EXPECT_EQ(get_built_in_scenes().front().name, get_course_pages().front().scene_name);
    EXPECT_FALSE(find_course_page_index("pong"));
}

TEST(Course, EachMoveIsInsideItsPageViewWithEveryResolver) {
    for (const CoursePage& page : get_course_pages()) {
        if (page.subject != PageSubject::move) {
            continue;
        }
        MovePage move_page(page.scene_name);
        for (const Resolver* resolver : resolvers::get_all()) {
            SCOPED_TRACE(std::format("{} with {}", page.scene_name, resolver->name()));
            move_page.scene.resolver = resolver->name();
            const Trace trace = move_page.trace_move();
            for (const Vec2 position : {trace.from, trace.predicted, trace.result.position}) {
                EXPECT_TRUE(contains(page.view_area, position) &&
                            contains(page.view_area, position + Vec2{16, 15}));
            }
            const Listing last_listing = make_move_listing(trace, trace.steps.size() - 1);
            EXPECT_EQ(last_listing.current_line_index + 1, last_listing.lines.size());
            EXPECT_EQ(last_listing.lines.back().values,
                      overlay::format_point(trace.result.position));
            EXPECT_EQ(make_move_listing(trace, {}).lines.back().values,
                      last_listing.lines.back().values);
        }
    }
}

TEST(Course, StartPageHasBlockedMoveThatReactsToBodiesAndTiles) {
    MovePage page("start");
    const Trace trace = page.trace_move();
    EXPECT_TRUE(
        overlay::compute_total_correction(trace).value().label.starts_with("snap correction"));
    EXPECT_EQ(std::ranges::count(trace.neighbours, NeighborState::hit, &NeighborCell::state), 1);
    EXPECT_EQ(trace.result.position.x + 16, 80) << "flush with the wall";
    for (const BodyId body : {page.world.bodies()[1], page.world.bodies()[2]}) {
        const Vec2 original_position = page.world.position(body);
        page.world.set_position(body, {62, 27});
        EXPECT_NE(page.get_end_position(), trace.result.position);
        page.world.set_position(body, original_position);
    }
    page.world.set_tile({4, 2}, solid_tile);
    EXPECT_NE(page.get_end_position(), trace.result.position);
}

TEST(Course, BoxListingHighlightsTheFalseComparison) {
    const Box target{140, 90, 60, 60};
    EXPECT_EQ(format_current_line(make_pair_listing(Box{66, 64, 44, 44}, target)),
              "x2 = b.left < a.right [140 < 110 false]");
    EXPECT_EQ(format_current_line(make_pair_listing(Box{96, 64, 44, 44}, target)),
              "x2 = b.left < a.right [140 < 140 false]");
    EXPECT_EQ(format_current_line(make_pair_listing(Box{97, 64, 44, 44}, target)),
              "hit = x1 && x2 && y1 && y2 [true]");
}

TEST(Course, CircleListingComparesSquares) {
    const Listing listing = make_pair_listing(Circle{0, 0, 20}, Circle{30, -40, 30});
    Lines lines;
    std::ranges::transform(listing.lines, std::back_inserter(lines), format_line);
    EXPECT_EQ(lines,
              (Lines{"dx = b.x - a.x [30]", "dy = b.y - a.y [-40]", "d2 = dx * dx + dy * dy [2500]",
                     "r = a.r + b.r [50]", "hit = d2 < r * r [2500 < 2500 false]"}));
    EXPECT_TRUE(make_pair_listing(Circle{0, 0, 20}, Box{0, 0, 1, 1}).lines.empty());
}

TEST(Course, CoinListingFollowsTheGame) {
    SceneRunner runner("coins");
    const auto get_line = [&] { return format_current_line(make_coin_listing(runner.workspace)); };
    runner.hold_input({.is_right_pressed = true}, 25);
    EXPECT_EQ(get_line(), "if overlaps(player, shape): [false]");
    runner.workspace.history.record_action(simulation::SetOption{0, 1});
    EXPECT_EQ(get_line(), "score += 1 [1]");
    runner.hold_input({.is_left_pressed = true}, 10);
    EXPECT_EQ(get_line(), "if overlaps(player, shape): [false]");
    EXPECT_NE(make_coin_listing(runner.workspace).lines.front().values, "coin 1");
}

TEST(Course, NoneWalksThroughTheWall) {
    EXPECT_TRUE(MovePage("none").ends_inside_tile());
    SceneRunner runner("none");
    runner.hold_input({.is_right_pressed = true}, 40);
    EXPECT_GT(runner.get_position("player").x, 48);
}

TEST(Course, OverlapCancelsEveryDirection) {
    MovePage page("overlap");
    EXPECT_EQ(list_block_lines(page.trace_move(), 6),
              (Lines{"if hits(b, 0, 0): [true]", "dx = 0; dy = 0 [(0, 0)]"}));
    for (const Vec2 displacement : {Vec2{-8, 0}, Vec2{8, 0}, Vec2{0, 8}, Vec2{-20, -8}}) {
        page.displacement = displacement;
        EXPECT_EQ(page.get_end_position(), page.world.position(page.player));
    }
}

TEST(Course, PredictLeavesGapUnlessTheMoveFits) {
    MovePage page("predict");
    EXPECT_EQ(overlay::compute_total_correction(page.trace_move()).value().label, "cancelled 6 px");
    EXPECT_EQ(page.get_end_position().x + 16 + 4, 32);
    page.displacement = {4, 0};
    EXPECT_EQ(page.get_end_position().x + 16, 32);
}

TEST(Course, SnapEndsFlushAndSlides) {
    const MovePage page("snap");
    const Trace trace = page.trace_move();
    EXPECT_EQ(list_block_lines(trace, 6),
              (Lines{"if hits(b, dx, dy): [(16, -12) true]", "if hits(b, 0, dy): [(0, -12) false]",
                     "if hits(b, dx, 0): [(16, 0) true]", "x = flush(b); dx = 0 [x = 16]"}));
    EXPECT_EQ(trace.result.position, (Vec2{16, trace.predicted.y}));
    EXPECT_EQ(format_current_line(make_move_listing(trace, {})), "x = flush(b); dx = 0 [x = 16]");
}

TEST(Course, ListingClearsTheLinesOfThePreviousBlock) {
    const Trace trace = MovePage("snap").trace_move();
    const auto index = static_cast<std::size_t>(std::ranges::find(trace.steps, 7, &Step::keypad) -
                                                trace.steps.begin());
    const Listing listing = make_move_listing(trace, index);
    EXPECT_EQ(format_current_line(listing), "if empty(b): continue [true]");
    EXPECT_EQ(listing.lines[listing.current_line_index - 1].values, "block 7");
    EXPECT_TRUE(
        std::ranges::none_of(std::span(listing.lines).subspan(listing.current_line_index + 1),
                             &ListingLine::is_executed));
}

TEST(Course, CornerFailsBothSingleAxisTests) {
    const MovePage page("corner");
    EXPECT_EQ(list_block_lines(page.trace_move(), 3),
              (Lines{"if hits(b, dx, dy): [(1, 1) true]", "if hits(b, 0, dy): [(0, 1) false]",
                     "if hits(b, dx, 0): [(1, 0) false]"}));
    EXPECT_TRUE(page.ends_inside_tile());
}

TEST(Course, WallIsTestedOnceItIsBlock6) {
    MovePage page("reach");
    EXPECT_EQ(list_block_lines(page.trace_move(), 6), Lines{"if empty(b): continue [true]"});
    EXPECT_TRUE(page.ends_inside_tile());
    page.world.set_position(page.player, page.world.position(page.player) + Vec2{2, 0});
    EXPECT_EQ(list_block_lines(page.trace_move(), 6).back(), "x = flush(b); dx = 0 [x = 32]");
}

TEST(Course, ShorterMoveNeitherTunnelsNorSlips) {
    for (const char* scene_name : {"tunnel", "diagonal"}) {
        MovePage page(scene_name);
        EXPECT_EQ(page.get_end_position(), page.trace_move().predicted) << scene_name;
        page.displacement = page.displacement * 0.5;
        EXPECT_EQ(page.get_end_position(), page.world.position(page.player)) << scene_name;
    }
}

TEST(Course, Block8ZeroesDyAfterBlock6HasPassed) {
    const MovePage page("order");
    const Trace trace = page.trace_move();
    EXPECT_EQ(list_block_lines(trace, 6), Lines{"if hits(b, dx, dy): [(15, -15) false]"});
    EXPECT_TRUE(std::ranges::contains(list_block_lines(trace, 8), "y = flush(b); dy = 0 [y = 15]"));
    EXPECT_TRUE(page.ends_inside_tile());
}

TEST(Course, StaleCenterStopsPlayerThatFitsUnderBlock9) {
    MovePage page("stale");
    EXPECT_EQ(list_block_lines(page.trace_move(), 9).back(), "x = flush(b); dx = 0 [x = 16]");
    page.scene.resolver = "exact";
    EXPECT_EQ(page.get_end_position(), (Vec2{18, 30}));
}

TEST(Course, ExactSlidesWhereSnapTunnels) {
    MovePage page("exact");
    const Trace trace = page.trace_move();
    EXPECT_EQ(trace.result.position, (Vec2{16, trace.predicted.y}));
    Lines lines;
    for (std::size_t index = 0; index < trace.steps.size(); ++index) {
        lines.push_back(format_current_line(make_move_listing(trace, index)));
    }
    for (const char* expected_line :
         {"while d != (0, 0): [(48, 24) true]", "t = time_of_impact(s) [t = 0.25]",
          "pos += d * min(t, 1) [(16, 14)]", "d = slide(rest_of(d)) [(0, 18)]"}) {
        EXPECT_TRUE(std::ranges::contains(lines, expected_line)) << expected_line;
    }
    page.scene.resolver = "snap";
    EXPECT_EQ(page.get_end_position(), trace.predicted);
}

TEST(Course, CustomResolverHasNoListing) {
    Trace trace = MovePage("snap").trace_move();
    trace.resolver = "mine";
    EXPECT_TRUE(make_move_listing(trace, 0).lines.empty());
    EXPECT_TRUE(make_move_listing(trace, {}).lines.empty());
}

} // namespace
} // namespace choque::scenes
