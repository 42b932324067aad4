#include "ui/debug/debug_view.hpp"

#include "ui/debug/move_export.hpp"
#include "ui/debug/trace_panel.hpp"
#include "ui/inspector/inspector.hpp"
#include "ui/panels/panels.hpp"
#include "ui/style/widgets.hpp"
#include "ui/timeline/timeline_widgets.hpp"

#include <choque/io/file.hpp>

#include <GLFW/glfw3.h>

#include <array>
#include <format>
#include <utility>

namespace choque::ui {
namespace {

// Together they leave the canvas just over 60% of a 1280 x 720 window.
constexpr PanelOptions side_panel_options{"debug panel", Side::right, 18.4F, 17.5F, false};
constexpr PanelOptions timeline_options{"timeline", Side::bottom, 9.2F, 7.6F, false};

constexpr float min_page_height_em = 11.4F;
constexpr float page_height_fraction = 0.33F;

} // namespace

std::span<const model::Tool> DebugView::get_tools() const {
    using enum model::Tool;
    static constexpr std::array tools{select, pan, probe, query, box, brush, eraser};
    return tools;
}

std::vector<Command> DebugView::make_commands() {
    const auto make_event_command = [this](const char* label, simulation::Direction direction,
                                           Shortcut shortcut, int alternate_key) {
        return Command{
            .menu = Menu::simulation,
            .label = label,
            .shortcut = shortcut,
            .execute = [this, direction] { navigator_.seek_to_adjacent_event(direction); },
            .is_enabled =
                [this, direction] { return navigator_.find_adjacent_event(direction).has_value(); },
            .alternate_shortcut = {alternate_key},
            .has_separator = direction == simulation::Direction::forward,
            .is_repeatable = true};
    };
    return {make_event_command("Next event", simulation::Direction::forward, {GLFW_KEY_F8},
                               GLFW_KEY_PAGE_DOWN),
            make_event_command("Previous event", simulation::Direction::backward,
                               {GLFW_KEY_F8, GLFW_MOD_SHIFT}, GLFW_KEY_PAGE_UP),
            {.menu = Menu::simulation,
             .label = "Save the run…",
             .shortcut = {'S', platform::command_modifier | GLFW_MOD_ALT},
             .execute = [this] { show_save_run_dialog(); },
             .is_enabled = [this] { return workspace_.history.get_last_frame() > 0; }}};
}

void DebugView::draw_panels(Layout& layout) {
    layout.draw_panel(side_panel_options, [this] { draw_side_panel(); });
    layout.draw_panel(timeline_options,
                      [this] { timeline_.draw_panel([this] { draw_run_menu_items(); }); });
    if (counterexample_dialog_) {
        // Saving runs the move again, which throws if the external resolver has failed since.
        const auto draw_dialog = [this] {
            if (!counterexample_dialog_->draw_dialog(dependencies_.services)) {
                counterexample_dialog_.reset();
            }
        };
        if (!dependencies_.messages.run_or_report_error(draw_dialog)) {
            counterexample_dialog_.reset();
        }
    }
    resolver_panel_.draw_dialog();
}

void DebugView::draw_side_panel() {
    PropertyEditor& properties = dependencies_.properties;
    draw_tool_buttons(dependencies_.editor, dependencies_.messages, get_tools(),
                      ImGui::GetContentRegionAvail().x);
    ImGui::SetNextItemWidth(-1);
    draw_resolver_selector(properties, workspace_.history, dependencies_.messages);
    resolver_panel_.draw_selector();
    draw_query_tool_options(properties, dependencies_.editor.options);
    ImGui::Separator();
    draw_trace_panel(dependencies_.file_controller, workspace_);
    // A failure needs the height of the whole panel.
    if (!workspace_.command_resolver.get_failure_message().empty() &&
        workspace_.is_command_selected()) {
        ImGui::BeginChild("##resolver failure");
        resolver_panel_.draw_status();
        ImGui::EndChild();
        return;
    }
    // An unrecorded game is a performance demo and has no moves to inspect.
    const bool is_recorded = workspace_.history.get_game().is_recordable();
    if (is_recorded) {
        draw_page();
        ImGui::Separator();
        draw_move_toolbar();
    }
    ImGui::BeginChild(is_recorded ? "##move" : "##performance");
    resolver_panel_.draw_status();
    if (is_recorded) {
        draw_query_sections(properties, dependencies_.inspection);
        draw_move_section(properties, dependencies_.editor, dependencies_.inspection,
                          dependencies_.messages);
    }
    if (draw_section_header("Scene", !is_recorded)) {
        draw_scene_section();
    }
    if (draw_section_header("Performance", !is_recorded)) {
        dependencies_.performance.draw_page();
    }
    ImGui::EndChild();
}

void DebugView::draw_page() {
    static constexpr std::array<std::string_view, 4> page_names{"Events", "Break", "Compare",
                                                                "Hunt"};
    static constexpr std::array<std::string_view, 4> help_texts{
        "The faults, triggers and crushes of this run.",
        "Pause on a fault, or on a contact, snap, trigger or crush of a body or a tile.",
        "Run the same input through several resolvers at once, as coloured ghosts.",
        "Search the level for moves that the resolver gets wrong."};
    ImGui::SetNextItemWidth(-1);
    if (draw_segmented_control("page", page_names, page_, help_texts)) {
        stop_background_work();
    }
    ImGui::BeginChild(page_names[std::to_underlying(page_)].data(),
                      {0, std::max(from_em(min_page_height_em),
                                   page_height_fraction * ImGui::GetContentRegionAvail().y)});
    switch (page_) {
    case Page::events:
        event_page_.draw_page();
        break;
    case Page::breakpoints:
        breakpoint_page_.draw_page();
        break;
    case Page::compare:
        compare_page_.draw_page();
        break;
    case Page::hunt:
        if (const Catch* counterexample = hunt_page_.draw_page()) {
            dependencies_.messages.run_or_report_error([&] {
                workspace_.command_resolver.set_wait_budget(export_wait_budget);
                counterexample_dialog_.emplace(counterexample->move, hunt_page_.get_resolver());
            });
        }
        break;
    }
    ImGui::EndChild();
}

void DebugView::draw_move_toolbar() {
    InspectionCache& inspection = dependencies_.inspection;
    const Trace* trace = inspection.get_move_trace();
    const std::size_t event_count = trace != nullptr ? trace->steps.size() : 0;
    // Position 0 is the complete move; position i is trace event i - 1.
    const auto event_index = inspection.get_event_index(workspace_.inspection);
    const std::size_t position = event_index ? *event_index + 1 : 0;
    ImGui::AlignTextToFramePadding();
    draw_heading("Move");
    if (event_count > 0) {
        ImGui::SameLine();
        draw_text(position > 0
                      ? std::format("test {} of {}", position, event_count)
                      : std::format("{} {}", event_count, event_count == 1 ? "test" : "tests"),
                  overlay::palette::secondary_text);
    }
    const float menu_width = from_em(3.4F);
    align_right(2 * (ImGui::GetFrameHeight() + from_em(0.15F)) + menu_width);
    const char* help_text = "Steps through this move, with the canvas as it stood at each test.";
    const bool should_step_back =
        draw_playback_button("Previous test", Icon::chevron_left, event_count > 0, "", help_text);
    if (draw_playback_button("Next test", Icon::chevron_right, event_count > 0, "", help_text) ||
        should_step_back) {
        const std::size_t next_position =
            (position + (should_step_back ? event_count : 1)) % (event_count + 1);
        workspace_.clock.set_paused(true);
        inspection.set_event_index(workspace_.inspection, next_position > 0
                                                              ? std::optional(next_position - 1)
                                                              : std::nullopt);
    }
    const World& world = workspace_.history.get_world();
    const bool has_move = trace != nullptr && world.contains(trace->body);
    ImGui::BeginDisabled(!has_move);
    if (draw_button("Keep", menu_width)) {
        workspace_.clock.set_paused(true);
        ImGui::OpenPopup("##keep");
    }
    ImGui::EndDisabled();
    show_tooltip("Keep this move", {}, "Minimizes the move to a small scene or a C++ test.");
    if (ImGui::BeginPopup("##keep")) {
        if (has_move) {
            draw_move_export_items(dependencies_.services, dependencies_.messages, workspace_,
                                   *trace);
        }
        ImGui::EndPopup();
    }
}

void DebugView::draw_scene_section() {
    if (workspace_.history.get_source().is_interactive()) {
        draw_inline_label("Speed");
        ImGui::SetNextItemWidth(from_em(6));
        draw_speed_slider(dependencies_.properties);
        if (can_toggle_gravity(workspace_)) {
            ImGui::SameLine();
            draw_gravity_checkbox(dependencies_.properties);
        }
    }
    draw_scene_caption(workspace_, dependencies_.messages);
}

void DebugView::show_save_run_dialog() {
    dependencies_.services.show_file_dialog(
        {.title = "Save the run as a recording",
         .is_save = true,
         .extensions = {".choque"},
         .default_name = "run.choque",
         .on_selected = [this](const std::filesystem::path& path) {
             simulation::save_recording(workspace_.history, path);
             dependencies_.file_controller.get_recent_files().add_path(path);
             dependencies_.messages.show_status("Saved " + io::path_to_utf8(path));
         }});
}

void DebugView::draw_run_menu_items() {
    FileController& file_controller = dependencies_.file_controller;
    if (ImGui::MenuItem("Save the run…", nullptr, false, workspace_.history.get_last_frame() > 0)) {
        show_save_run_dialog();
    }
    register_widget("Save the run…");
    if (ImGui::MenuItem("Open a recording or a trace…")) {
        file_controller.show_open_dialog();
    }
    const std::vector<std::filesystem::path> paths = dependencies_.run_archive.list_runs();
    if (!paths.empty()) {
        ImGui::Separator();
        draw_text("Earlier runs with faults, newest first", overlay::palette::secondary_text);
    }
    for (std::size_t index = 0; index < paths.size(); ++index) {
        if (draw_list_row(int(index), io::path_to_utf8(paths[index].stem()), "", false)) {
            file_controller.request_open_file(paths[index]);
        }
        register_widget("earlier run");
    }
}

void DebugView::draw_canvas_overlays(const overlay::Pen& pen) { hunt_page_.draw_heat_map(pen); }

void DebugView::draw_canvas_foreground(const overlay::Pen& pen) {
    breakpoint_page_.draw_tile_breakpoints(pen);
    draw_ghost_and_faults(workspace_, pen);
    compare_page_.draw_ghosts(pen);
}

void DebugView::stop_background_work() {
    workspace_.comparison.set_resolvers({});
    hunt_page_.reset_job();
}

void DebugView::on_scene_opened() {
    stop_background_work();
    timeline_.reset_zoom();
    breakpoint_page_.reset_target();
}

void DebugView::on_playback_opened() {
    on_scene_opened();
    page_ = Page::events;
    if (workspace_.clock.is_paused()) {
        navigator_.seek_to_frame(workspace_.history.get_current_frame());
    }
}

void DebugView::on_deactivated() { stop_background_work(); }

} // namespace choque::ui
