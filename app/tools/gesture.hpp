#pragma once

#include "document/tiles/brush.hpp"
#include "document/tiles/tile_pattern.hpp"
#include "simulation/workspace.hpp"

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace choque::model {

/// The action of the left mouse button on the canvas.
enum class Tool : std::uint8_t {
    select,
    pan,
    probe,
    query,
    box,
    circle,
    polygon,
    segment,
    player,
    lift,
    crate,
    coin,
    brush,
    eraser,
    line,
    rectangle,
    fill,
    picker,
    tile_select,
    stamp,
};

/// Returns whether `tool` operates on tiles.
constexpr bool is_tile_tool(Tool tool) { return tool >= Tool::brush; }

/// The grid that points snap to.
enum class SnapMode : std::uint8_t { off, pixels, tiles };

/// Tool settings chosen by the user.
struct ToolOptions {
    Tool tool = Tool::select;           ///< The current tool.
    SnapMode snap_mode = SnapMode::off; ///< Applies to shapes.
    Kind kind = Kind::solid;            ///< The kind of new bodies.
    Brush brush;                        ///< What the tile tools paint.
    int brush_size = 1;                 ///< Side length in cells.
    std::size_t map_index = 0;          ///< Index of the tile map to paint.
    io::SceneQuery query;               ///< Template for the next query.
    bool drop_through = false;          ///< Probes and drags pass through one-way surfaces.
    bool shows_spawn_markers = true;    ///< Spawn markers are drawn and can be dragged.
    double pick_radius = 6;     ///< Maximum distance from the pointer to a handle, in window units.
    bool can_edit_level = true; ///< Paths and tile selections can be edited.
    std::optional<CellRange> tile_selection =
        {}; ///< In the active map. Set only while `tool` is tile_select.
    std::optional<TilePattern> stamp = {}; ///< What Tool::stamp paints.
};

/// The mouse position and modifier keys on the canvas.
struct PointerState {
    Vec2 position;                 ///< Pixels.
    bool is_shift_pressed = false; ///< Drags without collision.
    bool is_ctrl_pressed = false;  ///< Adds to the selection. Cmd on macOS.
};

/// The visual feedback for a gesture. All coordinates are in pixels.
struct Preview {
    std::vector<Shape> outlines = {}; ///< The shapes at their requested positions.
    std::optional<Box> area = {};     ///< A marquee, or the cells to be painted.
    std::string label = {};           ///< A size or distance to display next to the pointer.
    std::vector<Shape> fills = {};    ///< The tiles or the body that a click would add.
};

/// One press, drag and release. Any call may throw Error; the gesture then stays active.
class Gesture {
public:
    virtual ~Gesture() = default;

    /// Handles a pointer move.
    virtual void handle_move(const PointerState& pointer) = 0;
    /// Ends the gesture at the position of the last move.
    virtual void handle_release(const PointerState& /*pointer*/) {}
    /// Returns what to draw while the gesture is active.
    [[nodiscard]] virtual Preview get_preview() const { return {}; }
    /// Returns whether the simulation must not advance, for example while a body is dragged.
    [[nodiscard]] virtual bool blocks_simulation() const { return false; }
};

/// The state that gestures operate on.
struct ToolContext {
    Workspace& workspace; ///< The workspace to edit.
    ToolOptions& options; ///< The tool settings.

    /// The tile map that the tools paint and snap to.
    [[nodiscard]] const TileMap& get_active_tile_map() const;
    /// Returns ToolOptions::pick_radius converted to pixels at the current zoom.
    [[nodiscard]] double get_pick_radius() const;
    /// Returns whether `from` and `to` are close enough on screen to count as a click instead of a
    /// drag.
    [[nodiscard]] bool is_click(Vec2 from, Vec2 to) const;
    /// Rounds `displacement` to the pointer's resolution at the current zoom, or to whole pixels if
    /// snapping is on.
    [[nodiscard]] Vec2 round_displacement(Vec2 displacement) const;
    /// Rounds `point` according to ToolOptions::snap_mode.
    [[nodiscard]] Vec2 snap_point(Vec2 point) const;
    /// Returns the position of `point` after a drag by `displacement`. Without snapping, an axis
    /// with zero displacement keeps its exact value.
    [[nodiscard]] Vec2 compute_drag_position(Vec2 point, Vec2 displacement) const;
};

/// Rounds each component of `value` to a multiple of that of `increment`.
[[nodiscard]] Vec2 round_to_multiple(Vec2 value, Vec2 increment);

/// Begins a selection, drag or resize, depending on what is under `pointer`.
[[nodiscard]] std::unique_ptr<Gesture> begin_select_gesture(ToolContext context,
                                                            const PointerState& pointer);
/// Begins to drag the selection, anchored to the body at `index`.
[[nodiscard]] std::unique_ptr<Gesture>
begin_drag_gesture(ToolContext context, const PointerState& pointer, std::size_t index);
/// Begins to draw a box, a circle or a segment.
[[nodiscard]] std::unique_ptr<Gesture> begin_shape_gesture(ToolContext context,
                                                           const PointerState& pointer);
/// Begins to paint tiles, or to erase them if `should_erase`.
[[nodiscard]] std::unique_ptr<Gesture>
begin_paint_gesture(ToolContext context, const PointerState& pointer, bool should_erase);
/// Begins to move the selected tiles if `pointer` is on them, and otherwise to select tiles.
[[nodiscard]] std::unique_ptr<Gesture> begin_tile_selection_gesture(ToolContext context,
                                                                    const PointerState& pointer);
/// Begins to paint the stamp, or to copy tiles to it if `should_capture` or there is none.
[[nodiscard]] std::unique_ptr<Gesture>
begin_stamp_gesture(ToolContext context, const PointerState& pointer, bool should_capture);
/// Returns the preview of `pattern`, centered on `cell` of `map`.
[[nodiscard]] Preview make_stamp_preview(const TilePattern& pattern, const TileMap& map, Cell cell);
/// Begins to edit the probe of the body under `pointer`, or else of the selected body. May return
/// null.
[[nodiscard]] std::unique_ptr<Gesture> begin_probe_gesture(ToolContext context,
                                                           const PointerState& pointer);
/// Begins to define a ray or cast, or to move an endpoint of the existing one.
[[nodiscard]] std::unique_ptr<Gesture> begin_query_gesture(ToolContext context,
                                                           const PointerState& pointer);

/// Returns the index into get_resize_handles of the handle under `point`, if exactly one body is
/// selected.
[[nodiscard]] std::optional<std::size_t> find_handle_at(ToolContext context, Vec2 point);
/// Returns the index of the body whose probe endpoint is under `point`.
[[nodiscard]] std::optional<std::size_t> find_probe_at(ToolContext context, Vec2 point);

} // namespace choque::model
