#pragma once

#include "import/model/imported_map.hpp"

namespace choque::io::tiled {

/// Mask for the tile id in a gid. The upper four bits are flip flags.
inline constexpr std::uint32_t tile_id_mask = 0x0FFFFFFF;

/// Decodes tile layers in any encoding, with one decompressed-size limit for the whole map.
class LayerDecoder {
public:
    /// Decodes the data or chunks of `layer` into `cells`, and returns the number of cells, empty
    /// ones included. The layer size defaults to that of `map`.
    std::size_t decode_layer(Node layer, Node map, CellGrid& cells);

private:
    std::size_t decompressed_byte_count_ = 0;
};

} // namespace choque::io::tiled
