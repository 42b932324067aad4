#pragma once

#include <choque/choque.hpp>
#include <choque/io/level_data.hpp>

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace choque::io {

/// A displacement that a body requests on each of `repeat_count` frames.
struct ScriptedMove {
    Vec2 displacement;                ///< Pixels.
    std::int64_t repeat_count = 1;    ///< Frames.
    bool should_drop_through = false; ///< Ignores one-way surfaces.

    bool operator==(const ScriptedMove&) const = default;
};

/// The definition of a body in a scene.
struct SceneBody {
    std::string name;                     ///< Display name, also used in output.
    Shape shape;                          ///< Pixels.
    BodyOptions options = {};             ///< Collision options.
    std::vector<ScriptedMove> moves = {}; ///< The movement script.
    bool loop = false;                    ///< The sandbox repeats the script.
    bool player = false;                  ///< Controlled by the keyboard.
    std::string tag = {};                 ///< Game-specific role, such as "coin".
    std::optional<Vec2> probe = {};       ///< A previewed, unapplied displacement in pixels.
    std::optional<std::size_t> object_index = {}; ///< Its source in LevelData::objects.
    std::string tile_name = {}; ///< If it is a shape of a tile, its key in LevelData::tile_data.

    bool operator==(const SceneBody&) const = default;
};

/// The sandbox camera.
struct View {
    Vec2 center;     ///< Pixels.
    double zoom = 1; ///< Window units per pixel.

    bool operator==(const View&) const = default;
};

/// The shape that a SceneQuery casts or tests.
enum class QueryShape : std::uint8_t { point, box, circle };
/// Indexed by QueryShape.
inline constexpr std::array<std::string_view, 3> query_shape_names{"point", "box", "circle"};

/// Which ray hits a SceneQuery returns.
enum class RayHitMode : std::uint8_t { closest, all, any };
/// Indexed by RayHitMode.
inline constexpr std::array<std::string_view, 3> ray_hit_mode_names{"closest", "all", "any"};

/// A ray, shape cast or overlap query configured in the sandbox.
struct SceneQuery {
    Vec2 origin;                               ///< The point or the shape's center, in pixels.
    Vec2 displacement;                         ///< Pixels. Zero selects an overlap query.
    QueryShape shape = QueryShape::point;      ///< A moving point is a ray.
    Vec2 size = {16, 16};                      ///< Pixels. A circle's diameter is `size.x`.
    RayHitMode hit_mode = RayHitMode::closest; ///< Applies to rays only.
    bool should_include_triggers = false;      ///< Also tests triggers.
    Layers mask = all_layers;                  ///< Tests only these layers.

    bool operator==(const SceneQuery&) const = default;
};

/// A level, its bodies and its sandbox settings.
struct Scene {
    std::string title;              ///< Short title.
    std::string caption;            ///< Instructions for the user.
    std::string game;               ///< Built-in game rules; empty for the default rules.
    std::string resolver = "exact"; ///< The resolver's name.
    double speed = 2;               ///< Player speed in pixels per frame.
    std::optional<View> view;       ///< If unset, the scene is fitted to the window.
    std::vector<TileMap> tile_maps{TileMap{}}; ///< At least one.
    std::vector<SceneBody> bodies;             ///< In movement order.
    std::vector<Cell> first_cells;   ///< Set by the parser: the first cell of each map's rows.
    std::optional<SceneQuery> query; ///< The query of the ray and cast tool.
    /// Set by the readers: the pixels that the file's rows or map cover, empty cells included.
    std::optional<Box> bounds;
    LevelData data; ///< The objects, rooms and tile data of an imported level.
    std::optional<CharacterSettings>
        character; ///< If set, the player uses the platformer controller.
};

/// Builds a world from the tiles and bodies of `scene`. Scene body `i` is `world.bodies()[i]`.
[[nodiscard]] World make_world(const Scene& scene);

/// Returns the object or entity that `body` was imported from, or null.
[[nodiscard]] const LevelObject* find_object(const Scene& scene, const SceneBody& body);
/// Likewise for a `target` of a contact, event or query in make_world(scene). Null for a tile.
[[nodiscard]] const LevelObject* find_object(const Scene& scene, const Target& target);
/// Returns the data of the tile that is `target` in make_world(scene), or null. A tile with no data
/// of its own has that of the frontmost DataLayer at its center.
[[nodiscard]] const TileData* find_tile_data(const Scene& scene, const Target& target);

/// Parses scene file `text`; `name` identifies the file in messages. An unknown key is appended to
/// `warnings`, or throws Error if `warnings` is null.
[[nodiscard]] Scene parse_scene(std::string_view text, std::string_view name,
                                std::vector<std::string>* warnings = nullptr);
/// Serializes `scene`. The output is deterministic and round-trips exactly.
[[nodiscard]] std::string serialize_scene(const Scene& scene);
/// Loads a scene file with parse_scene, and resolves its file properties against `path`. load_level
/// also reads the other formats.
[[nodiscard]] Scene load_scene(const std::filesystem::path& path,
                               std::vector<std::string>* warnings = nullptr);
/// Loads the `character` of a scene file, or a JSON file that holds only that object.
[[nodiscard]] CharacterSettings load_character(const std::filesystem::path& path,
                                               std::vector<std::string>* warnings = nullptr);
/// Writes a scene file atomically. Throws Error if `path` exists and is not a scene.
void save_scene(const std::filesystem::path& path, const Scene& scene);

} // namespace choque::io
