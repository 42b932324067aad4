#pragma once

#include "tools/gesture.hpp"

#include <variant>

// The commands of the Edit menu. They apply to the selected tiles if there are any, and otherwise
// to the selected bodies.
namespace choque::model {

/// True if tiles or bodies are selected.
[[nodiscard]] bool has_selection(ToolContext context);
/// Selects all tiles of the active map with a tile tool, and otherwise all bodies.
void select_all(ToolContext context);
/// Deselects all tiles and bodies.
void clear_selection(ToolContext context);
/// Removes the selection from the scene.
void delete_selection(ToolContext context);
/// Adds a copy next to the selection, and selects the copy.
void duplicate_selection(ToolContext context);
/// Reflects the selected tiles in place, else the stamp if that is the current tool, else the
/// brush.
void flip_tiles(ToolContext context, Flip flip);

/// Holds the last copied bodies or tiles.
class Clipboard {
public:
    /// True until something is copied.
    [[nodiscard]] bool empty() const { return std::holds_alternative<std::monostate>(content_); }
    /// Copies the selection.
    void copy_selection(ToolContext context);
    /// Adds the bodies at `position` (pixels), or selects the Stamp tool with the tiles.
    void paste_content(ToolContext context, Vec2 position) const;

private:
    std::variant<std::monostate, std::vector<io::SceneBody>, TilePattern> content_;
};

} // namespace choque::model
