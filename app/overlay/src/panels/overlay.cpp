#include <choque/overlay/overlay.hpp>

#include "panels/widgets.hpp"

#include <imgui.h>

namespace choque::overlay {

void Overlay::note(const Trace& trace) {
    history_.record_move(trace);
    if (trace.by != Vec2{}) {
        event_index_.reset();
    }
}

void Overlay::draw(const World& world, Camera camera) {
    if (camera.viewport == Box{}) {
        const ImGuiViewport& display = *ImGui::GetMainViewport();
        camera.viewport = {display.Pos.x, display.Pos.y, display.Size.x, display.Size.y};
    }
    pairs_.clear();
    if (shown.contains(OverlayType::overlaps)) {
        world.overlapping_pairs(pairs_);
    }
    overlay::draw(Pen(*ImGui::GetBackgroundDrawList(), camera),
                  {.world = world,
                   .history = &history_,
                   .event_index = event_index_,
                   .hovered_event_index = hovered_event_index_,
                   .pairs = pairs_,
                   .names = names},
                  shown);
}

void Overlay::window(bool* open) {
    const float em = ImGui::GetFontSize();
    ImGui::SetNextWindowSize({em * 22, em * 28}, ImGuiCond_FirstUseEver);
    hovered_event_index_.reset();
    if (ImGui::Begin("Choque", open)) {
        if (ImGui::CollapsingHeader("Overlays")) {
            draw_overlay_toggles(shown);
        }
        if (const Trace* last_move = history_.get_last_move()) {
            hovered_event_index_ = inspect_move(*last_move, event_index_, names);
        } else {
            draw_paragraph("No move yet. Give World::move a trace, and pass it to note().",
                           palette::secondary_text);
        }
    }
    ImGui::End();
}

} // namespace choque::overlay
