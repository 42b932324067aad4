#pragma once

#include "import/model/imported_map.hpp"

// Abstracts over the differences between Tiled's XML and JSON formats and between format versions.
namespace choque::io::tiled {

/// The latest supported minor version of the format.
inline constexpr int max_minor_version = 12;

/// Returns the XML elements named `element_name`, or the items of the JSON array `array_key`.
[[nodiscard]] inline Node::Range get_children(Node parent, std::string_view element_name,
                                              std::string_view array_key) {
    return parent.is_xml() ? parent.get_members(element_name) : parent[array_key].get_elements();
}

/// Returns "map", "tileset" or "template", or an empty string if the type is unknown.
[[nodiscard]] std::string_view get_content_type(Node root);
/// Reads the numbers at `x_key` and `y_key`. Each defaults to 0.
[[nodiscard]] Vec2 read_xy(Node node, std::string_view x_key = "x", std::string_view y_key = "y");

} // namespace choque::io::tiled
