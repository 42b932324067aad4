#include "scenes/levels/level_builders.hpp"
#include "scenes/levels/levels.hpp"

namespace choque::scenes {
namespace {

// In a scene without a player, the overlays track the last moved body, which is the ball.
io::SceneBody make_ball(Vec2 center) {
    return {.name = "ball",
            .shape = Circle{center.x, center.y, 4},
            .options = {.response = Response::bounce},
            .tag = "ball"};
}

} // namespace

io::Scene make_platformer_scene() {
    io::Scene scene{.caption = "Left and Right run, Up jumps, Down drops through a one-way floor. "
                               "Pause to magnify a move.",
                    .game = "platformer",
                    .tile_maps = {parse_ascii_map(
                        {
                            "##############################", "#............................#",
                            "#............................#", "#............................#",
                            "#............................#", "#..............ab#\\..........#",
                            "#####..===..#############....#", "#............................#",
                            "#......===...................#", "#............................#",
                            "#......===...................#", "#............................#",
                            "#......===...................#", "#............................#",
                            "#......./##cd................#", "#..._../#####cd..............#",
                            "################~~~~~~~#######", "################~~~~~~~#######",
                            "##############################",
                        },
                        16)}};
    scene.bodies = {
        {.name = "ferry",
         .shape = Box{270, 250, 32, 6},
         .options = {.kind = Kind::platform},
         .moves = make_round_trip_script({0.5, 0}, 104),
         .loop = true},
        {.name = "lift",
         .shape = Box{400, 250, 64, 6},
         .options = {.kind = Kind::platform, .one_way = OneWay::up},
         .moves = make_round_trip_script({0, -1}, 154),
         .loop = true},
        {.name = "player",
         .shape = Box{28, 242, 12, 14},
         .options = {.walker = Walker{.snap = 8, .step_up = 8, .corner = 4}},
         .player = true},
    };
    add_coins(scene, {{160, 216}, {312, 278}, {384, 246}, {280, 70}, {136, 118}, {32, 86}}, 4);
    return scene;
}

io::Scene make_top_down_scene() {
    io::Scene scene{
        .caption = "Walk with the arrow keys. Aim just off a doorway and the player is shifted "
                   "through. The amber door opens one way, and the thin curtain is on a layer that "
                   "the player ignores.",
        .game = "coins",
        .tile_maps = {parse_ascii_map(
            {
                "######################",
                "#F........#.........7#",
                "#.........#..........#",
                "#....................#",
                "#.........#..........#",
                "#.........#..........#",
                "#.........#..........#",
                "####.######..../\\....#",
                "#.........#....7F....#",
                "#.........#..........#",
                "#.........#..........#",
                "#.........>..........#",
                "#.~~~.....>..........#",
                "#.~~~.....#..........#",
                "#\\........#........./#",
                "######################",
            },
            16)}};
    scene.bodies = {
        {.name = "player",
         .shape = Circle{56, 52, 7},
         .options = {.walker = Walker{.corner = 6, .top_down = true}},
         .player = true},
        {.name = "pillar", .shape = Circle{112, 78, 13}},
        {.name = "table", .shape = Polygon{{{232, 44}, {276, 30}, {286, 60}, {242, 74}}}},
        {.name = "rail", .shape = Polygon{{{200, 160}, {250, 214}}}},
        {.name = "crate", .shape = Box{104, 146, 22, 22}},
        // On a layer that the player's mask excludes.
        {.name = "curtain", .shape = Box{288, 150, 48, 4}, .options = {.layers = 2}},
    };
    scene.bodies.front().options.mask = default_layer;
    add_coins(scene, {{136, 36}, {310, 84}, {56, 208}, {206, 214}, {312, 190}}, 4);
    return scene;
}

io::Scene make_breakout_scene() {
    TileMap map({10, 10});
    add_border(map, {{-1, -1}, {32, 24}});
    map.set_row({0, 24}, std::vector<Tile>(32, empty_tile));
    io::Scene scene{.caption =
                        "Left and Right move the paddle, Up serves. Pause to magnify a bounce.",
                    .game = "breakout",
                    .speed = 4,
                    .tile_maps = {map},
                    .bodies = {{.name = "paddle", .shape = Box{136, 222, 48, 6}, .tag = "paddle"},
                               make_ball({160, 214})}};
    for (int row = 0; row < 5; ++row) {
        for (int column = 0; column < 10; ++column) {
            scene.bodies.push_back({.name = "brick " + std::to_string(row * 10 + column + 1),
                                    .shape = Box{11.0 + 30 * column, 30.0 + 12 * row, 28, 10},
                                    .tag = "brick"});
        }
    }
    return scene;
}

io::Scene make_pong_scene() {
    TileMap map({10, 10});
    const std::vector<Tile> wall(34, solid_tile);
    map.set_row({0, -1}, wall);
    map.set_row({0, 22}, wall);
    return {.caption = "Up and Down move your paddle, and serve. The first to five wins.",
            .game = "pong",
            .speed = 3,
            .tile_maps = {map},
            .bodies = {{.name = "paddle", .shape = Box{12, 90, 6, 40}, .tag = "paddle"},
                       {.name = "rival", .shape = Box{322, 90, 6, 40}, .tag = "rival"},
                       make_ball({170, 110})}};
}

} // namespace choque::scenes
