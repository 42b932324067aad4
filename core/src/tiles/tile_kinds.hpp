#pragma once

#include "tiles/tile_store.hpp"

namespace choque::detail {

/// Returns a table with the empty and solid kinds for tiles of `tile_size`.
KindTable make_default_kinds(Point tile_size);
/// Appends `kind`. If it is invalid, throws Error and leaves `table` unchanged.
void append_kind(KindTable& table, const TileKind& kind, Point tile_size);

} // namespace choque::detail
