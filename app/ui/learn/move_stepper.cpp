#include "ui/learn/move_stepper.hpp"

#include "ui/learn/listing_widget.hpp"
#include "ui/style/widgets.hpp"

#include <choque/overlay/inspector.hpp>

#include <algorithm>
#include <format>

namespace choque::ui {

void MoveStepper::step_by(int offset) {
    if (!has_move()) {
        return;
    }
    const auto event_count = std::ssize(inspection_.get_move_trace()->steps);
    const auto index =
        std::ptrdiff_t(inspection_.get_event_index(workspace_.inspection).value_or(event_count));
    const auto next_index = (index + offset + event_count + 1) % (event_count + 1);
    select_event(next_index == event_count ? std::nullopt : std::optional<std::size_t>(next_index));
}

void MoveStepper::select_event(std::optional<std::size_t> event_index) {
    inspection_.set_event_index(workspace_.inspection, event_index);
}

void MoveStepper::draw_step_buttons(const Trace& trace) {
    if (draw_icon_button("previous trace event", Icon::chevron_left)) {
        step_back();
    }
    show_tooltip("Previous trace event", "Shift+T");
    ImGui::SameLine();
    if (draw_button("Step", from_em(4))) {
        step_forward();
    }
    show_tooltip("Next trace event", "T", "Runs the listing one test at a time.");
    ImGui::SameLine();
    const std::optional<std::size_t> event_index =
        inspection_.get_event_index(workspace_.inspection);
    draw_text(event_index ? std::format("Event {} of {}", *event_index + 1, trace.steps.size())
                          : std::format("{} trace events", trace.steps.size()),
              overlay::palette::secondary_text);
    if (event_index) {
        align_right(from_em(6));
        if (draw_button("Whole move", from_em(6))) {
            select_event(std::nullopt);
        }
    }
}

void MoveStepper::draw_steps() {
    const Trace& trace = *inspection_.get_move_trace();
    const overlay::BodyNameProvider names = make_name_provider(workspace_.history);
    draw_step_buttons(trace);
    std::optional<std::size_t> event_index = inspection_.get_event_index(workspace_.inspection);
    draw_listing(scenes::make_move_listing(trace, event_index, names));
    // The sentences scroll by themselves, so that following the selected one keeps the listing
    // visible.
    ImGui::BeginChild("sentences", {0, std::max(ImGui::GetContentRegionAvail().y, from_em(4))});
    if (overlay::is_teaching_move(trace) && workspace_.history.get_world().body_count() > 1) {
        draw_wrapped_text(overlay::explain_ignored_bodies(trace), overlay::palette::secondary_text);
    }
    inspection_.hovered_event_index = overlay::inspect_trace_events(trace, event_index, names);
    select_event(event_index);
    ImGui::EndChild();
}

} // namespace choque::ui
