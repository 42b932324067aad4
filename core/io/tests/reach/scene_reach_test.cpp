#include <choque/io/reach.hpp>
#include <choque/io/simulate.hpp>

#include <gtest/gtest.h>

#include <sstream>

namespace choque::io {
namespace {

// The goal needs the lift, and the spikes enclose the coin.
constexpr std::string_view lift_scene = R"({"format": 1,
    "character": {"run_speed": 1.7, "jump_speed": 3, "coyote_frames": 2},
    "tiles": {"size": [16, 16], "legend": {"^": {"name": "Spikes", "trigger": true}, "~": {"name": "water", "trigger": true}},
              "rows": ["10000001", "10000001", "10000111", "10000001", "10000^^1", "1~000^01", "11111111"]},
    "bodies": [{"name": "player", "box": [16, 82, 12, 14], "player": true},
               {"name": "lift", "box": [48, 30, 24, 4], "kind": "platform", "one_way": "up", "loop": true, "moves": [[0, 1.5, 40], [0, -1.5, 40]]},
               {"name": "goal", "box": [104, 24, 8, 8], "kind": "trigger"},
               {"name": "lava coin", "circle": [108, 92, 2], "kind": "trigger"},
               {"name": "a", "tag": "hazard", "box": [16, 0, 4, 4], "kind": "trigger"}]})";

TEST(SceneReach, RouteSceneReplaysToTarget) {
    const Scene scene = parse_scene(lift_scene, "scene");
    const SceneReach reach = make_scene_reach(scene);
    const ReachResult result = search_scene(reach);
    const std::string json = format_reach_json(scene, result);
    EXPECT_TRUE(json.starts_with(R"({"targets": [{"name": "goal", "reachable": true, "frames": )"))
        << json;
    EXPECT_TRUE(json.contains(R"({"name": "lava coin", "reachable": false}], "softlocks": [])"))
        << json;
    EXPECT_TRUE(json.contains(R"(have no effect: \"water\")")) << json;

    const std::vector<RouteFrame> frames =
        replay_route(reach.problem, result, result.targets.at(0).route.value());
    const Scene route_scene =
        parse_scene(serialize_scene(make_route_scene(scene, reach.problem, frames)), "route");
    EXPECT_EQ(std::ssize(route_scene.bodies.back().moves), result.targets[0].frame_count);
    std::ostringstream output;
    simulate_scene(route_scene, resolvers::exact(), output);
    EXPECT_TRUE(output.str().contains(R"({"type": "enter", "body": "goal"})"));
    EXPECT_FALSE(output.str().contains(R"("type": "enter", "tile": [5,)"));
}

TEST(SceneCharacter, RoundTripsAndRejectsInvalidValues) {
    const Scene scene = parse_scene(lift_scene, "scene");
    EXPECT_EQ(scene.character,
              (CharacterSettings{.run_speed = 1.7, .jump_speed = 3, .coyote_frames = 2}));
    EXPECT_EQ(parse_scene(serialize_scene(scene), "copy").character, scene.character);
    for (const char* character :
         {R"({"gravity": -1})", R"({"air_jumps": 1.5})", R"({"gravty": 1})"}) {
        EXPECT_THROW((void)parse_scene(
                         std::string(R"({"format": 1, "character": )") + character + "}", "scene"),
                     Error)
            << character;
    }
}

TEST(SceneCharacter, DefaultIsTopDownUnlessPlayerIsWalker) {
    Scene scene{.speed = 3, .bodies = {{.shape = Box{0, 0, 8, 8}, .player = true}}};
    EXPECT_EQ(get_character_settings(scene), (CharacterSettings{.run_speed = 3, .gravity = 0}));
    scene.bodies[0].options.walker = Walker{};
    EXPECT_EQ(get_character_settings(scene), CharacterSettings{.run_speed = 3});
}

} // namespace
} // namespace choque::io
