#include "ui/debug/trace_panel.hpp"

#include "ui/style/widgets.hpp"

namespace choque::ui {

void draw_trace_panel(FileController& file_controller, model::Workspace& workspace) {
    simulation::TraceSession* trace = file_controller.get_trace_session();
    if (trace == nullptr) {
        return;
    }
    const std::string summary = trace->format_summary();
    const char* state_text = trace->has_ended() ? "Ended. " : (trace->is_live() ? "Live. " : "");
    draw_wrapped_text(state_text + summary + ".", overlay::palette::secondary_text);
    register_widget("trace summary", summary);
    if (!trace->get_error_message().empty()) {
        draw_wrapped_text(trace->get_error_message(), theme::warning);
        register_widget("trace error");
    }
    if (const std::optional<io::TraceOptions> options = trace->get_suggested_options()) {
        const std::string text = io::format_trace_options(*options);
        draw_wrapped_text("Another convention explains this trace far better: " +
                              (text.empty() ? "none of the trace options" : text),
                          theme::warning);
        if (draw_button("Use this convention", -1)) {
            trace->set_options(*options);
        }
    }
    if (trace->is_outdated(workspace) && !trace->should_show_frames(workspace)) {
        if (draw_button("Show the newest rows", -1)) {
            file_controller.request_newest_trace_rows();
        }
    } else if (trace->is_live() && !trace->has_ended() &&
               workspace.history.get_source().is_live() && !workspace.clock.is_following_source() &&
               draw_button("Follow the game", -1)) {
        workspace.history.seek_to_frame(workspace.history.get_last_logged_frame());
        workspace.clock.follow_source();
    }
    ImGui::Separator();
}

} // namespace choque::ui
