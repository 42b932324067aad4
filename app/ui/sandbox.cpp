#include "ui/sandbox.hpp"

#include "document/user_files/directories.hpp"
#include "platform/capture.hpp"
#include "platform/gui.hpp"
#include "ui/app/app.hpp"
#include "ui/style/theme.hpp"
#include "ui/style/widget_map.hpp"

#include <choque/io/file.hpp>

#include <GLFW/glfw3.h>
#include <glad/gl.h>

#include <algorithm>
#include <cstdlib>
#include <thread>

namespace choque::ui {
namespace {

// All in seconds.
constexpr double min_update_interval = 0.015;    // Limits the update rate when vsync is off.
constexpr double event_processing_budget = 0.05; // Maximum time on queued events before presenting.
constexpr double post_event_duration =
    0.6; // Keeps updating after an event, for layout and tooltips.
constexpr double post_event_interval = 0.04;

/// Dear ImGui computes some sizes from the previous pass, so layout needs several to converge.
constexpr int layout_pass_count = 4;

void open_level(App& app, const SandboxOptions& options) {
    if (!options.file_path.empty()) {
        app.file_controller.load_file(options.file_path, options.level_options);
        return;
    }
    const scenes::BuiltInScene* scene = options.scene_name.empty()
                                            ? &scenes::get_built_in_scenes().front()
                                            : scenes::find_built_in_scene(options.scene_name);
    if (scene == nullptr) {
        throw Error("there is no built-in scene named " + options.scene_name);
    }
    app.file_controller.load_built_in_scene(*scene);
}

void initialize_app(App& app, const SandboxOptions& options) {
    app.should_show_panels = options.should_show_panels;
    app.file_controller.trace_options = options.trace_options;
    open_level(app, options);
    if (!options.trace_path.empty()) {
        app.file_controller.load_trace(options.trace_path);
    }
    if (!options.resolver_name.empty()) {
        app.workspace.history.record_resolver(
            simulation::get_resolver_by_name(options.resolver_name));
    }
    if (!options.resolver_command.empty()) {
        app.workspace.use_resolver_command(options.resolver_command);
        app.activate_workspace(WorkspaceType::debug);
    }
    app.activate_workspace(options.workspace.value_or(app.get_workspace_type()));
}

// Waits for the end of a stream, or until it has as many frames as a screenshot needs.
void read_trace_stream(App& app, std::int64_t frame_count) {
    constexpr std::int64_t min_frame_count = 600;
    simulation::TraceSession* trace = app.file_controller.get_trace_session();
    while (trace != nullptr && trace->is_live() && !trace->has_ended() &&
           std::cmp_less(trace->get_frame_count(), std::max(frame_count, min_frame_count))) {
        if (!trace->process_input()) {
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
        }
    }
    app.file_controller.update_trace();
    app.workspace.history.fetch_source_frames();
    if (trace != nullptr && !trace->get_error_message().empty()) {
        throw Error(trace->get_error_message(), ErrorCode::invalid_file);
    }
}

/// Runs an App in a window.
class AppWindow {
public:
    AppWindow(App& app, const platform::WindowOptions& options)
        : app_(app), window_(options), gui_(window_, apply_theme) {}

    void run_event_loop() {
        model::FileWatcher watcher(&glfwPostEmptyEvent);
        double post_event_deadline = 0;
        std::size_t presented_hash = 0;
        while (!app_.should_close()) {
            const double start_time = glfwGetTime();
            const bool has_window_activity =
                window_.consume_redraw_request() || !window_.get_event_queue().empty();
            const bool is_animating = app_.get_idle_timeout() == 0;
            do {
                // Before each batch, so that fast input sees the result of the previous one.
                app_.file_controller.importer.process_pending_changes(watcher);
                update_frame(window_.get_event_queue().pop_batch());
            } while (!window_.get_event_queue().empty() && !app_.should_close() &&
                     glfwGetTime() < start_time + event_processing_budget);
            window_.set_title(app_.get_window_title());

            // Most timer-driven updates produce identical output, so skip rendering if the hash is
            // unchanged.
            const std::size_t content_hash =
                compute_content_hash(has_window_activity || is_animating);
            if (std::exchange(presented_hash, content_hash) != content_hash ||
                has_window_activity || is_animating) {
                render_window();
                window_.swap_buffers();
                post_event_deadline = has_window_activity || is_animating
                                          ? glfwGetTime() + post_event_duration
                                          : post_event_deadline;
            }
            write_widget_map();
            const double now = glfwGetTime();
            const double timeout =
                std::min(app_.get_idle_timeout(),
                         now < post_event_deadline ? post_event_interval : app_.get_idle_timeout());
            window_.wait_for_events(std::max(timeout, min_update_interval) - (now - start_time));
        }
    }

    [[nodiscard]] std::string capture_screenshot(std::int64_t frame_count) {
        update_frame({}); // Fits the view to the initial scene.
        for (std::int64_t frame = 0; frame < frame_count; ++frame) {
            app_.workspace.clock.step_frame({});
        }
        for (int i = 0; i < layout_pass_count; ++i) {
            update_frame({});
        }
        return platform::capture_png(window_.get_framebuffer_size(), [this] { render_window(); });
    }

private:
    void update_frame(std::span<const platform::Event> events) {
        gui_.begin_frame(events);
        if (widget_map_path_ != nullptr) {
            reset_widget_map();
            register_area("pointer", {ImGui::GetMousePos().x, ImGui::GetMousePos().y, 0, 0});
        }
        app_.update_frame(events);
        gui_.end_frame();
    }

    void write_widget_map() {
        if (widget_map_path_ != nullptr && get_widget_map() != written_widget_map_) {
            written_widget_map_ = get_widget_map();
            io::write_file(widget_map_path_, written_widget_map_);
        }
    }

    [[nodiscard]] std::size_t compute_content_hash(bool is_redraw_forced) const {
        return is_redraw_forced ? 0 : gui_.hash_draw_data() ^ app_.workspace.history.get_revision();
    }

    void render_window() {
        const Vec2 framebuffer_size = window_.get_framebuffer_size();
        const Vec2 window_size = window_.get_size();
        if (framebuffer_size.x < 1 || framebuffer_size.y < 1 || window_size.x < 1 ||
            window_size.y < 1) {
            return;
        }
        const ImVec4 clear_color = ImGui::ColorConvertU32ToFloat4(theme::border);
        glViewport(0, 0, int(framebuffer_size.x), int(framebuffer_size.y));
        glClearColor(clear_color.x, clear_color.y, clear_color.z, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        app_.render_canvas(renderer_, {window_size, framebuffer_size, window_.get_scale()});
        gui_.render_draw_data();
    }

    App& app_;
    platform::Window window_;
    platform::Gui gui_;
    render::Renderer renderer_;
    const char* widget_map_path_ = std::getenv("CHOQUE_WIDGET_MAP"); // Set by the window tests.
    std::string written_widget_map_;
};

} // namespace

void run_sandbox(const SandboxOptions& options) {
    App app(model::get_state_directory());
    initialize_app(app, options);
    AppWindow(app, {options.window_size, options.scale}).run_event_loop();
}

void write_screenshot(const SandboxOptions& options, std::int64_t frame_count,
                      const std::filesystem::path& output_path) {
    App app({});
    app.resolver_wait_budget = std::chrono::hours(24); // A silent resolver still times out.
    initialize_app(app, options);
    read_trace_stream(app, frame_count);
    app.workspace.clock.set_paused(true);
    // Ignore the monitor's scale so that screenshots are reproducible.
    const double scale = options.scale.value_or(1);
    AppWindow app_window(
        app, {options.window_size.value_or(platform::default_window_size * scale), scale, false});
    const std::string png = app_window.capture_screenshot(frame_count);
    if (const std::string& message = app.workspace.command_resolver.get_failure_message();
        !message.empty()) {
        throw Error(message, ErrorCode::resolver_failure);
    }
    io::write_file(output_path, png);
}

} // namespace choque::ui
