#include "ui/app/commands.hpp"

#include "document/bodies/prefabs.hpp"
#include "ui/app/app.hpp"
#include "ui/import/export_dialog.hpp"
#include "ui/panels/tool_info.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>

namespace choque::ui {
namespace {

constexpr platform::Modifiers shift = GLFW_MOD_SHIFT;
constexpr double zoom_step = 1.5;
constexpr double min_playback_rate = 1.0 / 64;

/// Builder that lets each command be declared in one statement.
struct CommandListBuilder {
    std::vector<Command> commands;
    Menu menu = Menu::file;
    bool has_pending_separator = false;

    Command& add_command(std::string label, Shortcut shortcut, std::function<void()> execute,
                         std::function<bool()> is_enabled = {}) {
        commands.push_back(
            {menu, std::move(label), shortcut, std::move(execute), std::move(is_enabled)});
        commands.back().has_separator = std::exchange(has_pending_separator, false);
        return commands.back();
    }
    void add_separator() { has_pending_separator = true; }
};

void add_file_commands(CommandListBuilder& builder, App& app) {
    const platform::Modifiers ctrl = platform::command_modifier;
    FileController& file_controller = app.file_controller;
    builder.menu = Menu::file;
    builder.add_command("New", {'N', ctrl}, [&] {
        file_controller.confirm_unsaved_changes([&] {
            file_controller.show_scene(model::make_new_scene(), {});
            app.activate_workspace(WorkspaceType::edit);
        });
    });
    builder.add_command("Open…", {'O', ctrl}, [&] { file_controller.show_open_dialog(); });
    builder.add_command(
        "Recover unsaved work", {'R', ctrl | shift}, [&] { app.autosave.restore_backup(); },
        [&] { return app.autosave.has_orphaned_backup(); });
    builder.add_separator();
    builder.add_command("Save", {'S', ctrl}, [&] { file_controller.save_scene(); });
    builder.add_command("Save as…", {'S', ctrl | shift}, [&] { file_controller.save_scene_as(); });
    builder.add_command("Export a Tiled map…", {'E', ctrl}, [&] {
        show_export_dialog(app.workspace.document, app, io::Format::tiled,
                           app.file_controller.importer.get_input_paths());
    });
    builder.add_command("Export a grid…", {'E', ctrl | shift}, [&] {
        show_export_dialog(app.workspace.document, app, io::Format::grid,
                           app.file_controller.importer.get_input_paths());
    });
    builder.add_separator();
    builder.add_command("Quit", {'Q', ctrl}, [&] { app.request_quit(); });
}

void add_history_commands(CommandListBuilder& builder, App& app) {
    const platform::Modifiers ctrl = platform::command_modifier;
    model::Document& document = app.workspace.document;
    Command& undo_command = builder.add_command("Undo", {'Z', ctrl}, [&] {
        app.messages.show_status("Undone: " + document.get_undo_name());
        document.undo();
    });
    undo_command.is_enabled = [&] { return !document.get_undo_name().empty(); };
    undo_command.get_label_suffix = [&] { return document.get_undo_name(); };
    undo_command.icon = Icon::undo;
    undo_command.is_repeatable = true;
    Command& redo_command = builder.add_command("Redo", {'Z', ctrl | shift}, [&] {
        app.messages.show_status("Redone: " + document.get_redo_name());
        document.redo();
    });
    redo_command.is_enabled = [&] { return !document.get_redo_name().empty(); };
    redo_command.get_label_suffix = [&] { return document.get_redo_name(); };
    redo_command.alternate_shortcut = {'Y', ctrl};
    redo_command.icon = Icon::redo;
    redo_command.is_repeatable = true;
}

void add_selection_commands(CommandListBuilder& builder, App& app) {
    const platform::Modifiers ctrl = platform::command_modifier;
    model::Clipboard& clipboard = app.editor.clipboard;
    const model::ToolContext tools = app.editor.get_tool_context();
    const auto has_selection = [tools] { return model::has_selection(tools); };
    const auto copy_selection = [tools, &clipboard] { clipboard.copy_selection(tools); };
    const auto delete_selection = [tools] { model::delete_selection(tools); };
    const auto paste_clipboard = [tools, &app] {
        app.editor.clipboard.paste_content(tools, app.mouse.is_hovered()
                                                      ? app.editor.get_pointer_position()
                                                      : app.workspace.camera.center);
    };
    builder.add_command(
        "Cut", {'X', ctrl}, [=] { copy_selection(), delete_selection(); }, has_selection);
    builder.add_command("Copy", {'C', ctrl}, copy_selection, has_selection);
    builder.add_command("Paste", {'V', ctrl}, paste_clipboard,
                        [&clipboard] { return !clipboard.empty(); });
    builder.add_command(
        "Duplicate", {'D', ctrl}, [tools] { model::duplicate_selection(tools); }, has_selection);
    builder.add_command("Delete", {GLFW_KEY_DELETE}, delete_selection, has_selection)
        .alternate_shortcut = {GLFW_KEY_BACKSPACE};
    builder.add_separator();
    builder.add_command("Select all", {'A', ctrl}, [tools] { model::select_all(tools); });
    builder.add_command(
        "Select none", {GLFW_KEY_ESCAPE}, [tools] { model::clear_selection(tools); },
        has_selection);
}

void add_view_commands(CommandListBuilder& builder, App& app) {
    model::Camera& camera = app.workspace.camera;
    const auto add_zoom_command = [&](const char* label, char character, double factor) {
        Command& zoom_command =
            builder.add_command(label, Shortcut::from_character(character), [&camera, factor] {
                camera.zoom_at_point(camera.middle(), factor);
            });
        zoom_command.is_repeatable = true;
    };
    builder.menu = Menu::view;
    for (std::size_t index = 0; index < workspace_labels.size(); ++index) {
        const auto type = WorkspaceType(index);
        builder
            .add_command(std::string(workspace_labels[index]),
                         {GLFW_KEY_1 + int(index), platform::command_modifier},
                         [&app, type] { app.activate_workspace(type); })
            .is_checked = [&app, type] { return app.get_workspace_type() == type; };
    }
    builder.add_separator();
    Command& fit_command =
        builder.add_command("Fit the scene", {GLFW_KEY_HOME}, [&] { app.should_fit_view = true; });
    fit_command.alternate_shortcut = {'0', platform::command_modifier};
    fit_command.icon = Icon::fit_view;
    builder.add_command(
        "Centre on the body", {'O'},
        [&] {
            camera.center = get_shape_center(app.workspace.history.get_world().shape(
                app.workspace.inspection.get_watched_body()));
        },
        [&] { return bool(app.workspace.inspection.get_watched_body()); });
    add_zoom_command("Zoom in", '+', zoom_step);
    builder.commands.back().alternate_shortcut = Shortcut::from_character('=');
    add_zoom_command("Zoom out", '-', 1 / zoom_step);
    builder.add_separator();
    builder
        .add_command("Follow the player", {'O', shift},
                     [&] { app.should_follow_player = !app.should_follow_player; })
        .is_checked = [&] { return app.should_follow_player; };
    builder
        .add_command("Panels", {GLFW_KEY_F9},
                     [&] { app.should_show_panels = !app.should_show_panels; })
        .is_checked = [&] { return app.should_show_panels; };
    builder.add_command("Reset the layout", {}, [&] { app.preferences = {}; });
}

void add_simulation_commands(CommandListBuilder& builder, App& app) {
    model::Workspace& workspace = app.workspace;
    const auto make_rate_scaler = [&](double factor) {
        return [&workspace, factor] {
            workspace.clock.set_time_scale(
                std::clamp(workspace.clock.get_time_scale() * factor, min_playback_rate, 1.0));
        };
    };
    const auto seek_previous_frame = [&] {
        workspace.clock.set_paused(true);
        workspace.history.seek_to_frame(workspace.history.get_current_frame() - 1);
    };
    builder.menu = Menu::simulation;
    builder
        .add_command("Pause", {'P'},
                     [&] { workspace.clock.set_paused(!workspace.clock.is_paused()); })
        .is_checked = [&] { return workspace.clock.is_paused(); };
    builder
        .add_command("Next frame", Shortcut::from_character('.'),
                     [&] { workspace.clock.step_frame(app.get_input()); })
        .is_repeatable = true;
    builder
        .add_command("Previous frame", Shortcut::from_character(','), seek_previous_frame,
                     [&] { return workspace.history.get_current_frame() > 0; })
        .is_repeatable = true;
    builder.add_command("Slower", Shortcut::from_character('['), make_rate_scaler(0.5),
                        [&] { return workspace.clock.get_time_scale() > min_playback_rate; });
    builder.add_command("Faster", Shortcut::from_character(']'), make_rate_scaler(2),
                        [&] { return workspace.clock.get_time_scale() < 1; });
    builder.add_command(
        "Restart", {'R', platform::command_modifier}, [&] { workspace.restart_simulation(); },
        [&] { return workspace.history.get_source().is_interactive(); });
    builder.add_separator();
    builder
        .add_command(
            "Make the probed move", {GLFW_KEY_ENTER}, [&] { app.editor.execute_probe_move(); },
            [&] { return app.inspection.is_probe(); })
        .alternate_shortcut = {GLFW_KEY_KP_ENTER};
}

void add_workspace_commands(CommandListBuilder& builder, App& app, WorkspaceType type) {
    WorkspaceView& view = app.get_view(type);
    model::Editor& editor = app.editor;
    const std::size_t first_index = builder.commands.size();
    builder.menu = Menu::tools;
    for (const model::Tool tool : view.get_tools()) {
        const ToolInfo& info = get_tool_info(tool);
        builder.has_pending_separator = info.starts_group;
        builder.add_command(info.name, info.shortcut, [&editor, tool] { editor.set_tool(tool); })
            .is_checked = [&editor, tool] { return editor.options.tool == tool; };
    }
    std::ranges::move(view.make_commands(), std::back_inserter(builder.commands));
    for (Command& command : std::span(builder.commands).subspan(first_index)) {
        command.workspace = type;
    }
}

} // namespace

std::vector<Command> make_commands(App& app) {
    CommandListBuilder builder;
    add_file_commands(builder, app);
    builder.menu = Menu::edit;
    add_history_commands(builder, app);
    builder.add_separator();
    add_selection_commands(builder, app);
    add_view_commands(builder, app);
    add_simulation_commands(builder, app);
    for (std::size_t index = 0; index < workspace_names.size(); ++index) {
        add_workspace_commands(builder, app, WorkspaceType(index));
    }
    builder.menu = Menu::help;
    builder
        .add_command("Keys and mouse", {GLFW_KEY_F1}, [&] { app.is_shortcut_dialog_open = true; })
        .alternate_shortcut = Shortcut::from_character('?');
    return builder.commands;
}

} // namespace choque::ui
