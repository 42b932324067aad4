#include "scenes/levels/level_builders.hpp"
#include "scenes/levels/levels.hpp"

namespace choque::scenes {
namespace {

// One move, in a small room, that demonstrates a resolver.
struct ExampleMove {
    const char* resolver;
    std::vector<Cell> solid_cells;
    Vec2 from;
    Vec2 displacement;
    const char* caption;
};

// The move is stored as a probe, so that changing the resolver shows the new result immediately.
io::Scene make_probe_scene(const ExampleMove& move_case) {
    TileMap map;
    add_border(map, {{-1, -1}, {5, 4}});
    add_border(map, {{-2, -2}, {6, 5}});
    for (const Cell cell : move_case.solid_cells) {
        map.set(cell, solid_tile);
    }
    return {.caption = std::string(move_case.caption) + " Choose exact to compare.",
            .game = "judged",
            .resolver = move_case.resolver,
            .speed = 1,
            .tile_maps = {map},
            .bodies = {{.name = "player",
                        .shape = Box{move_case.from.x, move_case.from.y, 16, 15},
                        .player = true,
                        .probe = move_case.displacement}}};
}

std::vector<Cell> make_wall_cells() { return {{2, 0}, {2, 1}, {2, 2}}; }

} // namespace

io::Scene make_start_scene() {
    return {.caption = "Drag the tip of the white arrow, the player, the box or the circle.",
            .speed = 1,
            .tile_maps = {TileMap::from_rows({
                "#########", //
                "#.......#", //
                "#....#..#", //
                "#....#..#", //
                "#..###..#", //
                "#########", //
            })},
            .bodies = {{.name = "player",
                        .shape = Box{58, 44, 16, 15},
                        .player = true,
                        .probe = Vec2{18, -12}},
                       {.name = "box", .shape = Box{22, 54, 17, 13}},
                       {.name = "circle", .shape = Circle{113, 62, 8}}}};
}

io::Scene make_maze_scene() {
    io::Scene scene{
        .caption = "Walk into a wall with the arrow keys, or drag any shape, and watch each test.",
        .game = "coins",
        .tile_maps = {TileMap::from_rows({
            "####################",
            "#........#.........#",
            "#........#.........#",
            "#..####..#..#####..#",
            "#..#........#......#",
            "#..#........#......#",
            "#..#..#.....#..##.##",
            "#.....#............#",
            "#.....#............#",
            "###.###....####....#",
            "#.............#....#",
            "#.............#..#.#",
            "#..####..#.......#.#",
            "#.....#..#..######.#",
            "#.....#..#.........#",
            "####################",
        })},
        .bodies = {{.name = "player", .shape = Box{112, 105, 16, 15}, .player = true},
                   {.name = "box", .shape = Box{152, 72, 26, 22}},
                   {.name = "circle", .shape = Circle{150, 152, 13}}}};
    add_coins(scene, {{32, 30}, {288, 30}, {224, 76}, {40, 210}, {232, 217.5}}, 5);
    return scene;
}

io::Scene make_none_resolver_scene() {
    return make_probe_scene(
        {"none",
         make_wall_cells(),
         {13, 15},
         {8, 0},
         "none adds the displacement and tests nothing, so the player walks into the wall."});
}

io::Scene make_overlap_resolver_scene() {
    return make_probe_scene({"overlap",
                             make_wall_cells(),
                             {18, 15},
                             {-8, 0},
                             "overlap notices the wall only once inside it, and then cancels every "
                             "move, even this one out."});
}

io::Scene make_predict_resolver_scene() {
    io::Scene scene = make_probe_scene(
        {"predict",
         make_wall_cells(),
         {12, 15},
         {6, 0},
         "predict sees that 6 px would hit, and cancels all 6, though 4 were free: a gap "
         "is left."});
    scene.speed = 6;
    return scene;
}

io::Scene make_snap_resolver_scene() {
    io::Scene scene = make_probe_scene(
        {"snap",
         make_wall_cells(),
         {9, 21},
         {16, -12},
         "snap puts the player flush with the wall, and dy still slides along it."});
    scene.bodies.push_back({.name = "box", .shape = Box{54, 42, 14, 12}});
    return scene;
}

io::Scene make_corner_flaw_scene() {
    return make_probe_scene(
        {"snap",
         {{2, 2}},
         {16, 15},
         {1, 1},
         "Both axes together overlap block 3, but neither does alone, so nothing is snapped "
         "and the player enters the corner."});
}

io::Scene make_neighbor_flaw_scene() {
    return make_probe_scene(
        {"snap",
         {{3, 1}},
         {23, 15},
         {10, 0},
         "The wall is two cells from the player's centre, so it is not among the 8 "
         "neighbours and is never tested."});
}

io::Scene make_tunneling_flaw_scene() {
    return make_probe_scene(
        {"snap",
         {{2, 1}},
         {16, 15},
         {32, 0},
         "Only the end of the move is tested. That is beyond the wall, so the player "
         "passes through."});
}

io::Scene make_diagonal_flaw_scene() {
    return make_probe_scene(
        {"snap",
         {{2, 1}, {1, 2}},
         {16, 15},
         {16, 16},
         "The predicted position is clear of both tiles, so the player slips through "
         "where they meet."});
}

io::Scene make_order_flaw_scene() {
    return make_probe_scene(
        {"snap",
         {{1, 0}, {2, 1}},
         {16, 15},
         {15, -15},
         "Block 6 is passed while dy still lifts the player clear of it. Block 8 then "
         "zeroes dy, and nothing looks back."});
}

io::Scene make_stale_center_flaw_scene() {
    return make_probe_scene(
        {"snap",
         {{1, 3}, {2, 3}, {2, 1}},
         {14, 29},
         {4, 4},
         "The player is snapped down to the floor, but block 9 is tested from the old "
         "centre, and stops it for nothing."});
}

io::Scene make_exact_resolver_scene() {
    io::Scene scene = make_probe_scene({"exact", make_wall_cells(), {4, 8}, {48, 24}, ""});
    scene.caption =
        "exact sweeps the whole path, so even a long move stops at the wall and slides.";
    return scene;
}

} // namespace choque::scenes
