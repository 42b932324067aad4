#pragma once

#include "document/user_files/file_lock.hpp"

#include <choque/io/scene.hpp>

#include <filesystem>
#include <future>
#include <memory>

namespace choque::model {

/// A directory with a copy of one instance's unsaved scene. The instance holds a lock on it, so a
/// directory that can be locked was left by a crash.
class Backup {
public:
    /// Creates an empty backup under `root_directory`. Throws on failure.
    [[nodiscard]] static std::unique_ptr<Backup>
    create_backup(const std::filesystem::path& root_directory);
    /// Returns the newest backup under `root_directory` that contains a scene and is not locked, or
    /// null.
    [[nodiscard]] static std::unique_ptr<Backup>
    find_orphaned_backup(const std::filesystem::path& root_directory);
    /// Tries to lock the backup in `directory`.
    explicit Backup(std::filesystem::path directory);

    /// Replaces the stored scene atomically. `original_path` is the scene's file, or empty.
    void write_scene(const io::Scene& scene, const std::filesystem::path& original_path) const;
    /// Loads the stored scene.
    [[nodiscard]] io::Scene load_scene() const;
    /// Returns the path of the file that the stored scene came from, or an empty path.
    [[nodiscard]] std::filesystem::path read_original_path() const;
    /// Deletes the backup directory.
    void remove_directory();

private:
    std::filesystem::path directory_;
    std::unique_ptr<FileLock> lock_;
};

/// Writes backups of unsaved edits on a background thread, so that editing never blocks on I/O.
class BackupWriter {
public:
    /// Stores backups under `root_directory`. An empty path disables backups.
    explicit BackupWriter(std::filesystem::path root_directory)
        : root_directory_(std::move(root_directory)) {}

    /// Returns whether a write is in progress. Rethrows, once, the exception of a failed write.
    [[nodiscard]] bool is_writing();
    /// Waits for any write in progress, then starts to write `scene`.
    void start_backup(io::Scene scene, std::filesystem::path original_path);
    /// Takes ownership of an orphaned `backup`, whose scene this instance now edits.
    void adopt_backup(std::unique_ptr<Backup> backup);
    /// Deletes the backup, after the scene was saved or discarded.
    void clear();

private:
    std::filesystem::path root_directory_;
    std::unique_ptr<Backup> backup_;
    std::future<void> pending_write_;
};

} // namespace choque::model
