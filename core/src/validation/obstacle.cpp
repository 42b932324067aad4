#include "validation/obstacle.hpp"

#include <array>
#include <limits>
#include <tuple>

namespace choque::validation {
namespace {

constexpr std::array<Vec2, 5> open_directions{{{0, 0}, {0, -1}, {0, 1}, {-1, 0}, {1, 0}}};

// Andrew's monotone chain.
std::vector<Vec2> compute_convex_hull(std::vector<Vec2> points) {
    std::sort(points.begin(), points.end(),
              [](Vec2 a, Vec2 b) { return std::tie(a.x, a.y) < std::tie(b.x, b.y); });
    std::vector<Vec2> hull;
    for (int pass = 0; pass < 2; ++pass) {
        const std::size_t chain_start = hull.size();
        for (const Vec2 point : points) {
            while (hull.size() >= chain_start + 2 &&
                   cross_product(hull.back() - hull[hull.size() - 2], point - hull.back()) <= 0) {
                hull.pop_back();
            }
            hull.push_back(point);
        }
        hull.pop_back();
        std::reverse(points.begin(), points.end());
    }
    return hull;
}

double compute_edge_distance(const Edge& edge, Vec2 point) {
    const Vec2 edge_vector = edge.end - edge.start;
    const double length_squared = dot_product(edge_vector, edge_vector);
    const double fraction =
        length_squared > 0 ? dot_product(point - edge.start, edge_vector) / length_squared : 0;
    return compute_length(point - edge.start - edge_vector * std::clamp(fraction, 0.0, 1.0));
}

} // namespace

Obstacle::Obstacle(const Shape& solid_shape, const Shape& moving_shape, const Target& solid_target,
                   OneWay one_way)
    : target(solid_target), solid_bounds(get_shape_bounds(solid_shape)),
      open_direction(open_directions[static_cast<std::size_t>(one_way)]) {
    const Box* box = std::get_if<Box>(&moving_shape);
    const Vec2 size = box != nullptr ? Vec2{box->w, box->h} : Vec2{};
    radius = box != nullptr ? 0 : std::get<Circle>(moving_shape).r;
    bounds = Region{Vec2{solid_bounds.x, solid_bounds.y} - size,
                    {solid_bounds.x + solid_bounds.w, solid_bounds.y + solid_bounds.h}}
                 .expand_by(radius);
    if (const auto* circle = std::get_if<Circle>(&solid_shape)) {
        radius += circle->r;
        build_box_edges(Vec2{circle->x, circle->y} - size, {circle->x, circle->y});
    } else if (const auto* polygon = std::get_if<Polygon>(&solid_shape)) {
        std::vector<Vec2> points;
        for (const Vec2 point : polygon->points) {
            points.insert(points.end(),
                          {point, point - Vec2{size.x, 0}, point - Vec2{0, size.y}, point - size});
        }
        build_hull_edges(std::move(points));
    } else {
        build_box_edges(Vec2{solid_bounds.x, solid_bounds.y} - size,
                        {solid_bounds.x + solid_bounds.w, solid_bounds.y + solid_bounds.h});
    }
}

void Obstacle::build_box_edges(Vec2 min_corner, Vec2 max_corner) {
    edges.push_back({min_corner, {max_corner.x, min_corner.y}, {0, -1}});
    edges.push_back({{max_corner.x, min_corner.y}, max_corner, {1, 0}});
    edges.push_back({max_corner, {min_corner.x, max_corner.y}, {0, 1}});
    edges.push_back({{min_corner.x, max_corner.y}, min_corner, {-1, 0}});
}

void Obstacle::build_hull_edges(std::vector<Vec2> points) {
    const std::vector<Vec2> hull = compute_convex_hull(std::move(points));
    for (std::size_t index = 0; index < hull.size(); ++index) {
        const Vec2 end_point = hull[(index + 1) % hull.size()];
        const Vec2 direction = normalize_vector(end_point - hull[index]);
        edges.push_back({hull[index], end_point, {direction.y, -direction.x}});
        if (hull.size() == 2) {
            edges.push_back({end_point, end_point,
                             direction}); // A degenerate hull of two points needs end caps.
        }
    }
}

double Obstacle::compute_depth(Vec2 point) const {
    double signed_distance = -std::numeric_limits<double>::infinity();
    for (const Edge& edge : edges) {
        signed_distance = std::max(signed_distance, dot_product(point - edge.start, edge.normal));
    }
    if (signed_distance > 0) {
        signed_distance = std::numeric_limits<double>::infinity();
        for (const Edge& edge : edges) {
            signed_distance = std::min(signed_distance, compute_edge_distance(edge, point));
        }
    }
    return radius - signed_distance;
}

std::optional<PathIntersection> Obstacle::intersect_path(Vec2 start_point, Vec2 end_point,
                                                         double inset) const {
    if (!bounds.expand_by(-inset).intersects_region(Region::from_points(start_point, end_point))) {
        return std::nullopt;
    }
    const Vec2 displacement = end_point - start_point;
    const double effective_radius = radius - inset;
    PathIntersection first_hit;
    double exit_time = 1;
    for (const Edge& edge : edges) {
        const double distance =
            dot_product(start_point - edge.start, edge.normal) - effective_radius;
        const double closing_distance = -dot_product(displacement, edge.normal);
        if (distance >= 0 && closing_distance <= 0) {
            return std::nullopt;
        }
        if (closing_distance > 0 && distance >= first_hit.time * closing_distance) {
            first_hit = {distance / closing_distance, edge.normal};
        } else if (closing_distance < 0) {
            exit_time = std::min(exit_time, distance / closing_distance);
        }
    }
    if (first_hit.time >= exit_time) {
        return std::nullopt;
    }
    return radius > 0 && effective_radius > 0
               ? intersect_rounded_boundary(start_point, displacement, effective_radius)
               : first_hit;
}

std::optional<PathIntersection>
Obstacle::intersect_rounded_boundary(Vec2 start_point, Vec2 displacement,
                                     double effective_radius) const {
    if (compute_depth(start_point) > radius - effective_radius) {
        return PathIntersection{};
    }
    PathIntersection first_hit{1};
    for (const Edge& edge : edges) {
        const Vec2 offset = start_point - edge.start;
        const double closing_distance = -dot_product(displacement, edge.normal);
        const double face_time =
            closing_distance > 0
                ? (dot_product(offset, edge.normal) - effective_radius) / closing_distance
                : -1;
        const Vec2 edge_vector = edge.end - edge.start;
        const double edge_projection = dot_product(offset + displacement * face_time, edge_vector);
        if (face_time >= 0 && face_time < first_hit.time && edge_projection > 0 &&
            edge_projection < dot_product(edge_vector, edge_vector)) {
            first_hit = {face_time, edge.normal};
        }
        const double approach_projection = -dot_product(offset, displacement);
        const double discriminant =
            dot_product(displacement, displacement) * effective_radius * effective_radius -
            std::pow(cross_product(offset, displacement), 2);
        if (approach_projection > 0 && discriminant > 0) {
            const double corner_time =
                std::max(0.0, (approach_projection - std::sqrt(discriminant)) /
                                  dot_product(displacement, displacement));
            if (corner_time < first_hit.time) {
                first_hit = {corner_time, normalize_vector(offset + displacement * corner_time),
                             false};
            }
        }
    }
    return first_hit.time < 1 ? std::optional(first_hit) : std::nullopt;
}

// Depth along a line is concave, so a ternary search finds its maximum.
Vec2 Obstacle::find_deepest_point(Vec2 start_point, Vec2 end_point) const {
    for (int iteration = 0; iteration < 40; ++iteration) {
        const Vec2 interval_third = (end_point - start_point) * (1.0 / 3);
        if (compute_depth(start_point + interval_third) <
            compute_depth(end_point - interval_third)) {
            start_point = start_point + interval_third;
        } else {
            end_point = end_point - interval_third;
        }
    }
    return start_point;
}

bool Obstacle::is_on_open_side(Vec2 point, double tolerance) const {
    return dot_product(point, open_direction) >=
           std::max(dot_product(bounds.min_corner, open_direction),
                    dot_product(bounds.max_corner, open_direction)) -
               tolerance;
}

} // namespace choque::validation
