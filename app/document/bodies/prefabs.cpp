#include "document/bodies/prefabs.hpp"

#include "document/bodies/path.hpp"
#include "document/tiles/tile_painting.hpp"

#include <algorithm>

namespace choque::model {
namespace {

/// Returns a box that stands in the middle of the bottom of `cell_box`. The sizes are fractions of
/// it.
Box make_standing_box(const Box& cell_box, double width, double height) {
    return {cell_box.x + cell_box.w * (1 - width) / 2, cell_box.y + cell_box.h * (1 - height),
            cell_box.w * width, cell_box.h * height};
}

io::SceneBody make_lift(const Box& cell_box) {
    constexpr std::int64_t wait_frame_count = 30;
    const double speed =
        std::max(round_to_subpixel(cell_box.h / 16), 1.0 / limits::subpixels_per_pixel);
    io::SceneBody lift{
        .name = "lift",
        .shape = Box{cell_box.x - cell_box.w, cell_box.y, 3 * cell_box.w, cell_box.h * 3 / 8},
        .options = {.kind = Kind::platform, .one_way = OneWay::up}};
    encode_path({{{{}, speed, wait_frame_count}, {{0, -4 * cell_box.h}, speed, wait_frame_count}}},
                lift);
    return lift;
}

} // namespace

io::SceneBody make_prefab(Prefab prefab, const Box& cell_box) {
    switch (prefab) {
    case Prefab::player:
        return {.name = "player",
                .shape = make_standing_box(cell_box, 0.75, 0.875),
                .options = {.walker = Walker{.snap = cell_box.h / 2,
                                             .step_up = cell_box.h / 4,
                                             .corner = cell_box.w / 4}},
                .player = true};
    case Prefab::lift:
        return make_lift(cell_box);
    case Prefab::crate:
        return {.name = "crate",
                .shape = make_standing_box(cell_box, 1, 1),
                .options = {.pushable = true}};
    case Prefab::coin:
        break;
    }
    const Vec2 center = get_shape_center(cell_box);
    return {.name = "coin",
            .shape = Circle{center.x, center.y, std::min(cell_box.w, cell_box.h) / 4},
            .options = {.kind = Kind::trigger},
            .tag = "coin"};
}

io::Scene make_new_scene() {
    TileMap map({16, 16});
    paint_range(map, {{0, 12}, {19, 13}}, solid_tile);
    io::Scene scene;
    scene.game = "platformer";
    scene.view = io::View{{160, 120}, 2.5};
    scene.bodies = {make_prefab(Prefab::player, map.cell_box({6, 11}))};
    scene.tile_maps = {map};
    return scene;
}

} // namespace choque::model
