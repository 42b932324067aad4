#pragma once

#include "simulation/sources/frame_source.hpp"

#include <chrono>
#include <deque>
#include <map>

namespace choque::simulation {

/// A change of the character applies to this many frames before the current one.
inline constexpr int character_replay_frame_count = 60 * ticks_per_second;

/// Is notified of the changes to a History.
class HistoryObserver {
public:
    virtual ~HistoryObserver() = default;

    /// Called after History::load_source.
    virtual void on_source_loaded() {}
    /// Called after the world at the current frame may have changed.
    virtual void on_world_changed() {}
    /// Called after `action` was added to the current frame.
    virtual void on_action_recorded(const Action& /*action*/) {}
    /// Called before `first_frame` and all later frames are discarded.
    virtual void on_discarding_frames(int /*first_frame*/) {}
    /// Called before frames are simulated again because the external resolver's replies changed.
    virtual void on_replies_changed() {}
};

/// The frames of a FrameSource and a cursor into them: each frame's input and actions, keyframes
/// for fast seeking, and the log. After an edit of an earlier frame, later frames are re-simulated
/// incrementally.
class History {
public:
    /// Starts with live play of an empty scene.
    History();
    History(const History&) = delete;
    History& operator=(const History&) = delete;

    /// Discards all frames and starts `source` at frame 0 of `scene`. Throws Error, and changes
    /// nothing, if `scene` is invalid.
    void load_source(std::unique_ptr<FrameSource> source, const io::Scene& scene);
    /// Returns the origin of the frames.
    [[nodiscard]] const FrameSource& get_source() const { return *source_; }
    /// Adds the frames that the source has produced since the last call.
    void fetch_source_frames();
    /// Registers `observer`, which must remain valid while the history is in use.
    void add_observer(HistoryObserver& observer) { observers_.push_back(&observer); }

    /// Returns the simulation at the current frame.
    [[nodiscard]] const Simulation& get_simulation() const { return run_.cursor.simulation; }
    /// Returns the bodies and tiles at the current frame.
    [[nodiscard]] const World& get_world() const { return get_scene_instance().get_world(); }
    /// Returns the current world with its names, tags, players and resolver.
    [[nodiscard]] const SceneInstance& get_scene_instance() const {
        return get_simulation().get_scene_instance();
    }
    /// Returns the game at the current frame.
    [[nodiscard]] const Game& get_game() const { return get_simulation().get_game(); }
    /// Returns a counter that changes whenever get_world() may have changed.
    [[nodiscard]] std::uint64_t get_revision() const { return revision_; }

    /// Returns the index of the current frame.
    [[nodiscard]] int get_current_frame() const { return run_.cursor.frame; }
    /// Returns the index of the last frame.
    [[nodiscard]] int get_last_frame() const { return static_cast<int>(run_.frames.size()) - 1; }
    /// Returns all frames, starting at frame 0.
    [[nodiscard]] const std::deque<Frame>& get_frames() const { return run_.frames; }
    /// Returns the simulation before the actions of frame 0. Requires Game::is_recordable().
    [[nodiscard]] const Simulation& get_initial_simulation() const {
        return run_.keyframes.begin()->second;
    }
    /// Makes `frame`, clamped to the existing frames, the current frame.
    void seek_to_frame(int frame);
    /// As seek_to_frame for a later frame, but continue_seek simulates the frames on the way.
    void start_seek(int frame);
    /// Returns whether the frame passed to start_seek has yet to be reached.
    [[nodiscard]] bool is_seeking() const { return run_.cursor.frame < run_.seek_target_frame; }
    /// Moves toward the frame passed to start_seek for about `time_budget`.
    void continue_seek(std::chrono::milliseconds time_budget);
    /// Simulates all frames again, and keeps the present trajectories as the previous ones. It
    /// returns to the current frame with start_seek.
    void resimulate_all_frames();
    /// Simulates the frames again that the external resolver had no reply for.
    void resimulate_unresolved_frames();

    /// Appends `frame` after the current frame and simulates it. Later frames are discarded.
    void append_frame(const Frame& frame);
    /// Applies `action` and records it in the current frame.
    void record_action(const Action& action);
    /// Records `drag`, in a new frame if the current one is the last and cannot hold it. Throws
    /// Error, and records nothing, for an invalid move.
    MoveResult record_drag(const Drag& drag);
    /// Uses `resolver` for the moves of the current and later frames. get_logged_resolver() applies
    /// to all frames.
    void record_resolver(const Resolver& resolver);
    /// Returns the resolver of the current frame, or get_logged_resolver() if the source's own
    /// moves are played.
    [[nodiscard]] const Resolver& get_selected_resolver() const;
    /// Re-runs the recorded inputs with `settings`, from character_replay_frame_count frames before
    /// the current one.
    void record_character(const CharacterSettings& settings);

    /// Returns the markers, faults and trajectories up to get_last_logged_frame().
    [[nodiscard]] const TimelineLog& get_log() const { return run_.log; }
    /// Returns the last frame simulated since an earlier frame was edited.
    [[nodiscard]] int get_last_logged_frame() const { return run_.last_logged_frame; }
    /// Simulates the frame after get_last_logged_frame(), which must exist.
    void log_next_frame();
    /// Returns the body that is traced even above max_traced_body_count bodies. It may be null.
    [[nodiscard]] BodyId get_traced_body() const { return run_.traced_body; }
    /// Sets the value that get_traced_body() returns.
    void set_traced_body(BodyId body) { run_.traced_body = body; }

    /// Returns the trajectories from before the last edit of an earlier frame, starting at that
    /// frame.
    [[nodiscard]] const std::map<BodyId, Trajectory>& get_previous_trajectories() const {
        return run_.previous_trajectories;
    }
    /// Discards the trajectories from before the last edit.
    void clear_previous_trajectories() { run_.previous_trajectories.clear(); }

private:
    struct Cursor {
        Simulation simulation;
        int frame = 0;
    };
    // The state that load_source replaces.
    struct Run {
        explicit Run(Simulation initial_simulation);

        Cursor cursor;
        std::optional<Cursor> logging_cursor; // Simulates the frames after last_logged_frame.
        std::deque<Frame> frames{Frame{}};
        std::map<int, Simulation> keyframes; // State after a frame's tick and before its actions.
        int keyframe_interval = ticks_per_second;
        TimelineLog log;
        int last_logged_frame = 0;
        std::map<BodyId, Trajectory> previous_trajectories;
        int previous_start_frame = 0;
        int previous_end_frame = 0; // Appending a frame after it clears previous_trajectories.
        BodyId traced_body;
        int seek_target_frame = 0;
    };

    void advance_cursor(Cursor& cursor);
    void apply_frame_actions(Cursor& cursor, TimelineLog* log);
    [[nodiscard]] Cursor restore_nearest_keyframe(int frame);
    void store_keyframe(const Cursor& cursor);
    void invalidate_later_frames();
    void resimulate_from(int first_frame);
    void finish_seek();
    void restore_logged_moves();
    void remove_superseded_actions(const Action& action);
    void notify_discarding_frames(int first_frame);
    void notify_world_changed();

    std::unique_ptr<FrameSource> source_;
    Run run_;
    std::uint64_t revision_ = 1;
    std::vector<HistoryObserver*> observers_;
};

} // namespace choque::simulation
