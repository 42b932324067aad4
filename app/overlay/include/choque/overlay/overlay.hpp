#pragma once

#include <choque/overlay/draw.hpp>
#include <choque/overlay/inspector.hpp>

namespace choque::overlay {

/// The overlays and the inspector in one object, for a game that has a Dear ImGui frame.
class Overlay {
public:
    OverlaySet shown = make_default_overlays(); ///< The enabled overlays.
    BodyNameProvider names;                     ///< Supplies body names.

    /// Records a move. Call it after each World::move that was given a trace.
    void note(const Trace& trace);
    /// Clears the move history, for example after a level change.
    void clear() { history_.clear(); }
    /// Draws over the game and under ImGui's windows. An empty viewport means the whole display.
    void draw(const World& world, Camera camera);
    /// Shows a window with the toggles and the inspector; `open` is as in ImGui::Begin.
    void window(bool* open = nullptr);

private:
    // Enables outlines, because a game's graphics seldom match its collision geometry.
    static constexpr OverlaySet make_default_overlays() {
        OverlaySet overlays = default_overlays;
        overlays.set_enabled(OverlayType::outlines, true);
        return overlays;
    }

    History history_;
    std::vector<BodyPair> pairs_;
    std::optional<std::size_t> event_index_;
    std::optional<std::size_t> hovered_event_index_;
};

} // namespace choque::overlay
