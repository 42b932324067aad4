#pragma once

#include "external/trace_input.hpp"
#include "simulation/sources/trace_source.hpp"
#include "simulation/workspace.hpp"

namespace choque::simulation {

/// Validates a trace file or stream as its rows arrive, and plays it in a Workspace. A long trace
/// loses its oldest frames, which bounds the memory; the summary still counts them.
class TraceSession {
public:
    /// The row count at which the timeline of a live trace is full. Its newest quarter then stays.
    static constexpr std::size_t default_max_row_count = 200'000;

    /// Reads `path`, or standard input if it is "-". Throws Error if the file or `options` is
    /// invalid.
    TraceSession(io::Scene level, const std::filesystem::path& path,
                 const io::TraceOptions& options,
                 std::size_t max_row_count = default_max_row_count);

    /// Validates the rows that have arrived, for a few milliseconds at most, and appends their
    /// frames to the timeline. Returns whether rows remain.
    bool process_input();
    /// Returns whether `workspace` cannot show the newest frames without a call of show_frames.
    [[nodiscard]] bool is_outdated(const model::Workspace& workspace) const;
    /// Returns whether is_outdated, and show_frames would discard nothing that the user is
    /// examining or has edited.
    [[nodiscard]] bool should_show_frames(const model::Workspace& workspace) const;
    /// Replaces the scene and the frames of `workspace`. Requires is_outdated.
    void show_frames(model::Workspace& workspace);
    /// Validates the retained rows again under other conventions.
    void set_options(const io::TraceOptions& options);

    /// Returns the level as it was before the trace.
    [[nodiscard]] const io::Scene& get_level() const { return level_; }
    /// Returns the file name, or "standard input".
    [[nodiscard]] const std::string& get_name() const { return name_; }
    /// Returns whether a running game writes the rows.
    [[nodiscard]] bool is_live() const { return !is_whole_file_; }
    /// Returns whether standard input is closed and all of its rows are validated.
    [[nodiscard]] bool has_ended() const { return has_ended_ && next_row_index_ == rows_.size(); }
    /// Returns the number of validated frames.
    [[nodiscard]] std::size_t get_frame_count() const { return frame_count_; }
    /// Returns the counts of faults and of judged and skipped moves, as one line.
    [[nodiscard]] std::string format_summary() const;
    /// Returns conventions that explain the trace far better, if any do.
    [[nodiscard]] const std::optional<io::TraceOptions>& get_suggested_options() const {
        return suggested_options_;
    }
    /// Returns why the input is no longer read, or an empty string.
    [[nodiscard]] const std::string& get_error_message() const { return error_message_; }
    /// Returns, once, the new warnings about the input.
    [[nodiscard]] std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }

private:
    void add_batch(external::TraceBatch batch);
    void restart_validation();
    void validate_rows(std::chrono::steady_clock::time_point deadline);
    void add_frame(std::span<const io::ValidatedRow> rows);
    void discard_oldest_frame();
    void update_suggestion(bool is_idle);

    io::Scene level_;
    std::string name_;
    io::TraceOptions options_;
    std::size_t max_row_count_;
    external::TraceInput input_;

    std::deque<external::NamedTraceRow>
        rows_; // As logged: the newest, and those not yet validated.
    std::size_t next_row_index_ = 0;
    std::chrono::steady_clock::time_point last_row_time_;
    std::size_t dropped_row_count_ = 0;
    bool is_whole_file_ = false;
    bool has_ended_ = false;
    std::string error_message_;
    std::vector<std::string> warnings_;

    std::optional<io::TraceValidator> validator_;
    bool has_validation_failed_ = false;
    io::TraceTable validator_input_;
    std::vector<std::shared_ptr<const std::string>> body_names_; // By TraceRow::body_index.
    std::optional<io::TraceOptions> suggested_options_;
    std::size_t examined_row_count_ = 0; // By the last search for other conventions.

    TraceFrame earlier_rows_;
    std::deque<std::shared_ptr<const TraceFrame>> frames_; // The newest.
    std::size_t retained_row_count_ = 0;                   // Of `frames_`.
    std::size_t frame_count_ = 0;

    std::shared_ptr<TraceTimeline> timeline_; // Null until show_frames, and after a restart.
    std::size_t timeline_start_index_ = 0;    // The number of frames before those of `timeline_`.
    std::size_t timeline_row_count_ = 0;
    bool was_shown_ = false;
};

} // namespace choque::simulation
