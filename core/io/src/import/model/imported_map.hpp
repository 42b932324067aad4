#pragma once

#include "import/model/attributes.hpp"
#include "import/model/cell_grid.hpp"
#include "import/model/outline.hpp"
#include "parsing/node.hpp"

#include <choque/io/level.hpp>

#include <functional>
#include <map>
#include <memory>

// Format-independent model of a level. A reader produces an ImportedMap; import/classification
// assigns collision roles and builds the scene.
namespace choque::io {

/// Name of the custom property in which an exported Tiled map stores data that Tiled cannot
/// represent.
inline constexpr std::string_view metadata_property_name = "choque";

/// A candidate collision shape.
struct ImportedShape {
    Outline outline;
    Attributes attributes = {};      ///< Of a collision shape, or of one tile of a stack.
    bool is_collision_shape = false; ///< Drawn in Tiled's collision editor.
};

/// A tile of a tileset.
struct TileSource {
    std::shared_ptr<const Attributes> tileset; ///< Null if there is no tile.
    std::uint32_t id = 0;                      ///< Within the tileset.
};

/// The shapes, sprite and data of one cell value. Coordinates are relative to the cell's top-left
/// corner.
struct TileTemplate {
    std::vector<ImportedShape> shapes = {};
    std::optional<Sprite> sprite = {};
    /// Of the tile, with class defaults. For an IntGrid value, the name is its identifier and the
    /// class is its group. For a grid, the name is the cell's text.
    Attributes attributes = {};
    std::optional<std::uint32_t> value = {}; ///< An IntGrid value, a grid's number or a Tiled gid.
    TileSource tile = {};
    bool is_stack = false; ///< Each shape is an LDtk tile, and `attributes` is their union.
};

/// A Tiled object or an LDtk entity, in level coordinates.
struct ImportedObject {
    Attributes attributes; ///< With those of its template and tile, and class defaults.
    std::int64_t id = 0;   ///< Tiled's id, or the one-based index of an entity in its layer.
    std::string reference_id = {};       ///< The ObjectReference::object_id that refers to it.
    Vec2 position = {};                  ///< Tiled's x and y, or the pivot of an entity.
    double rotation = 0;                 ///< Degrees clockwise about `position`; already applied.
    std::optional<Outline> outline = {}; ///< As drawn in the editor; unset for a point.
    Box bounds = {};                     ///< Of `outline`; zero size for a point.
    std::vector<ImportedShape> shapes = {}; ///< Empty for a point or text object.
    TileSource tile = {};
    bool is_visible = true;
};

/// `auto_tiles` holds the tiles of an LDtk auto-layer that have enum tags.
enum class LayerKind : std::uint8_t { tiles, int_grid, auto_tiles, objects, entities, art };

/// A layer, including the offset and opacity inherited from its groups.
struct ImportedLayer {
    std::string name;
    LayerKind kind = LayerKind::art;
    Attributes attributes = {};          ///< Class and properties.
    std::vector<Attributes> groups = {}; ///< The enclosing groups, innermost first.
    Vec2 tile_size = {};
    Vec2 offset = {};
    float opacity = 1;         ///< 0 if it is hidden.
    bool has_parallax = false; ///< It scrolls at a different speed than the level.
    CellGrid cells = {};
    std::size_t cell_capacity = 0;                 ///< Width x height, including empty cells.
    std::vector<TileTemplate> tile_templates = {}; ///< Parallel to the palette of `cells`.
    std::vector<ImportedObject> objects = {};
    std::vector<Sprite> sprites = {}; ///< Sprites that are not grid-aligned.

    /// Returns whether it is a tile layer or an IntGrid layer.
    [[nodiscard]] bool has_cells() const { return kind <= LayerKind::int_grid; }
    [[nodiscard]] LayerSummary get_summary() const {
        return {name, tile_size, offset, cells.count_filled_cells(), cells.get_bounds()};
    }
};

/// Deduplicated warnings, each with its first location and an occurrence count.
class WarningList {
public:
    /// Calls `get_location` only for the first occurrence of `text`, because it can be slow.
    void add_warning(const std::function<std::string()>& get_location, std::string_view text);
    void add_warning(Node location, std::string_view text);
    [[nodiscard]] std::vector<std::string> format_lines() const;

private:
    struct Warning {
        std::string text;
        std::string location;
        std::size_t occurrence_count;
    };
    std::vector<Warning> warnings_;
};

/// The output of a format reader.
struct ImportedMap {
    std::filesystem::path path;
    Format format = Format::grid;
    std::vector<LevelSummary> levels = {};
    std::size_t level_index = 0;
    Vec2 tile_size = {16, 16};
    std::vector<ImportedLayer> layers = {}; ///< Of the selected level, back to front.
    Attributes attributes = {}; ///< Of the selected level. Its metadata holds the scene settings.
    std::vector<std::string> report = {};
    WarningList warnings = {};
    std::vector<std::filesystem::path> files = {};
    std::vector<ArtImage> images = {};
    std::map<std::filesystem::path, std::uint32_t> image_indices = {};
    std::filesystem::path project_path = {}; ///< Set if `path` is a level file of an LDtk project.
    Box bounds = {};                         ///< Of the selected level, in pixels.

    /// Returns the path of the choque-import.json that serves the level.
    [[nodiscard]] std::filesystem::path get_choices_path() const {
        return (project_path.empty() ? path : project_path).parent_path() /
               import_choices_file_name;
    }
    /// Returns whether Choque exported the map.
    [[nodiscard]] bool is_export() const { return !attributes.metadata_json.empty(); }
    /// Returns the index of the image in `images`, appending it if its path is new.
    std::uint32_t add_image(const ArtImage& image);
    /// Parses `file`, which `reference` refers to, and appends it to `files`. `description` (such
    /// as "tileset") appears in error messages.
    [[nodiscard]] Document load_document(const std::filesystem::path& file, Node reference,
                                         std::string_view description);
    /// Throws Error if the major version exceeds 1. Warns if the minor version exceeds
    /// `max_minor_version`.
    void check_version(Node version, int max_minor_version);
    /// Sets `levels` for a single-level format.
    void summarize_single_level();
    /// Returns `file: layer "name"` for diagnostics.
    [[nodiscard]] std::string format_location(const ImportedLayer& layer) const;
    /// Calls `callback`, and prefixes any Error that it throws with the location of `layer`.
    void call_in_layer(const ImportedLayer& layer, const std::function<void()>& callback) const;
};

/// Resolves the path in `reference` relative to the directory of `file`.
[[nodiscard]] std::filesystem::path resolve_relative_path(const std::filesystem::path& file,
                                                          Node reference);
/// Returns the index in `levels` of the level `level_id`, in any case, or 0 if `level_id` is empty.
/// Throws Error naming `path` if there is none.
[[nodiscard]] std::size_t find_level_index(const std::vector<LevelSummary>& levels,
                                           std::string_view level_id,
                                           const std::filesystem::path& path);
/// Reads a layer width or height in cells. Throws Error if it exceeds the limit.
[[nodiscard]] std::int32_t read_layer_dimension(Node dimension);

} // namespace choque::io
