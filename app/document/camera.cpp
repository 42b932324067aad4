#include "document/camera.hpp"

#include <choque/limits.hpp>

#include <algorithm>

namespace choque::model {

void Camera::pan_view(Vec2 displacement) {
    constexpr double max_coordinate = limits::max_coordinate;
    center = {std::clamp(center.x - displacement.x / zoom, -max_coordinate, max_coordinate),
              std::clamp(center.y - displacement.y / zoom, -max_coordinate, max_coordinate)};
}

void Camera::zoom_at_point(Vec2 point, double factor) {
    const Vec2 world_anchor = to_world(point);
    zoom = std::clamp(zoom * factor, min_zoom, max_zoom);
    pan_view(point - to_window(world_anchor));
}

void Camera::keep_point_in_view(Vec2 point, const Box& level_bounds, double margin) {
    const auto scroll_axis = [margin](double& view_center, double view_size, double target,
                                      double level_min, double level_size) {
        const double max_offset = view_size * (0.5 - margin);
        const double desired_center =
            std::clamp(view_center, target - max_offset, target + max_offset);
        view_center = std::clamp(desired_center, std::min(view_center, level_min + view_size / 2),
                                 std::max(view_center, level_min + level_size - view_size / 2));
    };
    scroll_axis(center.x, visible().w, point.x, level_bounds.x, level_bounds.w);
    scroll_axis(center.y, visible().h, point.y, level_bounds.y, level_bounds.h);
}

void Camera::fit_area(const Box& area, Vec2 margin) {
    constexpr double max_fit_zoom = 24;
    const double horizontal_zoom = std::max(viewport.w - 2 * margin.x, viewport.w / 2) / area.w;
    const double vertical_zoom = std::max(viewport.h - 2 * margin.y, viewport.h / 2) / area.h;
    center = get_shape_center(area);
    zoom = std::clamp(std::min(horizontal_zoom, vertical_zoom), min_zoom, max_fit_zoom);
}

} // namespace choque::model
