#pragma once

#include "tools/gesture.hpp"
#include "ui/commands/command.hpp"
#include "ui/layout/layout.hpp"

#include <choque/overlay/layers.hpp>
#include <choque/overlay/pen.hpp>

#include <optional>
#include <span>
#include <vector>

namespace choque::ui {

/// The panels, tools and commands of one workspace. App draws the menu bar and the canvas.
class WorkspaceView {
public:
    virtual ~WorkspaceView() = default;

    /// Draws the panels. At 1280 x 720 they must leave 60% of the window to the canvas.
    virtual void draw_panels(Layout& layout) = 0;
    /// Draws on the canvas, below the collision overlays. Also called while the panels are hidden.
    virtual void draw_canvas_overlays(const overlay::Pen& /*pen*/) {}
    /// Like draw_canvas_overlays(), above the collision overlays.
    virtual void draw_canvas_foreground(const overlay::Pen& /*pen*/) {}
    /// Returns the available tools, which must include Tool::select and Tool::brush.
    [[nodiscard]] virtual std::span<const model::Tool> get_tools() const = 0;
    /// Returns the commands that exist only in this workspace. Called once.
    [[nodiscard]] virtual std::vector<Command> make_commands() { return {}; }
    /// If false, App shows status messages on the canvas.
    [[nodiscard]] virtual bool has_status_bar() const { return false; }
    /// Returns the area to keep fitted to the canvas, in pixels. If unset, the whole scene is
    /// fitted once.
    [[nodiscard]] virtual std::optional<Box> get_view_area() const { return std::nullopt; }
    /// Returns the overlays to draw, given those that the user enabled.
    [[nodiscard]] virtual overlay::OverlaySet
    filter_overlays(overlay::OverlaySet enabled_overlays) const {
        return enabled_overlays;
    }
    /// If false, the overlays stay on the player while another body is selected.
    [[nodiscard]] virtual bool should_watch_selection() const { return true; }

    /// Called on every workspace after the scene is replaced.
    virtual void on_scene_opened() {}
    /// Called when the user switches to another workspace.
    virtual void on_deactivated() {}
};

} // namespace choque::ui
