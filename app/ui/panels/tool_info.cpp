#include "ui/panels/tool_info.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <array>

namespace choque::ui {

std::span<const FlipInfo> get_flip_descriptors() {
    static constexpr std::array<FlipInfo, 3> flips{{
        {{.horizontal = true}, "Flip horizontally", 'X', Icon::flip_horizontal},
        {{.vertical = true}, "Flip vertically", 'Y', Icon::flip_vertical},
        {{.horizontal = true, .diagonal = true}, "Rotate clockwise", 'R', Icon::rotate},
    }};
    return flips;
}

const ToolInfo& get_tool_info(model::Tool tool) {
    using model::Tool;
    namespace palette = overlay::palette;
    constexpr platform::Modifiers shift = GLFW_MOD_SHIFT;
    static constexpr auto tools = std::to_array<ToolInfo>({
        {Tool::select,
         "Select",
         {'V'},
         Icon::select,
         "Drag a body: solids stop it, unless you hold Shift. Handles resize it."},
        {Tool::pan,
         "Pan",
         {'H'},
         Icon::pan,
         "Drag the view. The middle button does so with any tool, and the wheel zooms."},
        {Tool::probe,
         "Probe",
         {'Q'},
         Icon::probe,
         "Drag from a body to preview a move. Enter makes it; right-click removes it."},
        {Tool::query,
         "Ray and cast",
         {'T'},
         Icon::query,
         "Drag to cast a ray or a shape, or click to list overlaps. Right-click removes it."},
        {Tool::box,
         "Box",
         {'X'},
         Icon::box,
         "Drag from corner to corner, or click for one the size of a tile.",
         true},
        {Tool::circle,
         "Circle",
         {'C'},
         Icon::circle,
         "Drag from the centre to the rim, or click for one the size of a tile."},
        {Tool::polygon,
         "Polygon",
         {'Y'},
         Icon::polygon,
         "Click each corner of a convex polygon, then the first again, or press Enter."},
        {Tool::segment, "Segment", {'U'}, Icon::segment, "Drag from one end to the other."},
        {Tool::player,
         "Player",
         {'P', shift},
         Icon::player,
         "Click where the player starts.",
         true,
         palette::player},
        {Tool::lift,
         "Lift",
         {'L', shift},
         Icon::lift,
         "Click to add a moving platform, then drag its waypoint.",
         false,
         palette::platform},
        {Tool::crate,
         "Crate",
         {'T', shift},
         Icon::crate,
         "Click to add a box that the player can push.",
         false,
         palette::solid},
        {Tool::coin,
         "Coin",
         {'C', shift},
         Icon::coin,
         "Click to add a trigger that the player collects.",
         false,
         palette::trigger},
        {Tool::brush,
         "Brush",
         {'B'},
         Icon::brush,
         "Paint tiles with the left button, and erase them with the right.",
         true},
        {Tool::eraser, "Eraser", {'E'}, Icon::eraser, "Drag over tiles to erase them."},
        {Tool::line,
         "Line",
         {'L'},
         Icon::line,
         "Drag a line of tiles. The right button erases one."},
        {Tool::rectangle,
         "Rectangle",
         {'R'},
         Icon::rectangle,
         "Drag a rectangle of tiles. The right button erases one."},
        {Tool::fill,
         "Fill",
         {'F'},
         Icon::fill,
         "Click to fill a region within the painted area. The right button erases one."},
        {Tool::picker, "Pick a tile", {'I'}, Icon::picker, "Click a tile to paint with its kind."},
        {Tool::tile_select,
         "Select tiles",
         {'V', shift},
         Icon::tile_select,
         "Drag over tiles to select them. Drag the selection to move it, or with Ctrl to copy it."},
        {Tool::stamp,
         "Stamp",
         {'B', shift},
         Icon::stamp,
         "Paints the selected or pasted tiles. Drag with the right button to copy others."},
    });
    return *std::ranges::find(tools, tool, &ToolInfo::tool);
}

} // namespace choque::ui
