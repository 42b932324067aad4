#pragma once

#include <choque/overlay/camera.hpp>
#include <choque/overlay/palette.hpp>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

struct ImDrawList;

namespace choque::overlay {

/// How a line is drawn.
struct Stroke {
    Color color = palette::text; ///< Its colour.
    float width = 1.5F;          ///< In Pen::unit.
    float dash_length = 0;       ///< In Pen::unit; 0 draws a solid line.
};

/// A label that a Pen drew.
struct Label {
    std::string text; ///< Its content.
    Box area;         ///< Window units.
};

/// Draws primitives given in world pixels into a Dear ImGui draw list. Create one per frame.
class Pen {
public:
    /// Requires a current ImGui frame, whose font size scales lines and markers.
    Pen(ImDrawList& list, const Camera& camera);

    /// Returns the target draw list.
    [[nodiscard]] ImDrawList& list() const { return *list_; }
    /// Returns the camera.
    [[nodiscard]] const Camera& camera() const { return camera_; }
    /// Returns the window units per unit of line width: 1 up to a font size of 15, then
    /// proportional to it.
    [[nodiscard]] float unit() const { return unit_; }
    /// Converts a length in Pen::unit to world pixels.
    [[nodiscard]] double pixels(double units) const { return units * unit_ / camera_.zoom; }

    /// A straight line.
    void line(Vec2 from, Vec2 to, Stroke stroke) const;
    /// A line with a head at `to`.
    void arrow(Vec2 from, Vec2 to, Stroke stroke) const;
    /// The outline of a shape.
    void outline(const Shape& shape, Stroke stroke) const;
    /// The inside of a shape.
    void fill(const Shape& shape, Color color) const;
    /// Diagonal lines across a shape.
    void hatch(const Shape& shape, Color color) const;
    /// A disc whose radius is in Pen::unit.
    void dot(Vec2 point, Color color, float radius = 3) const;
    /// Text without a background. `align` is the normalized anchor placed at `point`: (0, 0) is the
    /// top-left corner.
    void text(Vec2 point, std::string_view content, Color color, Vec2 align = {0.5, 0.5}) const;
    /// Text with a background, near `point` and preferably towards `side`. It never covers a
    /// reserved area or another label of this pen. Returns its area in window units, or nullopt if
    /// it was omitted because no free area is near.
    std::optional<Box> label(Vec2 point, std::string_view content, Color color,
                             Vec2 side = {0, -1}) const;
    /// Prevents later labels from covering `area`, given in world pixels.
    void reserve(const Box& area) const;
    /// Like reserve(), for an area in window units.
    void reserve_window_area(const Box& area) const { reserved_areas_.push_back(area); }
    /// Returns true if `area`, in window units, intersects no label and no reserved area.
    [[nodiscard]] bool is_window_area_free(const Box& area) const;
    /// Returns the labels drawn so far.
    [[nodiscard]] std::span<const Label> get_labels() const { return labels_; }

private:
    ImDrawList* list_;
    Camera camera_;
    float unit_;
    mutable std::vector<Box> reserved_areas_; // Window units.
    mutable std::vector<Label> labels_;
};

} // namespace choque::overlay
