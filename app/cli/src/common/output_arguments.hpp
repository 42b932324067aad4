#pragma once

#include "common/command.hpp"

#include <choque/io/export.hpp>

// Shared by the commands that write files.
namespace choque::cli {

/// Returns the --force flag, which sets `policy.should_replace`.
[[nodiscard]] Argument make_force_argument(io::OverwritePolicy& policy);
/// Throws Error unless io::export_level can write a scene with scripted moves to `path`. Call it
/// before a long search.
void validate_scene_output(const std::filesystem::path& path, const io::OverwritePolicy& policy);

} // namespace choque::cli
