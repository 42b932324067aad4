#pragma once

#include "simulation/breakpoints.hpp"
#include "simulation/resolver_comparison.hpp"

namespace choque::simulation {

/// The first and last frame of an interval.
using FrameRange = std::pair<int, int>;

/// Advances a History in fixed ticks of real time, with pause, slow motion, looping and
/// breakpoints. It also gives re-simulation and `comparison` a time budget in each call.
class Clock : HistoryObserver {
public:
    Breakpoints breakpoints; ///< The events that pause the clock.

    Clock(History& history, ResolverComparison& comparison);

    /// Advances by `elapsed_seconds` of real time. Returns whether anything changed.
    bool advance_time(double elapsed_seconds, const Input& input);
    /// Returns whether advance_time has work to do. If not, the window may block on events.
    [[nodiscard]] bool has_pending_work(const Input& input) const;
    /// Pauses and advances one frame: the next recorded frame if there is one, else a new tick with
    /// `input`.
    void step_frame(const Input& input);

    /// Returns whether the clock is paused.
    [[nodiscard]] bool is_paused() const { return is_paused_; }
    /// Pauses or resumes the clock.
    void set_paused(bool should_pause);
    /// Resumes, and plays the frames of a live source as fast as they arrive, until the next pause.
    void follow_source();
    /// Returns whether follow_source is in effect.
    [[nodiscard]] bool is_following_source() const { return is_following_source_ && !is_paused_; }
    /// Returns the reason for the last automatic pause (a breakpoint, or a move that exceeds a
    /// limit), or an empty string.
    [[nodiscard]] const std::string& get_pause_reason() const { return pause_reason_; }

    /// Returns the simulated seconds per real second.
    [[nodiscard]] double get_time_scale() const { return time_scale_; }
    /// Sets the time scale; a value below 1 is slow motion.
    void set_time_scale(double time_scale) { time_scale_ = time_scale; }

    /// Returns the frames that are repeated, if any.
    [[nodiscard]] std::optional<FrameRange> get_loop_range() const { return loop_range_; }
    /// Sets the loop range, clamped to the existing frames. An empty range ends the loop.
    void set_loop_range(std::optional<FrameRange> frame_range);

private:
    void on_source_loaded() override;
    void on_world_changed() override { pause_reason_.clear(); }

    // If `should_branch`, later frames are discarded.
    void advance_frame(Input input, bool should_branch);
    [[nodiscard]] bool has_pending_tick(Input input) const;
    bool simulate_pending_frames();
    void advance_to_newest_frame(const Input& input);

    History& history_;
    ResolverComparison& comparison_;
    std::optional<FrameRange> loop_range_;
    std::string pause_reason_;
    bool is_paused_ = false;
    bool is_following_source_ = false;
    bool is_idle_ = true; // The last advance_time call left no pending tick.
    double time_scale_ = 1;
    double tick_accumulator_ = 0;
};

} // namespace choque::simulation
