#include "support/run_length.hpp"

#include <choque/choque.hpp>
#include <choque/reachability.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <random>

namespace choque {
namespace {

// The player stands at (8, -14), on a floor at y = 0 from x = 0 to 64.
ReachProblem make_ledge_problem(const CharacterSettings& settings = {}) {
    ReachProblem problem{
        .world = World(TileMap({16, 16})), .character = settings, .bounds = {0, -200, 400, 400}};
    problem.player = problem.world.add(Box{8, -14, 12, 14}, {.walker = Walker{}});
    problem.world.add(Box{0, 0, 64, 200});
    problem.world.add(Box{-16, -400, 16, 600});
    return problem;
}

BodyId add_trigger(ReachProblem& problem, const Box& box) {
    return problem.world.add(box, {.kind = Kind::trigger});
}

// Adds a pillar whose top-left corner is `corner`, with a target far enough in to need a landing.
bool can_reach_pillar(ReachProblem problem, Vec2 corner) {
    problem.world.add(Box{corner.x, corner.y, 160, 400});
    const BodyId goal = add_trigger(problem, {corner.x + 140, corner.y - 8, 8, 8});
    const ReachResult result = search_reachability(problem);
    const ReachedTarget& target = result.targets.back();
    if (target.route) {
        const std::vector<RouteFrame> frames = replay_route(problem, result, *target.route);
        EXPECT_EQ(frames.size(), target.frame_count);
        const Vec2 end = frames.back().position;
        EXPECT_NEAR(end.x, problem.world.position(goal).x - 4, 16);
    }
    return target.route.has_value();
}

std::vector<Box> list_softlocks(const ReachResult& result) {
    std::vector<Box> softlocks;
    for (const Floor& floor : result.floors) {
        if (floor.status == FloorStatus::softlock) {
            softlocks.push_back(floor.bounds);
        }
    }
    return softlocks;
}

constexpr std::array<CharacterSettings, 3> test_settings{{
    {.coyote_frames = 0},
    {.run_speed = 1, .gravity = 0.3, .jump_speed = 4.5, .max_fall_speed = 4, .coyote_frames = 6},
    {.run_speed = 3, .gravity = 0.5, .jump_speed = 7, .jump_cut = 1, .coyote_frames = 3},
}};

TEST(Reachability, HeightLimitIsExactToOnePixel) {
    for (CharacterSettings settings : test_settings) {
        for (const int air_jumps : {0, 1}) {
            settings.air_jumps = air_jumps;
            const double height = compute_jump_metrics(settings).height * (1 + air_jumps);
            EXPECT_TRUE(can_reach_pillar(make_ledge_problem(settings), {64, -height + 1}))
                << height;
            EXPECT_FALSE(can_reach_pillar(make_ledge_problem(settings), {64, -height - 1}))
                << height;
        }
    }
}

TEST(Reachability, RangeLimitIsExactToOnePixel) {
    for (const CharacterSettings& settings : test_settings) {
        for (const double pillar_y : {-16.0, 0.0, 40.0}) {
            // Positions are 8 or 0 plus multiples of the speed. The player runs off the floor,
            // jumps at the end of the coyote time, and passes the pillar's height within some
            // frame.
            double x = std::max(8 + std::floor(55 / settings.run_speed) * settings.run_speed,
                                std::floor(63 / settings.run_speed) * settings.run_speed);
            double y = 0;
            double speed = 0;
            for (int frame = 0; frame < settings.coyote_frames; ++frame) {
                x += settings.run_speed;
                y += speed += settings.gravity;
            }
            for (speed = -settings.jump_speed; speed < 0 || y + speed < pillar_y;) {
                x += settings.run_speed;
                y += speed;
                speed = std::min(speed + settings.gravity, settings.max_fall_speed);
            }
            const double limit = x + 12 + settings.run_speed * (pillar_y - y) / speed;
            SCOPED_TRACE(::testing::Message()
                         << "speed " << settings.run_speed << ", y " << pillar_y);
            EXPECT_TRUE(can_reach_pillar(make_ledge_problem(settings), {limit - 1, pillar_y}));
            EXPECT_FALSE(can_reach_pillar(make_ledge_problem(settings), {limit + 1, pillar_y}));
        }
    }
}

TEST(Reachability, PitIsSoftlockOnlyIfTooDeep) {
    const double height = compute_jump_metrics({}).height;
    for (const double depth : {height - 1, height + 1}) {
        ReachProblem problem = make_ledge_problem();
        problem.world.add(Box{64, depth, 48, 16});
        problem.world.add(Box{112, 0, 64, 200});
        problem.world.add(Box{100, -150, 48, 8});
        add_trigger(problem, {160, -8, 8, 8});
        const ReachResult result = search_reachability(problem);
        EXPECT_TRUE(result.targets.at(0).route);
        EXPECT_EQ(list_softlocks(result),
                  (depth < height ? std::vector<Box>{} : std::vector{Box{64, depth - 14, 48, 14}}));
        EXPECT_EQ(result.floors.back().status, FloorStatus::not_reached);
        EXPECT_EQ(result.floors.back().points.at(0).point.y, -150);
    }
}

TEST(Reachability, OneWayWallMakesSoftlock) {
    ReachProblem problem = make_ledge_problem();
    problem.world.add(Box{64, 0, 64, 16});
    problem.world.add(Box{64, -200, 4, 200}, {.one_way = OneWay::right});
    const std::vector<Box> softlocks = list_softlocks(search_reachability(problem));
    ASSERT_EQ(softlocks.size(), 1U);
    EXPECT_NEAR(softlocks[0].x, 68, 8);
}

TEST(Reachability, HazardEndsRouteAndLadderOpensOne) {
    ReachProblem problem = make_ledge_problem();
    const BodyId trigger = add_trigger(problem, {48, -120, 16, 120});
    for (const TriggerRole role : {TriggerRole::none, TriggerRole::hazard, TriggerRole::ladder}) {
        problem.get_trigger_role = [&](const Target& target) {
            return target.body == trigger ? role : TriggerRole::target;
        };
        EXPECT_EQ(can_reach_pillar(problem, {64, 0}), role != TriggerRole::hazard);
        EXPECT_EQ(can_reach_pillar(problem, {64, -120}), role == TriggerRole::ladder);
    }
}

TEST(Reachability, WallJumpsClimbShaft) {
    EXPECT_TRUE(can_reach_pillar(make_ledge_problem({.wall_jump_speed = 3}), {56, -170}));
}

TEST(Reachability, WaitsForMovingPlatform) {
    for (const bool is_vertical : {false, true}) {
        ReachProblem problem = make_ledge_problem();
        const Vec2 corner = is_vertical ? Vec2{112, -130} : Vec2{280, 0};
        const Vec2 velocity = is_vertical ? Vec2{0, 1.3} : Vec2{-1.3, 0};
        ScriptedBody script{
            problem.world.add(Box{corner.x - 40, corner.y, 32, 4}, {.kind = Kind::platform})};
        EXPECT_FALSE(can_reach_pillar(problem, corner));
        script.moves.assign(100, {velocity});
        script.moves.resize(200, {-velocity});
        script.is_looping = true;
        problem.scripted_bodies = {script};
        EXPECT_TRUE(can_reach_pillar(problem, corner)) << is_vertical;
    }
}

TEST(Reachability, TopDownPlayerPassesGapOfItsOwnSize) {
    ReachProblem problem{
        .world = World(TileMap::from_rows(
            {"111111111", "100010101", "100000101", "100010101", "111111111"}, {16, 16})),
        .character = {.gravity = 0},
        .bounds = {0, 0, 144, 80}};
    problem.player = problem.world.add(Box{16, 16, 16, 16});
    add_trigger(problem, {84, 52, 4, 4});
    add_trigger(problem, {116, 52, 4, 4});
    const ReachResult result = search_reachability(problem);
    EXPECT_TRUE(result.targets.at(0).route);
    EXPECT_FALSE(result.targets.at(1).route);
    EXPECT_EQ(std::ranges::count(result.floors, FloorStatus::not_reached, &Floor::status), 3);
}

TEST(Reachability, StateLimitGivesPartialResult) {
    ReachProblem problem = make_ledge_problem();
    add_trigger(problem, {22, -8, 4, 4});
    add_trigger(problem, {120, 100, 4, 4});
    problem.world.add(Box{50, -8, 8, 8}, {.pushable = true});
    const ReachResult result = search_reachability(problem, {.max_state_count = 50});
    EXPECT_FALSE(result.is_complete);
    EXPECT_EQ(result.state_count, 50U);
    EXPECT_TRUE(result.targets.at(0).route);
    EXPECT_FALSE(result.targets.at(1).route);
    EXPECT_TRUE(result.limitations.at(0).starts_with("Pushable"));
}

TEST(Reachability, RandomPlayStandsOnlyOnReachedFloors) {

    for (unsigned seed = 0; seed < testing::get_run_length("CHOQUE_REACH_SEEDS", 4); ++seed) {
        std::mt19937 random(seed);
        TileMap tiles({16, 16});
        const std::array kinds{solid_tile, solid_tile, solid_tile,
                               tiles.add_kind({.one_way = OneWay::up}),
                               tiles.add_kind({.polygons = {{{{0, 16}, {16, 0}, {16, 16}}}}})};
        for (int row = 0; row < 14; ++row) {
            for (int column = 0; column < 20; ++column) {
                if (row % 13 == 0 || column % 19 == 0) {
                    tiles.set({column, row}, solid_tile);
                } else if (random() % 6 == 0 && column > 1) {
                    tiles.set({column, row}, kinds[random() % kinds.size()]);
                }
            }
        }
        ReachProblem problem{.world = World(tiles), .bounds = {0, 0, 320, 224}};
        problem.character = {.run_speed = 1.5 + 0.35 * (seed % 3),
                             .acceleration = seed % 4 == 3 ? 0.3 : 0,
                             .jump_speed = 4.5};
        problem.player = problem.world.add(Box{17, 194, 12, 14},
                                           {.walker = make_character_walker(problem.character)});
        const ReachResult result = search_reachability(problem);

        World world = problem.world;
        CharacterState state;
        CharacterInput input;
        for (int frame = 0; frame < 6000; ++frame) {
            if (random() % 10 == 0) {
                input = {{static_cast<double>(random() % 3) - 1, 0},
                         random() % 2 == 0,
                         random() % 12 == 0};
            }
            move_character(world, problem.player, problem.character, state, input);
            const auto contains_player = [&](const Floor& floor) {
                const Box box = world.bounds(problem.player);
                return floor.status != FloorStatus::not_reached && box.x + box.w > floor.bounds.x &&
                       box.x < floor.bounds.x + floor.bounds.w && box.y > floor.bounds.y - 4 &&
                       box.y + box.h < floor.bounds.y + floor.bounds.h + 4;
            };
            ASSERT_TRUE(!state.is_grounded || std::ranges::any_of(result.floors, contains_player))
                << "seed " << seed << " at " << world.position(problem.player).x << ", "
                << world.position(problem.player).y;
        }
    }
}

} // namespace
} // namespace choque
