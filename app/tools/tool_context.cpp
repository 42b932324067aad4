#include "tools/gesture.hpp"

#include <algorithm>
#include <cmath>

namespace choque::model {

Vec2 round_to_multiple(Vec2 value, Vec2 increment) {
    // Adding 0.0 converts -0.0 to 0.0.
    return {std::round(value.x / increment.x) * increment.x + 0.0,
            std::round(value.y / increment.y) * increment.y + 0.0};
}

const TileMap& ToolContext::get_active_tile_map() const {
    const std::vector<TileMap>& maps = workspace.document.get_scene().tile_maps;
    options.map_index = std::min(options.map_index, maps.size() - 1);
    return maps[options.map_index];
}

double ToolContext::get_pick_radius() const { return options.pick_radius / workspace.camera.zoom; }

bool ToolContext::is_click(Vec2 from, Vec2 to) const {
    return length(to - from) < get_pick_radius() / 3.5;
}

Vec2 ToolContext::round_displacement(Vec2 displacement) const {
    const double pointer_resolution = std::exp2(std::floor(-std::log2(workspace.camera.zoom)));
    const double increment =
        options.snap_mode == SnapMode::off
            ? std::clamp(pointer_resolution, 1.0 / limits::subpixels_per_pixel, 1.0)
            : 1.0;
    return round_to_multiple(displacement, {increment, increment});
}

Vec2 ToolContext::snap_point(Vec2 point) const {
    if (options.snap_mode != SnapMode::tiles) {
        return round_displacement(point);
    }
    return get_active_tile_map().origin() +
           round_to_multiple(point - get_active_tile_map().origin(),
                             get_active_tile_map().tile_size());
}

Vec2 ToolContext::compute_drag_position(Vec2 point, Vec2 displacement) const {
    return options.snap_mode == SnapMode::off ? point + round_displacement(displacement)
                                              : snap_point(point + displacement);
}

} // namespace choque::model
