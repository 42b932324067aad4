#pragma once

#include "ui/canvas/keyboard_state.hpp"
#include "ui/canvas/mouse.hpp"
#include "ui/debug/debug_view.hpp"
#include "ui/dialogs/file_dialog.hpp"
#include "ui/edit/edit_view.hpp"
#include "ui/files/autosave_controller.hpp"
#include "ui/files/file_controller.hpp"
#include "ui/layout/preferences.hpp"
#include "ui/learn/learn_view.hpp"
#include "ui/performance/performance.hpp"
#include "ui/property_editor.hpp"

#include <choque/overlay/layers.hpp>
#include <choque/render/renderer.hpp>

namespace choque::ui {

/// The window-independent sandbox: handles events, advances the simulation and lays out the UI.
class App : public UiServices {
public:
    model::Workspace workspace;      ///< The edited scene and its simulation.
    model::Editor editor{workspace}; ///< The tools.
    Messages messages;               ///< Pending user messages.
    InspectionCache inspection;      ///< Results for the overlays and inspector.
    CanvasMouse mouse{editor, workspace.camera, messages}; ///< The pointer on the canvas.
    FileController file_controller;                        ///< Opens and saves scenes.
    AutosaveController autosave;                           ///< Backs up unsaved changes.
    std::vector<Command> commands;                         ///< Every menu and keyboard command.
    bool is_shortcut_dialog_open = false; ///< True while the shortcut dialog is visible.
    Preferences preferences;              ///< The panel sizes and the visible overlays.
    bool should_show_panels = true;       ///< If false, the canvas fills the window.
    bool should_fit_view = false;         ///< Fit the view once its size is known.
    bool should_follow_player = true;     ///< Scroll to keep a moving player visible.
    /// The longest time that one update waits for the external resolver.
    std::chrono::milliseconds resolver_wait_budget{150};

    /// `state_directory` stores recent files, backups and preferences. An empty path disables them.
    explicit App(const std::filesystem::path& state_directory);

    /// Processes `events` and builds the UI. Must be called inside a Dear ImGui frame.
    void update_frame(std::span<const platform::Event> events);
    /// Renders the canvas with OpenGL, as of the last update_frame().
    void render_canvas(render::Renderer& renderer, const render::Surface& surface);
    /// Seconds until the next update if no event arrives. 0 while the simulation is running.
    [[nodiscard]] double get_idle_timeout() const { return idle_timeout_; }
    /// Returns the scene name, prefixed with "*" if it is modified.
    [[nodiscard]] std::string get_window_title() const;
    /// True once a quit request has been confirmed.
    [[nodiscard]] bool should_close() const { return should_close_; }

    /// Returns the active workspace.
    [[nodiscard]] WorkspaceType get_workspace_type() const { return workspace_type_; }
    /// Switches to the workspace `type`, and to the Select tool if it lacks the current tool.
    void activate_workspace(WorkspaceType type);
    /// Returns the panels, tools and commands of the workspace `type`.
    [[nodiscard]] WorkspaceView& get_view(WorkspaceType type);
    /// Returns the overlays of the active workspace.
    [[nodiscard]] overlay::OverlaySet& get_enabled_overlays() {
        return preferences.overlays[std::size_t(workspace_type_)];
    }

    /// Ends the active gesture and runs `command`.
    void run_command(const Command& command);
    /// Closes the window after unsaved changes are saved or discarded.
    void request_quit();
    /// Returns the current keyboard and pointer input for the game.
    [[nodiscard]] simulation::Input get_input() const;

    void show_notification(std::string message) override {
        messages.show_notification(std::move(message));
    }
    void report_error(std::string message) override;
    void show_file_dialog(FileRequest request) override;
    void confirm_unsaved_changes(std::function<void()> callback) override;
    void show_scene(io::Scene scene, std::filesystem::path path) override;
    void reload_scene(io::Scene scene) override;
    void schedule_update(double seconds) override {
        idle_timeout_ = std::min(idle_timeout_, seconds);
    }

private:
    // app.cpp: the update sequence.
    void update_external_programs();
    void update_simulation();
    void advance_simulation(double seconds);
    void refresh_inspection();
    void handle_scene_opened(SourceType source_type);
    [[nodiscard]] bool has_dialog() const;

    // keys.cpp: event dispatch.
    void handle_event(const platform::Event& event);
    void handle_key_press(const platform::Event& event);
    void handle_game_key_press(int key);
    void handle_key_release(int key);

    // layout.cpp: window layout.
    void draw_panels();
    void save_changed_preferences();
    void fit_view();
    void draw_canvas_overlays();
    void draw_dialogs();

    simulation::RunArchive run_archive_;
    FileDialog file_dialog_;
    PropertyEditor properties_{workspace, editor, messages};
    PerformanceMonitor performance_;
    LearnView learn_view_{{workspace, editor, properties_, inspection, messages, performance_,
                           preferences.overlays[std::size_t(WorkspaceType::learn)],
                           file_controller}};
    EditView edit_view_{editor,   properties_, inspection,
                        messages, mouse,       file_controller.importer,
                        commands, *this};
    DebugView debug_view_{{workspace, editor, properties_, inspection, messages, performance_,
                           *this, file_controller, run_archive_}};
    WorkspaceType workspace_type_ = WorkspaceType::learn;
    std::filesystem::path preferences_path_; // Empty if preferences do not persist.
    Preferences saved_preferences_;
    overlay::Camera fitted_camera_; // The result of the last fit_view().
    int pressed_key_ = 0;           // The GLFW key pressed in this update, or 0.
    BodyId
        selected_body_; // The last selection sent to the simulation, which can watch another body.
    KeyboardState keyboard_state_;
    std::optional<platform::Event>
        deferred_key_event_;            // Deferred by one update so that a text field can commit.
    bool is_keyboard_captured_ = false; // By a dialog or menu, at the start of this update.
    bool has_unprocessed_key_press_ = false; // A key is down that no tick has read.
    bool was_running_ = false;
    double idle_timeout_ = 0;
    bool should_close_ = false;
};

} // namespace choque::ui
