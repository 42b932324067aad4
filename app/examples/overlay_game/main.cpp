// A small platformer that embeds the overlay and records itself.
//
//     overlay_game run.choque     Arrows run and jump, Escape ends it.
//     choque run.choque           Scrub through what was played.

#include "window.hpp"

#include <choque/choque.hpp>
#include <choque/io/recorder.hpp>
#include <choque/overlay/overlay.hpp>

#include <algorithm>
#include <iostream>

namespace {

using choque::Vec2;

constexpr double frame_seconds = 1.0 / 60;

choque::TileMap make_level() {
    return choque::TileMap::from_rows({"################", //
                                       "#..............#", //
                                       "#..............#", //
                                       "#..............#", //
                                       "#.........###..#", //
                                       "#..............#", //
                                       "#....###.......#", //
                                       "#..............#", //
                                       "#..........#...#", //
                                       "################"},
                                      {16, 16});
}

// Draws the game's own graphics.
void draw_game(const choque::World& world, choque::BodyId player,
               const choque::overlay::Camera& camera) {
    const choque::overlay::Pen pen(*ImGui::GetBackgroundDrawList(), camera);
    std::vector<choque::Target> visible_targets;
    world.query(camera.visible(), visible_targets);
    for (const choque::Target& target : visible_targets) {
        if (target.is_tile()) {
            pen.fill(world.tiles().cell_box(target.cell), IM_COL32(74, 62, 52, 255));
        }
    }
    pen.fill(world.shape(player), IM_COL32(40, 90, 150, 255));
}

void run_game(const char* recording_path) {
    choque::World world(make_level());
    const choque::BodyId player =
        world.add(choque::Box{40, 130, 12, 14}, {.walker = choque::Walker{.corner = 4}});
    const choque::overlay::Camera camera{
        .center = {128, 80}, .zoom = 3, .viewport = {340, 0, 780, 600}};
    GameWindow window("A game with the Choque overlay");

    choque::overlay::Overlay overlay;
    choque::Trace trace;
    choque::io::Recorder recorder(world, recording_path);
    recorder.name(player, "hero");

    double velocity_y = 0;
    double time_accumulator = 0;
    while (window.begin_frame()) {
        time_accumulator = std::min(time_accumulator + ImGui::GetIO().DeltaTime, 5 * frame_seconds);
        while (time_accumulator >= frame_seconds) {
            time_accumulator -= frame_seconds;
            const double velocity_x = (window.is_key_down(GLFW_KEY_RIGHT) ? 2 : 0) -
                                      (window.is_key_down(GLFW_KEY_LEFT) ? 2 : 0);
            const choque::MoveResult result =
                world.move(player, {velocity_x, velocity_y}, {.trace = &trace});
            overlay.note(trace);
            recorder.end_frame();

            velocity_y = (result.grounded || result.on_ceiling ? 0 : velocity_y) + 0.25;
            if (result.grounded && window.is_key_down(GLFW_KEY_UP)) {
                velocity_y = -5.25;
            }
        }
        draw_game(world, player, camera);
        overlay.draw(world, camera);
        overlay.window();
        window.end_frame();
    }
}

} // namespace

int main(int argc, char** argv) {
    if (argc != 2) {
        std::cerr << "usage: overlay_game RECORDING\n";
        return 2;
    }
    try {
        run_game(argv[1]);
    } catch (const std::exception& error) {
        std::cerr << "overlay_game: " << error.what() << '\n';
        return 2;
    }
}
