#include "draw/draw_internal.hpp"
#include "draw/outline_points.hpp"

#include <choque/limits.hpp>

#include <algorithm>
#include <cmath>

namespace choque::overlay {
namespace {

// Above these counts the markers are too small to read, so they are skipped.
constexpr std::size_t max_marked_body_count = 2'000;
constexpr std::size_t max_scanned_body_count = 8'000;
constexpr double max_outlined_cell_count = 20'000;
constexpr std::size_t max_broad_phase_cell_count = 6'000;

// Returns the visible area, clipped to limits::max_coordinate.
std::optional<Box> get_clamped_view(const Pen& pen) {
    const std::optional<Box> view =
        intersect_boxes(pen.camera().visible(), expand_box({}, limits::max_coordinate));
    return view && problem_with(*view) == nullptr ? view : std::nullopt;
}

bool is_full_solid(const TileMap& map, Cell cell) {
    const Tile tile = map.at(cell);
    const TileKind& kind = map.kinds()[tile];
    return tile != empty_tile && kind.polygons.empty() && !kind.trigger &&
           kind.one_way == OneWay::none;
}

// Omits faces between two full tiles, as the resolver does.
void draw_exposed_faces(const Pen& pen, const TileMap& map, Cell cell, Stroke stroke) {
    constexpr std::array<Cell, 4> neighbor_offsets{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
    const std::vector<Vec2> corners = compute_outline_points(map.cell_box(cell), 1);
    for (std::size_t i = 0; i < neighbor_offsets.size(); ++i) {
        if (!is_full_solid(map, {cell.column + neighbor_offsets[i].column,
                                 cell.row + neighbor_offsets[i].row})) {
            pen.line(corners[i], corners[(i + 1) % 4], stroke);
        }
    }
}

void draw_tile(const Pen& pen, const TileMap& map, Cell cell, bool should_fill) {
    const TileKind& kind = map.kinds()[map.at(cell)];
    const Color color = get_body_color(kind.trigger ? Kind::trigger : Kind::solid, kind.one_way);
    const bool is_default_solid = color == palette::solid;
    for (const Shape& shape : map.shapes_at(cell)) {
        if (should_fill) {
            pen.fill(shape, is_default_solid ? palette::tile : scale_opacity(color, 0.15));
        }
        if (is_full_solid(map, cell)) {
            draw_exposed_faces(pen, map, cell, {scale_opacity(color, 0.8), 1.25F});
        } else {
            pen.outline(shape, {scale_opacity(color, 0.8), 1.25F, is_default_solid ? 0.0F : 4.0F});
        }
    }
}

void draw_tiles(const Pen& pen, const TileMap& map, const Box& view, bool should_fill) {
    if (count_covered_cells(map, view) > max_outlined_cell_count) {
        return;
    }
    const Cell first = map.cell_at(get_box_point(view, {0, 0}));
    const Cell last = map.cell_at(get_box_point(view, {1, 1}));
    for (std::int32_t row = first.row; row <= last.row; ++row) {
        for (std::int32_t column = first.column; column <= last.column; ++column) {
            if (map.at({column, row}) != empty_tile) {
                draw_tile(pen, map, {column, row}, should_fill);
            }
        }
    }
}

} // namespace

double count_covered_cells(const TileMap& map, const Box& area) {
    return (area.w / map.tile_size().x + 1) * (area.h / map.tile_size().y + 1);
}

std::vector<BodyId> find_visible_bodies(const Pen& pen, const World& world) {
    const std::optional<Box> view = get_clamped_view(pen);
    std::vector<BodyId> bodies;
    if (view && world.body_count() <= max_scanned_body_count) {
        bodies = world.bodies();
        std::erase_if(bodies,
                      [&](BodyId body) { return !intersect_boxes(*view, world.bounds(body)); });
    } else if (view && pen.pixels(2) <= 1) {
        std::vector<Target> targets;
        world.query(*view, targets, {.triggers = true});
        for (const Target& target : targets) {
            if (!target.is_tile()) {
                bodies.push_back(target.body);
            }
        }
    }
    if (bodies.size() > max_marked_body_count) {
        bodies.clear();
    }
    return bodies;
}

void draw_grid(const Pen& pen, Vec2 origin, Vec2 spacing) {
    const double opacity = std::min((std::min(spacing.x, spacing.y) / pen.pixels(1) - 6) / 14, 1.0);
    if (opacity <= 0) {
        return;
    }
    const Color color = scale_opacity(palette::text, 0.07 * opacity);
    const Box view = pen.camera().visible();
    // Use an integer width in window units, so that all lines are equally sharp.
    const double width = std::floor(pen.unit()) / pen.camera().zoom;
    const Vec2 first_line{origin.x + std::ceil((view.x - origin.x) / spacing.x) * spacing.x,
                          origin.y + std::ceil((view.y - origin.y) / spacing.y) * spacing.y};
    for (int i = 0; i * spacing.x < view.w; ++i) {
        pen.fill(Box{first_line.x + i * spacing.x - width / 2, view.y, width, view.h}, color);
    }
    for (int i = 0; i * spacing.y < view.h; ++i) {
        pen.fill(Box{view.x, first_line.y + i * spacing.y - width / 2, view.w, width}, color);
    }
}

void draw_geometry(const Pen& pen, const World& world, std::span<const BodyId> bodies,
                   bool should_fill) {
    if (const std::optional<Box> view = get_clamped_view(pen)) {
        for (const TileMap& map : world.tile_maps()) {
            draw_tiles(pen, map, *view, should_fill);
        }
    }
    for (const BodyId body : bodies) {
        const BodyOptions options = world.options(body);
        const Color color = get_body_color(options.kind, options.one_way);
        const Shape shape = world.shape(body);
        if (should_fill) {
            pen.fill(shape, scale_opacity(color, 0.25));
        }
        pen.outline(shape, {color, 1.25F});
    }
}

void draw_broad_phase(const Pen& pen, const World& world) {
    const std::optional<Box> view = get_clamped_view(pen);
    if (!view) {
        return;
    }
    const std::vector<BroadPhaseCell> cells = world.broad_phase_cells(*view);
    if (cells.size() > max_broad_phase_cell_count) {
        pen.label(get_box_point(*view, {0, 1}),
                  std::to_string(cells.size()) + " broad-phase cells: zoom in to see them",
                  palette::solid_neighbor, {1, -1});
        return;
    }
    for (const BroadPhaseCell& cell : cells) {
        pen.fill(cell.box,
                 scale_opacity(palette::solid_neighbor, 0.05 * std::min(cell.body_count, 6U)));
        pen.outline(cell.box, {scale_opacity(palette::solid_neighbor, 0.55), 1});
        if (cell.box.h > pen.pixels(24)) {
            pen.text(get_box_point(expand_box(cell.box, -pen.pixels(3)), {1, 1}),
                     std::to_string(cell.body_count), palette::solid_neighbor, {1, 1});
        }
    }
}

void draw_trails(const Pen& pen, const World& world, const History& history) {
    for (const auto& [body, trail] : history.get_trails()) {
        if (!world.contains(body)) {
            continue;
        }
        for (std::size_t i = 1; i < trail.size(); ++i) {
            const double recency = static_cast<double>(i + 1) / static_cast<double>(trail.size());
            pen.line(trail[i - 1], trail[i],
                     {scale_opacity(palette::player, 0.1 + 0.7 * recency), 2});
        }
    }
}

} // namespace choque::overlay
