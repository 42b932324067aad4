#include "queries/cast_state.hpp"

#include <choque/world.hpp>

namespace choque::detail {
namespace {

[[gnu::always_inline]] inline CastState make_validated_ray(const QueryFilter& query_filter,
                                                           Vec2 origin, Vec2 displacement) {
    const Point start = to_checked_point(origin, "ray: from");
    if (!is_within_range(origin + displacement, limits::max_coordinate)) {
        throw_point_error("ray: from + displacement", origin + displacement);
    }
    return {query_filter, make_point_shape(start), to_subpixels(displacement)};
}

[[gnu::always_inline]] inline void cast_against_all_maps(CastState& cast_state) {
    cast_state.query_filter.for_each_map([&](std::uint16_t map_index, const TileStore& /*store*/) {
        if (cast_state.all_hits != nullptr || !traverse_grid_dda(cast_state, map_index)) {
            cast_against_tiles(cast_state, map_index);
        }
    });
}

void cast_against_accepted_bodies(CastState& cast_state) {
    if (cast_state.query_filter.can_accept_any_body()) {
        cast_against_bodies(cast_state);
    }
}

/// Rounds `subpixels` to an integer if it is within 1e-6 of one, which can only be the rounding
/// error of a very long ray.
double snap_to_subpixel(double subpixels) {
    const auto nearest_integer = static_cast<double>(round_to_nearest(subpixels));
    return std::abs(subpixels - nearest_integer) < 1e-6 ? nearest_integer : subpixels;
}

[[gnu::always_inline]] inline Hit make_hit(const FixedShapeView& mover, Point displacement,
                                           const HitCandidate& candidate) {
    const Impact& impact = candidate.impact;
    const double fraction = impact.time.to_double();
    // Multiply before dividing, so that a hit on the subpixel grid is exact for any ray length.
    const auto compute_axis_offset = [&impact](std::int64_t axis_displacement) {
        const double subpixels = static_cast<double>(axis_displacement) *
                                 static_cast<double>(impact.time.numerator) /
                                 static_cast<double>(impact.time.denominator);
        return std::abs(axis_displacement) < (1 << 26) ? subpixels : snap_to_subpixel(subpixels);
    };
    const Vec2 offset{compute_axis_offset(displacement.x), compute_axis_offset(displacement.y)};
    const Vec2 position = to_vec2(mover.get_position()) + offset;
    const Vec2 point =
        mover.bounds.left == mover.bounds.right || impact.normal == Vec2{}
            ? position
            : compute_contact_point(mover, offset, candidate.obstacle, impact.normal);
    return {fraction, position * pixels_per_subpixel, point * pixels_per_subpixel, impact.normal,
            candidate.target};
}

/// Returns true if `target` is already in `hits`. A body is recorded once for each grid cell in
/// which it is found, and a tile once for each of its shapes.
bool is_duplicate_hit(const WorldData& data, const std::vector<Hit>& hits, const Target& target) {
    const bool has_several_shapes =
        target.is_tile() && data.maps[target.map].kinds()[target.tile].polygons.size() > 1;
    return has_several_shapes ? std::ranges::contains(hits, target, &Hit::target)
                              : !hits.empty() && hits.back().target == target;
}

} // namespace
} // namespace choque::detail

namespace choque {

[[gnu::flatten]] std::optional<Hit> World::ray(Vec2 origin, Vec2 displacement,
                                               const QueryOptions& options) const {
    const detail::QueryFilter query_filter{*data_, options};
    detail::CastState cast_state = detail::make_validated_ray(query_filter, origin, displacement);
    detail::cast_against_all_maps(cast_state);
    detail::cast_against_accepted_bodies(cast_state);
    return cast_state.has_hit
               ? std::optional(detail::make_hit(cast_state.mover, cast_state.displacement,
                                                cast_state.first_hit))
               : std::nullopt;
}

bool World::ray_any(Vec2 origin, Vec2 displacement, const QueryOptions& options) const {
    const detail::QueryFilter query_filter{*data_, options};
    detail::CastState cast_state = detail::make_validated_ray(query_filter, origin, displacement);
    detail::cast_against_all_maps(cast_state);
    if (!cast_state.has_hit) {
        detail::cast_against_accepted_bodies(cast_state);
    }
    return cast_state.has_hit;
}

void World::ray_all(Vec2 origin, Vec2 displacement, std::vector<Hit>& hits,
                    const QueryOptions& options) const {
    const detail::QueryFilter query_filter{*data_, options};
    detail::CastState cast_state = detail::make_validated_ray(query_filter, origin, displacement);
    detail::HitCandidates candidates;
    cast_state.all_hits = &candidates;
    detail::cast_against_all_maps(cast_state);
    detail::cast_against_accepted_bodies(cast_state);
    std::ranges::sort(
        candidates, [&](const auto& a, const auto& b) { return cast_state.is_earlier_hit(a, b); });
    hits.clear();
    for (const detail::HitCandidate& candidate : candidates) {
        if (!detail::is_duplicate_hit(*data_, hits, candidate.target)) {
            hits.push_back(detail::make_hit(cast_state.mover, cast_state.displacement, candidate));
        }
    }
}

std::optional<Hit> World::cast(const Shape& shape, Vec2 displacement,
                               const QueryOptions& options) const {
    const detail::FixedShape fixed_shape = detail::to_checked_shape(shape, "cast: shape");
    if (fixed_shape.type == detail::ShapeType::polygon) {
        detail::throw_argument_error("cast: shape", detail::format_shape(shape),
                                     "a box or a circle");
    }
    detail::validate_displacement(displacement, "cast");
    // A cast is the first sweep of a move, so the two cannot disagree.
    const detail::Point subpixels = detail::to_subpixels(displacement);
    detail::SweepContext context(*data_, options);
    const detail::SweepResult result =
        detail::sweep_segment(context, fixed_shape, subpixels, subpixels);
    if (result.starts_inside) {
        const detail::Collider& collider = *detail::find_overlapping_collider(context, fixed_shape);
        return detail::make_hit(fixed_shape, subpixels,
                                {detail::initial_overlap_impact, collider.shape, collider.target});
    }
    return result.has_hit ? std::optional(detail::make_hit(
                                fixed_shape, subpixels,
                                {result.impact, result.collider.shape, result.collider.target}))
                          : std::nullopt;
}

} // namespace choque
