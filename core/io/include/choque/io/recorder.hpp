#pragma once

#include <choque/limits.hpp>
#include <choque/world.hpp>

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace choque::io {

/// Destination and size limit of a Recorder.
struct RecorderOptions {
    /// Each frame is flushed to this file when it ends, so a crash loses none. Empty records to
    /// memory.
    std::filesystem::path file = {};
    /// Size limit in bytes; near it, the older half is dropped. Raised if one world snapshot needs
    /// more.
    std::size_t most_bytes = limits::max_file_bytes;
    /// How many earlier recordings of the same path are kept, as NAME.previous.EXT,
    /// NAME.previous-2.EXT and so on.
    std::size_t backup_count = 9;
};

/// Records every change to a world, starting at any time, for `choque replay` and the sandbox.
class Recorder {
public:
    /// Observes `world`, beside any other recorder, and follows it if it is moved. If the world is
    /// destroyed first, the recording ends there. Throws Error if `options.file` exists and is not
    /// a recording.
    explicit Recorder(World& world, const RecorderOptions& options = {});
    /// Records to `file` with default options.
    Recorder(World& world, const std::filesystem::path& file) : Recorder(world, {.file = file}) {}
    /// Stops recording. Changes since the last end_frame are written as a final frame.
    ~Recorder();

    /// Sets the display name of `body`.
    void name(BodyId body, std::string_view name);
    /// Call once per game frame. Throws Error if the file cannot be written.
    void end_frame();

    /// Returns the recording up to the last end_frame, in the file format.
    [[nodiscard]] std::string bytes() const;
    /// Writes bytes() to `path`. An existing file is treated like RecorderOptions::file, unless
    /// this recorder saved it.
    void save(const std::filesystem::path& path) const;

private:
    class Writer;
    std::unique_ptr<Writer> writer_;
};

} // namespace choque::io
