#pragma once

#include "document/levels/file_watcher.hpp"
#include "document/levels/imported_level.hpp"
#include "ui/import/collision_role_dialog.hpp"
#include "ui/import/level_art.hpp"
#include "ui/import/level_page.hpp"
#include "ui/services.hpp"

namespace choque::ui {

/// Opens scenes and levels, and reloads an imported level when its files or import options change.
class Importer {
public:
    LevelArt art; ///< The imported level's art.

    Importer(const model::Document& document, UiServices& services)
        : document_(document), services_(services) {}

    /// Opens a scene or level. If `options` is nullopt, opens the level that was last shown. Throws
    /// Error on failure, leaving the state unchanged.
    void open_file(const std::filesystem::path& path,
                   const std::optional<io::LevelOptions>& options);
    /// Discards the imported level. Called when another scene is opened.
    void clear_level();
    /// The path of the imported level that the scene tracks, or nullptr.
    [[nodiscard]] const std::filesystem::path* get_level_path() const {
        return imported_level_ ? &imported_level_->path : nullptr;
    }
    /// Returns the files that the imported level reads, which no export may replace.
    [[nodiscard]] std::vector<std::filesystem::path> get_input_paths() const;

    /// Returns the area that a fitted view shows, given the bounds of the scene's content.
    [[nodiscard]] Box get_fit_bounds(const Box& content_bounds) const {
        return imported_level_ ? imported_level_->add_layer_bounds(content_bounds) : content_bounds;
    }

    /// Applies a pending action or a file change. Call between UI updates, because it may replace
    /// the scene.
    void process_pending_changes(model::FileWatcher& watcher);
    /// True while the CollisionRoleDialog is visible.
    [[nodiscard]] bool is_role_dialog_open() const { return role_dialog_.has_value(); }
    /// Draws the CollisionRoleDialog beside the canvas. `key` is the GLFW key pressed in this
    /// update, or 0.
    void draw_role_dialog(Layout& layout, int key);
    /// Draws the Level page into the current window.
    void draw_page();

private:
    void show_level(model::ImportedLevel imported_level, bool can_prompt);
    void set_imported_level(model::ImportedLevel imported_level);
    void handle_file_change();
    void update_level(model::ImportedLevel reloaded_level);
    void apply_action(const ImportAction& action);
    void queue_action(std::optional<ImportAction> action);

    const model::Document& document_;
    UiServices& services_;
    std::optional<model::ImportedLevel> imported_level_;
    std::optional<std::vector<std::filesystem::path>>
        files_to_watch_;                         ///< Not yet passed to the watcher.
    std::optional<ImportAction> pending_action_; ///< Requested during the last update.
    bool is_stale_ = false; ///< The files changed, but reloading failed or would discard edits.
    std::optional<CollisionRoleDialog> role_dialog_;
    LevelPage page_;
};

} // namespace choque::ui
