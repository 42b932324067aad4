#include "ui/app/app.hpp"

#include "ui/app/commands.hpp"
#include "ui/canvas/canvas_overlays.hpp"
#include "ui/style/widgets.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <print>

namespace choque::ui {
namespace {

constexpr double max_idle_timeout = 60;           // Seconds.
constexpr double background_poll_interval = 0.25; // For expiring messages and pending backups.
constexpr double follow_margin = 0.25; // Fraction of the view kept on each side of the player.

/// Ignores key repeats so that a held key cannot confirm a dialog. Only Up and Down repeat, for
/// list navigation.
int get_pressed_key(std::span<const platform::Event> events) {
    if (events.empty() || events.front().type != platform::Event::Type::key ||
        !events.front().is_down) {
        return 0;
    }
    const int key = events.front().layout_key;
    return !events.front().is_repeat || key == GLFW_KEY_UP || key == GLFW_KEY_DOWN ? key : 0;
}

BodyId get_first_player(const simulation::History& history) {
    const std::vector<BodyId> players = history.get_scene_instance().get_players();
    return players.empty() ? BodyId{} : players.front();
}

std::optional<Vec2> find_body_center(const World& world, BodyId body) {
    return world.contains(body) ? std::optional(get_shape_center(world.shape(body))) : std::nullopt;
}

} // namespace

App::App(const std::filesystem::path& state_directory)
    : workspace(scenes::make_game),
      file_controller(workspace, editor, messages, *this, state_directory),
      autosave(workspace, messages, file_controller, state_directory),
      run_archive_(workspace.history,
                   state_directory.empty() ? state_directory : state_directory / "runs") {
    commands = make_commands(*this);
    if (!state_directory.empty()) {
        preferences_path_ = state_directory / "layout.json";
        saved_preferences_ = preferences = load_preferences(preferences_path_);
    }
    file_controller.on_opened = [this](SourceType source_type) {
        handle_scene_opened(source_type);
    };
}

void App::handle_scene_opened(SourceType source_type) {
    switch (source_type) {
    case SourceType::scene:
        should_fit_view = !workspace.document.get_scene().view;
        for (std::size_t index = 0; index < workspace_names.size(); ++index) {
            get_view(WorkspaceType(index)).on_scene_opened();
        }
        break;
    case SourceType::file:
        activate_workspace(WorkspaceType::edit);
        edit_view_.on_file_opened();
        break;
    case SourceType::playback:
        activate_workspace(WorkspaceType::debug);
        debug_view_.on_playback_opened();
        break;
    }
}

void App::refresh_inspection() {
    messages.run_or_notify([&] { workspace.sync_simulation(); });
    const auto primary_index = get_view(workspace_type_).should_watch_selection()
                                   ? workspace.selection.get_primary_index()
                                   : std::nullopt;
    const BodyId body = primary_index ? workspace.binding.get_body_id(*primary_index) : BodyId{};
    // A click on a body that the scene lacks watches it and clears the selection.
    const BodyId traced_body = workspace.history.get_traced_body();
    const bool keeps_watched_body = !body && workspace.history.get_world().contains(traced_body) &&
                                    !workspace.binding.find_body_index(traced_body);
    if ((std::exchange(selected_body_, body) != body && !keeps_watched_body) ||
        (editor.has_active_gesture() && !model::is_tile_tool(editor.options.tool))) {
        workspace.inspection.set_watched_body(body);
    }
    inspection.refresh_results(workspace, editor.options.drop_through);
}

void App::update_frame(std::span<const platform::Event> events) {
    idle_timeout_ = max_idle_timeout;
    is_keyboard_captured_ = has_dialog() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    pressed_key_ = get_pressed_key(events);
    editor.options.pick_radius = from_em(0.4F);
    editor.options.can_edit_level = workspace_type_ == WorkspaceType::edit;
    const bool is_learning = workspace_type_ == WorkspaceType::learn && should_show_panels;
    editor.options.shows_spawn_markers = !is_learning;
    // A lesson's faults are intended.
    run_archive_.is_enabled = !is_learning || !workspace.document.is_built_in();

    performance_.measure_phase(PerformanceMonitor::Phase::simulate, [&] { update_simulation(); });
    performance_.measure_phase(PerformanceMonitor::Phase::draw_panels, [&] {
        // Draw panels first so that a field commits its value before a click selects another body.
        refresh_inspection();
        draw_panels();
        draw_dialogs();
        if (const auto key = std::exchange(deferred_key_event_, std::nullopt)) {
            handle_key_press(*key);
        }
        mouse.clear_context_click();
        for (const platform::Event& event : events) {
            handle_event(event);
        }
        if (!editor.has_active_gesture() && !ImGui::IsAnyItemActive()) {
            workspace.document.commit_transaction();
        }
        refresh_inspection();
        mouse.update_hover_state();
        draw_canvas_overlays();
    });
    save_changed_preferences();
    if (std::string message = run_archive_.take_message(); !message.empty()) {
        messages.show_notification(std::move(message));
    }

    if ((!should_close_ && autosave.update_backup(editor.has_active_gesture())) ||
        messages.has_timed_message()) {
        schedule_update(background_poll_interval);
    }
    if (deferred_key_event_ || mouse.get_context_click() ||
        (workspace.clock.has_pending_work(get_input()) && !has_dialog())) {
        schedule_update(0);
    }
}

void App::update_external_programs() {
    constexpr double reply_poll_interval = 0.02; // Seconds.
    const simulation::CommandResolver& resolver = workspace.command_resolver;
    resolver.set_wait_budget(resolver_wait_budget);
    messages.run_or_notify([&] {
        file_controller.update_trace();
        if (workspace.update_external_resolver() &&
            (workspace_type_ != WorkspaceType::debug || !should_show_panels)) {
            messages.show_notification(resolver.get_failure_message());
        }
    });
    if (resolver.is_waiting()) {
        schedule_update(reply_poll_interval);
    } else if (workspace.history.is_seeking()) {
        schedule_update(0);
    } else if (!resolver.get_command().empty()) {
        schedule_update(background_poll_interval);
    }
}

void App::update_simulation() {
    update_external_programs();
    const bool is_running = workspace.clock.has_pending_work(get_input()) &&
                            !editor.blocks_simulation() && !has_dialog() &&
                            !workspace.command_resolver.is_waiting();
    // Idle time does not count toward simulation time.
    const double seconds = was_running_ ? ImGui::GetIO().DeltaTime : 0;
    was_running_ = is_running;
    if (is_running) {
        advance_simulation(seconds);
    }
}

void App::advance_simulation(double seconds) {
    const std::int64_t initial_tick_count = workspace.history.get_scene_instance().get_tick_count();
    const BodyId player = get_first_player(workspace.history);
    const BodyId watched_body = workspace.inspection.get_watched_body();
    const auto previous_player_position = find_body_center(workspace.history.get_world(), player);
    const auto previous_watched_position =
        find_body_center(workspace.history.get_world(), watched_body);
    messages.run_or_notify([&] { workspace.clock.advance_time(seconds, get_input()); });
    has_unprocessed_key_press_ =
        has_unprocessed_key_press_ &&
        workspace.history.get_scene_instance().get_tick_count() == initial_tick_count;

    const auto position = find_body_center(workspace.history.get_world(), player);
    // Switch the overlays to the controlled player, even if it is fully blocked, unless the watched
    // body is also moving.
    if (position && get_input().is_any_key_pressed() &&
        workspace.history.get_scene_instance().get_tick_count() != initial_tick_count &&
        find_body_center(workspace.history.get_world(), watched_body) ==
            previous_watched_position) {
        workspace.inspection.set_watched_body(player);
    }
    if (!position || position == previous_player_position) {
        return;
    }
    if (const auto level_bounds = workspace.compute_tile_bounds();
        level_bounds && should_follow_player && workspace.camera.viewport.w > 0 &&
        !editor.has_active_gesture()) {
        workspace.camera.keep_point_in_view(*position, *level_bounds, follow_margin);
    }
}

void App::render_canvas(render::Renderer& renderer, const render::Surface& surface) {
    render::Highlights emphasis{
        .player = get_first_player(workspace.history),
        .pairs = performance_.get_overlapping_pairs(workspace.history.get_world(),
                                                    workspace.history.get_revision())};
    if (!workspace.document.get_scene().game.empty() &&
        workspace.history.get_game().is_recordable()) {
        emphasis.override_color = [this](BodyId body, overlay::Color base_color) {
            return apply_tint(base_color, workspace.history.get_game().get_tint(
                                              workspace.history.get_scene_instance(), body));
        };
    }
    renderer.draw_world(
        workspace.history.get_world(), workspace.camera, surface, emphasis,
        file_controller.importer.art.collect_sprites(renderer, workspace.camera.visible()));
    performance_.add_phase_time(PerformanceMonitor::Phase::fill_buffers,
                                renderer.get_batch_build_seconds());
    performance_.end_frame();
}

std::string App::get_window_title() const {
    return std::string(workspace.document.is_modified() && !workspace.document.is_built_in() ? "*"
                                                                                             : "")
               .append(file_controller.get_display_name()) +
           " - Choque";
}

bool App::has_dialog() const {
    return messages.has_error() || file_controller.is_prompt_open() ||
           file_controller.importer.is_role_dialog_open() || file_dialog_.is_open() ||
           is_shortcut_dialog_open;
}

void App::run_command(const Command& command) {
    messages.run_or_notify([&] {
        if (command.menu != Menu::view) {
            editor.handle_release();
        }
        command.execute();
        workspace.sync_simulation();
    });
}

void App::request_quit() {
    file_controller.confirm_unsaved_changes([this] {
        autosave.delete_backup();
        run_archive_.archive_current_run();
        if (const std::string message = run_archive_.take_message(); !message.empty()) {
            std::println(stderr, "{}", message);
        }
        should_close_ = true;
    });
}

simulation::Input App::get_input() const {
    simulation::Input input = keyboard_state_.get_input();
    if (mouse.is_hovered()) {
        input.pointer_position = editor.get_pointer_position();
    }
    return input;
}

void App::report_error(std::string message) { messages.report_error(std::move(message)); }

void App::show_file_dialog(FileRequest request) {
    file_dialog_.open_dialog(std::move(request), file_controller.get_source_path());
}

void App::confirm_unsaved_changes(std::function<void()> callback) {
    file_controller.confirm_unsaved_changes(std::move(callback));
}

void App::reload_scene(io::Scene scene) {
    editor.cancel_gesture();
    workspace.reload_scene(std::move(scene));
}

void App::show_scene(io::Scene scene, std::filesystem::path path) {
    const bool was_command_selected = workspace.is_command_selected();
    file_controller.show_scene(std::move(scene), std::move(path));
    if (was_command_selected) {
        workspace.history.record_resolver(workspace.command_resolver);
    }
}

} // namespace choque::ui
