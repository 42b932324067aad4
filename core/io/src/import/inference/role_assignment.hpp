#pragma once

#include "import/classification/role_classifier.hpp"
#include "import/model/imported_world.hpp"

namespace choque::io {

/// The roles of a level's parts, and what there is to tell the user about them.
struct RoleAssignment {
    std::vector<RoleClassifier> classifiers;    ///< One for each room.
    std::vector<LevelPart> parts;               ///< Of all rooms.
    std::vector<std::string> ambiguity_causes;  ///< Empty unless the level is ambiguous.
    std::vector<std::string> unmatched_choices; ///< Those of the options that name no part.
    std::vector<std::string> report;
};

/// Returns the saved choices that apply under `options`: its own, or those in `choices_path`.
[[nodiscard]] ImportChoices get_saved_choices(const std::filesystem::path& choices_path,
                                              const LevelOptions& options);
/// Applies the saved choices, the choices of `options`, the evidence and inference to each room, in
/// this order. Unless `options.interactive`, throws Error naming `path` for ambiguity or an
/// unmatched choice.
[[nodiscard]] RoleAssignment assign_roles(const ImportedWorld& world,
                                          const std::filesystem::path& path,
                                          const LevelOptions& options);
/// Returns report lines with the cell and object counts for each part that decided a role.
[[nodiscard]] std::vector<std::string>
format_role_report(const ImportedWorld& world, std::span<const RoleClassifier> classifiers);

} // namespace choque::io
