#pragma once

#include "simulation/workspace.hpp"

#include <choque/overlay/pen.hpp>

namespace choque::ui {

/// Edits the events that pause the clock.
class BreakpointPage {
public:
    explicit BreakpointPage(model::Workspace& workspace) : workspace_(workspace) {}

    /// Draws the page in the current window.
    void draw_page();
    /// Outlines the tiles that have a breakpoint.
    void draw_tile_breakpoints(const overlay::Pen& pen) const;
    /// Forgets the picked tile.
    void reset_target();

private:
    enum class TargetType : std::uint8_t { body, tile, any };

    void draw_target_selector();
    void draw_breakpoint_list();
    void pick_tile();

    model::Workspace& workspace_;
    TargetType target_type_ = TargetType::body;
    Target tile_; // Empty until a tile is picked.
};

} // namespace choque::ui
