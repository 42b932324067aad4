#pragma once

#include "ui/layout/workspace_type.hpp"

#include <choque/io/level.hpp>
#include <choque/io/trace_options.hpp>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

// The two commands that need a display. Both throw Error for invalid input or a missing display.
namespace choque::ui {

/// Startup options of the sandbox.
struct SandboxOptions {
    std::filesystem::path file_path; ///< A scene, level, recording or trace CSV. May be empty.
    std::optional<io::LevelOptions> level_options; ///< nullopt uses the saved import options.
    std::string
        scene_name; ///< Built-in scene, used if file_path is empty. Empty selects the first.
    std::filesystem::path trace_path;       ///< A trace CSV to play on the level, "-" or empty.
    std::optional<Vec2> window_size;        ///< In window units. nullopt fits the monitor.
    std::optional<double> scale;            ///< UI scale. nullopt uses the monitor's scale.
    bool should_show_panels = true;         ///< If false, the canvas fills the window.
    std::optional<WorkspaceType> workspace; ///< nullopt selects the one for the opened file.
    io::TraceOptions trace_options;         ///< The conventions of a trace.
    std::string resolver_name;              ///< A built-in resolver to select. May be empty.
    std::string resolver_command;           ///< The user's resolver to start. May be empty.
};

/// Opens the sandbox, and returns when it is closed.
void run_sandbox(const SandboxOptions& options);

/// Simulates `frame_count` frames and writes a PNG of the sandbox to `output_path`.
void write_screenshot(const SandboxOptions& options, std::int64_t frame_count,
                      const std::filesystem::path& output_path);

} // namespace choque::ui
