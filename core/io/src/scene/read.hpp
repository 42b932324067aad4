#pragma once

#include "scene/read_utils.hpp"

#include <choque/io/scene.hpp>

namespace choque::io {

/// Reads the scene from a parsed scene file.
[[nodiscard]] Scene read_scene(Node root, std::vector<std::string>* warnings);
/// Appends one tile map and its first cell to `scene`.
void read_tile_map(Node node, KeyValidator& key_validator, Scene& scene);
/// Reads a legend entry.
[[nodiscard]] TileKind read_tile_kind(Node node, KeyValidator& key_validator);
/// Reads all body fields except the name and shape.
[[nodiscard]] SceneBody read_behavior(Node node, KeyValidator& key_validator);
/// Reads the level data keys of a scene.
[[nodiscard]] LevelData read_level_data(Node root, KeyValidator& key_validator);
/// Reads the settings of the platformer controller.
[[nodiscard]] CharacterSettings read_character(Node node, KeyValidator& key_validator);
/// Reads one body.
[[nodiscard]] SceneBody read_body(Node node, KeyValidator& key_validator);

} // namespace choque::io
