#include "scenes/levels/level_builders.hpp"
#include "scenes/levels/levels.hpp"

namespace choque::scenes {
namespace {

// Returns a scene with a 340 x 220 px arena enclosed by a wall.
io::Scene make_arena_scene(const char* game, const char* caption) {
    TileMap map({10, 10});
    add_border(map, {{-1, -1}, {34, 22}});
    return {.caption = caption, .game = game, .tile_maps = {map}};
}

} // namespace

io::Scene make_follow_box_scene() {
    io::Scene scene =
        make_arena_scene("follow", "Move the pointer. Two boxes overlap when four comparisons "
                                   "all hold; one that fails is a gap.");
    scene.bodies = {{.name = "box", .shape = Box{66, 64, 44, 44}, .tag = "follower"},
                    {.name = "target", .shape = Box{140, 90, 60, 60}, .tag = "target"}};
    return scene;
}

io::Scene make_circle_range_scene() {
    io::Scene scene = make_arena_scene(
        "follow", "Move the pointer. Circles overlap when their centres are closer than "
                  "the sum of the radii. The same test gives the tower its range.");
    scene.bodies = {
        {.name = "circle", .shape = Circle{142, 40, 20}, .tag = "follower"},
        {.name = "boulder", .shape = Circle{72, 140, 34}, .tag = "target"},
        {.name = "the tower's range",
         .shape = Circle{262, 130, 70},
         .options = {.kind = Kind::trigger, .mask = 0},
         .tag = "target"},
        {.name = "tower", .shape = Circle{262, 130, 9}, .options = {.layers = 0, .mask = 0}}};
    return scene;
}

io::Scene make_coins_scene() {
    io::Scene scene = make_arena_scene("coin lesson",
                                       "Collect the coins with the arrow keys. Test them as boxes, "
                                       "and you can take one by its empty corner.");
    scene.bodies = {{.name = "player", .shape = Box{20, 20, 24, 24}, .player = true}};
    add_coins(scene, {{110, 60}, {210, 44}, {290, 110}, {190, 160}, {70, 170}}, 18);
    return scene;
}

io::Scene make_particles_scene() {
    return {.caption =
                "Raise the count and zoom in: shapes that overlap are highlighted. The performance "
                "panel compares the broad phase with brute force.",
            .game = "particles",
            .tile_maps = {parse_ascii_map(
                {
                    "########################",
                    "#F....................7#",
                    "#......................#",
                    "#......................#",
                    "#....####......./\\.....#",
                    "#....#..........7F.....#",
                    "#....#.................#",
                    "#......................#",
                    "#........../\\..........#",
                    "#..........7F..........#",
                    "#......................#",
                    "#.................#....#",
                    "#...../\\..........#....#",
                    "#.....7F.......####....#",
                    "#......................#",
                    "#......................#",
                    "#\\..................../#",
                    "########################",
                },
                64)}};
}

} // namespace choque::scenes
