#include "ui/debug/breakpoint_page.hpp"

#include "ui/canvas/inspection_cache.hpp"
#include "ui/panels/panels.hpp"
#include "ui/style/widgets.hpp"

#include <format>
#include <utility>

namespace choque::ui {
namespace {

void draw_breakpoint_checkbox(const char* label, std::vector<simulation::Breakpoint>& breakpoints,
                              const simulation::Breakpoint& breakpoint) {
    bool is_enabled = std::ranges::contains(breakpoints, breakpoint);
    if (!draw_checkbox(label, is_enabled)) {
        return;
    }
    if (is_enabled) {
        breakpoints.push_back(breakpoint);
    } else {
        std::erase(breakpoints, breakpoint);
    }
}

} // namespace

void BreakpointPage::draw_page() {
    std::vector<simulation::Breakpoint>& breakpoints = workspace_.clock.breakpoints.entries;
    draw_inline_label("Pause on");
    draw_breakpoint_checkbox("any fault", breakpoints, {simulation::MarkerKind::fault});
    draw_inline_label("Events of");
    draw_target_selector();
    if (target_type_ == TargetType::tile && !tile_.is_tile()) {
        draw_text("Click a tile on the canvas.", theme::warning);
        pick_tile();
        return;
    }
    const Target target = std::array{Target{.body = workspace_.inspection.get_watched_body()},
                                     tile_, Target{}}[std::to_underlying(target_type_)];
    for (std::size_t kind = 0; kind < std::to_underlying(simulation::MarkerKind::fault); ++kind) {
        if (kind % 2 == 1) {
            ImGui::SameLine(from_em(7));
        }
        draw_breakpoint_checkbox(simulation::marker_names[kind], breakpoints,
                                 {simulation::MarkerKind(kind), target});
    }
    draw_breakpoint_list();
}

void BreakpointPage::draw_breakpoint_list() {
    std::vector<simulation::Breakpoint>& breakpoints = workspace_.clock.breakpoints.entries;
    for (std::size_t index = 0; index < breakpoints.size(); ++index) {
        const Target& target = breakpoints[index].target_filter;
        const char* kind_name =
            simulation::marker_names[std::to_underlying(breakpoints[index].kind)];
        const std::string text =
            target == Target{} ? std::format("any {}", kind_name)
                               : std::format("{} of {}", kind_name,
                                             overlay::format_target(
                                                 target, make_name_provider(workspace_.history)));
        if (draw_list_row(int(index), text, "", false, Icon::remove)) {
            breakpoints.erase(breakpoints.begin() + std::ptrdiff_t(index));
        }
        show_tooltip("Remove the breakpoint");
    }
}

void BreakpointPage::draw_target_selector() {
    const BodyId body = workspace_.inspection.get_watched_body();
    const std::array<std::string, 3> names{
        body ? workspace_.history.get_simulation().get_body_name(body) : "any body",
        tile_.is_tile() ? overlay::format_target(tile_) : "a tile", "anything"};
    const std::array<std::string_view, 4> choices{names[0], names[1], names[2], "another tile"};
    ImGui::SetNextItemWidth(-1);
    const std::size_t selected_index =
        draw_combo_box("##target", std::span(choices).first(tile_.is_tile() ? 4 : 3),
                       std::to_underlying(target_type_));
    show_tooltip("The target of the breakpoints below", {},
                 "Select a body on the canvas to set its own.");
    target_type_ = selected_index < names.size() ? TargetType(selected_index) : TargetType::tile;
    tile_ = selected_index < names.size() ? tile_ : Target{};
}

void BreakpointPage::reset_target() {
    target_type_ = TargetType::body;
    tile_ = {};
}

// A transparent window over the canvas captures the click so that the active tool does not receive
// it.
void BreakpointPage::pick_tile() {
    const model::Camera& camera = workspace_.camera;
    const World& world = workspace_.history.get_world();
    begin_panel("##tile picker", camera.viewport, 0, ImGuiWindowFlags_NoScrollbar);
    if (ImGui::IsWindowHovered()) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    }
    if (ImGui::IsWindowHovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        const Vec2 point = camera.to_world({ImGui::GetMousePos().x, ImGui::GetMousePos().y});
        for (std::size_t map_index = 0; map_index < world.tile_maps().size() &&
                                        problem_with(Circle{point.x, point.y, 1}) == nullptr;
             ++map_index) {
            const Cell cell = world.tiles(map_index).cell_at(point);
            if (world.tiles(map_index).at(cell) != empty_tile) {
                tile_ = {.cell = cell, .map = std::uint16_t(map_index), .tile = solid_tile};
            }
        }
        target_type_ = tile_.is_tile() ? TargetType::tile : TargetType::body;
    }
    ImGui::End();
}

void BreakpointPage::draw_tile_breakpoints(const overlay::Pen& pen) const {
    const World& world = workspace_.history.get_world();
    for (const simulation::Breakpoint& breakpoint : workspace_.clock.breakpoints.entries) {
        const Target& tile = breakpoint.target_filter;
        if (tile.is_tile() && tile.map < world.tile_maps().size()) {
            const Box box = world.tiles(tile.map).cell_box(tile.cell);
            pen.outline(box, {theme::warning, 2});
            pen.dot(get_shape_center(box), theme::warning, 4);
        }
    }
}

} // namespace choque::ui
