#include "draw/draw_internal.hpp"
#include "draw/outline_points.hpp"

#include <choque/geometry.hpp>

#include <algorithm>

namespace choque::overlay {
namespace {

constexpr std::size_t max_region_count = 400;

void draw_region(const Pen& pen, const Shape& a, const Shape& b, Color color) {
    const double zoom = pen.camera().zoom;
    const Polygon region{
        clip_polygon(compute_outline_points(a, zoom), compute_outline_points(b, zoom))};
    if (region.points.size() >= 2) {
        pen.fill(region, scale_opacity(color, 0.6));
        pen.outline(region, {color, 1.25F});
    }
}

void draw_chevron(const Pen& pen, Vec2 center, Vec2 direction, Color color) {
    const Vec2 forward_offset = direction * pen.pixels(2);
    const Vec2 lateral_offset = Vec2{-forward_offset.y, forward_offset.x} * 2;
    pen.line(center - forward_offset + lateral_offset, center + forward_offset, {color});
    pen.line(center - forward_offset - lateral_offset, center + forward_offset, {color});
}

// Draws the blocking face, with chevrons in the passable direction.
void draw_one_way_marker(const Pen& pen, const Shape& shape, OneWay side) {
    constexpr std::array<Vec2, 5> one_way_normals{{{}, {0, -1}, {0, 1}, {-1, 0}, {1, 0}}};
    const Vec2 one_way_normal = one_way_normals[static_cast<std::size_t>(side)];
    const std::vector<Vec2> points = compute_outline_points(shape, pen.camera().zoom);
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec2 edge = points[(i + 1) % points.size()] - points[i];
        if (dot({edge.y, -edge.x}, one_way_normal) <= 0) {
            continue;
        }
        pen.line(points[i], points[i] + edge, {palette::one_way, 2.5F});
        const int chevron_count = static_cast<int>(std::min(length(edge) / pen.pixels(24), 32.0));
        for (int k = 0; k < chevron_count; ++k) {
            const Vec2 face_point = points[i] + edge * ((k + 0.5) / chevron_count);
            draw_chevron(pen, face_point - one_way_normal * pen.pixels(6), one_way_normal,
                         palette::one_way);
        }
    }
}

// Draws a diamond at each end of `bounds`.
void draw_platform_marker(const Pen& pen, const Box& bounds) {
    const double size = std::min({pen.pixels(4), bounds.h / 2, bounds.w / 6});
    for (const double x : {bounds.x + 2 * size, bounds.x + bounds.w - 2 * size}) {
        const double y = bounds.y + bounds.h / 2;
        pen.fill(Polygon{{{x - size, y}, {x, y - size}, {x + size, y}, {x, y + size}}},
                 palette::platform);
    }
}

// Draws the options by which a body moves or senses others.
void draw_interaction_markers(const Pen& pen, const Shape& shape, const BodyOptions& options) {
    const Box bounds = get_shape_bounds(shape);
    const Vec2 center = get_shape_center(shape);
    const Vec2 up = options.walker.value_or(Walker{}).up_direction;
    const Vec2 lateral{-up.y, up.x};
    const auto get_inner_point = [&](Vec2 direction) {
        return center + Vec2{direction.x * bounds.w, direction.y * bounds.h} * 0.5 -
               direction * pen.pixels(4);
    };
    if (options.pushable) {
        draw_chevron(pen, get_inner_point(lateral), -lateral, palette::platform);
        draw_chevron(pen, get_inner_point(-lateral), lateral, palette::platform);
    }
    if (options.carries_riders) {
        const Vec2 half_extent = get_inner_point(lateral) - center;
        pen.line(get_inner_point(up) - half_extent, get_inner_point(up) + half_extent,
                 {palette::platform, 2.5F});
    }
    if (options.continues_on_crush && options.kind == Kind::platform) {
        for (const Vec2 direction : up_directions) {
            draw_chevron(pen, get_inner_point(direction), direction, palette::platform);
        }
    }
    if (options.overlap_mask != 0) {
        pen.outline(shape, {palette::trigger, 2, 4});
    }
    if (up != Walker{}.up_direction) {
        pen.arrow(center, get_inner_point(up), {palette::text, 1.5F});
    }
}

// Draws a bar along each floor, wall and ceiling that the walker touches.
void draw_walker_marker(const Pen& pen, const World& world, BodyId body) {
    const Shape shape = world.shape(body);
    const Box bounds = get_shape_bounds(shape);
    const SurfaceContacts surfaces = world.touching(body);
    for (const auto& contact : {surfaces.floor, surfaces.ceiling, surfaces.left, surfaces.right}) {
        if (contact) {
            const Vec2 center =
                get_shape_position(shape) + compute_support_offset(shape, -contact->normal);
            const Vec2 half_extent =
                Vec2{-contact->normal.y, contact->normal.x} * (std::min(bounds.w, bounds.h) * 0.6);
            pen.line(center - half_extent, center + half_extent, {palette::resting, 2.5F});
        }
    }
}

} // namespace

void draw_tile_overlaps(const Pen& pen, const World& world, BodyId body, const Shape& shape) {
    const BodyOptions options = world.options(body);
    if (options.kind != Kind::solid || problem_with(shape) != nullptr ||
        std::holds_alternative<Polygon>(shape) ||
        count_covered_cells(world.tiles(), get_shape_bounds(shape)) > max_covered_cell_count) {
        return;
    }
    std::vector<Target> targets;
    world.query(shape, targets, {.mask = options.mask});
    for (const Target& target : targets) {
        const TileMap& map = world.tiles(target.map);
        if (target.is_tile() && map.kinds()[target.tile].one_way == OneWay::none) {
            for (const Shape& tile_shape : map.shapes_at(target.cell)) {
                draw_region(pen, shape, tile_shape, palette::fault);
            }
        }
    }
}

void draw_overlaps(const Pen& pen, const DrawInput& input, std::span<const BodyId> bodies) {
    if (bodies.empty()) {
        return;
    }
    const World& world = input.world;
    std::size_t drawn_count = 0;
    for (const BodyPair& pair : input.pairs) {
        if (drawn_count < max_region_count &&
            std::binary_search(bodies.begin(), bodies.end(), pair.a) && world.contains(pair.b)) {
            draw_region(pen, world.shape(pair.a), world.shape(pair.b), palette::no_hit);
            ++drawn_count;
        }
    }
    for (const BodyId body : bodies.first(std::min(bodies.size(), max_region_count))) {
        draw_tile_overlaps(pen, world, body, world.shape(body));
    }
}

void draw_body_markers(const Pen& pen, const World& world, std::span<const BodyId> bodies) {
    for (const BodyId body : bodies) {
        const BodyOptions options = world.options(body);
        const Shape shape = world.shape(body);
        const Box bounds = get_shape_bounds(shape);
        if (std::max(bounds.w, bounds.h) < pen.pixels(8)) {
            continue;
        }
        if (options.kind == Kind::trigger) {
            pen.hatch(shape, scale_opacity(palette::trigger, 0.22));
        } else if (options.one_way != OneWay::none) {
            draw_one_way_marker(pen, shape, options.one_way);
        }
        if (options.kind == Kind::platform) {
            draw_platform_marker(pen, bounds);
        }
        draw_interaction_markers(pen, shape, options);
        if (options.walker && !std::holds_alternative<Polygon>(shape)) {
            draw_walker_marker(pen, world, body);
        }
    }
}

} // namespace choque::overlay
