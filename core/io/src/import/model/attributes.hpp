#pragma once

#include <choque/io/properties.hpp>

namespace choque::io {

/// What a file attaches to a level, layer, tileset, tile, object or collision shape.
struct Attributes {
    std::string name = {};
    std::string class_name = {};
    std::vector<std::string> tags = {}; ///< LDtk's entity tags and enum tags.
    Properties properties = {};
    /// Value of the metadata property of an exported map, which is not in `properties`.
    std::string metadata_json = {};

    /// Copies everything that is set in `other`, replacing existing values.
    void override_with(const Attributes& other);
};

} // namespace choque::io
