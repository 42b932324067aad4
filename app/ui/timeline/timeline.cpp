#include "ui/timeline/timeline.hpp"

#include "ui/style/widgets.hpp"
#include "ui/timeline/timeline_widgets.hpp"

#include <cmath>
#include <format>

namespace choque::ui {
namespace {

constexpr std::array<std::string_view, 7> rate_names{"1×",   "1/2",  "1/4", "1/8",
                                                     "1/16", "1/32", "1/64"};
constexpr float run_menu_width_em = 5.6F;
constexpr float clear_ghost_width_em = 6;

void draw_rate_selector(simulation::Clock& clock) {
    const auto rate_index =
        std::size_t(std::clamp(-std::log2(clock.get_time_scale()), 0.0, rate_names.size() - 1.0));
    ImGui::SetNextItemWidth(from_em(4.4F));
    if (const std::size_t selected_index = draw_combo_box("##rate", rate_names, rate_index);
        selected_index != rate_index) {
        clock.set_time_scale(std::ldexp(1.0, -int(selected_index)));
    }
    show_tooltip("Slow motion", "[  ]");
}

std::string format_frame_fault(const simulation::History& history) {
    const int frame = history.get_current_frame();
    const auto [fault, end] =
        simulation::find_frame_range(history.get_log().get_faults(), frame, frame);
    if (fault == end) {
        return {};
    }
    const simulation::Simulation& simulation = history.get_simulation();
    return std::format("{}: {} {}", name_of(fault->fault.kind),
                       simulation.get_body_name(fault->body),
                       describe(fault->fault, simulation.get_body_name(fault->fault.target.body)));
}

std::string format_history_hint(const simulation::History& history) {
    if (history.get_last_logged_frame() < history.get_last_frame()) {
        return std::format("Simulating the later frames: {}%",
                           100LL * history.get_last_logged_frame() / history.get_last_frame());
    }
    if (history.get_current_frame() < history.get_last_frame()) {
        return "Edit anything here, and the later frames run again.";
    }
    return history.get_last_frame() == 0 ? "Everything that you play is recorded here." : "";
}

} // namespace

bool draw_playback_button(const char* title, Icon icon, bool is_enabled, const char* shortcut_text,
                          const char* help_text, bool is_selected) {
    ImGui::BeginDisabled(!is_enabled);
    const bool is_clicked = draw_icon_button(title, icon, is_selected);
    ImGui::EndDisabled();
    show_tooltip(title, shortcut_text, help_text);
    ImGui::SameLine(0, from_em(0.15F));
    return is_clicked;
}

void Timeline::draw_playback_controls() {
    const simulation::History& history = workspace_.history;
    simulation::Clock& clock = workspace_.clock;
    const int frame = history.get_current_frame();
    const int last_frame = history.get_last_frame();
    if (draw_playback_button("First frame", Icon::seek_start, frame > 0)) {
        navigator_.seek_to_frame(0);
    }
    if (draw_playback_button("Previous frame", Icon::step_back, frame > 0, ",")) {
        navigator_.seek_to_frame(frame - 1);
    }
    if (draw_playback_button(clock.is_paused() ? "Play" : "Pause",
                             clock.is_paused() ? Icon::play : Icon::pause, true, "P", "",
                             clock.is_paused())) {
        clock.set_paused(!clock.is_paused());
    }
    if (draw_playback_button("Next frame", Icon::step_forward,
                             frame < last_frame || history.get_source().is_interactive(), ".")) {
        clock.step_frame({});
    }
    if (draw_playback_button("Last frame", Icon::seek_end, frame < last_frame)) {
        navigator_.seek_to_frame(last_frame);
    }
    if (draw_playback_button("Loop", Icon::loop, last_frame > 0, "",
                             "Repeats all frames. Drag on the timeline with Shift, or with the "
                             "right button, to repeat a few.",
                             clock.get_loop_range().has_value())) {
        clock.set_loop_range(clock.get_loop_range() ? std::nullopt
                                                    : std::optional(std::pair(0, last_frame)));
        clock.set_paused(!clock.get_loop_range());
    }
    draw_rate_selector(clock);
}

void Timeline::draw_frame_status(float width) const {
    const simulation::History& history = workspace_.history;
    const ImVec2 top_left = ImGui::GetCursorScreenPos();
    const std::string frame_text =
        std::format("Frame {} of {}", format_frame(history, history.get_current_frame()),
                    format_frame(history, history.get_last_frame()));
    ImGui::PushClipRect(top_left, {top_left.x + width, top_left.y + ImGui::GetFrameHeight()}, true);
    ImGui::AlignTextToFramePadding();
    draw_text(frame_text);
    register_widget(frame_text);
    ImGui::SameLine(0, from_em());
    const std::string fault_text = format_frame_fault(history);
    const std::string text = fault_text.empty() ? format_history_hint(history) : fault_text;
    // The Move section also shows a fault, so a narrow window omits it here.
    if (ImGui::GetCursorScreenPos().x + ImGui::CalcTextSize(text.c_str()).x < top_left.x + width) {
        draw_text(text,
                  fault_text.empty() ? overlay::palette::secondary_text : overlay::palette::fault);
    }
    ImGui::PopClipRect();
    ImGui::SetCursorScreenPos({top_left.x + width, top_left.y});
}

void Timeline::draw_panel(const std::function<void()>& draw_run_menu_items) {
    simulation::History& history = workspace_.history;
    draw_playback_controls();
    ImGui::SameLine(0, from_em(0.8F));
    if (!history.get_game().is_recordable()) {
        draw_text("This scene is too large to record.", overlay::palette::secondary_text);
        return;
    }
    const bool has_ghost = !history.get_previous_trajectories().empty();
    const float buttons_width =
        from_em(run_menu_width_em) +
        (has_ghost ? from_em(clear_ghost_width_em) + ImGui::GetStyle().ItemSpacing.x : 0);
    draw_frame_status(std::max(ImGui::GetContentRegionAvail().x - buttons_width, 1.0F));
    if (has_ghost) {
        if (draw_button("Clear ghost", from_em(clear_ghost_width_em))) {
            history.clear_previous_trajectories();
        }
        show_tooltip("Hide the path from before the edit");
        ImGui::SameLine();
    }
    if (draw_button("Recording", from_em(run_menu_width_em))) {
        ImGui::OpenPopup("##run");
    }
    show_tooltip("Save or reopen a run");
    if (ImGui::BeginPopup("##run")) {
        draw_run_menu_items();
        ImGui::EndPopup();
    }
    track_.draw_track(workspace_, navigator_);
}

std::string format_thousands(std::int64_t number) {
    std::string digits = std::to_string(number);
    for (auto offset = std::ssize(digits) - 3; offset > (number < 0 ? 1 : 0); offset -= 3) {
        digits.insert(digits.begin() + offset, ',');
    }
    return digits;
}

std::string format_frame(const simulation::History& history, int frame) {
    return format_thousands(history.get_source().get_frame_label(frame));
}

} // namespace choque::ui
