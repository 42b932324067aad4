#pragma once

#include "document/bodies/prefabs.hpp"
#include "tools/gesture.hpp"
#include "tools/selection_edits.hpp"

namespace choque::model {

/// A mouse button.
enum class PointerButton : std::uint8_t { left, right };

/// Converts mouse input to edits with the current tool, one undo step per gesture. Calls may throw
/// Error for an edit that exceeds a limit; that edit then changes nothing.
class Editor {
public:
    ToolOptions options; ///< Tool settings chosen by the user.
    Clipboard clipboard; ///< The copied bodies or tiles.

    explicit Editor(Workspace& workspace) : workspace_(workspace) {}

    /// Returns a ToolContext that refers to the workspace and `options`.
    [[nodiscard]] ToolContext get_tool_context() { return {workspace_, options}; }
    /// Ends the active gesture and selects `tool`. Selected tiles become the stamp of Tool::stamp.
    void set_tool(Tool tool);
    /// Returns whether the current tool handles `button`. If not, the canvas uses it to pan.
    [[nodiscard]] bool handles_button(PointerButton button) const;

    /// Begins a gesture, unless one is active.
    void handle_press(PointerState pointer, PointerButton button);
    /// Updates the pointer position and any active gesture. The caller must call
    /// Workspace::sync_simulation, because many moves can arrive per rendered frame.
    void handle_move(PointerState pointer);
    /// Ends the active gesture, if any, at the last pointer position.
    void handle_release();
    /// Cancels the active gesture or the unfinished polygon. Returns whether there was one.
    bool cancel_gesture();
    /// Adds a polygon body from the vertices so far, if their hull has at least 3 vertices.
    void finish_polygon();

    /// Executes the watched body's probe as a move.
    void execute_probe_move();
    /// Removes the watched body's probe.
    void remove_probe();
    /// Removes the scene's query.
    void remove_query();

    /// Returns whether a gesture is active.
    [[nodiscard]] bool has_active_gesture() const { return gesture_ != nullptr; }
    /// Returns whether the simulation must not advance during the active gesture.
    [[nodiscard]] bool blocks_simulation() const {
        return has_active_gesture() && gesture_->blocks_simulation();
    }
    /// Returns the last pointer position, in pixels.
    [[nodiscard]] Vec2 get_pointer_position() const { return pointer_.position; }
    /// Returns the vertices of the unfinished polygon, in pixels.
    [[nodiscard]] const std::vector<Vec2>& get_polygon_vertices() const {
        return polygon_vertices_;
    }
    /// Returns the preview of the active gesture, or of the effect of a press.
    [[nodiscard]] Preview get_preview();

private:
    [[nodiscard]] std::unique_ptr<Gesture> begin_gesture(PointerButton button);
    void add_polygon_vertex();
    void pick_tile();
    void place_tool_prefab(Prefab prefab);

    Workspace& workspace_;
    PointerState pointer_;
    std::unique_ptr<Gesture> gesture_;
    std::vector<Vec2> polygon_vertices_;
};

} // namespace choque::model
