#pragma once

#include "queries/query_filter.hpp"
#include "sweep/hit_selection.hpp"
#include "sweep/segment_sweep.hpp"

namespace choque::detail {

/// The intersection of a ray with one shape. For an initial overlap, the time and the normal are
/// zero.
struct HitCandidate {
    Impact impact;
    FixedShapeView obstacle;
    Target target;
};

inline constexpr Impact initial_overlap_impact{{0, 1}, {0, 0}, ContactFeature::face};

using HitCandidates = SmallVector<HitCandidate, 64>;

/// A ray cast in progress, and its hits so far.
struct CastState {
    CastState(const QueryFilter& filter, const FixedShapeView& shape, Point cast_displacement)
        : query_filter(filter), mover(shape), displacement(cast_displacement) {}

    const QueryFilter& query_filter;
    FixedShapeView mover; ///< A point.
    Point displacement;
    /// Receives every hit. If null, only the earliest is stored.
    HitCandidates* all_hits = nullptr;

    bool has_hit = false;
    union {
        HitCandidate first_hit; ///< Uninitialized until `has_hit` is true.
    };
    double max_fraction = 1; ///< Hits beyond this fraction of the displacement are irrelevant.

    /// Orders hits by time, then initial overlaps first, then by compute_hit_rank(), then by
    /// target.
    [[nodiscard]] bool is_earlier_hit(const HitCandidate& a, const HitCandidate& b) const {
        if (const int order = compare_fractions(a.impact.time, b.impact.time); order != 0) {
            return order < 0;
        }
        const auto compute_rank = [this](const HitCandidate& candidate) {
            return candidate.impact.normal == Vec2{}
                       ? std::nullopt
                       : std::optional(compute_hit_rank(mover.bounds, displacement,
                                                        candidate.obstacle.bounds,
                                                        candidate.impact));
        };
        const auto rank_a = compute_rank(a);
        const auto rank_b = compute_rank(b);
        return rank_a != rank_b ? rank_a < rank_b : is_target_before(a.target, b.target);
    }

    /// Returns whether `obstacle` blocks the ray, and if so sets `impact`.
    bool is_blocked_by(const FixedShapeView& obstacle, OneWay one_way, Impact& impact) const {
        const SweepStatus status =
            sweep_collider(mover, displacement, {obstacle, {}, one_way}, impact);
        if (status == SweepStatus::starts_inside) {
            impact = initial_overlap_impact;
        } else if (status == SweepStatus::hit && impact.feature == ContactFeature::vertex &&
                   one_way == OneWay::none) {
            impact.normal =
                std::ranges::max(get_vertex_faces(mover, displacement, obstacle, impact), {},
                                 [this](const VertexFace& face) {
                                     return compute_vertex_face_rank(face, displacement);
                                 })
                    .normal;
        }
        return status != SweepStatus::miss;
    }

    void record_hit(const HitCandidate& candidate) {
        if (all_hits != nullptr) [[unlikely]] {
            all_hits->push_back(candidate);
        } else if (!has_hit || is_earlier_hit(candidate, first_hit)) [[likely]] {
            set_first_hit(candidate.impact, candidate.obstacle, candidate.target);
        }
    }

    /// A faster record_hit() for a box: it constructs no HitCandidate for the first hit.
    void record_box_hit(const Impact& impact, const Rect& box, const Target& target) {
        if (has_hit || all_hits != nullptr) [[unlikely]] {
            record_hit({impact, {box}, target});
        } else {
            set_first_hit(impact, {box}, target);
        }
    }

private:
    // Copies field by field, because a wide load of recently written narrow fields stalls store
    // forwarding.
    void set_first_hit(const Impact& impact, const FixedShapeView& obstacle, const Target& target) {
        constexpr double rounding_tolerance = 1e-12;
        const Rect& box = obstacle.bounds;
        has_hit = true;
        first_hit.impact.copy_fields(impact);
        first_hit.obstacle.bounds = {box.left, box.top, box.right, box.bottom};
        first_hit.obstacle.type = obstacle.type;
        first_hit.obstacle.hull = obstacle.hull;
        first_hit.target.body = target.body;
        first_hit.target.cell = {target.cell.column, target.cell.row};
        first_hit.target.map = target.map;
        first_hit.target.tile = target.tile;
        max_fraction = impact.time.to_double() + rounding_tolerance;
    }
};

/// Records the hits on bodies. A body may be recorded more than once.
void cast_against_bodies(CastState& cast_state);
/// Records the hits on the tiles of one map.
void cast_against_tiles(CastState& cast_state, std::uint16_t map_index);
/// Finds a ray's first hit on the tiles of one map, if the ray is not collinear with a cell edge,
/// crosses no cell corner, and hits a full two-way tile or nothing. Otherwise returns false and
/// leaves `cast_state` unchanged.
bool traverse_grid_dda(CastState& cast_state, std::uint16_t map_index);

} // namespace choque::detail
