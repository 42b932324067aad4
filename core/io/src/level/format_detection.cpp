#include "level/format_detection.hpp"

#include "import/ldtk/project.hpp"
#include "import/tiled/world/world.hpp"
#include "parsing/text.hpp"

#include <choque/io/file.hpp>

namespace choque::io {

bool is_grid(std::string_view text, const std::filesystem::path& path) {
    const std::string extension = get_lowercase_extension(path);
    for (const char* structured_extension : {".json", ".xml", ".tmx", ".tmj", ".tsx", ".tsj", ".tx",
                                             ".tj", ".ldtk", ".ldtkl", ".world"}) {
        if (extension == structured_extension) {
            return false;
        }
    }
    // A grid may use '{' or '<' as a tile symbol, so the following characters are tested too.
    text = trim_whitespace(text);
    const bool is_json = text.starts_with('{') && trim_whitespace(text.substr(1)).starts_with('"');
    return !is_json && !text.starts_with("<?xml") && !text.starts_with("<map");
}

Format detect_format(Node root) {
    if (root.is_xml()) {
        return Format::tiled;
    }
    if (root.get_type() != ValueType::object) {
        root.throw_expected("a scene, a Tiled map or an LDtk project");
    }
    if (root["format"]) {
        return Format::scene;
    }
    if (ldtk::is_ldtk(root)) {
        return Format::ldtk;
    }
    const bool is_tiled = root["tiledversion"] || root["tilewidth"] || root["orientation"] ||
                          root["type"] || tiled::is_world(root);
    return is_tiled ? Format::tiled : Format::scene;
}

} // namespace choque::io
