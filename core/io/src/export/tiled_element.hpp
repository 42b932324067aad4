#pragma once

#include <choque/shapes.hpp>

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace choque::io {

/// An element of a Tiled map, structured as in TMX. The JSON form is derived from it.
struct TiledElement {
    using Value = std::variant<std::string, double, bool>;

    std::string name;
    std::vector<std::pair<const char*, Value>> attributes = {};
    std::vector<TiledElement> children = {};
    std::vector<Vec2> points = {};         ///< Vertices of a polygon or polyline.
    std::vector<std::uint32_t> cells = {}; ///< Gids of a layer's data or a chunk.
    std::size_t row_length = 0;            ///< Number of `cells` per row.
};

/// Removes the characters that XML cannot represent from `element` and its descendants. Returns the
/// number of attributes that changed.
std::size_t remove_control_characters(TiledElement& element);
/// Serializes `map` in .tmx format.
[[nodiscard]] std::string serialize_tiled_xml(const TiledElement& map);
/// Serializes `map` in .tmj format.
[[nodiscard]] std::string serialize_tiled_json(const TiledElement& map);

} // namespace choque::io
