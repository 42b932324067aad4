#pragma once

#include <choque/overlay/camera.hpp>

namespace choque::model {

/// A camera with pan and zoom controls.
struct Camera : overlay::Camera {
    static constexpr double min_zoom = 1.0 / 4096; ///< The full coordinate range fits in a window.
    static constexpr double max_zoom = 4096;       ///< A subpixel is 16 window units wide.

    /// Translates the world on screen by `displacement` window units.
    void pan_view(Vec2 displacement);
    /// Multiplies the zoom by `factor`, keeping the world position under `point` (window units)
    /// fixed.
    void zoom_at_point(Vec2 point, double factor);
    /// Pans by the minimum amount that keeps `point` out of `margin` (a fraction of the view) on
    /// each side, without exposing anything outside `level_bounds`. `point` and `level_bounds` are
    /// in pixels.
    void keep_point_in_view(Vec2 point, const Box& level_bounds, double margin);
    /// Sets the center and zoom so that `area` (pixels) is visible, with `margin` window units on
    /// each side.
    void fit_area(const Box& area, Vec2 margin);
};

} // namespace choque::model
