#include "scenes/levels/level_builders.hpp"
#include "scenes/levels/levels.hpp"

namespace choque::scenes {
namespace {

constexpr Layers player_layer = 2;
constexpr Layers enemy_layer = 4;

io::SceneBody make_tagged_body(std::string name, const Box& box, std::string tag,
                               const BodyOptions& options = {}) {
    return {.name = std::move(name), .shape = box, .options = options, .tag = std::move(tag)};
}

io::SceneBody make_platform(std::string name, const Shape& shape, Vec2 velocity,
                            std::int64_t frame_count, BodyOptions options = {}) {
    options.kind = Kind::platform;
    return {.name = std::move(name),
            .shape = shape,
            .options = options,
            .moves = make_round_trip_script(velocity, frame_count),
            .loop = true};
}

io::SceneBody make_crate(std::string name, Vec2 position) {
    return make_tagged_body(std::move(name), {position.x, position.y, 16, 16}, "crate",
                            {.walker = Walker{}, .pushable = true});
}

io::SceneBody make_enemy(std::string name, const Box& box, Vec2 up_direction) {
    return make_tagged_body(std::move(name), box, "patrol",
                            {.layers = enemy_layer,
                             .mask = default_layer,
                             .walker = Walker{.snap = 2, .up_direction = up_direction},
                             .overlap_mask = player_layer});
}

} // namespace

io::Scene make_mechanics_scene() {
    io::Scene scene{
        .caption = "Left and Right run and push, Up jumps (also off walls) and climbs, Down "
                   "crouches. The two strips on the floor are ice and a conveyor, and the two tall "
                   "zones at the top flip gravity.",
        .game = "mechanics",
        .tile_maps = {parse_ascii_map(
            {
                "############################################",
                "#F..........7##F...........................#",
                "#............7F............................#",
                "#.........................##...............#",
                "#.........................##...............#",
                "#.........................##...............#",
                "#.........................##...............#",
                "#...########################################",
                "#...#......................................#",
                "#...#......................................#",
                "#...#......................................#",
                "#...#......................................#",
                "#..........................................#",
                "#..........................................#",
                "############.......###..........#########=##",
                "#............###...........................#",
                "#............###...........................#",
                "#............###...........................#",
                "#............###...........................#",
                "#..........................................#",
                "##########..################################",
                "############################################",
            },
            16)}};
    scene.character = CharacterSettings{.acceleration = 0.75,
                                        .air_control = 0.25,
                                        .jump_speed = 5,
                                        .jump_cut = 1,
                                        .wall_slide_speed = 1.5,
                                        .wall_jump_speed = 3};
    constexpr BodyOptions trigger_options{.kind = Kind::trigger};
    scene.bodies = {
        make_platform("press", Box{480, 262, 32, 24}, {0, 1}, 34, {.continues_on_crush = true}),
        make_platform("left ferry", Box{448, 224, 32, 6}, {-0.75, -0.125}, 128),
        make_platform("right ferry", Box{480, 224, 32, 6}, {-0.75, -0.125}, 128),
        make_platform("wedge", Polygon{{{256, 224}, {280, 212}, {304, 224}, {280, 232}}}, {-0.5, 0},
                      128),
        make_platform("lift", Box{112, 220, 40, 4}, {0, -1}, 88, {.one_way = OneWay::up}),
        make_tagged_body("left brick", {48, 272, 16, 12}, "brick"),
        make_tagged_body("right brick", {64, 272, 16, 12}, "brick"),
        make_tagged_body("beam", {208, 304, 48, 7}, ""),
        make_tagged_body("ice", {272, 318, 96, 2}, "ice"),
        make_tagged_body("conveyor", {384, 318, 80, 2}, "conveyor"),
        make_tagged_body("ladder", {658, 223, 12, 97}, "ladder", trigger_options),
        make_tagged_body("first flip", {320, 16, 6, 96}, "flip", trigger_options),
        make_tagged_body("second flip", {528, 16, 6, 96}, "flip", trigger_options),
        make_crate("first crate", {96, 304}),
        make_crate("second crate", {120, 304}),
        make_crate("ferry crate", {472, 208}),
        make_tagged_body("horse", {568, 304, 28, 16}, "patrol",
                         {.walker = Walker{.snap = 2}, .carries_riders = true}),
        make_enemy("guard", {576, 212, 12, 12}, {0, -1}),
        make_enemy("crawler", {676, 58, 12, 12}, {-1, 0}),
        {.name = "player",
         .shape = Box{24, 306, 12, 14},
         .options = {.layers = player_layer,
                     .mask = default_layer,
                     .walker =
                         Walker{.snap = 4, .step_up = 4, .corner = 3, .stops_at_ceilings = true}},
         .player = true},
    };
    add_coins(scene,
              {{232, 315}, {582, 262}, {328, 200}, {132, 140}, {40, 96}, {432, 24}, {640, 100}}, 4);
    return scene;
}

} // namespace choque::scenes
