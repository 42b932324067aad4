#pragma once

#include <choque/overlay/camera.hpp>
#include <choque/overlay/palette.hpp>
#include <choque/world.hpp>

#include <functional>
#include <span>
#include <vector>

// Converts bodies to GPU vertex data. This header does not depend on OpenGL.
namespace choque::render {

/// The target framebuffer.
struct Surface {
    Vec2 window_size;      ///< Window units.
    Vec2 framebuffer_size; ///< Device pixels.
    double ui_scale = 1;   ///< Window units per unit of outline width.
};

/// The bodies to highlight.
struct Highlights {
    BodyId player = {};                              ///< Drawn in the player color.
    std::span<const BodyPair> pairs = {};            ///< Overlapping pairs to highlight.
    std::span<const BodyId> highlighted_bodies = {}; ///< Additional bodies to highlight.
    /// Returns the final color of a body, given its default color.
    std::function<overlay::Color(BodyId, overlay::Color)> override_color = {};
};

/// Maps world pixels to device pixels in double precision, so the GPU receives only small values.
struct Projection {
    Projection(const overlay::Camera& camera, const Surface& surface);

    /// Returns the framebuffer position of the world `point`, relative to the top-left corner.
    [[nodiscard]] Vec2 operator()(Vec2 point) const {
        return viewport_center + (point - center) * zoom;
    }

    Vec2 center;           ///< The world point at `viewport_center`, in pixels.
    Vec2 viewport_center;  ///< Device pixels.
    double zoom;           ///< Device pixels per world pixel.
    Box visible_area;      ///< The visible part of the world, in pixels.
    Vec2 framebuffer_size; ///< Device pixels.
    float line_width;      ///< Device pixels.
};

/// The opacity of a body's interior relative to its outline.
inline constexpr float fill_opacity = 0.34F;

/// A box or a circle, in device pixels.
struct Instance {
    float x, y;           ///< The center.
    float half_width;     ///< The radius, for a circle.
    float half_height;    ///< -1 for a circle.
    overlay::Color color; ///< Outline color.
};

/// A triangle vertex, in device pixels.
struct Vertex {
    float x, y;             ///< The position.
    float outline_distance; ///< Signed distance from the outline's center line; 0 for a polygon's
                            ///< interior.
    overlay::Color color;   ///< Final color.
};

/// Vertex data for the visible bodies. Reuse one instance across draws to avoid reallocation.
class Batch {
public:
    /// Replaces the contents with the bodies of a world.
    void build_from_world(const World& world, const Projection& projection,
                          const Highlights& highlights = {});

    /// Returns the boxes and circles, ordered by body index.
    [[nodiscard]] std::span<const Instance> get_instances() const { return instances_; }
    /// Returns the polygons and segments, three vertices per triangle.
    [[nodiscard]] std::span<const Vertex> get_triangles() const { return triangles_; }

private:
    void mark_highlighted_bodies(std::size_t index_count, const Highlights& highlights);
    void add_polygon(const Polygon& polygon, const Projection& projection, overlay::Color color);

    std::vector<Instance> instances_;
    std::vector<Vertex> triangles_;
    std::vector<std::uint8_t> highlight_flags_; // Indexed by BodyId::index.
};

} // namespace choque::render
