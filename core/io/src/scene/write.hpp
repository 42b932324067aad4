#pragma once

#include "parsing/json_writer.hpp"

#include <choque/io/scene.hpp>

namespace choque::io {

/// Appends `map` in the scene format, at indentation level `depth`.
void write_tile_map(std::string& out, const TileMap& map, int depth);
/// Appends a legend entry.
void write_tile_kind(std::string& out, const TileKind& kind);
/// Writes all body fields except the name and shape. A long script is indented to level `depth`.
void write_behavior(JsonWriter& object_writer, const SceneBody& body, int depth);
/// Writes all scene fields except the tiles, bodies and level data.
void write_settings(JsonWriter& object_writer, const Scene& scene);
/// Writes the level data keys of a scene. Keys with no entries are omitted unless
/// `should_write_empty`.
void write_level_data(JsonWriter& object_writer, const LevelData& data,
                      bool should_write_empty = false);
/// Appends one entry of LevelData::tile_data.
void write_tile_data(std::string& out, const TileData& data);
/// Appends every setting, so that a later change of a default does not change the file's meaning.
void write_character(std::string& out, const CharacterSettings& settings);
/// Appends a list of [x, y].
void write_points(std::string& out, std::span<const Vec2> points);
/// Writes the keys common to tile kinds and bodies, omitting default values.
void write_filter(JsonWriter& object_writer, OneWay one_way, Layers layers,
                  std::uint64_t user_data);
/// Returns the cell range of the serialized rows. It starts at (0, 0) unless tiles are at negative
/// or too large coordinates.
[[nodiscard]] std::optional<CellRange> get_serialized_range(const TileMap& map);

} // namespace choque::io
