#include "group/body_group.hpp"

#include <utility>

namespace choque::detail {

BodyGroup::BodyGroup(const WorldData& data, const RootMove& root_move, const MoveOptions& options)
    : data_(data), root_move_(root_move), options_(options) {
    root_index = root_move.body_index;
    reset_members();
}

void BodyGroup::reset_members() {
    constexpr std::size_t initial_bucket_count = 16;
    members_.clear();
    members_.push_back({root_index});
    rebuild_table(initial_bucket_count);
    queue_.clear();
    queue_begin_ = 0;
    path_points_.clear();
    pending_count_ = 0;
    hidden_carrier_ = no_slot;
    max_offset = 0;
}

Slot BodyGroup::find_or_add_member(std::uint32_t index) {
    if (const Slot slot = find_slot(index); slot != no_slot) {
        return slot;
    }
    const BodyTable& bodies = data_.bodies;
    // The mask of a solid selects what blocks it. A platform is never blocked, so its mask selects
    // what it moves.
    const bool is_masked_out = bodies.attributes[root_index].kind == Kind::platform &&
                               !is_blocked_by(bodies, root_index, index);
    if (!is_movable_body(bodies, index) || is_masked_out ||
        !options_.filter({.body = bodies.get_id(index)})) {
        return no_slot;
    }
    table_[find_bucket(index)] = size();
    members_.push_back({index, find_ride_link(data_, index, root_move_)});
    if (2 * members_.size() > table_.size()) {
        rebuild_table(4 * table_.size());
    }
    return size() - 1;
}

SmallVector<Vec2, 12> BodyGroup::get_path(Slot slot) const {
    const GroupMember& member = members_[slot];
    SmallVector<Vec2, 12> path;
    if (member.path_size == 0) {
        const Point start = data_.bodies.get_shape(member.body_index).get_position();
        path.push_back(to_pixels(start));
        path.push_back(to_pixels(start + member.offset));
    }
    for (const Vec2 point : std::span(path_points_).subspan(member.path_begin, member.path_size)) {
        path.push_back(point);
    }
    return path;
}

bool BodyGroup::find_riders(Slot slot) {
    if (members_[slot].has_found_riders || is_top_down_walker(data_.bodies, root_index) ||
        (slot == root_slot && !is_carrier(data_.bodies, root_index))) {
        return false;
    }
    // The queue is the frontier of a breadth-first search, so carriers precede their riders.
    const std::size_t first_queue_index = queue_.size();
    add_direct_riders(slot);
    for (std::size_t queue_index = first_queue_index; queue_index < queue_.size(); ++queue_index) {
        if (!members_[queue_[queue_index]].has_found_riders) {
            add_direct_riders(queue_[queue_index]);
        }
    }
    return queue_.size() != first_queue_index;
}

void BodyGroup::add_direct_riders(Slot carrier) {
    members_[carrier].has_found_riders = true;
    const std::uint32_t carrier_index = members_[carrier].body_index;
    Rect area = compute_rider_area(data_.bodies.bounds[carrier_index], root_move_.request);
    // Between the moves of two platforms, a rider can lag behind its carrier.
    area = area.compute_swept_bounds(carrier == root_slot ? Point{0, 0} : -root_move_.request);
    BodyIndices indices;
    data_.broad_phase.collect_overlapping_bodies(data_.bodies, area, indices);
    for (const std::uint32_t index : indices) {
        const Slot slot = find_or_add_member(index);
        if (slot == no_slot) {
            continue;
        }
        GroupMember& member = members_[slot];
        // Walkers with opposite up directions can stand on each other.
        const bool is_rider = member.link.carrier_index == carrier_index &&
                              !(member.has_found_riders && is_carried_by(carrier, slot));
        // A body that this platform held back from its own carrier now catches up.
        // One that was lifted waits for its carrier instead.
        const bool is_lifted = is_lift(data_.bodies, index, member.link.slip) &&
                               dot(member.link.slip, root_move_.request) > 0;
        const bool is_lagging = !member.has_found_riders && !member.is_queued &&
                                !is_zero(member.link.slip) && !is_lifted;
        if (is_rider) {
            member.carrier = carrier;
            member.next_rider = std::exchange(members_[carrier].first_rider, slot);
        }
        if (is_rider || is_lagging) {
            set_pending(slot, !member.is_moving);
            enqueue_member(slot);
        }
    }
}

bool BodyGroup::is_carried_by(Slot slot, Slot ancestor) const {
    while (slot != no_slot && slot != ancestor) {
        slot = members_[slot].carrier;
    }
    return slot == ancestor;
}

void BodyGroup::move_member(Slot slot, std::span<const Vec2> path) {
    const Point displacement = to_subpixels(path.back() - path.front());
    if (is_zero(displacement)) {
        return;
    }
    GroupMember& member = members_[slot];
    // A later move corrects an estimate, so the detour between the two is not part of the path.
    member.path_size = 0;
    if (is_zero(member.offset) && path.size() > 2) {
        member.path_begin = static_cast<std::uint32_t>(path_points_.size());
        member.path_size = static_cast<std::uint32_t>(path.size());
        for (const Vec2 point : path) {
            path_points_.push_back(point);
        }
    }
    member.offset = member.offset + displacement;
    validate_rect(get_shape(slot).bounds, "move");
    max_offset = static_cast<std::int32_t>(
        std::max<std::int64_t>({max_offset, std::abs(member.offset.x), std::abs(member.offset.y)}));
    for (Slot rider = member.first_rider; rider != no_slot; rider = members_[rider].next_rider) {
        enqueue_member(rider);
    }
}

void BodyGroup::enqueue_member(Slot slot) {
    if (!std::exchange(members_[slot].is_queued, true)) {
        queue_.push_back(slot);
    }
}

Slot BodyGroup::dequeue_member() {
    if (queue_begin_ == queue_.size()) {
        return no_slot;
    }
    const Slot slot = queue_[queue_begin_++];
    members_[slot].is_queued = false;
    return slot;
}

void BodyGroup::set_pending(Slot slot, bool is_pending) {
    if (std::exchange(members_[slot].is_pending, is_pending) != is_pending) {
        is_pending ? ++pending_count_ : --pending_count_;
    }
    if (is_pending) {
        enqueue_member(slot);
    }
}

Point BodyGroup::get_offset(std::uint32_t index) const {
    const Slot slot = find_slot(index);
    return slot == no_slot ? Point{0, 0} : members_[slot].offset;
}

bool BodyGroup::is_hidden(std::uint32_t index) const {
    const Slot slot = find_slot(index);
    return slot != no_slot &&
           (members_[slot].is_pending ||
            (hidden_carrier_ != no_slot && members_[slot].carrier == hidden_carrier_));
}

std::size_t BodyGroup::find_bucket(std::uint32_t index) const {
    constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    const std::size_t mask = table_.size() - 1;
    std::size_t bucket = (index * golden_ratio >> 32U) & mask;
    while (table_[bucket] != no_slot && members_[table_[bucket]].body_index != index) {
        bucket = (bucket + 1) & mask;
    }
    return bucket;
}

void BodyGroup::rebuild_table(std::size_t bucket_count) {
    table_.clear();
    while (table_.size() < bucket_count) {
        table_.push_back(no_slot);
    }
    for (Slot slot = 0; slot < size(); ++slot) {
        table_[find_bucket(members_[slot].body_index)] = slot;
    }
}

} // namespace choque::detail
