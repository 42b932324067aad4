#include "sweep/one_way_junction.hpp"

#include <optional>

namespace choque::detail {
namespace {

/// Two vertices within this many subpixels on each axis are one junction, which tolerates polygons
/// that were drawn without snapping.
constexpr std::int32_t junction_tolerance = limits::subpixels_per_pixel;

/// Returns the vertex of `polygon` that `impact` touches, or nullopt if it touches a face.
std::optional<Point> find_contact_vertex(const FixedShapeView& polygon, const Impact& impact) {
    if (impact.feature != ContactFeature::arc && impact.normal.x * impact.normal.y != 0) {
        return std::nullopt;
    }
    const auto project_vertex = [&](Point vertex) {
        return compute_dot(to_vec2(vertex), impact.normal);
    };
    const Point vertex = std::ranges::max(*polygon.hull, {}, project_vertex);
    if (impact.feature != ContactFeature::arc &&
        std::ranges::count(*polygon.hull, project_vertex(vertex), project_vertex) > 1) {
        return std::nullopt;
    }
    return vertex + polygon.bounds.get_top_left();
}

/// Returns true if a blocking face of `neighbor` starts at `vertex` and leads away from
/// `collider_bounds`.
bool continues_surface(const Collider& neighbor, Point vertex, const Rect& collider_bounds) {
    const UpFrame frame(truncate_to_point(get_one_way_normal(neighbor.one_way)));
    const Rect local_bounds = frame.to_local(collider_bounds);
    const bool is_at_right_end =
        2 * frame.to_local(vertex).x > std::int64_t{local_bounds.left} + local_bounds.right;
    const MinkowskiDifference outline({}, neighbor.shape);
    for (std::size_t index = 0; index < outline.get_edge_count(); ++index) {
        const Point a = outline.vertices[index];
        const Point b = outline.get_next_vertex(index);
        const Point offset =
            ((frame.to_local(a).x < frame.to_local(b).x) == is_at_right_end ? a : b) - vertex;
        if (frame.to_local(compute_outward_normal(a, b)).y < 0 &&
            std::max(std::abs(offset.x), std::abs(offset.y)) <= junction_tolerance) {
            return true;
        }
    }
    return false;
}

} // namespace

[[gnu::noinline]] bool is_hidden_one_way_vertex(const SweepContext& context,
                                                const FixedShapeView& body, Point displacement,
                                                const Collider& collider, const Impact& impact) {
    const std::optional<Point> vertex = find_contact_vertex(collider.shape, impact);
    if (!vertex) {
        return false;
    }
    SweepContext junction_context = context.make_untraced_copy();
    const Rect area = make_rect(*vertex, {0, 0}).expand_by(junction_tolerance + 1);
    return std::ranges::any_of(
        junction_context.query_colliders(area), [&](const Collider& neighbor) {
            if (neighbor.one_way != collider.one_way ||
                !continues_surface(neighbor, *vertex, collider.shape.bounds)) {
                return false;
            }
            Impact entry;
            const SweepStatus status = sweep_shape(body, displacement, neighbor.shape, entry);
            return status == SweepStatus::starts_inside ||
                   (status == SweepStatus::hit && compare_fractions(entry.time, impact.time) < 0);
        });
}

} // namespace choque::detail
