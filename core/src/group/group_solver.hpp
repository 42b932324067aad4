#pragma once

#include "group/body_group.hpp"

namespace choque::detail {

/// Moves the members of a BodyGroup one at a time, in dependency order.
///
/// Each member makes an ordinary swept move among the uncommitted positions of the others, so no
/// intermediate state has an overlap. A move that meets another member waits on an explicit stack
/// while that member moves first: a rider by its expected displacement, any other by a push.
/// Disjoint convex shapes with a common displacement always have such an order.
class GroupSolver {
public:
    explicit GroupSolver(BodyGroup& group) : group_(group) {}

    /// What clear_root_path() found.
    struct RootTrial {
        Point displacement = {0, 0}; ///< How far the root can now move.
        bool hides_riders = true;    ///< False if one of its own riders blocks it.
        bool has_blocked_push = false;
        MoveResult result = {}; ///< The path and contacts of that move.
    };
    /// Moves the members out of the way of a solid root, pushing none farther than a root that
    /// moves by `push_limit` would. Does not move the root.
    const RootTrial& clear_root_path(Point push_limit);

    /// Moves a pending member ahead of its carrier, to where it is expected to end.
    void advance_rider(Slot slot);
    /// Pushes a member with the force of a platform. Returns false if it is known to be blocked.
    bool force_member(Slot slot, Point push);
    /// Returns how far force_member() would move a member if it pushed no other.
    Point predict_push(Slot slot, Point push);
    /// Moves every rider to the offset of its carrier, as far as possible.
    void follow_carriers();

private:
    enum class TaskType : std::uint8_t { root, ride, push };

    struct Task {
        TaskType type;
        Slot slot;
        Point request;        ///< For `root`, the push limit. For `ride`, set when it starts.
        Point force = {0, 0}; ///< The push that began the chain, which no later push may oppose.
        bool is_forced = false;
        bool is_ahead_of_carrier = false;
        bool hides_riders = true;
        std::uint32_t id = 0; ///< Zero until the task starts.
    };

    void run_task(const Task& first_task);
    void start_task(Task& task);
    /// Runs the move of `task` into `result` without applying it, and returns its displacement.
    Point simulate_task(const Task& task, MoveResult& result);
    // Each returns true if the task at `task_index` must be simulated again.
    bool schedule_hidden_members(std::size_t task_index, Point displacement,
                                 const MoveResult& result);
    bool schedule_push(std::size_t task_index, Point displacement, const MoveResult& result);
    void finish_task(const Task& task, Point displacement, const MoveResult& result);

    [[nodiscard]] Task make_ride_task(Slot slot, bool is_ahead_of_carrier) const;
    /// Returns the displacement that takes a rider to the expected end offset of its carrier.
    [[nodiscard]] Point compute_ride_request(Slot slot, bool is_ahead_of_carrier) const;
    /// Returns true if a rider moves in this move, and only `leader` is in its way.
    bool can_follow(Slot slot, Slot leader);
    [[nodiscard]] bool can_push_member(const Task& task, Slot slot) const;
    [[nodiscard]] bool is_known_blocked(Slot slot, Point push, bool is_forced) const;
    [[nodiscard]] bool has_task_budget() const;

    BodyGroup& group_;
    SmallVector<Task, 32> tasks_;
    std::uint32_t task_count_ = 0;
    RootTrial root_trial_;
};

/// Returns true if body `index`, with this displacement and these contacts, may have to move its
/// riders.
bool may_disturb_riders(const BodyTable& bodies, std::uint32_t index, Point displacement,
                        const MoveResult& result);

} // namespace choque::detail
