#include "sweep/segment_sweep.hpp"

#include "sweep/hit_selection.hpp"
#include "sweep/trace_writer.hpp"

#include <limits>

namespace choque::detail {
namespace {

/// What the compiler may assume about a sweep. All but `any` imply that it is not traced.
enum class SweepCase : std::uint8_t { box, circle, any };

/// Returns true if a hit at the time of `best_result` is selected over it.
[[gnu::noinline]] bool is_preferred_hit(const Rect& bounds, Point displacement,
                                        const Collider& collider, Vec2 normal,
                                        ContactFeature feature, const SweepResult& best_result) {
    return compute_hit_rank(bounds, displacement, collider.shape.bounds,
                            {best_result.impact.time, normal, feature}) <
           compute_hit_rank(bounds, displacement, best_result.collider.shape.bounds,
                            best_result.impact);
}

[[gnu::noinline]] void trace_collider(Trace& trace, const FixedShapeView& body, Point displacement,
                                      const Collider& collider, SweepStatus status,
                                      const Impact& impact, const SweepResult& best_result) {
    if (Impact unused_impact;
        collider.one_way != OneWay::none && status == SweepStatus::miss &&
        sweep_shape(body, displacement, collider.shape, unused_impact) != SweepStatus::miss) {
        trace_skip(trace, collider, Reason::one_way_side);
    } else if (status != SweepStatus::starts_inside) {
        trace_sweep(trace, body, displacement, collider,
                    status == SweepStatus::hit ? &impact : nullptr);
    }
    if (status == SweepStatus::hit && best_result.has_hit &&
        impact.feature != best_result.impact.feature &&
        compare_fractions(impact.time, best_result.impact.time) == 0) {
        trace_skip(trace,
                   impact.feature > best_result.impact.feature ? collider : best_result.collider,
                   Reason::hidden_face);
    }
}

[[gnu::noinline, gnu::flatten]] SweepStatus
sweep_any_collider(const SweepContext& context, const FixedShapeView& body, Point displacement,
                   const Collider& collider, Impact& impact) {
    return sweep_collider(context, body, displacement, collider, impact);
}

/// Updates `best_result` with the hit on `collider`.
template <SweepCase Case>
[[gnu::noinline, gnu::flatten]] void
add_collider(const SweepContext& context, const FixedShapeView& body, Point displacement,
             const Collider& collider, SweepResult& best_result) {
    const auto add_status = [&](SweepStatus status, const Impact& impact) {
        best_result.starts_inside |= status == SweepStatus::starts_inside;
        if (status != SweepStatus::hit) {
            return;
        }
        const int time_order =
            best_result.has_hit ? compare_fractions(impact.time, best_result.impact.time) : -1;
        if (time_order < 0 ||
            (time_order == 0 && is_preferred_hit(body.bounds, displacement, collider, impact.normal,
                                                 impact.feature, best_result))) {
            best_result.has_hit = true;
            best_result.collider = collider;
            best_result.impact.copy_fields(impact);
        }
    };
    constexpr bool is_box = Case == SweepCase::box;
    const ShapeType type = collider.shape.type;
    const bool is_two_sided = collider.one_way == OneWay::none;
    best_result.has_only_boxes &= type == ShapeType::box;
    // Each case has its own Impact, so that the inlined ones stay in registers.
    if (Impact box_impact; is_box && is_two_sided && type == ShapeType::box) {
        add_status(sweep_shape({body.bounds}, displacement, {collider.shape.bounds}, box_impact),
                   box_impact);
    } else if (Impact polygon_impact; is_box && is_two_sided && type == ShapeType::polygon) {
        add_status(
            sweep_box_against_polygon(body.bounds, displacement, collider.shape, polygon_impact),
            polygon_impact);
    } else {
        Impact impact;
        const SweepStatus status =
            Case == SweepCase::circle && is_two_sided
                ? sweep_shape({body.bounds, ShapeType::circle}, displacement, collider.shape,
                              impact)
                : sweep_any_collider(context, body, displacement, collider, impact);
        if (Case == SweepCase::any && context.get_trace() != nullptr) {
            trace_collider(*context.get_trace(), body, displacement, collider, status, impact,
                           best_result);
        }
        add_status(status, impact);
    }
}

void sweep_in_area(SweepContext& context, const FixedShapeView& body, Point displacement,
                   const Rect area, SweepResult& best_result) {
    auto* add_one = add_collider<SweepCase::any>;
    if (context.get_trace() != nullptr) [[unlikely]] {
        trace_swept_cells(*context.get_trace(), context.get_world_data(), auto(area));
    } else if (body.is_proper_box()) {
        add_one = add_collider<SweepCase::box>;
    } else if (body.type == ShapeType::circle) {
        add_one = add_collider<SweepCase::circle>;
    }
    for (const Collider& collider : context.query_colliders(area)) {
        if (collider.shape.bounds.overlaps_rect(area)) {
            add_one(context, body, displacement, collider, best_result);
        }
    }
}

[[gnu::noinline]] void sweep_by_intervals(SweepContext& context, const FixedShapeView& body,
                                          Point displacement, SweepResult& best_result) {
    for_each_sweep_interval(body.bounds, displacement, [&](const Rect& area, Fraction fraction) {
        sweep_in_area(context, body, displacement, area, best_result);
        return !best_result.has_hit || compare_fractions(best_result.impact.time, fraction) >= 0;
    });
}

bool is_blocked_at_start(const SweepContext& context, const FixedShapeView& body,
                         Point displacement, const Collider& collider, Impact& impact) {
    return collider.shape.bounds.overlaps_rect(body.bounds.compute_swept_bounds(
               {std::clamp<std::int64_t>(displacement.x, -1, 1),
                std::clamp<std::int64_t>(displacement.y, -1, 1)})) &&
           sweep_any_collider(context, body, displacement, collider, impact) == SweepStatus::hit &&
           impact.time.numerator == 0;
}

/// Selects the contact face among all vertices that the segment hits at the same time.
[[gnu::noinline]] void select_vertex_face(SweepContext& context, const FixedShapeView& start_shape,
                                          Point displacement, Point direction,
                                          SweepResult& best_result) {
    const FixedShapeView body =
        start_shape.translate_by(compute_vertex_offset(displacement, best_result.impact.time));
    const std::span<const Collider> colliders = context.query_colliders(body.bounds.expand_by(1));
    std::pair best_rank{false, std::pair(-std::numeric_limits<double>::infinity(), 0.0)};
    for (const Collider& collider : colliders) {
        Impact impact;
        if (!is_blocked_at_start(context, body, displacement, collider, impact) ||
            impact.feature != ContactFeature::vertex) {
            continue;
        }
        for (const VertexFace& face :
             get_vertex_faces(body, displacement, collider.shape, impact)) {
            if (collider.one_way != OneWay::none &&
                compute_dot(face.normal, get_one_way_normal(collider.one_way)) <= 0) {
                continue;
            }
            const auto face_rank =
                compute_vertex_face_rank(face, direction, context.get_up_frame());
            if (context.get_trace() == nullptr && std::pair(true, face_rank) <= best_rank) {
                continue;
            }
            const bool is_occluded = std::ranges::any_of(colliders, [&](const Collider& other) {
                Impact unused_impact;
                return is_blocked_at_start(context, body, face.edge, other, unused_impact);
            });
            if (is_occluded && context.get_trace() != nullptr) {
                trace_skip(*context.get_trace(), collider, Reason::hidden_face);
            }
            const std::pair rank{!is_occluded, face_rank};
            if (rank > best_rank) {
                best_rank = rank;
                best_result.collider = collider;
                best_result.impact.normal = face.normal;
            }
        }
    }
}

} // namespace

[[gnu::flatten]] SweepResult sweep_segment(SweepContext& context, const FixedShapeView& body,
                                           Point displacement, Point direction) {
    SweepResult best_result;
    best_result.has_only_boxes = body.type == ShapeType::box;
    if (is_single_interval(displacement)) [[likely]] {
        sweep_in_area(context, body, displacement, body.bounds.compute_swept_bounds(displacement),
                      best_result);
    } else {
        sweep_by_intervals(context, body, displacement, best_result);
    }
    if (best_result.has_hit && best_result.impact.feature == ContactFeature::vertex) [[unlikely]] {
        select_vertex_face(context, body, displacement, direction, best_result);
    }
    return best_result;
}

const Collider* find_overlapping_collider(SweepContext& context, const FixedShapeView& body) {
    for (const Collider& collider : context.query_colliders(body.bounds)) {
        if (collider.one_way == OneWay::none && shapes_overlap(body, collider.shape)) {
            return &collider;
        }
    }
    return nullptr;
}

} // namespace choque::detail
