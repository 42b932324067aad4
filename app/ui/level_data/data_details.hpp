#pragma once

#include <choque/io/scene.hpp>

// Read-only tables of level data. Each function draws into the current Dear ImGui window.
namespace choque::ui {

/// Draws the class, geometry and properties of `object`. `data` resolves its references.
void draw_data_details(const io::LevelObject& object, const io::LevelData& data);
/// Likewise for a tile kind.
void draw_data_details(const io::TileData& tile, const io::LevelData& data);
/// Likewise for a room.
void draw_data_details(const io::Room& room, const io::LevelData& data);
/// Draws a section with the object or tile that `body` was imported from, if there is one.
void draw_body_data_section(const io::Scene& scene, const io::SceneBody& body);
/// Returns the name of `object`, or else its class, or else its shape and id.
[[nodiscard]] std::string get_display_name(const io::LevelObject& object);

} // namespace choque::ui
