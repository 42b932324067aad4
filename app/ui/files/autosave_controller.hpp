#pragma once

#include "document/user_files/recovery.hpp"
#include "ui/files/file_controller.hpp"

namespace choque::ui {

/// Backs up unsaved changes, and offers to restore a backup left by a crash.
class AutosaveController {
public:
    /// Stores backups under `state_directory`. An empty path disables them.
    AutosaveController(model::Workspace& workspace, Messages& messages,
                       FileController& file_controller,
                       const std::filesystem::path& state_directory);

    /// Backs up the document if a backup is due and no gesture is active. Returns true while one is
    /// pending or being written.
    bool update_backup(bool is_gesture_active);
    /// Deletes this window's backup. Called on normal shutdown.
    void delete_backup() { recovery_.clear(); }

    /// True if a crashed process left a backup.
    [[nodiscard]] bool has_orphaned_backup() const { return orphaned_backup_ != nullptr; }
    /// Opens the orphaned backup after unsaved changes are saved or discarded.
    void restore_backup();
    /// Draws the prompt as a row of the current window if has_orphaned_backup().
    void draw_recovery_prompt();

private:
    void find_orphaned_backup();

    model::Workspace& workspace_;
    Messages& messages_;
    FileController& file_controller_;
    std::filesystem::path recovery_directory_;
    model::BackupWriter recovery_;
    std::unique_ptr<model::Backup> orphaned_backup_;
    std::string orphaned_backup_name_;
    std::uint64_t saved_revision_ = 0;
    std::chrono::steady_clock::time_point next_backup_time_;
    bool has_warned_ = false;
};

} // namespace choque::ui
