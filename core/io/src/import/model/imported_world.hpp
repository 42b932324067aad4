#pragma once

#include "import/model/imported_map.hpp"

namespace choque::io {

/// The levels that become one scene.
struct ImportedWorld {
    /// At least one. The first is the selected level, and has the summaries of the file's levels.
    std::vector<ImportedMap> rooms;
    bool is_whole_world = false;  ///< The rooms are at their world positions, even if there is one.
    std::size_t cell_count = 0;   ///< Of all layers of the rooms that add_room() appended.
    std::size_t object_count = 0; ///< Likewise.

    /// Returns whether it is one map that Choque exported.
    [[nodiscard]] bool is_export() const { return !is_whole_world && rooms.front().is_export(); }
    /// Moves the content of `room` by `offset` pixels and appends it. Throws Error if the world
    /// exceeds a limit.
    void add_room(ImportedMap room, Vec2 offset);
};

} // namespace choque::io
