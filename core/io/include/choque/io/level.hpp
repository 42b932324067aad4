#pragma once

#include <choque/io/file.hpp>
#include <choque/io/import_choices.hpp>
#include <choque/io/scene.hpp>
#include <choque/io/tile_art.hpp>

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace choque::io {

/// Level file formats.
enum class Format : std::uint8_t { scene, tiled, ldtk, grid };
/// Indexed by Format.
inline constexpr std::array<std::string_view, 4> format_names{"scene", "Tiled", "LDtk", "grid"};

/// The values of LevelPart::group, in the order in which a bare name is looked up.
inline constexpr std::array<std::string_view, 9> part_group_names{
    "layer", "value", "property", "class", "tiles", "tileset", "tile", "unmarked", "marked"};

/// Import options. The defaults suit most files.
struct LevelOptions {
    std::string level = {}; ///< A level of an LDtk project, or a map of a Tiled world.
    std::vector<RoleOverride> choices = {}; ///< Override the default rules; the last has priority.
    bool default_rules = true;              ///< If false, only parts in `choices` collide.
    std::optional<Vec2> tile_size = {};     ///< For grids, in pixels; 16 x 16 if unset.
    bool add_player = true;                 ///< Adds a player at a free position on import.
    /// Reports ambiguity and unmatched choices in Level instead of throwing.
    bool interactive = false;
    /// If set, replaces the content of the choque-import.json beside the level.
    std::optional<ImportChoices> saved_choices = {};
    /// Loads every level of the world that contains `level`, each at its world position. Otherwise
    /// one level is loaded at (0, 0): `level`, or the first. A Tiled world with no `level` is
    /// always whole.
    bool whole_world = false;

    bool operator==(const LevelOptions&) const = default;
};

/// An element of a level that can be assigned a role.
struct LevelPart {
    std::string group;            ///< One of part_group_names.
    std::string name;             ///< As in the file.
    std::size_t cell_count = 0;   ///< Number of cells covered.
    std::size_t object_count = 0; ///< Number of objects covered.
    std::optional<Role> role;     ///< Set if a rule or an override matched.
    std::string rule;             ///< Short reason for `role`.
    bool is_uncertain = false;    ///< `role` is a guess, which makes the level ambiguous.

    /// Formats the counts, for example "12 cells".
    [[nodiscard]] std::string format_counts() const;
    /// Returns "group:name", as used in RoleOverride::part_id.
    [[nodiscard]] std::string get_id() const { return group + ":" + name; }
};

/// A tile layer or an IntGrid layer, solid or not.
struct LayerSummary {
    std::string name;                ///< As in the file.
    Vec2 tile_size;                  ///< Pixels.
    Vec2 offset;                     ///< Position of cell (0, 0), in pixels.
    std::size_t filled_count = 0;    ///< Number of non-empty cells.
    std::optional<CellRange> bounds; ///< Of the non-empty cells, in layer coordinates.
};

/// One level of a file. Only LDtk projects and Tiled worlds have more than one.
struct LevelSummary {
    std::string name;                 ///< As in the file.
    std::string id;                   ///< Unique name, for LevelOptions::level.
    std::vector<LayerSummary> layers; ///< In the file's order.
};

/// A loaded level and its import metadata.
struct Level {
    Scene scene;                       ///< Collision geometry and a player.
    Format format = Format::scene;     ///< The detected file format.
    std::vector<LevelSummary> levels;  ///< Every level of the file.
    std::size_t level = 0;             ///< Index in `levels` of the level in `scene`.
    std::vector<LevelPart> parts;      ///< Assignable parts and their roles. Empty for a scene.
    bool ambiguous = false;            ///< The roles of some parts are guesses.
    std::vector<std::string> report;   ///< One message per applied rule, with its result.
    std::vector<std::string> warnings; ///< Approximated, omitted or unrecognized content.
    std::vector<std::filesystem::path> files;  ///< Every file that was read, to watch for changes.
    TileArt art;                               ///< Tile graphics, as shown in the level editor.
    std::vector<std::string> ambiguity_causes; ///< One sentence each, if `ambiguous`.
    std::filesystem::path choices_path;        ///< Its choque-import.json, which may not exist.
    bool is_whole_world = false; ///< `scene` has all rooms of a world, and starts in `level`.
};

/// Loads a scene, a Tiled map or world, an LDtk project or level, or a grid; the format is detected
/// from the content. Throws Error with the file, location and cause, or with the available choices
/// if the level is ambiguous.
[[nodiscard]] Level load_level(const std::filesystem::path& path, const LevelOptions& options = {});
/// Like load_level, from `text`. `path` is used in messages and to resolve relative file
/// references.
[[nodiscard]] Level parse_level(std::string_view text, const std::filesystem::path& path,
                                const LevelOptions& options = {});

/// Writes `scene` atomically in the format that the extension of `path` selects, and returns a
/// warning for each kind of data that the format cannot store. If it throws Error, no file is
/// changed.
std::vector<std::string> export_level(const std::filesystem::path& path, const Scene& scene,
                                      const OverwritePolicy& policy = {});

} // namespace choque::io
