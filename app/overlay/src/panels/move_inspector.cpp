#include <choque/overlay/inspector.hpp>

#include "panels/widgets.hpp"

#include <imgui.h>

#include <algorithm>
#include <format>
#include <utility>

namespace choque::overlay {
namespace {

// Rows wrap and vary in height, so they cannot be clipped by height; long lists are paginated
// instead.
constexpr int rows_per_page = 100;

Color get_stripe_color(const Step& trace_event) {
    switch (trace_event.kind) {
    case StepKind::empty_block:
    case StepKind::skip:
        return palette::tile_edge;
    case StepKind::ground:
        return trace_event.hit ? palette::no_hit : palette::tile_edge;
    case StepKind::cancel:
    case StepKind::snap:
    case StepKind::respond:
    case StepKind::correct:
    case StepKind::carry:
        return palette::correction;
    case StepKind::leg:
    case StepKind::finish:
        return palette::player;
    case StepKind::contact:
        return palette::hit;
    case StepKind::inside:
    case StepKind::crush:
        return palette::fault;
    case StepKind::enter:
    case StepKind::exit:
        return palette::trigger;
    default:
        return trace_event.hit ? palette::hit : palette::no_hit;
    }
}

const char* get_wall_text(const MoveResult& result) {
    if (result.on_left_wall) {
        return result.on_right_wall ? " Between two walls." : " A wall is on the left.";
    }
    return result.on_right_wall ? " A wall is on the right." : "";
}

void show_summary(const Trace& trace, const BodyNameProvider& names) {
    draw_paragraph(explain_move(trace, names));
    const MoveResult& result = trace.result;
    draw_paragraph(std::format("Resolver: {}{}. Centre in cell ({}, {}).{}{} {}", trace.resolver,
                               is_teaching_move(trace) ? ", flawed on purpose" : "",
                               trace.cell.column, trace.cell.row, get_wall_text(result),
                               result.on_ceiling ? " Under a ceiling." : "",
                               explain_ignored_bodies(trace)),
                   palette::secondary_text);
}

// Returns true if `event_index` differs from the previous call's, so that the list should scroll to
// it.
bool has_selection_changed(std::optional<std::size_t> event_index) {
    int& previous_index =
        *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("selected trace event"), -1);
    const int current_index = event_index ? static_cast<int>(*event_index) : -1;
    return std::exchange(previous_index, current_index) != current_index;
}

// Returns the first row of the current page. Draws a page slider if there are several pages.
std::size_t select_page(std::size_t row_count, std::optional<std::size_t> focused_row) {
    const int page_count = (static_cast<int>(row_count) + rows_per_page - 1) / rows_per_page;
    if (page_count <= 1) {
        return 0;
    }
    const ImGuiID key = ImGui::GetID("page number");
    int page = focused_row ? static_cast<int>(*focused_row) / rows_per_page + 1
                           : ImGui::GetStateStorage()->GetInt(key, 1);
    ImGui::SetNextItemWidth(-1);
    ImGui::SliderInt("##page", &page, 1, page_count, "page %d");
    page = std::clamp(page, 1, page_count);
    ImGui::GetStateStorage()->SetInt(key, page);
    return static_cast<std::size_t>(page - 1) * rows_per_page;
}

} // namespace

std::optional<std::size_t> inspect_move(const Trace& trace, std::optional<std::size_t>& event_index,
                                        const BodyNameProvider& names) {
    show_summary(trace, names);
    ImGui::Spacing();
    return inspect_trace_events(trace, event_index, names);
}

std::optional<std::size_t> inspect_trace_events(const Trace& trace,
                                                std::optional<std::size_t>& event_index,
                                                const BodyNameProvider& names) {
    const bool should_scroll = has_selection_changed(event_index);
    const std::size_t first_row =
        select_page(trace.steps.size(), should_scroll ? event_index : std::nullopt);
    std::optional<std::size_t> hovered_index;
    for (std::size_t i = first_row; i < std::min(trace.steps.size(), first_row + rows_per_page);
         ++i) {
        const Step& trace_event = trace.steps[i];
        if (draw_striped_row(static_cast<int>(i), explain_event(trace_event, names),
                             get_stripe_color(trace_event), event_index == i)) {
            event_index = event_index == i ? std::nullopt : std::optional(i);
        }
        if (ImGui::IsItemHovered()) {
            hovered_index = i;
        }
        if (should_scroll && event_index == i && !ImGui::IsItemVisible()) {
            ImGui::SetScrollHereY();
        }
    }
    return hovered_index;
}

void inspect_hits(std::span<const Hit> hits, const BodyNameProvider& names) {
    if (hits.empty()) {
        draw_paragraph("No hit.", palette::no_hit);
    }
    ImGui::PushID("hits");
    const std::size_t first_row = select_page(hits.size(), {});
    for (std::size_t i = first_row; i < std::min(hits.size(), first_row + rows_per_page); ++i) {
        draw_striped_row(static_cast<int>(i), explain_hit(hits[i], names),
                         i == 0 ? palette::hit : palette::tile_edge);
    }
    ImGui::PopID();
}

} // namespace choque::overlay
