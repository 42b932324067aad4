#pragma once

#include "ui/layout/layout.hpp"
#include "ui/layout/workspace_type.hpp"

#include <choque/overlay/layers.hpp>

#include <filesystem>

namespace choque::ui {

/// Returns the overlays of each workspace on first launch.
[[nodiscard]] std::array<overlay::OverlaySet, workspace_names.size()> make_default_overlay_sets();

/// The layout and overlay choices that persist between runs.
struct Preferences {
    PanelStates panels; ///< The panels of all workspaces.
    /// Indexed by WorkspaceType.
    std::array<overlay::OverlaySet, workspace_names.size()> overlays = make_default_overlay_sets();

    bool operator==(const Preferences&) const = default;
};

/// Reads `path`. Returns the defaults if the file is missing or invalid.
[[nodiscard]] Preferences load_preferences(const std::filesystem::path& path);
/// Writes `path` atomically, creating its directory. Throws on failure.
void save_preferences(const std::filesystem::path& path, const Preferences& preferences);

} // namespace choque::ui
