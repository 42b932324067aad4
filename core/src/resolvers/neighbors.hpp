#pragma once

#include "tiles/tile_store.hpp"

namespace choque::detail {

/// Keypad numbers of the neighbouring cells, in the order in which the teaching resolvers test
/// them.
inline constexpr std::array<int, 8> keypad_order{1, 2, 3, 4, 6, 7, 8, 9};

/// Returns the cell that contains the centre of `rect`.
inline Cell get_center_cell(const TileStore& tiles, const Rect& rect) {
    return tiles.find_cell({(rect.left + rect.right) >> 1, (rect.top + rect.bottom) >> 1});
}

/// Returns the cell at `keypad_number` in a numeric keypad layout whose 5 is `center`.
constexpr Cell get_keypad_cell(Cell center, int keypad_number) {
    return {center.column + (keypad_number - 1) % 3 - 1, center.row + 1 - (keypad_number - 1) / 3};
}

} // namespace choque::detail
