#pragma once

#include <choque/shapes.hpp>

namespace choque::overlay {

/// Maps world pixels to window units, the units of Dear ImGui's coordinates.
struct Camera {
    Vec2 center;     ///< The world point at the centre of the viewport, in pixels.
    double zoom = 1; ///< Window units per pixel.
    Box viewport;    ///< The part of the window that shows the world, in window units.

    /// Returns the centre of the viewport, in window units.
    [[nodiscard]] Vec2 middle() const {
        return {viewport.x + viewport.w / 2, viewport.y + viewport.h / 2};
    }
    /// Converts a world point to window units.
    [[nodiscard]] Vec2 to_window(Vec2 point) const { return middle() + (point - center) * zoom; }
    /// Converts a box in world pixels to window units.
    [[nodiscard]] Box to_window_box(const Box& box) const {
        const Vec2 corner = to_window({box.x, box.y});
        return {corner.x, corner.y, box.w * zoom, box.h * zoom};
    }
    /// Converts `window_point` to world pixels.
    [[nodiscard]] Vec2 to_world(Vec2 window_point) const {
        return center + (window_point - middle()) * (1 / zoom);
    }
    /// The part of the world that the viewport shows, in pixels.
    [[nodiscard]] Box visible() const {
        const Vec2 corner = to_world({viewport.x, viewport.y});
        return {corner.x, corner.y, viewport.w / zoom, viewport.h / zoom};
    }

    bool operator==(const Camera&) const = default;
};

} // namespace choque::overlay
