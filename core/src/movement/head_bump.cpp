#include "movement/move_state.hpp"
#include "sweep/contact_probes.hpp"
#include "sweep/hit_selection.hpp"

namespace choque::detail {

void add_bumped_targets(MoveState& state, const BlockedSegment& blocked_segment) {
    struct Bump {
        const Collider* collider;
        std::int64_t center_offset;
    };
    SweepContext& context = state.context;
    const Collider& hit_collider = blocked_segment.sweep_result.collider;
    const Point probe_displacement = blocked_segment.frame.get_down(-probe_distance);
    const std::span<const Collider> colliders =
        context.query_colliders(state.body.bounds.compute_swept_bounds(probe_displacement));
    SmallVector<Bump, 8> bumps;
    for (const Collider& collider : colliders) {
        if (Impact impact; sweep_collider(context, state.body, probe_displacement, collider,
                                          impact) == SweepStatus::hit &&
                           is_ceiling(context, impact.normal)) {
            bumps.push_back(
                {&collider, compute_center_offset(state.body.bounds, collider.shape.bounds,
                                                  to_vec2(probe_displacement))});
        }
    }
    std::ranges::sort(bumps, {},
                      [](Bump bump) { return std::pair(bump.center_offset, bump.collider); });

    auto& targets = state.result.bumped_targets;
    const auto add_target = [&](const Collider& collider) {
        if (std::ranges::contains(targets, collider.target)) {
            return;
        }
        targets.push_back(collider.target);
        if (Trace* trace = context.get_trace()) {
            set_event_target(*trace, append_trace_event(*trace, StepKind::bump, state.body, {0, 0}),
                             collider.target, collider.shape.bounds)
                .hit = true;
        }
    };
    for (const Bump& bump : bumps) {
        add_target(*bump.collider);
    }
    // The probe misses a ceiling that the body touches only at a corner.
    add_target(hit_collider);
}

} // namespace choque::detail
