#include "group/slip_correction.hpp"

#include "movement/exact_move.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace choque::detail {
namespace {

class SlipCorrector {
public:
    explicit SlipCorrector(BodyGroup& group) : group_(group), data_(group.get_world_data()) {}

    void correct_members() {
        add_slipped_bodies();
        constexpr int max_pass_count = 3;
        for (int pass = 0; pass < max_pass_count && has_slipped_member(); ++pass) {
            const bool has_moved_member = move_members_simultaneously();
            if (!move_members_around_corners() && !has_moved_member) {
                break;
            }
        }
    }

private:
    struct Target {
        Point offset = {0, 0};
        bool is_computed = false;
        bool is_blocked = false; ///< The member keeps its current offset.
    };

    /// Adds the bodies with slip that this move may have made room for.
    void add_slipped_bodies() {
        Rect area = data_.bodies.bounds[group_.root_index];
        for (Slot slot = root_slot + 1; slot < group_.size(); ++slot) {
            if (!is_zero(group_[slot].offset)) {
                area = area.compute_union(data_.bodies.bounds[group_[slot].body_index]);
            }
        }
        BodyIndices indices;
        data_.broad_phase.collect_overlapping_bodies(
            data_.bodies, area.expand_by(compute_max_slip(group_.get_root_move())), indices);
        for (const std::uint32_t index : indices) {
            if (data_.bodies.get_extra(index).ride.slip != Vec2{}) {
                group_.find_or_add_member(index);
            }
        }
    }

    /// Returns the displacement of a member relative to its position on its carrier.
    [[nodiscard]] Point compute_slip(Slot slot) const {
        const GroupMember& member = group_[slot];
        return member.link.carrier_index == no_carrier || member.is_crushed || member.is_stuck
                   ? Point{0, 0}
                   : member.link.slip + member.offset -
                         group_.get_offset(member.link.carrier_index);
    }

    [[nodiscard]] bool has_slipped_member() const {
        for (Slot slot = root_slot + 1; slot < group_.size(); ++slot) {
            if (!is_zero(compute_slip(slot))) {
                return true;
            }
        }
        return false;
    }

    /// Moves every member that can reach its target in a straight line while the others do.
    /// Returns true if it moved any member.
    bool move_members_simultaneously() {
        // A blocked member can block others. The limit keeps the work linear.
        constexpr int max_round_count = 16;
        targets_.clear();
        bool is_consistent = false;
        for (int round = 0; round < max_round_count && !is_consistent; ++round) {
            compute_targets();
            is_consistent = !mark_blocked_members();
        }
        const bool has_moved_member = is_consistent && group_.has_pending_members();
        for (Slot slot = root_slot + 1; slot < group_.size(); ++slot) {
            if (is_consistent && group_[slot].is_pending) {
                translate_member(slot, get_correction(slot));
            }
            group_.set_pending(slot, false);
        }
        return has_moved_member;
    }

    /// Cancels the slip of earlier moves one axis at a time, which returns a circle to a gap of its
    /// own width. Returns true if it moved any member.
    bool move_members_around_corners() {
        bool has_moved_member = false;
        for (Slot slot = root_slot + 1; slot < group_.size(); ++slot) {
            const Point correction = -compute_slip(slot);
            if (is_zero(group_[slot].link.slip) || correction.x == 0 || correction.y == 0) {
                continue;
            }
            if (std::ranges::any_of(std::array{Point{correction.x, 0}, Point{0, correction.y}},
                                    [&](Point corner) {
                                        return is_segment_clear(slot, {0, 0}, corner) &&
                                               is_segment_clear(slot, corner, correction);
                                    })) {
                translate_member(slot, correction);
                has_moved_member = true;
            }
        }
        return has_moved_member;
    }

    void translate_member(Slot slot, Point displacement) {
        const Point position = group_.get_shape(slot).get_position();
        group_.move_member(slot,
                           std::array{to_pixels(position), to_pixels(position + displacement)});
    }

    /// Computes the target of every member, and makes those that are not there pending. Adds their
    /// neighbors, which may ride them or have slip too.
    void compute_targets() {
        for (Target& target : targets_) {
            target.is_computed = false;
        }
        for (Slot slot = root_slot; slot < group_.size(); ++slot) {
            compute_target(slot);
            group_.set_pending(slot, !is_zero(get_correction(slot)));
            if (group_[slot].is_pending) {
                for (const std::uint32_t index : find_neighbors(slot, probe_distance)) {
                    group_.find_or_add_member(index);
                }
            }
        }
    }

    /// Computes the targets of a member and of its chain of carriers.
    void compute_target(Slot slot) {
        SmallVector<Slot, 32> riders;
        while (slot != no_slot) {
            while (targets_.size() < group_.size()) {
                targets_.push_back({});
            }
            Target& target = targets_[slot];
            if (target.is_computed) {
                break;
            }
            const GroupMember& member = group_[slot];
            target.is_computed = true;
            target.offset = member.offset;
            if (member.link.carrier_index == no_carrier || member.is_crushed || member.is_stuck ||
                target.is_blocked) {
                break;
            }
            riders.push_back(slot);
            slot = group_.find_or_add_member(member.link.carrier_index);
        }
        Point offset = slot == no_slot ? Point{0, 0} : targets_[slot].offset;
        for (; !riders.empty(); riders.pop_back()) {
            offset = offset - group_[riders.back()].link.slip;
            targets_[riders.back()].offset = offset;
        }
    }

    /// Returns true if it marked any member.
    bool mark_blocked_members() {
        std::int64_t max_distance = 0;
        for (Slot slot = root_slot + 1; slot < group_.size(); ++slot) {
            const Point offset = targets_[slot].offset;
            max_distance = std::max({max_distance, std::abs(offset.x), std::abs(offset.y)});
        }
        bool has_blocked_member = false;
        const auto mark_members = [&](auto is_blocked) {
            for (Slot slot = root_slot + 1; slot < group_.size(); ++slot) {
                if (group_[slot].is_pending && is_blocked(slot)) {
                    targets_[slot].is_blocked = true;
                    group_.set_pending(slot, false);
                    has_blocked_member = true;
                }
            }
            return has_blocked_member;
        };
        const auto margin =
            static_cast<std::int32_t>(std::max<std::int64_t>(max_distance, group_.max_offset));
        // Two pending members may collide only because a blocked carrier makes one target invalid.
        return mark_members([&](Slot slot) {
                   return !is_segment_clear(slot, {0, 0}, get_correction(slot));
               }) ||
               mark_members([&](Slot slot) { return hits_pending_member(slot, margin); });
    }

    /// Returns true if a member can move from `start` to `end`, which are relative to its current
    /// position. Ignores pending members.
    [[nodiscard]] bool is_segment_clear(Slot slot, Point start, Point end) const {
        const MoveOptions options;
        SweepContext context(data_, group_[slot].body_index, options, &group_);
        const FixedShapeView shape = group_.get_shape(slot);
        MoveResult result;
        MoveState state(context, shape.translate_by(start), end - start, result);
        move_and_slide(state, Response::touch);
        return result.status == Status::ok &&
               state.body.get_position() == shape.get_position() + end;
    }

    /// `margin` bounds the distance of every member from its start, on each axis.
    [[nodiscard]] bool hits_pending_member(Slot slot, std::int32_t margin) const {
        return std::ranges::any_of(find_neighbors(slot, margin), [&](std::uint32_t index) {
            const Slot other = group_.find_slot(index);
            if (other == no_slot || other == slot || !group_[other].is_pending ||
                !is_blocked_by(data_.bodies, group_[slot].body_index, index)) {
                return false;
            }
            const Point displacement = get_correction(slot) - get_correction(other);
            const Collider collider{
                group_.get_shape(other), {}, data_.bodies.attributes[index].one_way};
            Impact impact;
            return !is_zero(displacement) && sweep_collider(group_.get_shape(slot), displacement,
                                                            collider, impact) == SweepStatus::hit;
        });
    }

    /// Returns the bodies that start within `margin` of a member or of its path to its target.
    [[nodiscard]] BodyIndices find_neighbors(Slot slot, std::int32_t margin) const {
        const Rect area = group_.get_shape(slot)
                              .bounds.compute_swept_bounds(get_correction(slot))
                              .compute_union(data_.bodies.bounds[group_[slot].body_index]);
        BodyIndices indices;
        data_.broad_phase.collect_overlapping_bodies(data_.bodies, area.expand_by(margin), indices);
        return indices;
    }

    [[nodiscard]] Point get_correction(Slot slot) const {
        return targets_[slot].offset - group_[slot].offset;
    }

    BodyGroup& group_;
    const WorldData& data_;
    SmallVector<Target, 32> targets_; ///< Indexed by slot.
};

} // namespace

void correct_slip(BodyGroup& group) {
    if (!is_top_down_walker(group.get_world_data().bodies, group.root_index)) {
        SlipCorrector(group).correct_members();
    }
}

} // namespace choque::detail
