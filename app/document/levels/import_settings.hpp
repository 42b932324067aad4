#pragma once

#include "document/levels/choice_edits.hpp"

#include <filesystem>

// What the user's state directory holds about each level file. None of it affects the commands.
namespace choque::model {

/// Returns the id of the level of `level_path` that was last shown, or an empty string.
[[nodiscard]] std::string load_last_level(const std::filesystem::path& level_path);
/// Stores `level_id` for load_last_level(). A failure is ignored.
void save_last_level(const std::filesystem::path& level_path, const std::string& level_id);

/// Returns the choices that the sandbox stored for `level_path` before choque-import.json existed.
[[nodiscard]] ChoiceEdits load_legacy_choices(const std::filesystem::path& level_path);
/// Deletes those choices. A failure is ignored.
void remove_legacy_choices(const std::filesystem::path& level_path);

} // namespace choque::model
