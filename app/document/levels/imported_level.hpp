#pragma once

#include "document/levels/choice_edits.hpp"

#include <choque/io/level.hpp>

#include <optional>

namespace choque::model {

/// How the user wants a level file to be imported.
struct ImportRequest {
    io::LevelOptions options = {}; ///< The selected level, and the options of the command line.
    ChoiceEdits edits = {};        ///< Apply on top of the level's choque-import.json.

    /// Assigns `role` to the part `part_id`. If `role` is unset, the default rules apply to it.
    void set_role(const std::string& part_id, std::optional<io::Role> role);

    bool operator==(const ImportRequest&) const = default;
};

/// The last import of a Tiled map, LDtk level or grid.
struct ImportedLevel {
    std::filesystem::path path;     ///< Absolute path of the level file.
    ImportRequest request;          ///< What was imported.
    io::Level level;                ///< The import result.
    io::ImportChoices choices = {}; ///< The saved choices, with the edits of `request`.
    bool has_unsaved_choices = false;
    bool has_legacy_choices = false; ///< The edits began as load_legacy_choices().

    /// Loads any level or scene file, with guesses for its ambiguous parts. Throws Error.
    [[nodiscard]] static ImportedLevel load_file(const std::filesystem::path& path,
                                                 const io::LevelOptions& options);
    /// Calls load_file for the level that was last shown, and applies any legacy choices.
    [[nodiscard]] static ImportedLevel load_with_user_state(const std::filesystem::path& path);
    /// Loads the same file again, as `new_request` says. Throws Error.
    [[nodiscard]] ImportedLevel reload_file(const ImportRequest& new_request) const;
    /// Merges the edits into the level's choque-import.json, and returns the request without them.
    /// Throws Error if that file is invalid or cannot be written.
    [[nodiscard]] ImportRequest save_choices() const;

    /// Returns the role that the user assigned to `part`, if any.
    [[nodiscard]] std::optional<io::Role> get_assigned_role(const io::LevelPart& part) const;
    /// Returns `bounds`, extended to all layers if the level is ambiguous: guessed solids may cover
    /// only some of its art.
    [[nodiscard]] Box add_layer_bounds(Box bounds) const;
    /// Returns whether the tiles or bodies of `scene` differ from the level's. Players and settings
    /// are ignored, because a reload preserves them.
    [[nodiscard]] bool differs_from_scene(const io::Scene& scene) const;
    /// Returns the level's scene with the settings of `current_scene`.
    [[nodiscard]] io::Scene make_scene_with_settings(const io::Scene& current_scene) const;
};

} // namespace choque::model
