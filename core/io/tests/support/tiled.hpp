#pragma once

#include "support/files.hpp"

#include <format>

namespace choque::test {

/// Wraps `content` in a TMX map with 16 px tiles.
inline std::string make_tmx(std::string_view content) {
    return std::format("<map version=\"1.10\" orientation=\"orthogonal\" width=\"2\" height=\"1\" "
                       "tilewidth=\"16\" tileheight=\"16\">\n{}\n</map>",
                       content);
}

/// Returns a TMX layer of 2 x 1 cells.
inline std::string make_tmx_layer(std::string_view name, std::string_view cells,
                                  std::string_view extra_xml = "") {
    return std::format(R"(<layer name="{}">{}<data encoding="csv">{}</data></layer>)", name,
                       extra_xml, cells);
}

/// Returns a <properties> element with one property.
inline std::string make_tmx_property(std::string_view name, std::string_view value) {
    return std::format(R"(<properties><property name="{}" value="{}"/></properties>)", name, value);
}

/// Parses make_tmx(content) without adding a player. Paths resolve against the test tileset's
/// directory.
inline io::Level read_tmx(std::string_view content, io::LevelOptions options = {}) {
    options.add_player = false;
    return io::parse_level(make_tmx(content), get_data_path("tiled/a.tmx"), options);
}

/// The test tileset. Gids: 1 solid, 2 slope, 3 one-way, 4 ladder, 5 non-colliding, 8 unlabeled.
inline const std::string terrain_tileset = R"(<tileset firstgid="1" source="terrain.tsx"/>)";

} // namespace choque::test
