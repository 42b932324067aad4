#pragma once

#include "simulation/sources/frame_source.hpp"

#include <choque/io/recording.hpp>

namespace choque::simulation {

/// A frame source read from a file, and the diagnostics from opening it.
struct OpenedSource {
    io::Scene scene;                     ///< The scene at frame 0.
    std::unique_ptr<FrameSource> source; ///< Never null.
    std::vector<std::string> warnings = {};
};

/// Opens a game's recording. After the user selects a resolver, that resolver executes every move.
[[nodiscard]] OpenedSource open_recording_source(const io::Recording& recording,
                                                 const std::string& name);

/// The kinds of file that hold frames.
enum class PlaybackFormat : std::uint8_t { recording, trace_table };

/// Returns the format of `path` by its content, or nullopt for any other file.
[[nodiscard]] std::optional<PlaybackFormat>
detect_playback_format(const std::filesystem::path& path);

} // namespace choque::simulation
