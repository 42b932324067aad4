#include "draw/draw_internal.hpp"
#include "draw/outline_points.hpp"

#include <choque/geometry.hpp>

#include <algorithm>

namespace choque::overlay {
namespace {

constexpr std::size_t max_drawn_hit_count = 500;

// Draws a solid line up to `first_hit`, and a dashed line beyond it.
void draw_cast_path(const Pen& pen, Vec2 from, Vec2 displacement, const Hit* first_hit) {
    const Vec2 stop_point = from + displacement * (first_hit != nullptr ? first_hit->fraction : 1);
    if (first_hit != nullptr) {
        pen.arrow(stop_point, from + displacement,
                  {scale_opacity(palette::predicted, 0.45), 1.25F, 4});
        pen.line(from, stop_point, {palette::predicted, 2});
    } else {
        pen.arrow(from, stop_point, {palette::no_hit, 2});
    }
    pen.dot(from, palette::predicted);
}

void label_hit(const Pen& pen, Vec2 displacement, const Hit& hit) {
    pen.label(hit.point, "hit after " + format_pixels(length(displacement) * hit.fraction) + " px",
              palette::hit, {0, hit.normal.y < 0 ? 1.0 : -1.0});
}

} // namespace

void draw_ray(const Pen& pen, Vec2 from, Vec2 displacement, std::span<const Hit> hits) {
    const ViewportClip clip(pen);
    draw_cast_path(pen, from, displacement, hits.empty() ? nullptr : hits.data());
    for (std::size_t i = std::min(hits.size(), max_drawn_hit_count); i-- > 0;) {
        draw_normal(pen, hits[i].point, hits[i].normal,
                    scale_opacity(palette::hit, i == 0 ? 1 : 0.5));
    }
    if (!hits.empty()) {
        label_hit(pen, displacement, hits.front());
    }
}

void draw_cast(const Pen& pen, const Shape& shape, Vec2 displacement,
               const std::optional<Hit>& hit) {
    const ViewportClip clip(pen);
    const Shape end_shape =
        placed_at(shape, hit ? hit->position : get_shape_position(shape) + displacement);
    const Color color = hit ? palette::hit : palette::no_hit;
    pen.outline(shape, {palette::predicted, 1.25F, 4});
    pen.fill(end_shape, scale_opacity(color, 0.2));
    pen.outline(end_shape, {color});
    draw_cast_path(pen, get_shape_center(shape), displacement, hit ? &*hit : nullptr);
    if (hit) {
        draw_normal(pen, hit->point, hit->normal, palette::hit);
        pen.reserve(get_shape_bounds(end_shape));
        label_hit(pen, displacement, *hit);
    }
}

} // namespace choque::overlay
