#pragma once

#include "document/user_files/recent_files.hpp"
#include "scenes/catalog.hpp"
#include "simulation/sources/file_sources.hpp"
#include "simulation/trace_session.hpp"
#include "tools/editor.hpp"
#include "ui/dialogs/messages.hpp"
#include "ui/import/importer.hpp"
#include "ui/services.hpp"

#include <choque/io/level.hpp>

namespace choque::ui {

/// What FileController has opened.
enum class SourceType : std::uint8_t {
    scene,    ///< Any scene. A file or a playback is then reported again, with its own type.
    file,     ///< A scene file or an imported level.
    playback, ///< A recording or a trace.
};

/// Opens and saves scenes, and prompts before unsaved changes are lost.
class FileController {
public:
    Importer importer; ///< Reads files and reloads an imported level when it changes.
    std::function<void(SourceType)> on_opened; ///< Called after the scene is replaced.
    io::TraceOptions trace_options;            ///< The conventions that a trace is opened with.

    /// `state_directory` stores the list of recent files. An empty path disables the list.
    FileController(model::Workspace& workspace, model::Editor& editor, Messages& messages,
                   UiServices& services, const std::filesystem::path& state_directory)
        : importer(workspace.document, services), workspace_(workspace), editor_(editor),
          messages_(messages), services_(services), state_directory_(state_directory),
          recent_files_(state_directory) {}

    /// Loads `path` without prompting. Throws Error if it is invalid, leaving the open scene
    /// unchanged.
    void load_file(const std::filesystem::path& path,
                   const std::optional<io::LevelOptions>& options = {});
    /// Plays the trace CSV at `path`, or standard input if it is "-", on the open level, and
    /// follows it. Throws Error if it is invalid.
    void load_trace(const std::filesystem::path& path);
    /// Shows the rows of the trace that have arrived. Call it in every update.
    void update_trace();
    /// Shows the newest rows of the trace after unsaved changes are saved or discarded.
    void request_newest_trace_rows();
    /// Returns the open trace, or null.
    [[nodiscard]] simulation::TraceSession* get_trace_session() { return trace_session_.get(); }
    /// Loads a built-in scene without prompting.
    void load_built_in_scene(const scenes::BuiltInScene& scene);
    /// Replaces the scene without prompting and applies its view. `path` is the save destination.
    void show_scene(io::Scene scene, std::filesystem::path path);

    /// Calls `callback` after unsaved changes are saved or discarded. Edits to a built-in scene are
    /// saved to the state directory without a prompt.
    void confirm_unsaved_changes(std::function<void()> callback);
    /// Loads `path` after unsaved changes are saved or discarded.
    void request_open_file(const std::filesystem::path& path);
    /// Shows the file dialog and opens the selected file.
    void show_open_dialog();
    /// Saves the scene, prompting for a path if it has none, then calls `callback`.
    void save_scene(const std::function<void()>& callback = {});
    /// Prompts for a path, saves the scene, then calls `callback`.
    void save_scene_as(const std::function<void()>& callback = {});

    /// The most recently opened or saved files.
    [[nodiscard]] model::RecentFiles& get_recent_files() { return recent_files_; }
    /// The path that the scene was loaded from or saved to, in any format. May be empty.
    [[nodiscard]] const std::filesystem::path& get_source_path() const {
        return importer.get_level_path() != nullptr && source_path_.empty()
                   ? *importer.get_level_path()
                   : source_path_;
    }
    /// Returns the file name, else the scene title, else "Untitled".
    [[nodiscard]] std::string get_display_name() const;
    /// True while the unsaved changes prompt is visible.
    [[nodiscard]] bool is_prompt_open() const { return bool(pending_callback_); }
    /// Draws the prompt if it is open. `key` is the GLFW key pressed in this update, or 0.
    void draw_unsaved_changes_prompt(int key);

private:
    void load_recording(const std::filesystem::path& path);
    void show_trace_frames();
    void keep_built_in_edits();
    void finish_opening(std::filesystem::path path);
    void write_scene_file(const std::filesystem::path& path, const std::function<void()>& callback);

    model::Workspace& workspace_;
    model::Editor& editor_;
    Messages& messages_;
    UiServices& services_;
    std::filesystem::path state_directory_;
    model::RecentFiles recent_files_;
    std::filesystem::path source_path_;
    std::unique_ptr<simulation::TraceSession> trace_session_;
    std::filesystem::path trace_path_;
    std::function<void()> pending_callback_;
};

} // namespace choque::ui
