#include "import/tiled/syntax.hpp"

namespace choque::io::tiled {

std::string_view get_content_type(Node root) {
    if (root.is_xml()) {
        return root.get_key();
    }
    if (root["type"].get_type() == ValueType::string) {
        return root["type"].get_string();
    }
    // Files from before Tiled 1.0 have no type.
    return root["layers"]      ? "map"
           : root["object"]    ? "template"
           : root["tilewidth"] ? "tileset"
                               : "";
}

Vec2 read_xy(Node node, std::string_view x_key, std::string_view y_key) {
    return {node[x_key].get_number_or(0), node[y_key].get_number_or(0)};
}

} // namespace choque::io::tiled
