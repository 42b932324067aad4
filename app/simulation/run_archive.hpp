#pragma once

#include "simulation/history.hpp"

#include <filesystem>
#include <utility>

namespace choque::simulation {

/// Writes the frames of `history` to `path` as a recording, atomically. Throws Error if the game is
/// not recordable, the run exceeds the file size limit, or the file cannot be written.
void save_recording(const History& history, const std::filesystem::path& path);

/// Saves a live run as a recording before frames that hold faults are discarded: by another scene,
/// a restart, or new input at an earlier frame.
class RunArchive : HistoryObserver {
public:
    /// The number of recordings that the directory retains.
    static constexpr std::size_t max_run_count = 20;

    bool is_enabled = true; ///< If false, runs are discarded.

    /// An empty `directory` disables the archive.
    RunArchive(History& history, std::filesystem::path directory);

    /// Saves the current run if it holds faults, as before the program exits.
    void archive_current_run() { on_discarding_frames(0); }
    /// Returns the paths of the recordings, newest first.
    [[nodiscard]] std::vector<std::filesystem::path> list_runs() const;
    /// Returns, once, where the last run was saved or why it was not. Otherwise it is empty.
    [[nodiscard]] std::string take_message() { return std::exchange(message_, {}); }

private:
    void on_discarding_frames(int first_frame) override;
    [[nodiscard]] std::filesystem::path write_run() const;

    const History& history_;
    std::filesystem::path directory_;
    std::string message_;
};

} // namespace choque::simulation
