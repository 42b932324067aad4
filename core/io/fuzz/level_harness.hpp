#pragma once

#include <choque/io/file.hpp>
#include <choque/io/info.hpp>
#include <choque/io/level.hpp>

#include <cstdlib>

namespace choque::fuzz {

/// Parses `bytes` as the file `file_name` in the test data directory, so that they can reference
/// other files there. Throwing Error is valid. Accepted input must build a world and round-trip
/// through the scene format.
inline int fuzz_level_parser(const std::uint8_t* bytes, std::size_t size, const char* file_name) {
    io::Level level;
    try {
        level =
            io::parse_level({reinterpret_cast<const char*>(bytes), size},
                            io::utf8_to_path(CHOQUE_IO_DATA) / file_name, {.interactive = true});
    } catch (const Error&) {
        return 0;
    }
    std::vector<io::Sprite> sprites;
    level.art.collect_sprites({-100, -100, 400, 400}, 1000, sprites);
    const World world = io::make_world(level.scene);
    // Skip sparse maps with distant tiles: their long scene files only slow down fuzzing.
    for (const TileMap& map : level.scene.tile_maps) {
        if (const auto extent = map.extent();
            extent && std::max(extent->last.row, extent->last.row - extent->first.row) > 500) {
            return 0;
        }
    }
    const io::Scene reparsed_scene = io::parse_scene(io::serialize_scene(level.scene), "again");
    if (io::make_world(reparsed_scene).hash() != world.hash() ||
        io::format_info_json(level).empty()) {
        std::abort();
    }
    return 0;
}

} // namespace choque::fuzz
