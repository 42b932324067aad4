#include "group/platform_move.hpp"

#include "group/group_solver.hpp"
#include "group/pushing.hpp"
#include "group/slip_correction.hpp"

namespace choque::detail {
namespace {

/// One attempt to clear the path of a platform for one displacement.
class PlatformTrial {
public:
    PlatformTrial(BodyGroup& group, Point displacement)
        : group_(group), bodies_(group.get_world_data().bodies), solver_(group),
          platform_{bodies_.get_shape(group.root_index),
                    {},
                    bodies_.attributes[group.root_index].one_way},
          displacement_(displacement) {
        // A member can push another into the path, so the members are tested until none moves.
        constexpr int max_round_count = 4;
        group_.reset_members();
        group_[root_slot].is_moving = true;
        group_[root_slot].expected_offset = displacement;
        group_.find_riders(root_slot);
        bool has_moved_member = true;
        for (int round = 0; round < max_round_count && has_moved_member; ++round) {
            has_moved_member = false;
            for (Slot slot = root_slot + 1; slot < group_.size(); ++slot) {
                has_moved_member = clear_member(slot) || has_moved_member;
            }
        }
        for (Slot slot = root_slot + 1; slot < group_.size(); ++slot) {
            if (Impact impact; is_in_path(slot, {0, 0}, impact)) {
                blockers_.push_back({slot, impact.time});
            }
        }
    }

    /// A member that has no room to leave the path.
    struct Blocker {
        Slot slot;
        Fraction time; ///< When the platform reaches it.
    };
    [[nodiscard]] std::span<const Blocker> get_blockers() const { return blockers_; }

    /// Moves the platform and lets the riders follow. Blockers stay where they are.
    void commit_trial(MoveState& state) {
        for (const Blocker& blocker : blockers_) {
            group_[blocker.slot].is_crushed = true;
        }
        state.advance_body(displacement_);
        group_[root_slot].is_moving = false;
        group_.move_member(root_slot, state.result.path);
        solver_.follow_carriers();
        correct_slip(group_);
    }

private:
    /// Returns true if the platform would hit a member that is translated by `offset`.
    bool is_in_path(Slot slot, Point offset, Impact& impact) const {
        const std::uint32_t index = group_[slot].body_index;
        return is_blocked_by(bodies_, index, group_.root_index) &&
               sweep_collider(group_.get_shape(slot).translate_by(offset), -displacement_,
                              platform_, impact) == SweepStatus::hit;
    }

    /// Tries to move a member out of the path. Returns true if the member moved.
    bool clear_member(Slot slot) {
        constexpr int max_attempt_count = 6;
        const Point start_offset = group_[slot].offset;
        Impact impact;
        for (int attempt = 0; attempt < max_attempt_count && is_in_path(slot, {0, 0}, impact);
             ++attempt) {
            if (group_[slot].is_pending) {
                solver_.advance_rider(slot);
                continue;
            }
            const Point push =
                compute_platform_push(platform_, displacement_, group_.get_shape(slot),
                                      bodies_.get_extra(group_[slot].body_index).up_direction);
            if (!solver_.force_member(slot, shorten_push(slot, push))) {
                shift_past_corner(slot, push);
                break;
            }
        }
        if (is_in_path(slot, {0, 0}, impact)) {
            lift_over_platform(slot);
        }
        return group_[slot].offset != start_offset;
    }

    /// Lifts the rider of another carrier out of the path, if the platform starts or ends below it.
    /// Between the moves of adjacent platforms, such a rider can be in a gap that is closing.
    void lift_over_platform(Slot slot) {
        const GroupMember& member = group_[slot];
        if (member.link.carrier_index == no_carrier || member.carrier == root_slot) {
            return;
        }
        const UpFrame frame(bodies_.get_extra(member.body_index).up_direction);
        const std::int64_t top =
            frame.to_local(platform_.shape.bounds.compute_swept_bounds(displacement_)).top;
        const std::int64_t depth = frame.to_local(group_.get_shape(slot).bounds).bottom - top;
        // Equal velocities can round to displacements that differ by one subpixel.
        if (depth > 0 && depth <= std::abs(frame.to_local(displacement_).y) + 1) {
            group_.enqueue_member(slot);
            solver_.force_member(slot, frame.get_down(-depth));
        }
    }

    /// A push along a sloped normal clears the whole tangent line. Returns the part of `push` that
    /// suffices to clear the platform itself.
    Point shorten_push(Slot slot, Point push) {
        if (push.x == 0 || push.y == 0) {
            return push;
        }
        const Point displacement = solver_.predict_push(slot, push);
        Impact impact;
        if (!is_push_complete(push, displacement) || is_in_path(slot, displacement, impact)) {
            return push;
        }
        constexpr int bisection_count = 12;
        double blocked_fraction = 0;
        double clear_fraction = 1;
        for (int iteration = 0; iteration < bisection_count; ++iteration) {
            const double fraction = (blocked_fraction + clear_fraction) / 2;
            (is_in_path(slot, truncate_to_point(to_vec2(displacement) * fraction), impact)
                 ? blocked_fraction
                 : clear_fraction) = fraction;
        }
        const double distance = compute_length(to_vec2(push));
        return clear_fraction * distance + 2 < distance
                   ? make_push(normalize_vector(to_vec2(push)), clear_fraction * distance)
                   : push;
    }

    /// Moves a walker sideways if the platform overlaps it by no more than Walker::corner.
    void shift_past_corner(Slot slot, Point push) {
        const std::optional<Walker>& walker = bodies_.get_extra(group_[slot].body_index).walker;
        if (!walker || (push.x != 0 && push.y != 0)) {
            return;
        }
        const UpFrame frame(push.x != 0 ? Point{-1, 0} : Point{0, -1});
        const Rect body = frame.to_local(group_.get_shape(slot).bounds);
        const Rect path =
            frame.to_local(platform_.shape.bounds.compute_swept_bounds(displacement_));
        const std::int64_t shift =
            std::ranges::min({path.left - body.right, path.right - body.left}, {},
                             [](std::int32_t value) { return std::abs(value); });
        if (const Point lateral_push = frame.get_lateral(shift);
            shift != 0 && std::abs(shift) <= to_subpixels(walker->corner) &&
            is_push_complete(lateral_push, solver_.predict_push(slot, lateral_push))) {
            solver_.force_member(slot, lateral_push);
        }
    }

    BodyGroup& group_;
    const BodyTable& bodies_;
    GroupSolver solver_;
    Collider platform_;
    Point displacement_;
    SmallVector<Blocker, 8> blockers_;
};

using Blockers = std::span<const PlatformTrial::Blocker>;

Fraction find_earliest_time(Blockers blockers) {
    return std::ranges::min(
               blockers, [](Fraction a, Fraction b) { return compare_fractions(a, b) < 0; },
               &PlatformTrial::Blocker::time)
        .time;
}

/// Returns the blockers that the platform reaches by `max_time`, each followed by the row of bodies
/// behind it.
SmallVector<std::uint32_t, 8> list_crushed_bodies(BodyGroup& group, Blockers blockers,
                                                  Fraction max_time) {
    SmallVector<std::uint32_t, 8> indices;
    for (const PlatformTrial::Blocker& blocker : blockers) {
        if (compare_fractions(blocker.time, max_time) > 0) {
            continue;
        }
        for (Slot slot = blocker.slot;
             slot != no_slot && slot != root_slot && !group[slot].is_crushed;
             slot = group[slot].blocked_push.blocker) {
            group[slot].is_crushed = true;
            indices.push_back(group[slot].body_index);
        }
    }
    return indices;
}

/// Moves the platform as far along its request as leaves room for every member. At `blocked_time`
/// it is known to reach one that has none.
void move_until_blocked(BodyGroup& group, MoveState& state, Fraction blocked_time) {
    const Point request = state.request;
    const std::int64_t request_length = std::max(std::abs(request.x), std::abs(request.y));
    std::int64_t length = request_length;
    // Rounding can block the shorter move too, so each further trial backs off twice as far.
    for (std::int64_t backoff = 1;; backoff *= 2) {
        length = std::min(compute_vertex_offset({length, 0}, blocked_time).x, length - backoff);
        if (length <= 0) {
            group.reset_members();
            return;
        }
        PlatformTrial trial(
            group, {request.x * length / request_length, request.y * length / request_length});
        if (trial.get_blockers().empty()) {
            trial.commit_trial(state);
            return;
        }
        blocked_time = find_earliest_time(trial.get_blockers());
    }
}

} // namespace

SmallVector<std::uint32_t, 8> move_platform(BodyGroup& group, MoveState& state) {
    const BodyTable& bodies = group.get_world_data().bodies;
    PlatformTrial trial(group, state.request);
    const Blockers blockers = trial.get_blockers();
    // A one-way platform passes through what it cannot push.
    if (blockers.empty() || bodies.attributes[group.root_index].one_way != OneWay::none) {
        trial.commit_trial(state);
        return {};
    }
    if (bodies.get_extra(group.root_index).continues_on_crush) {
        const auto crushed_indices = list_crushed_bodies(group, blockers, {1, 1});
        trial.commit_trial(state);
        return crushed_indices;
    }
    const Fraction blocked_time = find_earliest_time(blockers);
    const auto crushed_indices = list_crushed_bodies(group, blockers, blocked_time);
    move_until_blocked(group, state, blocked_time);
    return crushed_indices;
}

} // namespace choque::detail
