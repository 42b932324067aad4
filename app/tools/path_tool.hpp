#pragma once

#include "document/bodies/path.hpp"
#include "tools/gesture.hpp"

#include <functional>

// Editing of the selected body's path on the canvas.
namespace choque::model {

/// A draggable point of a path.
struct PathHandle {
    std::size_t waypoint_index = 0; ///< Of the waypoint that dragging moves or inserts.
    Vec2 offset;                    ///< From the body's start, in pixels.
    Vec2 position;                  ///< Pixels.
    bool is_insertion = false;      ///< True for the midpoint of a segment.
};

/// Returns the index of the only selected body, if it can have a path.
[[nodiscard]] std::optional<std::size_t> get_path_body_index(const Workspace& workspace);
/// Returns the handles of the selected body's path: each waypoint after the start, then the
/// midpoint of each segment that is long enough on screen.
[[nodiscard]] std::vector<PathHandle> get_path_handles(ToolContext context);
/// Returns the handle under `point`.
[[nodiscard]] std::optional<PathHandle> find_path_handle_at(ToolContext context, Vec2 point);
/// Begins to drag `handle`.
[[nodiscard]] std::unique_ptr<Gesture>
begin_waypoint_gesture(ToolContext context, const PointerState& pointer, const PathHandle& handle);

/// Applies `mutator` to the path of `body`.
void edit_path(io::SceneBody& body, const std::function<void(Path&)>& mutator);
/// Rounds a waypoint's `offset` to whole tiles if points align to tiles, and otherwise to whole
/// pixels.
[[nodiscard]] Vec2 round_waypoint_offset(ToolContext context, Vec2 offset);

} // namespace choque::model
