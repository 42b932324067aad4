#pragma once

#include "simulation/sources/frame_source.hpp"

#include <choque/io/trace_validation.hpp>

namespace choque::simulation {

/// The validated rows of one frame of a trace table.
struct TraceFrame {
    std::vector<io::ValidatedRow> rows;                         ///< Never empty.
    std::vector<std::shared_ptr<const std::string>> body_names; ///< One for each of `rows`.
    bool starts_new_run = false; ///< The game has restarted, so its tile changes are undone.
};

/// The frames of a trace on a timeline. Their owner may append frames while they are played.
struct TraceTimeline {
    /// What the frames before `frames` left behind: tile changes, and colliders that stay.
    TraceFrame earlier_rows;
    std::vector<std::shared_ptr<const TraceFrame>> frames; ///< Never empty.
    bool is_live = false;                                  ///< A running game writes the frames.
};

/// The scene at frame 0 of a trace, and the source of its frames.
struct TracePlayback {
    io::Scene scene;
    std::unique_ptr<FrameSource> source;
    std::optional<int> first_fault_frame;
};

/// Plays `timeline` in `level`. After the user selects a resolver, that resolver executes the
/// logged displacements.
[[nodiscard]] TracePlayback make_trace_playback(const io::Scene& level,
                                                std::shared_ptr<const TraceTimeline> timeline);

} // namespace choque::simulation
