#include "queries/cast_state.hpp"

namespace choque::detail {
namespace {

[[gnu::noinline]] void cast_against_body(CastState& cast_state, std::uint32_t index) {
    const QueryFilter& query_filter = cast_state.query_filter;
    const BodyTable& bodies = query_filter.world.bodies;
    HitCandidate candidate{{}, bodies.get_shape(index), {.body = bodies.get_id(index)}};
    if (query_filter.accepts_body(index) &&
        cast_state.is_blocked_by(candidate.obstacle, bodies.attributes[index].one_way,
                                 candidate.impact) &&
        query_filter.options.filter(candidate.target)) {
        cast_state.record_hit(candidate);
    }
}

/// Returns whether a ray enters `box` through the interior of a face or starts inside it. If so,
/// sets `impact` as `sweep` would, but without branching on the direction, which is unpredictable.
[[gnu::always_inline]] inline bool intersect_ray_aabb(Point origin, Point displacement,
                                                      const Rect& box, Impact& impact) {
    const Point direction_mask{displacement.x >> 63, displacement.y >> 63};
    const Point abs_displacement{std::abs(displacement.x), std::abs(displacement.y)};
    const Point size = box.get_size();
    const Point entry_distance{
        ((box.left - origin.x) ^ direction_mask.x) - direction_mask.x - (size.x & direction_mask.x),
        ((box.top - origin.y) ^ direction_mask.y) - direction_mask.y - (size.y & direction_mask.y)};
    const Point exit_distance = entry_distance + size;
    const std::int64_t entry_time_difference =
        entry_distance.y * abs_displacement.x - entry_distance.x * abs_displacement.y;
    const std::int64_t x_face_mask = entry_time_difference >> 63;
    const Fraction time{select_by_mask(x_face_mask, entry_distance.x, entry_distance.y),
                        select_by_mask(x_face_mask, abs_displacement.x, abs_displacement.y)};
    // Negative only if all four terms are negative.
    const std::int64_t hit_mask = (time.numerator - time.denominator) &
                                  -std::min(exit_distance.x, exit_distance.y) &
                                  (-entry_time_difference - size.y * abs_displacement.x) &
                                  (entry_time_difference - size.x * abs_displacement.y);
    if (hit_mask >= 0 || entry_time_difference == 0) [[unlikely]] {
        return false;
    }
    const std::int64_t outside_mask = ~time.numerator >> 63;
    const std::int64_t normal_sign =
        (~select_by_mask(x_face_mask, direction_mask.x, direction_mask.y) | 1) & outside_mask;
    impact = {{time.numerator & outside_mask, time.denominator},
              to_vec2({normal_sign & x_face_mask, normal_sign & ~x_face_mask}),
              ContactFeature::face};
    return true;
}

[[gnu::always_inline]] inline void
cast_against_slot(CastState& cast_state, const SortedAabbArrays& arrays, std::uint32_t slot) {
    const BodyId plain_body = unpack_body_id(arrays.packed_ids[slot]);
    const Rect box = arrays.get_rect(slot);
    Impact impact;
    if (plain_body && plain_body != cast_state.query_filter.options.ignore &&
        cast_state.query_filter.accepts_plain_bodies() &&
        intersect_ray_aabb(cast_state.mover.bounds.get_top_left(), cast_state.displacement, box,
                           impact)) [[likely]] {
        cast_state.record_box_hit(impact, box, {.body = plain_body});
    } else {
        cast_against_body(cast_state, plain_body.index);
    }
}

Rect compute_cast_bounds(const CastState& cast_state, double start_time, double end_time) {
    return compute_swept_bounds(cast_state.mover.bounds, cast_state.displacement, start_time,
                                std::min(end_time, cast_state.max_fraction));
}

/// Tests the bodies in the sorted arrays between `start_time` and `end_time`.
[[gnu::noinline]] void cast_against_arrays(CastState& cast_state, const GridLevel& level,
                                           double start_time, double end_time) {
    CallbackBatch slot_batch([&](const ResultBatch& batch) {
        for (std::size_t entry_index = 0; entry_index < batch.count; ++entry_index) {
            if (std::bit_cast<float>(batch.payloads[entry_index]) <= cast_state.max_fraction) {
                cast_against_slot(cast_state, level.get_arrays(), batch.results[entry_index]);
            }
        }
    });
    level.find_swept_overlaps(cast_state.mover.bounds, cast_state.displacement,
                              compute_cast_bounds(cast_state, start_time, end_time), slot_batch);
    slot_batch.flush();
}

[[gnu::noinline]] void cast_against_overflow(CastState& cast_state, const GridLevel& level,
                                             double start_time, double end_time) {
    CallbackBatch overflow_batch([&cast_state](const ResultBatch& batch) {
        std::for_each_n(batch.results.begin(), batch.count, [&cast_state](PackedBodyId body) {
            cast_against_body(cast_state, unpack_body_index(body));
        });
    });
    level.find_overflow_overlaps(compute_cast_bounds(cast_state, start_time, end_time),
                                 overflow_batch);
    overflow_batch.flush();
}

/// Tests the bodies in the sorted arrays for a few cells from `start_time` and returns the end
/// time. Slower than CastCandidates, but handles any mover size and body density.
[[gnu::noinline]] double cast_interval_fallback(CastState& cast_state, const GridLevel& level,
                                                double start_time) {
    const Point cell_size = level.get_arrays().spatial_hash.shift.get_cell_size();
    const Vec2 interval_size =
        to_vec2(Point{3 * cell_size.x, 3 * cell_size.y} + cast_state.mover.bounds.get_size());
    const double end_time =
        start_time +
        std::min(interval_size.x *
                     std::abs(get_fraction_per_subpixel<double>(cast_state.displacement.x)),
                 interval_size.y *
                     std::abs(get_fraction_per_subpixel<double>(cast_state.displacement.y)));
    cast_against_arrays(cast_state, level, start_time, end_time);
    return end_time;
}

/// Returns the largest candidate key that is relevant before `end_time`.
CastCandidates::CandidateKey get_max_candidate_key(double end_time, const CastState& cast_state) {
    return CastCandidates::get_max_key(
        static_cast<float>(std::min(end_time, cast_state.max_fraction)));
}

/// Tests the candidates after the first, in key order.
[[gnu::noinline]] void cast_against_remaining_candidates(CastState& cast_state,
                                                         const SortedAabbArrays& arrays,
                                                         const CastCandidates& candidates,
                                                         double end_time) {
    for (CastCandidates::CandidateKey candidate_key = candidates.second_key;
         candidate_key <= get_max_candidate_key(end_time, cast_state);
         candidate_key = candidates.find_next_key(candidate_key)) {
        cast_against_slot(cast_state, arrays, candidates.get_slot(candidate_key));
    }
}

/// Tests the bodies for a few cells from `start_time`, at which the mover's top-left corner is at
/// `position`. Returns the end time of that interval.
[[gnu::always_inline]] inline double cast_next_interval(CastState& cast_state,
                                                        const GridLevel& level, double start_time,
                                                        Point position) {
    CastCandidates candidates;
    level.find_cast_candidates(cast_state.mover.bounds, cast_state.displacement, position,
                               candidates);
    double end_time = start_time + candidates.duration;
    if (candidates.duration <= 0) [[unlikely]] {
        end_time = cast_interval_fallback(cast_state, level, start_time);
    } else if (candidates.first_key <= get_max_candidate_key(end_time, cast_state)) [[likely]] {
        // Test the earliest candidate first. After a hit, most others are beyond `max_fraction`.
        cast_against_slot(cast_state, level.get_arrays(),
                          candidates.get_slot(candidates.first_key));
        if (candidates.second_key <= get_max_candidate_key(end_time, cast_state)) [[unlikely]] {
            cast_against_remaining_candidates(cast_state, level.get_arrays(), candidates, end_time);
        }
    }
    if (level.has_overflow()) {
        cast_against_overflow(cast_state, level, start_time, end_time);
    }
    return end_time;
}

/// Returns the first time at or after `start_time` at which the mover may touch `area`, or a value
/// above 1 if there is none.
double compute_bounds_entry_time(const CastState& cast_state, const Rect& area, double start_time) {
    const Rect mover_bounds = cast_state.mover.bounds.expand_by(1);
    const Vec2 fraction_per_subpixel{get_fraction_per_subpixel<double>(cast_state.displacement.x),
                                     get_fraction_per_subpixel<double>(cast_state.displacement.y)};
    const Vec2 a{(area.left - mover_bounds.right) * fraction_per_subpixel.x,
                 (area.top - mover_bounds.bottom) * fraction_per_subpixel.y};
    const Vec2 b{(area.right - mover_bounds.left) * fraction_per_subpixel.x,
                 (area.bottom - mover_bounds.top) * fraction_per_subpixel.y};
    const double entry_time = std::max({start_time, std::min(a.x, b.x), std::min(a.y, b.y)});
    return entry_time <= std::min(std::max(a.x, b.x), std::max(a.y, b.y)) ? entry_time : 2;
}

/// Continues interval by interval, because the AABB of a diagonal cast contains too many bodies.
/// The interval count is limited to the cost of testing every body.
[[gnu::noinline]] void cast_remaining_intervals(CastState& cast_state, const GridLevel& level,
                                                double start_time) {
    constexpr std::size_t bodies_per_interval = 32;
    const Rect& extent = level.get_arrays().statistics.extent;
    const auto get_mover_bounds_at = [&cast_state](double time) {
        return cast_state.mover.bounds.translate_by(
            truncate_to_point(to_vec2(cast_state.displacement) * time));
    };
    for (std::size_t remaining_interval_count = level.size() / bodies_per_interval;
         remaining_interval_count > 0; --remaining_interval_count) {
        Rect mover_bounds = get_mover_bounds_at(start_time);
        if (!extent.overlaps_rect(mover_bounds)) [[unlikely]] {
            start_time = compute_bounds_entry_time(cast_state, extent, start_time);
            if (start_time > cast_state.max_fraction) {
                return;
            }
            mover_bounds = get_mover_bounds_at(start_time);
        }
        start_time = cast_next_interval(cast_state, level, start_time, mover_bounds.get_top_left());
        if (start_time > cast_state.max_fraction) {
            return;
        }
    }
    cast_against_arrays(cast_state, level, start_time, 1);
    cast_against_overflow(cast_state, level, start_time, 1);
}

} // namespace

void cast_against_bodies(CastState& cast_state) {
    const WorldData& world = cast_state.query_filter.world;
    for (const GridLevel& level : world.broad_phase.get_grid(world.bodies).get_levels()) {
        if (!level.is_empty()) {
            const double end_time =
                cast_next_interval(cast_state, level, 0, cast_state.mover.bounds.get_top_left());
            if (end_time <= cast_state.max_fraction) {
                cast_remaining_intervals(cast_state, level, end_time);
            }
        }
    }
}

} // namespace choque::detail
