#pragma once

#include "group/riding.hpp"

namespace choque::detail {

/// Index of a member in its BodyGroup.
using Slot = std::uint32_t;
inline constexpr Slot root_slot = 0;
inline constexpr Slot no_slot = ~0U;

/// The last push that a member could not complete.
struct BlockedPush {
    Vec2 direction = {}; ///< Unit vector; zero unless the push made no progress.
    bool is_forced = false;
    Slot blocker = no_slot; ///< The member in its way, if any.
};

/// A body that a move may displace.
struct GroupMember {
    std::uint32_t body_index;
    RideLink link = {};
    Point offset = {0, 0};          ///< Its displacement so far.
    Point expected_offset = {0, 0}; ///< Its `offset` after the move in progress, if `is_moving`.

    // The tree of riders.
    Slot carrier = no_slot; ///< The member that it follows.
    Slot first_rider = no_slot;
    Slot next_rider = no_slot;
    bool has_found_riders = false;

    bool is_pending = false; ///< It has yet to follow its carrier. Sweeps ignore it until then.
    bool is_queued = false;
    bool is_moving = false;   ///< Its move waits for the members in its way.
    bool has_started = false; ///< It has begun at least one move.
    bool is_stuck = false;    ///< It is inside a solid and cannot leave it.
    bool is_crushed = false;
    bool was_pushed = false;
    BlockedPush blocked_push = {};
    std::uint32_t pusher_task_id = 0; ///< The last task that pushed it.
    std::uint32_t push_count = 0;     ///< The number of pushes by that task.
    std::uint32_t path_begin = 0;     ///< Index into the group's path points.
    std::uint32_t path_size = 0;      ///< Zero for a straight path.
};

/// The moving body (the root), the movable bodies near it, and their uncommitted positions. It
/// never modifies the world.
class BodyGroup final : public PositionOverrides {
public:
    BodyGroup(const WorldData& data, const RootMove& root_move, const MoveOptions& options);
    BodyGroup(const BodyGroup&) = delete;
    BodyGroup& operator=(const BodyGroup&) = delete;

    /// Removes every member but the root, and returns that to its start.
    void reset_members();

    [[nodiscard]] const WorldData& get_world_data() const { return data_; }
    [[nodiscard]] const RootMove& get_root_move() const { return root_move_; }
    [[nodiscard]] const MoveOptions& get_root_options() const { return options_; }

    /// Adding a member invalidates references to the others.
    GroupMember& operator[](Slot slot) { return members_[slot]; }
    const GroupMember& operator[](Slot slot) const { return members_[slot]; }
    [[nodiscard]] Slot size() const { return static_cast<Slot>(members_.size()); }
    /// Returns the slot of body `index`, or no_slot.
    [[nodiscard]] Slot find_slot(std::uint32_t index) const { return table_[find_bucket(index)]; }
    /// Returns the slot of body `index`, adding it if necessary; no_slot if this move cannot
    /// displace it.
    Slot find_or_add_member(std::uint32_t index);
    /// Returns the shape of a member at its uncommitted position.
    [[nodiscard]] FixedShapeView get_shape(Slot slot) const {
        return data_.bodies.get_shape(members_[slot].body_index)
            .translate_by(members_[slot].offset);
    }
    /// Returns the path of a member from its start to its uncommitted position, in pixels.
    [[nodiscard]] SmallVector<Vec2, 12> get_path(Slot slot) const;

    /// Adds the riders of a member and their riders, as pending and queued. Returns true if it
    /// found any.
    bool find_riders(Slot slot);
    /// Moves a member along `path`, which is in pixels, and queues its riders.
    void move_member(Slot slot, std::span<const Vec2> path);
    void enqueue_member(Slot slot);
    /// Returns the next member that may have to follow its carrier, or no_slot.
    Slot dequeue_member();
    void set_pending(Slot slot, bool is_pending);
    [[nodiscard]] bool has_pending_members() const { return pending_count_ != 0; }

    /// Makes sweeps ignore the riders of `carrier` too; no_slot for none.
    void set_hidden_carrier(Slot carrier) { hidden_carrier_ = carrier; }
    [[nodiscard]] Point get_offset(std::uint32_t index) const override;
    [[nodiscard]] bool is_hidden(std::uint32_t index) const override;

private:
    [[nodiscard]] std::size_t find_bucket(std::uint32_t index) const;
    void rebuild_table(std::size_t bucket_count);
    void add_direct_riders(Slot carrier);
    [[nodiscard]] bool is_carried_by(Slot slot, Slot ancestor) const;

    const WorldData& data_;
    RootMove root_move_;
    const MoveOptions& options_;
    SmallVector<GroupMember, 32> members_;
    SmallVector<Slot, 64> table_; ///< From body index to slot, with linear probing.
    SmallVector<Slot, 64> queue_;
    std::size_t queue_begin_ = 0;
    SmallVector<Vec2, 64> path_points_;
    std::uint32_t pending_count_ = 0;
    Slot hidden_carrier_ = no_slot;
};

/// Returns the area in which a body that moves by `displacement` can have or gain a rider.
inline Rect compute_rider_area(const Rect& bounds, Point displacement) {
    return bounds.compute_swept_bounds(displacement).expand_by(probe_distance);
}

} // namespace choque::detail
