#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace choque::ui {

/// The three arrangements of the window. All show the same scene.
enum class WorkspaceType : std::uint8_t { learn, edit, debug };
/// Names for files and the command line, indexed by WorkspaceType.
inline constexpr std::array<std::string_view, 3> workspace_names{"learn", "edit", "debug"};
/// Display names, indexed by WorkspaceType.
inline constexpr std::array<std::string_view, 3> workspace_labels{"Learn", "Edit", "Debug"};

} // namespace choque::ui
