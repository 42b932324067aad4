#include "simulation/history.hpp"

#include "simulation/logged_resolver.hpp"
#include "simulation/sources/live_source.hpp"

namespace choque::simulation {
namespace {

// Keyframes are downsampled to keep their total body count below this. Each keyframe counts as at
// least 128 bodies.
constexpr std::size_t max_keyframe_body_count = 400'000;

// The document stores only the latest tiles, resolver, speed and character, so each applies from
// the frame where it was set to the end of the history.
bool is_persistent_setting(const Action& action) {
    return std::holds_alternative<SetTiles>(action) ||
           std::holds_alternative<SetResolver>(action) ||
           std::holds_alternative<SetSpeed>(action) || std::holds_alternative<SetCharacter>(action);
}

} // namespace

History::Run::Run(Simulation initial_simulation) : cursor{std::move(initial_simulation)} {
    if (cursor.simulation.get_game().is_recordable()) {
        keyframes.emplace(0, cursor.simulation);
    }
}

History::History()
    : source_(std::make_unique<LiveSource>()), run_(source_->create_simulation({})) {}

void History::load_source(std::unique_ptr<FrameSource> source, const io::Scene& scene) {
    Run run(source->create_simulation(scene));
    notify_discarding_frames(0);
    run_ = std::move(run);
    source_ = std::move(source);
    fetch_source_frames();
    for (HistoryObserver* observer : observers_) {
        observer->on_source_loaded();
    }
    notify_world_changed();
}

void History::fetch_source_frames() {
    if (get_last_frame() < source_->get_frame_count()) {
        run_.frames.resize(source_->get_frame_count() + 1, Frame{Input{}});
    }
}

void History::notify_discarding_frames(int first_frame) {
    if (first_frame <= get_last_frame()) {
        for (HistoryObserver* observer : observers_) {
            observer->on_discarding_frames(first_frame);
        }
    }
}

void History::notify_world_changed() {
    ++revision_;
    for (HistoryObserver* observer : observers_) {
        observer->on_world_changed();
    }
}

void History::advance_cursor(Cursor& cursor) {
    ++cursor.frame;
    TimelineLog* log = cursor.frame > run_.last_logged_frame ? &run_.log : nullptr;
    if (const auto& input = run_.frames[cursor.frame].input) {
        cursor.simulation.run_tick(*input, {log, cursor.frame, run_.traced_body});
    }
    if (log != nullptr) {
        run_.last_logged_frame = cursor.frame;
        store_keyframe(cursor);
    }
    apply_frame_actions(cursor, log);
}

void History::apply_frame_actions(Cursor& cursor, TimelineLog* log) {
    for (const Action& action : run_.frames[cursor.frame].actions) {
        cursor.simulation.apply_action(action, {log, cursor.frame, run_.traced_body});
    }
}

void History::store_keyframe(const Cursor& cursor) {
    // A keyframe copies the world, and a drag must not: its frames are cheap to replay.
    if (cursor.frame % run_.keyframe_interval != 0 || !run_.frames[cursor.frame].input) {
        return;
    }
    run_.keyframes.insert_or_assign(cursor.frame, cursor.simulation.make_keyframe());
    const std::size_t body_count = cursor.simulation.get_scene_instance().get_world().body_count();
    if (run_.keyframes.size() > 4 &&
        run_.keyframes.size() * std::max<std::size_t>(body_count, 128) > max_keyframe_body_count) {
        run_.keyframe_interval *= 2;
        std::erase_if(run_.keyframes,
                      [&](const auto& entry) { return entry.first % run_.keyframe_interval != 0; });
    }
}

// Starts strictly before `frame` if possible, so that the traces of `frame` are regenerated.
History::Cursor History::restore_nearest_keyframe(int frame) {
    const auto keyframe = std::prev(run_.keyframes.upper_bound(std::max(frame - 1, 0)));
    Cursor cursor{keyframe->second, keyframe->first};
    apply_frame_actions(cursor, nullptr);
    return cursor;
}

void History::seek_to_frame(int frame) {
    frame = std::clamp(frame, 0, get_last_frame());
    run_.seek_target_frame = 0;
    if (frame == run_.cursor.frame) {
        return;
    }
    if (frame < run_.cursor.frame ||
        std::min(frame, run_.last_logged_frame) > run_.cursor.frame + run_.keyframe_interval) {
        run_.cursor = restore_nearest_keyframe(frame);
    }
    while (run_.cursor.frame < frame) {
        advance_cursor(run_.cursor);
    }
    notify_world_changed();
}

void History::start_seek(int frame) { run_.seek_target_frame = std::min(frame, get_last_frame()); }

void History::continue_seek(std::chrono::milliseconds time_budget) {
    if (!is_seeking()) {
        return;
    }
    const auto deadline = std::chrono::steady_clock::now() + time_budget;
    do {
        advance_cursor(run_.cursor);
    } while (is_seeking() && std::chrono::steady_clock::now() < deadline);
    run_.seek_target_frame = is_seeking() ? run_.seek_target_frame : 0;
    notify_world_changed();
}

void History::finish_seek() {
    if (is_seeking()) {
        seek_to_frame(run_.seek_target_frame);
    }
}

void History::resimulate_from(int first_frame) {
    if (get_game().is_recordable()) {
        for (HistoryObserver* observer : observers_) {
            observer->on_replies_changed();
        }
        const int target_frame = std::max(run_.cursor.frame, run_.seek_target_frame);
        run_.cursor = restore_nearest_keyframe(std::min(first_frame, run_.cursor.frame));
        invalidate_later_frames();
        if (run_.cursor.frame == 0) { // Its drags are logged again too.
            run_.log = {};
            run_.cursor = {get_initial_simulation()};
            apply_frame_actions(run_.cursor, &run_.log);
        }
        start_seek(target_frame);
    }
    notify_world_changed();
}

void History::resimulate_all_frames() {
    clear_previous_trajectories();
    resimulate_from(0);
}

// Incomplete trajectories are not worth showing, so the previous ones stay.
void History::resimulate_unresolved_frames() {
    auto previous =
        std::tie(run_.previous_trajectories, run_.previous_start_frame, run_.previous_end_frame);
    std::tuple<std::map<BodyId, Trajectory>, int, int> saved_previous = previous;
    resimulate_from(run_.log.get_first_unresolved_frame().value_or(run_.cursor.frame));
    previous = std::move(saved_previous);
}

void History::log_next_frame() {
    if (!run_.logging_cursor || run_.logging_cursor->frame != run_.last_logged_frame) {
        run_.logging_cursor = run_.cursor.frame == run_.last_logged_frame
                                  ? run_.cursor
                                  : restore_nearest_keyframe(run_.last_logged_frame);
    }
    for (const int target_frame = run_.last_logged_frame + 1;
         run_.logging_cursor->frame < target_frame;) {
        advance_cursor(*run_.logging_cursor);
    }
    if (run_.last_logged_frame == get_last_frame()) {
        run_.logging_cursor.reset();
    }
}

void History::invalidate_later_frames() {
    run_.logging_cursor.reset();
    if (run_.last_logged_frame == run_.cursor.frame) {
        return;
    }
    auto removed_trajectories = run_.log.truncate_after(run_.cursor.frame);
    for (const auto& [body, trajectory] : removed_trajectories) {
        if (const Trace* trace = get_simulation().get_last_trace(body)) {
            run_.log.set_latest_move(*trace);
        }
    }
    // One gesture makes many edits at one frame; keep the trajectories from before the first edit.
    if (run_.previous_trajectories.empty() || run_.previous_start_frame != run_.cursor.frame) {
        run_.previous_trajectories = std::move(removed_trajectories);
        run_.previous_start_frame = run_.cursor.frame;
        run_.previous_end_frame = run_.last_logged_frame;
    }
    run_.keyframes.erase(run_.keyframes.upper_bound(run_.cursor.frame), run_.keyframes.end());
    run_.last_logged_frame = run_.cursor.frame;
}

void History::append_frame(const Frame& frame) {
    finish_seek();
    if (get_game().is_recordable()) {
        notify_discarding_frames(run_.cursor.frame + 1);
        invalidate_later_frames();
        if (run_.cursor.frame >= run_.previous_end_frame) {
            clear_previous_trajectories();
        }
        run_.frames.resize(run_.cursor.frame + 1);
        run_.frames.push_back(frame);
        advance_cursor(run_.cursor);
    } else if (frame.input) {
        run_.cursor.simulation.run_tick(*frame.input, {&run_.log, 0, run_.traced_body});
    }
    notify_world_changed();
}

void History::remove_superseded_actions(const Action& action) {
    for (int frame = run_.cursor.frame; frame <= get_last_frame(); ++frame) {
        std::vector<Action>& actions = run_.frames[frame].actions;
        // Keep the actions that precede a Drag in the current frame, because its result depends on
        // them.
        auto first_removable = actions.end();
        while (first_removable != actions.begin() &&
               (frame > run_.cursor.frame || !std::holds_alternative<Drag>(first_removable[-1]))) {
            --first_removable;
        }
        const auto is_superseded = [&](const Action& old_action) {
            return old_action.index() == action.index();
        };
        actions.erase(std::remove_if(first_removable, actions.end(), is_superseded), actions.end());
    }
}

void History::record_action(const Action& action) {
    finish_seek();
    if (get_game().is_recordable()) {
        invalidate_later_frames();
        if (is_persistent_setting(action)) {
            remove_superseded_actions(action);
        }
        run_.frames[run_.cursor.frame].actions.push_back(action);
    }
    run_.cursor.simulation.apply_action(action, {&run_.log, run_.cursor.frame, run_.traced_body});
    for (HistoryObserver* observer : observers_) {
        observer->on_action_recorded(action);
    }
    notify_world_changed();
}

MoveResult History::record_drag(const Drag& drag) {
    finish_seek();
    MoveResult result;
    try {
        result = get_world().preview(
            drag.body, drag.displacement,
            {.resolver = &get_scene_instance().get_resolver(), .drop_through = drag.drop_through});
    } catch (const Error& error) {
        if (error.get_code() != ErrorCode::resolver_failure) {
            throw;
        }
        // The drag is recorded, so that it runs again when the external resolver can answer it.
        result.position = get_world().position(drag.body);
    }
    const auto is_drag_of_body = [&](const Action& action) {
        return std::holds_alternative<Drag>(action) && std::get<Drag>(action).body == drag.body;
    };
    if (get_current_frame() == get_last_frame() && source_->is_interactive() &&
        (get_current_frame() == 0 ||
         std::ranges::any_of(run_.frames.back().actions, is_drag_of_body))) {
        append_frame({});
    }
    record_action(drag);
    return result;
}

const Resolver& History::get_selected_resolver() const {
    return source_->is_interactive() || get_scene_instance().is_resolver_overridden()
               ? get_scene_instance().get_resolver()
               : get_logged_resolver();
}

// A logged position continues only the logged one before it, so no frame keeps another resolver.
void History::restore_logged_moves() {
    int first_changed_frame = run_.cursor.frame;
    for (int frame = get_last_frame(); frame >= 0; --frame) {
        if (std::erase_if(run_.frames[frame].actions, [](const Action& action) {
                return std::holds_alternative<SetResolver>(action);
            }) > 0) {
            first_changed_frame = frame;
        }
    }
    resimulate_from(first_changed_frame);
    clear_previous_trajectories();
}

void History::record_resolver(const Resolver& resolver) {
    finish_seek();
    if (&resolver == &get_logged_resolver()) {
        restore_logged_moves();
        return;
    }
    // Re-simulate the current frame, so that the result of the new resolver is visible immediately.
    const int current_frame = get_current_frame();
    if (run_.frames[current_frame].input) {
        seek_to_frame(current_frame - 1);
    }
    record_action(SetResolver{&resolver});
    seek_to_frame(current_frame);
}

void History::record_character(const CharacterSettings& settings) {
    finish_seek();
    const int current_frame = get_current_frame();
    seek_to_frame(current_frame - character_replay_frame_count);
    record_action(SetCharacter{settings});
    seek_to_frame(current_frame);
}

} // namespace choque::simulation
