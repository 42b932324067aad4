#include "group/group_solver.hpp"

#include "group/pushing.hpp"
#include "movement/exact_move.hpp"

#include <utility>

namespace choque::detail {
namespace {

/// A rounded contact changes its normal during a push, so one push may not suffice.
constexpr std::uint32_t max_push_count = 8;

/// Returns true if `body` hits `other` on its way along `path`, which is in pixels.
bool is_on_path(const FixedShapeView& body, std::span<const Vec2> path,
                const FixedShapeView& other) {
    return std::ranges::adjacent_find(path, [&](Vec2 from, Vec2 to) {
               Impact impact;
               return sweep_shape(body.translate_by(to_subpixels(from) - body.get_position()),
                                  to_subpixels(to - from), other, impact) == SweepStatus::hit;
           }) != path.end();
}

/// Returns true if `push` opposes the `force` that caused it. A forced body may still have to push
/// another one obliquely backward to make room.
bool is_backward_push(Point push, Point force, bool is_forced) {
    const double min_cosine = is_forced ? -0.9 : 0;
    return static_cast<double>(dot(push, force)) <
           min_cosine * compute_length(to_vec2(push)) * compute_length(to_vec2(force));
}

} // namespace

bool may_disturb_riders(const BodyTable& bodies, std::uint32_t index, Point displacement,
                        const MoveResult& result) {
    const BodyExtraData& extra = bodies.get_extra(index);
    // A floor is a rider only if it has another up direction.
    const auto is_inert_floor = [&](const Contact& contact) {
        return is_floor_normal(extra, contact.normal) &&
               (!contact.target.body ||
                bodies.get_extra(contact.target.body.index).up_direction == extra.up_direction);
    };
    return !is_zero(displacement) || !std::ranges::all_of(result.contacts, is_inert_floor);
}

const GroupSolver::RootTrial& GroupSolver::clear_root_path(Point push_limit) {
    root_trial_ = {};
    // A walker gets here only if it may disturb its riders, so no trial needs to establish that.
    if (group_.get_world_data().bodies.get_extra(group_.root_index).walker) {
        group_.find_riders(root_slot);
    }
    run_task({TaskType::root, root_slot, push_limit});
    return root_trial_;
}

void GroupSolver::advance_rider(Slot slot) { run_task(make_ride_task(slot, true)); }

bool GroupSolver::force_member(Slot slot, Point push) {
    if (is_known_blocked(slot, push, true)) {
        return false;
    }
    run_task({TaskType::push, slot, push, push, true});
    return true;
}

Point GroupSolver::predict_push(Slot slot, Point push) {
    MoveResult result;
    return simulate_task({TaskType::push, slot, push, push, true}, result);
}

void GroupSolver::follow_carriers() {
    // A rider that was blocked may have room once it has slid or the others have moved.
    constexpr int max_round_count = 4;
    for (int round = 0; round < max_round_count; ++round) {
        SmallVector<Slot, 32> blocked_riders;
        bool has_moved_rider = false;
        for (Slot slot = group_.dequeue_member(); slot != no_slot; slot = group_.dequeue_member()) {
            const auto needs_move = [&] {
                return !group_[slot].is_crushed && !group_[slot].is_stuck &&
                       !is_zero(compute_ride_request(slot, false));
            };
            if (!needs_move()) {
                group_.set_pending(slot, false);
                continue;
            }
            const Point start_offset = group_[slot].offset;
            run_task(make_ride_task(slot, false));
            has_moved_rider = has_moved_rider || group_[slot].offset != start_offset;
            if (needs_move()) {
                blocked_riders.push_back(slot);
            }
        }
        if (!has_moved_rider || blocked_riders.empty()) {
            break;
        }
        for (const Slot slot : blocked_riders) {
            group_.enqueue_member(slot);
        }
    }
    group_.set_hidden_carrier(no_slot);
}

void GroupSolver::run_task(const Task& first_task) {
    tasks_.push_back(first_task);
    while (!tasks_.empty()) {
        const std::size_t task_index = tasks_.size() - 1;
        Task& task = tasks_[task_index];
        if (task.id == 0) {
            if (task.is_ahead_of_carrier && !group_[task.slot].is_pending) {
                tasks_.pop_back();
                continue;
            }
            start_task(task);
        }
        MoveResult result;
        const Point displacement = simulate_task(task, result);
        group_[task.slot].expected_offset = group_[task.slot].offset + displacement;
        if ((may_disturb_riders(group_.get_world_data().bodies, group_[task.slot].body_index,
                                displacement, result) &&
             group_.find_riders(task.slot)) ||
            schedule_push(task_index, displacement, result) ||
            schedule_hidden_members(task_index, displacement, result)) {
            continue;
        }
        finish_task(tasks_[task_index], displacement, result);
        tasks_.pop_back();
    }
}

void GroupSolver::start_task(Task& task) {
    task.id = ++task_count_;
    group_.set_pending(task.slot, false);
    GroupMember& member = group_[task.slot];
    member.is_moving = true;
    if (task.type == TaskType::ride) {
        task.request = compute_ride_request(task.slot, task.is_ahead_of_carrier);
    }
    // A platform may only graze a body that rides another;
    // the body then returns to its place.
    if (task.is_forced && member.link.carrier_index != no_carrier &&
        !is_lift(group_.get_world_data().bodies, member.body_index, task.request)) {
        group_.enqueue_member(task.slot);
    }
    if (!std::exchange(member.has_started, true)) {
        return;
    }
    // The riders of a member that moves a second time must follow again.
    for (Slot rider = group_[task.slot].first_rider; rider != no_slot && has_task_budget();
         rider = group_[rider].next_rider) {
        if (!group_[rider].is_moving && !group_[rider].is_crushed) {
            group_.set_pending(rider, true);
        }
    }
}

Point GroupSolver::simulate_task(const Task& task, MoveResult& result) {
    const bool is_root = task.type == TaskType::root;
    MoveOptions options = is_root ? group_.get_root_options() : MoveOptions{};
    options.trace = nullptr;
    group_.set_hidden_carrier(task.hides_riders ? task.slot : no_slot);
    SweepContext context(group_.get_world_data(), group_[task.slot].body_index, options, &group_);
    const FixedShapeView start_shape = group_.get_shape(task.slot);
    MoveState state(context, start_shape, is_root ? group_.get_root_move().request : task.request,
                    result);
    if (is_root) {
        execute_exact_move(state);
    } else if (task.type == TaskType::ride) {
        move_and_slide(state, Response::slide);
    } else {
        move_pushed_body(state, task.is_forced);
    }
    return state.body.get_position() - start_shape.get_position();
}

bool GroupSolver::schedule_hidden_members(std::size_t task_index, Point displacement,
                                          const MoveResult& result) {
    const Task task = tasks_[task_index];
    if (result.path.size() < 2) {
        return false;
    }
    const FixedShapeView shape = group_.get_shape(task.slot);
    bool is_blocked_by_rider = false;
    // A hidden member that moves too is in the way only of the net displacement.
    const auto test_member = [&](Slot slot) {
        if (Impact impact;
            sweep_shape(shape, displacement, group_.get_shape(slot), impact) != SweepStatus::hit) {
            if (result.path.size() > 2 && (task.hides_riders || group_[slot].is_pending) &&
                is_on_path(shape, result.path, group_.get_shape(slot)) &&
                !can_follow(slot, task.slot)) {
                group_.set_pending(slot, false);
                is_blocked_by_rider = true;
            }
        } else if (group_[slot].is_pending) {
            tasks_.push_back(make_ride_task(slot, true));
        } else {
            is_blocked_by_rider = is_blocked_by_rider || task.hides_riders;
        }
    };
    for (Slot rider = group_[task.slot].first_rider; rider != no_slot;
         rider = group_[rider].next_rider) {
        test_member(rider);
    }
    if (group_.has_pending_members()) {
        const WorldData& data = group_.get_world_data();
        Rect area = shape.bounds;
        for (const Vec2 point : result.path) {
            area = area.compute_union(
                shape.bounds.translate_by(to_subpixels(point) - shape.get_position()));
        }
        BodyIndices indices;
        data.broad_phase.collect_overlapping_bodies(data.bodies, area.expand_by(group_.max_offset),
                                                    indices);
        for (const std::uint32_t index : indices) {
            if (const Slot slot = group_.find_slot(index);
                slot != no_slot && group_[slot].is_pending && group_[slot].carrier != task.slot) {
                test_member(slot);
            }
        }
    }
    tasks_[task_index].hides_riders = task.hides_riders && !is_blocked_by_rider;
    return is_blocked_by_rider || tasks_.size() > task_index + 1;
}

bool GroupSolver::schedule_push(std::size_t task_index, Point displacement,
                                const MoveResult& result) {
    const Task task = tasks_[task_index];
    if (result.contacts.empty() || result.status == Status::stuck || !has_task_budget()) {
        return false;
    }
    const PusherTrial pusher{group_.get_world_data().bodies.get_extra(group_[task.slot].body_index),
                             group_.get_shape(task.slot), task.request, displacement,
                             task.is_forced};
    for (const Contact& contact : result.contacts) {
        const Slot slot =
            contact.target.body ? group_.find_or_add_member(contact.target.body.index) : no_slot;
        if (slot == no_slot || !can_push_member(task, slot)) {
            continue;
        }
        const Point push = compute_contact_push(pusher, contact);
        if (is_zero(push) || is_backward_push(push, task.force, task.is_forced) ||
            is_known_blocked(slot, push, task.is_forced)) {
            continue;
        }
        GroupMember& member = group_[slot];
        member.push_count = member.pusher_task_id == task.id ? member.push_count + 1 : 1;
        member.pusher_task_id = task.id;
        // Repeated pushes along a sloped normal shrink geometrically and never quite suffice.
        const std::int64_t factor = push.x != 0 && push.y != 0 ? member.push_count : 1;
        tasks_.push_back({TaskType::push,
                          slot,
                          {push.x * factor, push.y * factor},
                          task.type == TaskType::root ? push : task.force,
                          task.is_forced});
        return true;
    }
    return false;
}

void GroupSolver::finish_task(const Task& task, Point displacement, const MoveResult& result) {
    if (task.type == TaskType::root) {
        root_trial_.displacement = displacement;
        root_trial_.hides_riders = task.hides_riders;
        root_trial_.result = result;
        return;
    }
    GroupMember& member = group_[task.slot];
    member.is_moving = false;
    member.is_stuck = result.status == Status::stuck || result.status == Status::gave_up;
    if (task.type == TaskType::push) {
        member.was_pushed = member.was_pushed || !is_zero(displacement);
        if (!is_push_complete(task.request, displacement)) {
            root_trial_.has_blocked_push = true;
            // After partial progress, the next push may still find room.
            member.blocked_push = {dot(displacement, task.request) > 0
                                       ? Vec2{}
                                       : normalize_vector(to_vec2(task.request)),
                                   task.is_forced};
            if (!result.contacts.empty() && result.contacts.back().target.body) {
                member.blocked_push.blocker =
                    group_.find_slot(result.contacts.back().target.body.index);
            }
        }
    }
    group_.move_member(task.slot, result.path);
}

GroupSolver::Task GroupSolver::make_ride_task(Slot slot, bool is_ahead_of_carrier) const {
    return {.type = TaskType::ride,
            .slot = slot,
            .request = {0, 0},
            .force = group_.get_root_move().request,
            .is_ahead_of_carrier = is_ahead_of_carrier};
}

Point GroupSolver::compute_ride_request(Slot slot, bool is_ahead_of_carrier) const {
    const GroupMember& member = group_[slot];
    Point slip = member.link.slip;
    Slot ancestor = member.carrier;
    for (; ancestor != no_slot && group_[ancestor].is_pending;
         ancestor = group_[ancestor].carrier) {
        slip = slip + group_[ancestor].link.slip;
    }
    const Point current_offset = ancestor == no_slot ? Point{0, 0} : group_[ancestor].offset;
    const Point end_offset = ancestor != no_slot && group_[ancestor].is_moving
                                 ? group_[ancestor].expected_offset
                                 : current_offset;
    // A rider that was pushed aside must stay there until its pusher has taken its place.
    return is_ahead_of_carrier && member.was_pushed ? end_offset - current_offset
                                                    : end_offset - slip - member.offset;
}

bool GroupSolver::can_follow(Slot slot, Slot leader) {
    Task task = make_ride_task(slot, true);
    task.request = compute_ride_request(slot, true);
    MoveResult result;
    simulate_task(task, result);
    return group_[slot].offset + task.request != Point{0, 0} &&
           std::ranges::all_of(result.contacts, [&](const Contact& contact) {
               return contact.target.body && contact.target.body.index == group_[leader].body_index;
           });
}

bool GroupSolver::can_push_member(const Task& task, Slot slot) const {
    const GroupMember& member = group_[slot];
    if (slot == root_slot || member.is_moving || member.is_crushed ||
        (member.pusher_task_id == task.id && member.push_count >= max_push_count) ||
        (task.type == TaskType::ride && group_[task.slot].carrier == slot)) {
        return false;
    }
    return task.is_forced || member.carrier == task.slot ||
           group_.get_world_data().bodies.motions[member.body_index].is_pushable;
}

bool GroupSolver::is_known_blocked(Slot slot, Point push, bool is_forced) const {
    // Without this, every path through a blocked wall of bodies would be tried.
    constexpr double min_same_direction_cosine = 0.9999;
    const BlockedPush& blocked_push = group_[slot].blocked_push;
    return group_[slot].is_stuck ||
           ((blocked_push.is_forced || !is_forced) &&
            compute_dot(blocked_push.direction, normalize_vector(to_vec2(push))) >
                min_same_direction_cosine);
}

bool GroupSolver::has_task_budget() const {
    constexpr std::uint32_t base_task_count = 256;
    constexpr std::uint32_t task_count_per_member = 32;
    return task_count_ < base_task_count + task_count_per_member * group_.size();
}

} // namespace choque::detail
