#include "ui/debug/event_page.hpp"

#include "ui/canvas/inspection_cache.hpp"
#include "ui/style/widgets.hpp"
#include "ui/timeline/timeline.hpp"
#include "ui/timeline/timeline_widgets.hpp"

#include <format>
#include <utility>

namespace choque::ui {
namespace {

using simulation::Direction;
using simulation::EventRun;
using simulation::MarkerKind;

// Indexed by EventCategory.
constexpr std::array category_labels{"Faults", "Triggers", "Crushes"};
constexpr std::array category_markers{MarkerKind::fault, MarkerKind::trigger, MarkerKind::crush};

std::string format_event(const simulation::History& history, const EventRun& run) {
    const std::string body_name = history.get_simulation().get_body_name(run.body);
    if (run.fault) {
        return std::format("{}: {}, {} px", name_of(run.fault->kind), body_name,
                           overlay::format_pixels(run.fault->depth));
    }
    const char* verb = run.type == EventType::crush
                           ? "crushes"
                           : (run.type == EventType::enter ? "enters" : "exits");
    return std::format("{} {} {}", body_name, verb,
                       overlay::format_target(run.target, make_name_provider(history)));
}

std::string format_event_frames(const simulation::History& history, const EventRun& run) {
    return format_frame(history, run.first_frame) +
           (run.last_frame > run.first_frame ? "-" + format_frame(history, run.last_frame) : "");
}

bool draw_filter_toggle(const char* id, const std::string& label, bool is_enabled,
                        overlay::Color color, float width) {
    ImGui::PushStyleColor(ImGuiCol_Button,
                          is_enabled ? theme::control_background : theme::bar_background);
    ImGui::PushStyleColor(
        ImGuiCol_Text,
        is_enabled ? color : overlay::scale_opacity(overlay::palette::secondary_text, 0.6));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    const bool is_clicked = ImGui::Button(std::format("{}###{}", label, id).c_str(), {width, 0});
    ImGui::PopStyleVar();
    ImGui::PopStyleColor(2);
    register_widget("filter", id);
    return is_clicked;
}

} // namespace

void EventPage::draw_filters() {
    const simulation::EventFilter body_filter{.body = navigator_.get_event_filter().body};
    std::array<std::int64_t, category_labels.size()> counts{};
    for (const EventRun& run : history_.get_log().get_events().get_runs()) {
        counts[std::to_underlying(run.get_category())] += body_filter.accepts_run(run) ? 1 : 0;
    }
    const float spacing = from_em(0.15F);
    const float width = (ImGui::GetContentRegionAvail().x - 2 * spacing) / 3;
    for (std::size_t category = 0; category < counts.size(); ++category) {
        if (category > 0) {
            ImGui::SameLine(0, spacing);
        }
        bool& is_listed = navigator_.listed_categories[category];
        const std::string label =
            std::format("{} {}", category_labels[category], format_thousands(counts[category]));
        const overlay::Color color = counts[category] > 0
                                         ? get_marker_color(category_markers[category])
                                         : overlay::palette::secondary_text;
        if (draw_filter_toggle(category_labels[category], label, is_listed, color, width)) {
            is_listed = !is_listed;
        }
        show_tooltip(label, {},
                     is_listed ? "Click to hide these events." : "Click to list these events.");
    }
    draw_checkbox("Watched body only", navigator_.lists_only_watched_body);
    align_right(2 * ImGui::GetFrameHeight() + spacing);
    if (draw_playback_button("Previous event", Icon::chevron_up,
                             navigator_.find_adjacent_event(Direction::backward).has_value(),
                             "Shift+F8")) {
        navigator_.seek_to_adjacent_event(Direction::backward);
    }
    if (draw_playback_button("Next event", Icon::chevron_down,
                             navigator_.find_adjacent_event(Direction::forward).has_value(),
                             "F8")) {
        navigator_.seek_to_adjacent_event(Direction::forward);
    }
    ImGui::NewLine();
}

void EventPage::draw_row(std::size_t index, bool is_current) {
    const EventRun run = history_.get_log().get_events().get_runs()[index];
    const ImVec2 top_left = ImGui::GetCursorScreenPos();
    draw_marker(category_markers[std::to_underlying(run.get_category())],
                {top_left.x + from_em(0.4F), top_left.y + from_em(0.55F)});
    ImGui::SetCursorScreenPos({top_left.x + from_em(1.2F), top_left.y});
    const std::string text = format_event(history_, run);
    const std::string frames_text = format_event_frames(history_, run);
    ImGui::PushStyleColor(ImGuiCol_Header, theme::control_background);
    const bool is_clicked = draw_list_row(int(index), text, frames_text, is_current);
    ImGui::PopStyleColor();
    if (is_clicked) {
        navigator_.seek_to_event(index);
    }
    const simulation::Simulation& simulation = history_.get_simulation();
    const std::string description =
        run.fault ? std::format("{} {}.", simulation.get_body_name(run.body),
                                describe(*run.fault, simulation.get_body_name(run.target.body)))
                  : text;
    show_tooltip((run.last_frame > run.first_frame ? "Frames " : "Frame ") + frames_text, {},
                 description);
}

void EventPage::draw_rows(std::span<const std::size_t> indices) {
    const std::vector<EventRun>& runs = history_.get_log().get_events().get_runs();
    const int frame = history_.get_current_frame();
    const float row_height = ImGui::GetTextLineHeightWithSpacing();
    // The list follows the playhead: the selected event, or else the last one that has started.
    const auto next_row = std::ranges::upper_bound(
        indices, frame, {}, [&](std::size_t index) { return runs[index].first_frame; });
    auto current_row = std::ranges::find(indices, navigator_.get_selected_event_index());
    if (current_row == indices.end() || runs[*current_row].first_frame != frame) {
        current_row = next_row == indices.begin() ? next_row : next_row - 1;
    }
    if (std::exchange(scrolled_index_, *current_row) != *current_row) {
        const float top = float(current_row - indices.begin()) * row_height;
        ImGui::SetScrollY(
            std::max(0.0F, std::min(top, std::max(ImGui::GetScrollY(),
                                                  top + row_height - ImGui::GetWindowHeight()))));
    }
    ImGuiListClipper clipper;
    clipper.Begin(int(indices.size()), row_height);
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            // A click on an earlier row may have ended a gesture, and so truncated the log.
            if (const std::size_t index = indices[row]; index < runs.size()) {
                draw_row(index,
                         runs[index].first_frame <= frame && frame <= runs[index].last_frame);
            }
        }
    }
}

void EventPage::draw_page() {
    draw_filters();
    const std::vector<EventRun>& runs = history_.get_log().get_events().get_runs();
    const simulation::EventFilter filter = navigator_.get_event_filter();
    std::vector<std::size_t> indices;
    for (std::size_t index = 0; index < runs.size(); ++index) {
        if (filter.accepts_run(runs[index])) {
            indices.push_back(index);
        }
    }
    ImGui::BeginChild("##events");
    if (indices.empty()) {
        draw_wrapped_text(runs.empty() ? "No fault, trigger or crush so far. Play with the arrow "
                                         "keys, or open a recording or a trace."
                                       : "The filters hide every event.",
                          overlay::palette::secondary_text);
    } else {
        draw_rows(indices);
    }
    ImGui::EndChild();
}

} // namespace choque::ui
