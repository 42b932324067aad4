#pragma once

#include <choque/io/scene.hpp>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace choque::ui {

/// Parameters of the file dialog.
struct FileRequest {
    std::string title;                   ///< For example "Export a Tiled map".
    bool is_save = false;                ///< Allows a new file name and confirms an overwrite.
    std::vector<std::string> extensions; ///< With the dot. The first is the default extension.
    std::string default_name;            ///< The initial file name.
    /// Called with the selected path. An exception is shown to the user.
    std::function<void(const std::filesystem::path&)> on_selected;
    /// If not empty, the save also writes the path with this extension, and confirms that
    /// overwrite.
    std::string companion_extension = {};
};

/// Services that the application provides to its panels.
class UiServices {
public:
    virtual ~UiServices() = default;

    /// Shows `message` over the canvas for a few seconds.
    virtual void show_notification(std::string message) = 0;
    /// Shows a message until it is dismissed.
    virtual void report_error(std::string message) = 0;
    /// Opens the file dialog.
    virtual void show_file_dialog(FileRequest request) = 0;
    /// Calls `callback` after unsaved changes are saved or discarded. An exception is shown to the
    /// user.
    virtual void confirm_unsaved_changes(std::function<void()> callback) = 0;
    /// Replaces the scene and applies its view. `path` is the save destination; it is empty unless
    /// the source is a scene file.
    virtual void show_scene(io::Scene scene, std::filesystem::path path) = 0;
    /// Replaces the open level with a new version, preserving the camera, players and inputs.
    virtual void reload_scene(io::Scene scene) = 0;
    /// Requests another update within `seconds`. Otherwise the window blocks until an event
    /// arrives.
    virtual void schedule_update(double seconds) = 0;
};

} // namespace choque::ui
