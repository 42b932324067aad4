#include "ui/files/file_controller.hpp"

#include "ui/commands/command.hpp"
#include "ui/style/widgets.hpp"

#include <choque/format.hpp>

#include <choque/io/file.hpp>

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cctype>
#include <format>

namespace choque::ui {

void FileController::load_file(const std::filesystem::path& path,
                               const std::optional<io::LevelOptions>& options) {
    if (const auto format = simulation::detect_playback_format(path)) {
        *format == simulation::PlaybackFormat::recording ? load_recording(path) : load_trace(path);
        return;
    }
    importer.open_file(path, options);
    recent_files_.add_path(path);
    on_opened(SourceType::file);
}

void FileController::load_trace(const std::filesystem::path& path) {
    const io::Scene level =
        trace_session_ ? trace_session_->get_level() : workspace_.document.get_scene().copy_scene();
    if (level.bodies.empty() && std::ranges::none_of(level.tile_maps, [](const TileMap& map) {
            return map.filled() > 0;
        })) {
        throw Error(std::format("{0}: a trace needs its level; open the level first, or run choque "
                                "LEVEL --trace {0}",
                                io::path_to_utf8(path)),
                    ErrorCode::invalid_operation);
    }
    trace_session_ = std::make_unique<simulation::TraceSession>(level, path, trace_options);
    trace_path_ =
        io::utf8_to_path(path == "-" ? trace_session_->get_name() : io::path_to_utf8(path));
    if (trace_session_->is_outdated(workspace_)) {
        show_trace_frames();
    } else {
        on_opened(SourceType::playback);
    }
}

// The document gets no path, so that a save cannot overwrite the level. The view and the level art
// stay.
void FileController::show_trace_frames() {
    editor_.cancel_gesture();
    trace_session_->show_frames(workspace_);
    const bool is_first_display = std::exchange(source_path_, trace_path_) != trace_path_;
    if (is_first_display || !trace_session_->is_live()) {
        on_opened(SourceType::playback);
    }
}

void FileController::update_trace() {
    constexpr double live_poll_interval = 1.0 / simulation::ticks_per_second; // Seconds.
    constexpr double file_poll_interval = 0.25;
    if (!trace_session_) {
        return;
    }
    if (trace_session_->process_input()) {
        services_.schedule_update(0);
    } else if (!trace_session_->has_ended()) {
        services_.schedule_update(trace_session_->is_live() ? live_poll_interval
                                                            : file_poll_interval);
    }
    if (trace_session_->should_show_frames(workspace_) && !editor_.has_active_gesture()) {
        show_trace_frames();
    }
    if (const std::vector<std::string> warnings = trace_session_->take_warnings();
        !warnings.empty()) {
        services_.show_notification(join_lines(warnings));
    }
}

void FileController::request_newest_trace_rows() {
    confirm_unsaved_changes([this] {
        if (trace_session_ && trace_session_->is_outdated(workspace_)) {
            show_trace_frames();
        }
    });
}

void FileController::load_built_in_scene(const scenes::BuiltInScene& scene) {
    show_scene(scene.make_scene(), {});
    workspace_.document.mark_built_in();
}

void FileController::show_scene(io::Scene scene, std::filesystem::path path) {
    editor_.cancel_gesture();
    workspace_.open_scene(std::move(scene), path);
    finish_opening(std::move(path));
}

void FileController::finish_opening(std::filesystem::path path) {
    const std::optional<io::View> view = workspace_.document.get_scene().view;
    source_path_ = std::move(path);
    importer.clear_level();
    trace_session_.reset();
    if (const std::string& game_name = workspace_.document.get_scene().game;
        !game_name.empty() && !scenes::is_built_in_game(game_name)) {
        services_.show_notification("No built-in game is named “" + game_name +
                                    "”, so the plain rules play this scene.");
    }
    if (view) {
        model::Camera& camera = workspace_.camera;
        camera.center = view->center;
        camera.zoom = std::clamp(view->zoom, model::Camera::min_zoom, model::Camera::max_zoom);
    }
    on_opened(SourceType::scene);
}

void FileController::load_recording(const std::filesystem::path& path) {
    simulation::OpenedSource opened = simulation::open_recording_source(
        io::Recording::load_file(path), io::path_to_utf8(path.filename()));
    editor_.cancel_gesture();
    // The document gets no path, so that a save cannot overwrite the recording.
    workspace_.open_source(std::move(opened.source), std::move(opened.scene));
    finish_opening({});
    source_path_ = path;
    on_opened(SourceType::playback);
    if (!opened.warnings.empty()) {
        services_.show_notification(join_lines(opened.warnings));
    }
}

void FileController::confirm_unsaved_changes(std::function<void()> callback) {
    const model::Document& document = workspace_.document;
    if (document.is_modified() && !document.is_built_in()) {
        pending_callback_ = std::move(callback);
        return;
    }
    if (document.is_modified()) {
        messages_.run_or_notify([this] { keep_built_in_edits(); });
    }
    messages_.run_or_report_error(callback);
}

// A built-in scene is for experiments, so it raises no prompt. File > Open recent lists this copy.
void FileController::keep_built_in_edits() {
    if (state_directory_.empty()) {
        return;
    }
    std::string name = get_display_name();
    std::erase_if(name, [](unsigned char character) {
        return std::isalnum(character) == 0 && character != ' ';
    });
    const std::filesystem::path path =
        state_directory_ / "edited" / (name.substr(0, 80) + " (edited).json");
    create_directories(path.parent_path());
    io::save_scene(path, workspace_.make_scene_with_view());
    recent_files_.replace_siblings(path); // A course must not displace the user's own files.
}

void FileController::request_open_file(const std::filesystem::path& path) {
    confirm_unsaved_changes([this, path] { load_file(path); });
}

void FileController::show_open_dialog() {
    services_.show_file_dialog(
        {.title = "Open a scene, a level, a recording or a trace",
         .extensions = {".json", ".tmx", ".tmj", ".world", ".ldtk", ".ldtkl", ".csv", ".tsv",
                        ".txt", ".choque"},
         .on_selected = [this](const std::filesystem::path& path) { request_open_file(path); }});
}

void FileController::save_scene(const std::function<void()>& callback) {
    const std::filesystem::path path = workspace_.document.get_path();
    if (path.empty()) {
        save_scene_as(callback);
    } else {
        messages_.run_or_report_error([&] { write_scene_file(path, callback); });
    }
}

void FileController::save_scene_as(const std::function<void()>& callback) {
    // Never suggest an imported level's file name: the scene file would overwrite it.
    const bool is_imported = workspace_.document.get_path().empty() && !get_source_path().empty();
    const std::string stem =
        get_source_path().empty() ? "scene" : io::path_to_utf8(get_source_path().stem());
    services_.show_file_dialog({.title = "Save the scene",
                                .is_save = true,
                                .extensions = {".json"},
                                .default_name = stem + (is_imported ? ".scene.json" : ".json"),
                                .on_selected = [this, callback](const std::filesystem::path& path) {
                                    write_scene_file(path, callback);
                                }});
}

void FileController::write_scene_file(const std::filesystem::path& path,
                                      const std::function<void()>& callback) {
    workspace_.save_scene(path);
    source_path_ = path;
    recent_files_.add_path(path);
    messages_.show_status("Saved " + io::path_to_utf8(path));
    if (callback) {
        callback();
    }
}

std::string FileController::get_display_name() const {
    const std::string& title = workspace_.document.get_scene().title;
    if (!get_source_path().empty()) {
        return io::path_to_utf8(get_source_path().filename());
    }
    return title.empty() ? "Untitled" : title;
}

void FileController::draw_unsaved_changes_prompt(int key) {
    if (!is_prompt_open() || !begin_dialog("##unsaved", "Save your changes?", from_em(28))) {
        return;
    }
    draw_wrapped_text("“" + get_display_name() +
                      "” has changes that will be lost if you do not save them.");
    ImGui::Spacing();
    const Shortcut discard_shortcut{GLFW_KEY_D, platform::command_modifier};
    const bool is_command_key_down = ImGui::GetIO().KeyCtrl || ImGui::GetIO().KeySuper;
    const bool should_discard = ImGui::Button("Don't save", {from_em(7), 0}) ||
                                (is_command_key_down && key == discard_shortcut.key);
    show_tooltip("Give up the changes", discard_shortcut.to_string());
    align_right(2 * from_em(6) + ImGui::GetStyle().ItemSpacing.x);
    const bool should_cancel = ImGui::Button("Cancel", {from_em(6), 0}) || key == GLFW_KEY_ESCAPE;
    ImGui::SameLine();
    const bool should_save = draw_primary_button("Save", from_em(6)) || is_enter_key(key);
    std::function<void()> callback;
    if (should_discard || should_cancel || should_save) {
        callback = std::exchange(pending_callback_, nullptr);
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
    if (should_save) {
        save_scene(callback);
    } else if (should_discard) {
        messages_.run_or_report_error(callback);
    }
}

} // namespace choque::ui
