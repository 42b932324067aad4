#include <choque/render/batch.hpp>

#include <choque/geometry.hpp>

#include <algorithm>
#include <cmath>

namespace choque::render {
namespace {

using overlay::Color;

bool boxes_intersect(const Box& a, const Box& b) {
    return a.x <= b.x + b.w && b.x <= a.x + a.w && a.y <= b.y + b.h && b.y <= a.y + a.h;
}

Vertex make_vertex(Vec2 position, double outline_distance, Color color) {
    return {static_cast<float>(position.x), static_cast<float>(position.y),
            static_cast<float>(outline_distance), color};
}

// Clips the box to the viewport plus a margin, because a float cannot represent distant edges
// precisely.
Instance make_box_instance(const Box& box, const Projection& projection, Color color) {
    constexpr double margin = 64;
    const Vec2 min_corner = projection({box.x, box.y});
    const Vec2 max_corner = projection({box.x + box.w, box.y + box.h});
    const double left = std::max(min_corner.x, -margin);
    const double top = std::max(min_corner.y, -margin);
    const double right = std::min(max_corner.x, projection.framebuffer_size.x + margin);
    const double bottom = std::min(max_corner.y, projection.framebuffer_size.y + margin);
    return {static_cast<float>((left + right) / 2), static_cast<float>((top + bottom) / 2),
            static_cast<float>((right - left) / 2), static_cast<float>((bottom - top) / 2), color};
}

Instance make_circle_instance(const Circle& circle, const Projection& projection, Color color) {
    const Vec2 center = projection({circle.x, circle.y});
    return {static_cast<float>(center.x), static_cast<float>(center.y),
            static_cast<float>(circle.r * projection.zoom), -1, color};
}

void add_line_quad(std::vector<Vertex>& triangles, Vec2 from, Vec2 to, double width, Color color) {
    const double line_length = length(to - from);
    if (line_length == 0) {
        return;
    }
    const double half_width = width / 2 + 0.5;
    const Vec2 normal_offset = Vec2{from.y - to.y, to.x - from.x} * (half_width / line_length);
    const Vertex a = make_vertex(from + normal_offset, half_width, color);
    const Vertex b = make_vertex(from - normal_offset, -half_width, color);
    const Vertex c = make_vertex(to + normal_offset, half_width, color);
    const Vertex d = make_vertex(to - normal_offset, -half_width, color);
    triangles.insert(triangles.end(), {a, b, c, c, b, d});
}

} // namespace

Projection::Projection(const overlay::Camera& camera, const Surface& surface)
    : center(camera.center), visible_area(camera.visible()),
      framebuffer_size(surface.framebuffer_size) {
    const double pixel_ratio = surface.framebuffer_size.x / surface.window_size.x;
    viewport_center = camera.middle() * pixel_ratio;
    zoom = camera.zoom * pixel_ratio;
    line_width = static_cast<float>(1.5 * surface.ui_scale * pixel_ratio);
}

void Batch::build_from_world(const World& world, const Projection& projection,
                             const Highlights& highlights) {
    const std::vector<BodyId> bodies = world.bodies();
    instances_.clear();
    triangles_.clear();
    mark_highlighted_bodies(bodies.empty() ? 0 : bodies.back().index + 1, highlights);

    const auto get_body_color = [&](BodyId body) {
        const BodyOptions options = world.options(body);
        Color color = overlay::get_body_color(options.kind, options.one_way);
        color = highlight_flags_[body.index] != 0 ? overlay::palette::no_hit : color;
        color = body == highlights.player ? overlay::palette::player : color;
        return highlights.override_color ? highlights.override_color(body, color) : color;
    };
    for (const BodyId body : bodies) {
        const Shape shape = world.shape(body);
        if (const auto* box = std::get_if<Box>(&shape)) {
            if (boxes_intersect(*box, projection.visible_area)) {
                instances_.push_back(make_box_instance(*box, projection, get_body_color(body)));
            }
        } else if (const auto* circle = std::get_if<Circle>(&shape)) {
            const double radius = circle->r;
            if (boxes_intersect({circle->x - radius, circle->y - radius, 2 * radius, 2 * radius},
                                projection.visible_area)) {
                instances_.push_back(
                    make_circle_instance(*circle, projection, get_body_color(body)));
            }
        } else if (boxes_intersect(get_shape_bounds(shape), projection.visible_area)) {
            add_polygon(std::get<Polygon>(shape), projection, get_body_color(body));
        }
    }
}

void Batch::mark_highlighted_bodies(std::size_t index_count, const Highlights& highlights) {
    // A stale ID with an out-of-range index maps to the extra element at the end.
    highlight_flags_.assign(index_count + 1, 0);
    const auto highlight_body = [&](BodyId body) {
        highlight_flags_[std::min<std::size_t>(body.index, index_count)] = 1;
    };
    for (const BodyPair& pair : highlights.pairs) {
        highlight_body(pair.a);
        highlight_body(pair.b);
    }
    std::for_each(highlights.highlighted_bodies.begin(), highlights.highlighted_bodies.end(),
                  highlight_body);
}

void Batch::add_polygon(const Polygon& polygon, const Projection& projection, Color color) {
    const std::vector<Vec2>& points = polygon.points;
    const Color fill_color = overlay::scale_opacity(color, fill_opacity);
    for (std::size_t i = 2; i < points.size(); ++i) {
        for (const Vec2 corner : {points[0], points[i - 1], points[i]}) {
            triangles_.push_back(make_vertex(projection(corner), 0, fill_color));
        }
    }
    const std::size_t edge_count = points.size() > 2 ? points.size() : 1;
    for (std::size_t i = 0; i < edge_count; ++i) {
        add_line_quad(triangles_, projection(points[i]),
                      projection(points[(i + 1) % points.size()]), projection.line_width, color);
    }
}

} // namespace choque::render
