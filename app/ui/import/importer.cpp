#include "ui/import/importer.hpp"

#include "document/levels/import_settings.hpp"

#include <choque/io/export.hpp>

#include <utility>

namespace choque::ui {

void Importer::open_file(const std::filesystem::path& path,
                         const std::optional<io::LevelOptions>& options) {
    show_level(options ? model::ImportedLevel::load_file(path, *options)
                       : model::ImportedLevel::load_with_user_state(path),
               true);
}

void Importer::show_level(model::ImportedLevel imported_level, bool can_prompt) {
    const io::Level& level = imported_level.level;
    const bool is_scene = level.format == io::Format::scene;
    // The empty path makes Save prompt for a name, so it never overwrites the imported file.
    services_.show_scene(level.scene, is_scene ? level.files.front() : std::filesystem::path());
    if (!is_scene) {
        set_imported_level(std::move(imported_level));
        if (can_prompt &&
            (imported_level_->level.ambiguous || imported_level_->has_legacy_choices)) {
            role_dialog_.emplace(*imported_level_);
        }
    } else if (!level.warnings.empty()) {
        services_.show_notification(join_lines(level.warnings));
    }
}

void Importer::set_imported_level(model::ImportedLevel imported_level) {
    files_to_watch_ = imported_level.level.files;
    files_to_watch_->push_back(imported_level.level.choices_path); // It may be created later.
    for (const io::ArtImage& image : imported_level.level.art.get_images()) {
        files_to_watch_->push_back(image.path);
    }
    art.on_size_warning = [this](const std::string& message) {
        services_.show_notification(message);
        services_.schedule_update(0);
    };
    art.load_art(imported_level.level.art);
    is_stale_ = false;

    imported_level_ = std::move(imported_level);
}

void Importer::clear_level() {
    imported_level_.reset();
    files_to_watch_.emplace();
    pending_action_.reset();
    role_dialog_.reset();
    art.load_art({});
}

void Importer::process_pending_changes(model::FileWatcher& watcher) {
    // A level saved as a scene no longer tracks its source files. The art remains as a background.
    if (imported_level_ && !document_.get_path().empty()) {
        imported_level_.reset();
        role_dialog_.reset();
        files_to_watch_.emplace();
    }
    if (const auto action = std::exchange(pending_action_, std::nullopt);
        action && imported_level_) {
        try {
            // Saving and reviewing leave the scene as it is, so they discard no edits.
            const bool keeps_scene = action->type == ImportAction::Type::save ||
                                     action->type == ImportAction::Type::review;
            if (!keeps_scene &&
                imported_level_->differs_from_scene(document_.get_scene().copy_scene())) {
                services_.confirm_unsaved_changes([this, action] { apply_action(*action); });
            } else {
                apply_action(*action);
            }
        } catch (const std::exception& error) {
            services_.report_error(error.what());
        }
        // Restart the watcher, so that it does not report this save as a change.
        if (action->should_save() && files_to_watch_) {
            watcher.watch_files({});
        }
    }
    if (watcher.consume_change() && imported_level_ && !files_to_watch_) {
        handle_file_change();
    }
    if (const auto files = std::exchange(files_to_watch_, std::nullopt)) {
        watcher.watch_files(*files);
    }
}

void Importer::handle_file_change() {
    const std::string name = io::path_to_utf8(imported_level_->path.filename());
    is_stale_ = true;
    if (imported_level_->differs_from_scene(document_.get_scene().copy_scene())) {
        services_.show_notification(
            name + " has changed. Your edits here are kept; to drop them and follow the "
                   "file, press Reload on the Level page.");
        return;
    }
    try {
        const bool was_ambiguous = imported_level_->level.ambiguous;

        update_level(imported_level_->reload_file(imported_level_->request));
        if (imported_level_->level.ambiguous && !was_ambiguous && !role_dialog_) {
            role_dialog_.emplace(*imported_level_);
        }
        services_.show_notification("Reloaded " + name + ".");
    } catch (const std::exception& error) {
        services_.show_notification(std::string("Not reloaded, so nothing has changed. ") +
                                    error.what());
    }
}

void Importer::update_level(model::ImportedLevel reloaded_level) {
    if (reloaded_level.level.format == io::Format::scene) {
        throw Error(io::path_to_utf8(reloaded_level.path) +
                        ": the file is now a scene; open it again",
                    ErrorCode::invalid_file);
    }
    services_.reload_scene(
        reloaded_level.make_scene_with_settings(document_.get_scene().copy_scene()));
    set_imported_level(std::move(reloaded_level));
}

void Importer::apply_action(const ImportAction& action) {
    using enum ImportAction::Type;
    if (!imported_level_) {
        return;
    }
    if (action.type == review) {
        role_dialog_.emplace(*imported_level_);
        return;
    }
    model::ImportedLevel reloaded_level = imported_level_->reload_file(action.request);
    if (action.should_save()) {
        reloaded_level = reloaded_level.reload_file(reloaded_level.save_choices());
        services_.show_notification("Saved " + io::path_to_utf8(reloaded_level.level.choices_path) +
                                    ".");
    }
    if (action.type == discard_legacy) {
        model::remove_legacy_choices(reloaded_level.path);
    }
    if (action.should_save() || action.type == discard_legacy) {
        reloaded_level.has_legacy_choices = false;
    }
    const bool is_other_level =
        action.request.options.level != imported_level_->request.options.level ||
        reloaded_level.level.is_whole_world != imported_level_->level.is_whole_world;
    if (is_other_level) {
        // A Tiled world opens whole again if no level is stored.
        model::save_last_level(reloaded_level.path, reloaded_level.level.is_whole_world
                                                        ? ""
                                                        : action.request.options.level);
    }
    if (action.type == save) {
        set_imported_level(std::move(reloaded_level));
    } else if (action.type != reload || is_other_level || !document_.get_path().empty() ||
               action.request.edits.tile_size != imported_level_->request.edits.tile_size) {
        // Another level or tile size, or an answer, requires a new view and player position.
        const bool can_prompt =
            action.type == discard_legacy || (is_other_level && reloaded_level.level.ambiguous);
        show_level(std::move(reloaded_level), can_prompt);
    } else {
        update_level(std::move(reloaded_level));
    }
}

void Importer::queue_action(std::optional<ImportAction> action) {
    if (action) {
        pending_action_ = std::move(action);
        services_.schedule_update(0);
    }
}

void Importer::draw_role_dialog(Layout& layout, int key) {
    queue_action(role_dialog_->draw_dialog(*imported_level_, layout, key));
}

std::vector<std::filesystem::path> Importer::get_input_paths() const {
    return imported_level_ ? io::get_input_paths(imported_level_->level)
                           : std::vector<std::filesystem::path>();
}

void Importer::draw_page() {
    if (imported_level_) {
        queue_action(page_.draw_page(*imported_level_, art, is_stale_));
    }
}

} // namespace choque::ui
