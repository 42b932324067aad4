#pragma once

#include <choque/io/properties.hpp>
#include <choque/tile_map.hpp>

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What a level editor stores for the game, beside the collision geometry. Lengths are pixels.
namespace choque::io {

/// The geometry type of a LevelObject. Tile and text objects are rectangles.
enum class ObjectShape : std::uint8_t { point, rectangle, ellipse, capsule, polygon, polyline };
/// Indexed by ObjectShape.
inline constexpr std::array<std::string_view, 6> object_shape_names{
    "point", "rectangle", "ellipse", "capsule", "polygon", "polyline"};

/// A Tiled object or an LDtk entity, whether or not it collides.
struct LevelObject {
    std::string id = {};                    ///< What an ObjectReference to it holds.
    std::string name = {};                  ///< Tiled's name, or LDtk's identifier.
    std::string class_name = {};            ///< Tiled's class or type, or LDtk's identifier.
    std::vector<std::string> tags = {};     ///< LDtk's entity tags.
    std::string layer = {};                 ///< The name of its layer.
    std::string room = {};                  ///< In a world, the Room::name of its level.
    ObjectShape shape = ObjectShape::point; ///< How to read `points`.
    Vec2 position = {};                     ///< Tiled's x and y, or the pivot of an entity.
    Box bounds = {};     ///< Axis-aligned, after rotation. A point has zero size.
    double rotation = 0; ///< Degrees clockwise about `position`; already applied to `points`.
    /// The vertices of a polygon or polyline. For other rotated shapes, the corners of their
    /// rectangle.
    std::vector<Vec2> points = {};
    std::string tileset = {};                  ///< For a tile object, the name of its tileset.
    std::optional<std::uint32_t> tile_id = {}; ///< For a tile object, its id in `tileset`.
    bool is_visible = true;                    ///< As set in the editor.
    Properties properties = {};                ///< With those of its template, tile and class.

    bool operator==(const LevelObject&) const = default;
};

/// What distinguishes the tiles of one TileKind for the game.
struct TileData {
    std::string name = {}; ///< The identifier of an IntGrid value, or the text of a grid cell.
    std::string class_name = {};             ///< Tiled's class, or the group of an IntGrid value.
    std::vector<std::string> tags = {};      ///< LDtk's enum tags.
    std::optional<std::uint32_t> value = {}; ///< An IntGrid value, or a number of a grid.
    std::string layer = {}; ///< Set for an IntGrid layer, or a layer with a class or properties.
    Properties properties =
        {}; ///< Of its layer, tileset, tile and collision shape; later ones win.

    bool operator==(const TileData&) const = default;
};

/// The cells of one layer that have TileData but do not collide, such as spawn markers.
struct DataLayer {
    std::string name; ///< As in the file.
    TileMap tiles;    ///< The names of its kinds are keys of LevelData::tile_data.
};

/// A Tiled map or an LDtk level.
struct Room {
    std::string name = {};       ///< As LevelSummary::id.
    std::string class_name = {}; ///< Tiled's map class.
    Box bounds = {};             ///< Its area in the scene.
    Properties properties = {};  ///< Map properties or level fields.

    bool operator==(const Room&) const = default;
};

/// The game data of an imported level. Editing a scene's bodies and tiles does not change it.
struct LevelData {
    std::vector<Room> rooms = {};          ///< Several for a world, and none for a grid.
    std::vector<LevelObject> objects = {}; ///< By room, then by layer from back to front.
    std::map<std::string, TileData, std::less<>> tile_data = {}; ///< By TileKind::name.
    std::vector<DataLayer> data_layers = {};                     ///< From back to front.

    /// Returns the object that `reference` refers to, or null. Takes time linear in `objects`.
    [[nodiscard]] const LevelObject* find_object(const ObjectReference& reference) const;
    /// Returns the data of the tile kind named `kind_name`, or null.
    [[nodiscard]] const TileData* find_tile_data(std::string_view kind_name) const;
    /// Returns the data of the frontmost tile of `data_layers` at `point`, or null.
    [[nodiscard]] const TileData* find_tile_data_at(Vec2 point) const;
    /// Returns the first room that contains `point`, or null.
    [[nodiscard]] const Room* find_room_at(Vec2 point) const;
};

} // namespace choque::io
