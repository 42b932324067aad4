#include "scene_runner.hpp"

namespace choque::scenes {
namespace {

TEST(BuiltInScenes, EachHasCaptionRoundTripsAndSimulates) {
    for (const BuiltInScene& entry : get_built_in_scenes()) {
        SCOPED_TRACE(entry.name);
        SceneRunner runner(entry.name);
        EXPECT_FALSE(runner.scene.caption.empty());
        const io::Scene parsed_scene = io::parse_scene(io::serialize_scene(runner.scene), "saved");
        EXPECT_EQ(parsed_scene.bodies, runner.scene.bodies);
        EXPECT_EQ(parsed_scene.game, runner.scene.game);
        runner.hold_input({.is_right_pressed = true, .is_up_pressed = true}, 20);
        EXPECT_EQ(runner.workspace.clock.get_pause_reason(), "");
    }
}

TEST(BuiltInScenes, EachSimulatesAfterBodyDeletion) {
    for (const BuiltInScene& entry : get_built_in_scenes()) {
        for (std::size_t i = 0; i < std::min<std::size_t>(entry.make_scene().bodies.size(), 3);
             ++i) {
            SceneRunner runner(entry.name);
            runner.hold_input({.is_up_pressed = true}, 3);
            runner.scene.bodies.erase(runner.scene.bodies.begin() + static_cast<std::ptrdiff_t>(i));
            runner.workspace.binding.apply_scene(runner.scene);
            runner.hold_input({.is_left_pressed = true, .pointer_position = Vec2{90, 90}}, 3);
            EXPECT_NO_THROW((void)runner.get_hud_text());
            EXPECT_EQ(runner.workspace.clock.get_pause_reason(), "")
                << entry.name << " without body " << i;
        }
    }
}

TEST(BuiltInScenes, EachDefectReproducesAndExactResolverFixesIt) {
    struct DefectCase {
        const char* name;
        Vec2 faulty_position;
        Vec2 exact_position;
    };
    for (const DefectCase& test_case : std::vector<DefectCase>{{"none", {21, 15}, {16, 15}},
                                                               {"overlap", {18, 15}, {8, 15}},
                                                               {"predict", {12, 15}, {16, 15}},
                                                               {"corner", {17, 16}, {17, 15}},
                                                               {"reach", {33, 15}, {32, 15}},
                                                               {"tunnel", {48, 15}, {16, 15}},
                                                               {"diagonal", {32, 31}, {16, 15}},
                                                               {"order", {31, 15}, {16, 15}},
                                                               {"stale", {16, 30}, {18, 30}}}) {
        SceneRunner runner(test_case.name);
        const World& world = runner.workspace.history.get_world();
        const Vec2 displacement = runner.scene.bodies.front().probe.value();
        const MoveOptions scene_options{
            .resolver = &runner.workspace.history.get_scene_instance().get_resolver()};
        EXPECT_EQ(world.preview(runner.find_body("player"), displacement, scene_options).position,
                  test_case.faulty_position)
            << test_case.name;
        EXPECT_EQ(world.preview(runner.find_body("player"), displacement).position,
                  test_case.exact_position)
            << test_case.name;
        EXPECT_TRUE(runner.get_hud_text().starts_with("Fault"))
            << test_case.name << ": " << runner.get_hud_text();
        runner.scene.resolver = "exact";
        runner.workspace.binding.apply_scene(runner.scene);
        EXPECT_TRUE(runner.get_hud_text().starts_with("No fault"))
            << test_case.name << ": " << runner.get_hud_text();
    }
}

TEST(BuiltInScenes, TargetIsHighlightedOnlyWhileOverlapped) {
    SceneRunner runner("boxes");
    const auto get_target_tint = [&] {
        return runner.workspace.history.get_game().get_tint(
            runner.workspace.history.get_scene_instance(), runner.find_body("target"));
    };
    runner.hold_input({.pointer_position = Vec2{118, 120}}, 1);
    EXPECT_EQ(runner.get_position("box"), (Vec2{96, 98}));
    EXPECT_EQ(get_target_tint(), simulation::Tint::normal) << "touching is not overlapping";
    runner.hold_input({.pointer_position = Vec2{119, 120}}, 1);
    EXPECT_EQ(get_target_tint(), simulation::Tint::success);
    EXPECT_EQ(runner.get_hud_text(), "Collision with target");
}

TEST(BuiltInScenes, CircularRangeExcludesBoundingBoxCorners) {
    SceneRunner runner("circles");
    runner.hold_input({.pointer_position = Vec2{195, 63}}, 1);
    EXPECT_EQ(runner.get_hud_text(), "No collision");
    runner.hold_input({.pointer_position = Vec2{175, 130}}, 1);
    EXPECT_EQ(runner.get_hud_text(), "Collision with the tower's range");
}

TEST(BuiltInScenes, CoinIsCollectedAtCornerOnlyWithBoxCollider) {
    SceneRunner runner("coins");
    runner.hold_input({.is_right_pressed = true}, 25);
    EXPECT_EQ(runner.get_hud_text(), "Score 0 of 5");
    runner.workspace.history.record_action(simulation::SetOption{0, 1});
    EXPECT_EQ(runner.get_hud_text(),
              "Score 1 of 5. The last was taken by an empty corner of its box.");
    EXPECT_FALSE(runner.workspace.history.get_world().contains(runner.find_body("coin 1")));
}

} // namespace
} // namespace choque::scenes
