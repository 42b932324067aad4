#pragma once

#include "tools/character/jump_arc.hpp"
#include "tools/character/reach_analysis.hpp"
#include "ui/property_editor.hpp"
#include "ui/services.hpp"

#include <choque/overlay/pen.hpp>

namespace choque::ui {

/// The Character page and its overlays: the jump arcs, the path before a change, and reachability.
class CharacterPage {
public:
    CharacterPage(model::Editor& editor, PropertyEditor& properties, Messages& messages,
                  UiServices& services)
        : workspace_(editor.get_tool_context().workspace), editor_(editor), properties_(properties),
          messages_(messages), services_(services), analysis_(workspace_.document) {}

    /// Draws into the current Dear ImGui window.
    void draw_page();
    /// Updates the search, handles a click on its overlay, and draws the overlays. They stay
    /// visible on the other pages.
    void draw_canvas_overlays(const overlay::Pen& pen, bool is_canvas_hovered);
    /// Discards what belongs to the previous scene.
    void on_scene_opened();
    /// Cancels a running search, which restarts when the overlays are next drawn.
    void on_deactivated();

private:
    enum class ArcOrigin : std::uint8_t { off, player, pointer };

    /// Returns the player that the controller moves, or a null ID.
    [[nodiscard]] BodyId find_controlled_player() const;
    void draw_inactive_page();
    void draw_overlay_controls();
    void apply_settings(const CharacterSettings& settings);
    void play_route(RouteId route);
    void handle_canvas_click(bool is_canvas_hovered);
    void draw_jump_arcs(const overlay::Pen& pen, BodyId player, bool is_canvas_hovered);
    void draw_paths(const overlay::Pen& pen, BodyId player);

    model::Workspace& workspace_;
    model::Editor& editor_;
    PropertyEditor& properties_;
    Messages& messages_;
    UiServices& services_;
    model::ReachAnalysis analysis_;
    bool is_reach_enabled_ = false;
    std::optional<Vec2> press_position_; // Of a click on the canvas that is not yet released.

    std::optional<ArcOrigin> arc_origin_; // Unset until the page is first shown.
    std::vector<model::JumpArc> arcs_;
    std::pair<std::uint64_t, Vec2> arc_key_; // The history revision and the start of `arcs_`.

    bool is_tuning_ = false;               // A slider is held, and has changed a value.
    simulation::Trajectory previous_path_; // The player's, before the last change of a value.
    std::optional<int> path_last_frame_;   // If set, the player's path is drawn up to this frame.
};

} // namespace choque::ui
