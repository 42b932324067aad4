#include "ui/files/autosave_controller.hpp"

#include "ui/style/widgets.hpp"

#include <choque/io/file.hpp>

namespace choque::ui {
namespace {

constexpr std::chrono::milliseconds backup_interval{500};

} // namespace

AutosaveController::AutosaveController(model::Workspace& workspace, Messages& messages,
                                       FileController& file_controller,
                                       const std::filesystem::path& state_directory)
    : workspace_(workspace), messages_(messages), file_controller_(file_controller),
      recovery_directory_(state_directory.empty() ? state_directory : state_directory / "recovery"),
      recovery_(recovery_directory_) {
    find_orphaned_backup();
}

void AutosaveController::find_orphaned_backup() {
    orphaned_backup_ = model::Backup::find_orphaned_backup(recovery_directory_);
    const std::filesystem::path original_path =
        orphaned_backup_ ? orphaned_backup_->read_original_path() : "";
    orphaned_backup_name_ =
        original_path.empty() ? "a new scene" : io::path_to_utf8(original_path.filename());
}

bool AutosaveController::update_backup(bool is_gesture_active) {
    const model::Document& document = workspace_.document;
    try {
        if (recovery_.is_writing()) {
            return true;
        }
        if (!document.is_modified()) {
            recovery_.clear();
            saved_revision_ = 0;
            return false;
        }
        const auto now = std::chrono::steady_clock::now();
        if (saved_revision_ == document.get_revision() || now < next_backup_time_ ||
            is_gesture_active) {
            return saved_revision_ != document.get_revision();
        }
        saved_revision_ = document.get_revision();
        next_backup_time_ = now + backup_interval;
        const std::filesystem::path& path = document.get_path();
        recovery_.start_backup(workspace_.make_scene_with_view(),
                               path.empty() ? path : std::filesystem::absolute(path));
        return true;
    } catch (const std::exception& error) {
        if (!std::exchange(has_warned_, true)) {
            messages_.show_notification(std::string("Unsaved work is not being backed up: ") +
                                        error.what());
        }
        return false;
    }
}

void AutosaveController::restore_backup() {
    file_controller_.confirm_unsaved_changes([this] {
        if (orphaned_backup_) {
            file_controller_.show_scene(orphaned_backup_->load_scene(),
                                        orphaned_backup_->read_original_path());
            workspace_.document.mark_modified();
            recovery_.adopt_backup(std::move(orphaned_backup_));
            find_orphaned_backup();
        }
    });
}

void AutosaveController::draw_recovery_prompt() {
    if (!has_orphaned_backup()) {
        return;
    }
    if (draw_primary_button("Recover")) {
        restore_backup();
    }
    ImGui::SameLine();
    if (ImGui::Button("Discard") && orphaned_backup_) {
        orphaned_backup_->remove_directory();
        find_orphaned_backup();
    }
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    draw_wrapped_text("Choque closed unexpectedly with unsaved changes to " +
                          orphaned_backup_name_ + ".",
                      theme::warning);
}

} // namespace choque::ui
